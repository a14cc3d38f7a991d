// Operators and tables as nouns.
import { printExpr } from "../../../lang/print.js";
import { binary, type Expr, type ExprOf, isBinary, isLiteral, literal } from "../../../lang/tree.js";
import { BITWISE, FROM_ZERO, type Phrase, Reach, SIGNED_REMAINDER, series } from "./phrases.js";
import type { Speaker } from "./speaker.js";

const LONGEST_TABLE = 20;
const LONGEST_SERIES = 8;
const SHOWN = 6;
const ORDINALS = ["first", "second", "third"];
const SIGNS: Readonly<Record<string, string>> = { "+": "plus", "-": "minus", "*": "times" };

function isNegation(expr: Expr): expr is ExprOf<"unary"> & { op: "-" } {
  return expr.kind === "unary" && expr.op === "-";
}

function isSymbolic({ reach, operator }: Phrase): boolean {
  return reach === Reach.atom || operator !== undefined;
}

/** The operands of the sums, products and powers at the top of `expr`. */
function leavesOf(expr: Expr): Expr[] {
  if (isNegation(expr)) return leavesOf(expr.operand);
  return isBinary(expr, "+", "-", "*", "**") ? [...leavesOf(expr.left), ...leavesOf(expr.right)] : [expr];
}

function inSymbols(expr: Expr, leaf: (expr: Expr) => Phrase): Phrase {
  const side = (inner: Expr, bare: readonly Phrase["operator"][]): string => {
    const { text, operator } = inSymbols(inner, leaf);
    return operator && !bare.includes(operator) ? `(${text})` : text;
  };
  if (isNegation(expr)) return { text: `-${side(expr.operand, [])}`, reach: Reach.infix, operator: "negation" };
  if (!isBinary(expr, "+", "-", "*", "**")) return leaf(expr);
  const { op } = expr;
  const right = op === "**" ? [] : op === "*" ? (["**"] as const) : (["*", "**"] as const);
  const left = op === "**" ? [] : ([...right, "*", "negation", ...(op === "*" ? [] : (["+", "-"] as const))] as const);
  const base = op === "**" && expr.left.kind === "literal" && Number(expr.left.value) < 0;
  const text = `${base ? `(${printExpr(expr.left)})` : side(expr.left, left)} ${op} ${side(expr.right, right)}`;
  return { text, reach: Reach.infix, operator: op };
}

/** One sum or one product in words, if no operand could swallow the next. */
function spelledOut(expr: Expr, phrases: ReadonlyMap<Expr, Phrase>): string | undefined {
  const operand = (inner: Expr, limit: Reach): string | undefined => {
    const phrase = phrases.get(inner);
    return phrase && phrase.reach <= limit ? phrase.text : undefined;
  };
  const chain = (inner: Expr, limit: Reach): string | undefined => {
    if (!isBinary(inner, "+", "-", "*")) return operand(inner, limit);
    const goesOn = isBinary(inner.left, "+", "-") && inner.op !== "*";
    const [left, right] = [(goesOn ? chain : operand)(inner.left, Reach.closed), operand(inner.right, limit)];
    return left && right && `${left} ${SIGNS[inner.op]} ${right}`;
  };
  if (!isNegation(expr)) return chain(expr, Reach.open);
  const negated = operand(expr.operand, Reach.binding);
  return negated && `minus ${negated}`;
}

/** Arithmetic that is too much for words stays in symbols, with a letter for each operand that has none. */
function polynomial(speaker: Speaker, expr: Expr): Phrase {
  const phrases = new Map(leavesOf(expr).map((leaf) => [leaf, speaker.noun(leaf)]));
  const text = [...phrases.values()].every(isSymbolic) ? undefined : spelledOut(expr, phrases);
  if (text) return { text, reach: Reach.infix };
  return inSymbols(expr, (leaf) => {
    const phrase = phrases.get(leaf) as Phrase;
    if (isSymbolic(phrase)) return phrase;
    return phrase.reach === Reach.infix ? speaker.within(Reach.atom, leaf, phrase) : speaker.lettered(leaf, phrase);
  });
}

