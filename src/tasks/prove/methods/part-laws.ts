// What a law of a list says of one item. The Sprague-Grundy theorem: in normal play, a sum of impartial games that all end
// is won exactly when the XOR of their Grundy values is not 0. So a law of that form is proved by the value of one part.
import { LawError } from "../../../lang/errors.js";
import { type Law, makeLaw } from "../../../lang/law.js";
import { printExpr } from "../../../lang/print.js";
import {
  array,
  arrow,
  binary,
  call,
  childrenOf,
  conditional,
  type Expr,
  indexed,
  isBinary,
  isCall,
  isLiteral,
  literal,
  mapChildren,
  type Pattern,
  variable,
} from "../../../lang/tree.js";
import { namesOf, type Shape } from "../../../rules/shapes.js";

/** How a law of the whole names the list, and how a law of one part names what it sees. */
export interface Parts {
  readonly list: string;
  /** Of one part: its item, then any fields beside the list, and its index. */
  readonly shape: Shape;
  readonly item: Expr;
  readonly index?: Expr | undefined;
}

/** The laws of one part from which a law of the sum would follow. */
export interface PartLaws {
  /** Its Grundy value. Undefined where the law leaves that to search, by `grundy(part)`. */
  readonly value: Law | undefined;
  /** When it has a move to the goal. */
  readonly near?: Law | undefined;
}

/** A list that is made from the parts has `value` for a part that passes `test`. */
export interface Image {
  readonly value: Expr;
  readonly test?: Expr | undefined;
}

export function partsOfSum(shape: Shape): Parts {
  const fields = namesOf(shape).map(({ name }) => variable(name));
  return { list: "a", shape, item: shape.kind === "tuple" ? array(fields) : fields[0] };
}

export function holds(expr: Expr, test: (expr: Expr) => boolean): boolean {
  return test(expr) || childrenOf(expr).some((child) => holds(child, test));
}

function renamed(expr: Expr, names: ReadonlyMap<Pattern | null, Expr>): Expr {
  return (expr.kind === "name" && names.get(expr.name)) || mapChildren(expr, (child) => renamed(child, names));
}

/** What the arrow `change` gives for an item of `image`. Undefined if it looks at the whole list. */
export function applied(change: Expr | undefined, { value, test }: Image, parts: Parts): Expr | undefined {
  if (change?.kind !== "arrow") return undefined;
  const [pattern, place] = change.params;
  const names = (name: unknown): boolean => holds(change.body, (part) => part.kind === "name" && part.name === name);
  if (!change.params.flat().includes(parts.list) && names(parts.list)) return undefined;
  const index = test ? undefined : parts.index;
  if (names(place) && !index) return undefined;
  const isFlat =
    typeof pattern === "string" || (value.kind === "array" && pattern?.every((name) => !Array.isArray(name)));
  if (!isFlat || holds(change.body, ({ kind }) => kind === "arrow"))
    return names(place) ? undefined : indexed(call("map", array([value]), change), literal(0));
  const pairs =
    typeof pattern === "string"
      ? [[pattern, value] as const]
      : pattern.map((name, at) => [name, childrenOf(value)[at]] as const);
  return renamed(change.body, new Map<Pattern | null, Expr>([...pairs, ...(index ? [[place, index] as const] : [])]));
}

/** For the list of parts, or one that `map` and `filter` make from it. */
export function imageOf(list: Expr | undefined, parts: Parts): Image | undefined {
  if (list?.kind === "name") return list.name === parts.list ? { value: parts.item } : undefined;
  const inner = list && isCall(list, "map", "filter") ? imageOf(list.args[0], parts) : undefined;
  const result = inner && applied(childrenOf(list as Expr)[1], inner, parts);
  if (!result) return undefined;
  if (isCall(list as Expr, "map")) return { ...inner, value: result };
  return { value: inner.value, test: inner.test ? binary("&&", inner.test, result) : result };
}