function remainder(speaker: Speaker, { left, right }: ExprOf<"binary">): Phrase {
  if (![left, right].some((side) => speaker.names.facts(side).signed)) {
    // Bare, "the XOR of a modulo 3" could be taken item by item.
    const [number, modulus] = [left, right].map((side) => speaker.within(Reach.atom, side).text);
    return { text: `${number} modulo ${modulus}`, reach: Reach.infix };
  }
  speaker.glossary.note(SIGNED_REMAINDER);
  return speaker.filled("the remainder of $1 divided by $2", [left, right]);
}

export function arithmetic(speaker: Speaker, expr: ExprOf<"unary" | "binary" | "divide">): Phrase {
  if (expr.kind === "divide") {
    const template = isLiteral(expr.right, 2) ? "half of $1" : "$1 divided by $2";
    return speaker.filled(`${template} (rounded ${expr.round === "floor" ? "down" : "up"})`, [expr.left, expr.right]);
  }
  if (expr.kind === "unary")
    return polynomial(speaker, expr.op === "~" ? binary("-", literal(-1), expr.operand) : expr);
  if (expr.op === "%") return remainder(speaker, expr);
  if (expr.op in BITWISE) return speaker.filled(BITWISE[expr.op], [expr.left, expr.right]);
  return expr.op === "+" && isLiteral(expr.left, 0) ? speaker.noun(expr.right) : polynomial(speaker, expr);
}

export function table(speaker: Speaker, expr: ExprOf<"array">): Phrase {
  const { items } = expr;
  const said = (some: readonly Expr[]): string =>
    some
      .map((item) => {
        const phrase = speaker.noun(item);
        return phrase.operator ? phrase.text : speaker.within(Reach.closed, item, phrase).text;
      })
      .join(", ");
  if (items.length <= LONGEST_TABLE) return { text: `[${said(items)}]`, reach: Reach.atom };
  const text = `the law's table of ${items.length.toLocaleString("en")} items, which starts ${said(items.slice(0, SHOWN))}`;
  return speaker.lettered(expr, { text, reach: Reach.clausal });
}

/** An item at a fixed place near one end, by its ordinal. */
export function itemByOrdinal(speaker: Speaker, list: Expr, index: Expr): Phrase | undefined {
  if (index.kind !== "literal" || typeof index.value !== "number") return undefined;
  const ordinal = index.value >= 0 ? ORDINALS[index.value] : ["last", "second last", "third last"][-1 - index.value];
  return ordinal === undefined ? undefined : speaker.filled(`the ${ordinal} of @1`, [list]);
}

export function lookUp(speaker: Speaker, { list, index }: ExprOf<"index">): Phrase {
  const isSmallTable = list.kind === "array" && list.items.length > 1 && list.items.length <= LONGEST_SERIES;
  if (isSmallTable && isBinary(index, "%") && isLiteral(index.right, list.items.length)) {
    const values = list.items.map((item) => speaker.within(Reach.atom, item).text);
    const keys = values.map((_, key) => String(key));
    const text = `${series(values, "or")} when ${speaker.side(index)} is ${series(keys, "or")} respectively`;
    return { text, reach: Reach.clausal };
  }
  const ordinal = index.kind === "literal" && Number(index.value) >= 0 && itemByOrdinal(speaker, list, index);
  if (ordinal) return ordinal;
  speaker.glossary.note(FROM_ZERO);
  const place = speaker.noun(index);
  if (list.kind === "name" && isSymbolic(place)) return { text: `${list.name}[${place.text}]`, reach: Reach.atom };
  const at = speaker.within(Reach.atom, index, place).text;
  const whole = speaker.within(Reach.binding, list);
  return { text: `the item at index ${at} of ${whole.text}`, reach: Math.max(whole.reach, Reach.closed) as Reach };
}