/** What one part adds to `expr`, if that is a `total` over the parts. A count and a length are sums. */
export function shareOf(expr: Expr, total: "sum" | "xor", parts: Parts): Expr | undefined {
  if (expr.kind !== "call") return undefined;
  const [list, second] = expr.args;
  const image = imageOf(list, parts);
  if (!image || (total === "xor" && expr.name !== "xor")) return undefined;
  const isCounted =
    second &&
    (second.kind === "arrow"
      ? applied(second, image, parts)
      : second.kind === "literal" && binary("==", image.value, second));
  const counted = expr.name === "count" && isCounted && conditional(isCounted, literal(1), literal(0));
  const share =
    expr.name === total && !second ? image.value : expr.name === "length" ? literal(1) : counted || undefined;
  return share && image.test ? conditional(image.test, share, literal(0)) : share;
}

/** The number whose last bit `expr` is. */
function parityOf(expr: Expr): Expr | undefined {
  if (expr.kind !== "binary") return undefined;
  const { op, left, right } = expr;
  return (op === "%" && isLiteral(right, 2)) || (op === "&" && isLiteral(right, 1)) ? left : undefined;
}

/** What stands before `!= 0`, or the like, in a law that says that a number is not 0. */
function testedNumber(expr: Expr): Expr {
  if (expr.kind !== "binary") return expr;
  const { op, left, right } = expr;
  return ((op === "!=" || op === ">") && isLiteral(right, 0)) || (op === "==" && parityOf(left) && isLiteral(right, 1))
    ? left
    : expr;
}

function valueOfPart(total: Expr, parts: Parts): Expr | undefined {
  const added = parityOf(total);
  if (!added) return shareOf(total, "xor", parts);
  const share = shareOf(added, "sum", parts);
  if (!share || !isCall(added, "sum")) return share;
  // The parity of a sum of natural numbers is the XOR of their parities. A negative one is made to fail the proof.
  return conditional(binary("<", share, literal(0)), literal(-1), binary("%", share, literal(2)));
}

/** `expr` as a law of `shape`, unless it is none. */
export function lawOf(expr: Expr | undefined, shape: Shape): Law | undefined {
  try {
    const law = expr && makeLaw(expr, shape);
    return law?.type.kind === "int" || law?.type.kind === "bool" ? law : undefined;
  } catch (error) {
    if (error instanceof LawError) return undefined;
    throw error;
  }
}

/** Undefined unless `law` has the form of the theorem, perhaps after `a.some(…) ||` for the parts next to the goal. */
export function lawsOfPart({ expr }: Law, parts: Parts, grundy: boolean): PartLaws | undefined {
  const [first, rest] =
    !grundy && isBinary(expr, "||")
      ? [expr.left, expr.right]
      : !grundy && expr.kind === "conditional" && isLiteral(expr.yes, true)
        ? [expr.test, expr.no]
        : [undefined, expr];
  const image = first && isCall(first, "some") ? imageOf(first.args[0], parts) : undefined;
  const near =
    image && !image.test ? lawOf(applied(childrenOf(first as Expr)[1], image, parts), parts.shape) : undefined;
  const found = valueOfPart(grundy ? rest : testedNumber(rest), parts);
  if (!found || (first && !near)) return undefined;
  if (isCall(found, "grundy") && printExpr(found.args[0]) === printExpr(parts.item)) return { value: undefined, near };
  const value = lawOf(found, parts.shape);
  return value && { value, near };
}

/** When Alice wins a sum of parts whose Grundy value is `law`. */
export function lawOfSum({ expr, shape }: Law): string {
  const names = namesOf(shape).map(({ name }) => name);
  const plain = shape.kind === "int" && expr.kind === "name";
  const values = plain
    ? variable("a")
    : call("map", variable("a"), arrow([shape.kind === "int" ? names[0] : names], expr));
  return printExpr(binary("!=", call("xor", values), literal(0)));
}
