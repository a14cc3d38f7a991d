// What is peculiar to JavaScript's text: its parser, its keywords, its numerals and its precedence.
import * as acorn from "acorn";
import { shorten } from "../rules/print.js";
import { Fault } from "./errors.js";
import type { Span } from "./tree.js";

const MAX_EXPONENT = 10_000;
const STRING_OR_WORD = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\p{L}\d_$]+/gu;
const SPELLINGS: Readonly<Record<string, string>> = {
  and: "&&",
  or: "||",
  not: "!",
  xor: "^",
  mod: "%",
  "≠": "!=",
  "≤": "<=",
  "≥": ">=",
  "−": "-",
  "–": "-",
  "×": "*",
  "·": "*",
  "⊕": "^",
  "⌊": "floor(…)",
  "“": '"',
  "‘": '"',
};

export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

/** A field may be named like a keyword. acorn is shown another word of the same length; names are read from the text. */
function maskKeywords(text: string, names: readonly string[]): string {
  const masked = names.filter(
    (name) => name === "enum" || acorn.tokenizer(name, { ecmaVersion: 2023 }).getToken().type.keyword,
  );
  return text.replace(STRING_OR_WORD, (word) => (masked.includes(word) ? `$${word.slice(1)}` : word));
}

function unexpected(text: string, start: number, message: string): Fault {
  const word = /^(?:[\p{L}\d_$]+|\S)/u.exec(text.slice(start))?.[0];
  if (word === undefined) return new Fault("the law ends too soon", { start, end: start + 1 });
  const advice = Object.hasOwn(SPELLINGS, word) ? `; write ${SPELLINGS[word]}` : "";
  return new Fault(`${message.replace("unexpected token", `unexpected ${word}`)}${advice}`, {
    start,
    end: start + word.length,
  });
}

/** The one expression that `text` holds. */
export function parseScript(text: string, names: readonly string[]): acorn.Expression {
  if (text.trim() === "") throw new Fault("the law is empty");
  const onComment = (block: boolean, _: string, start: number): void => {
    // Python's floor division would otherwise silence the rest of the line.
    if (!block)
      throw new Fault("a law has no // and no comments; to divide, write floor(a / b)", { start, end: start + 2 });
  };
  let node: acorn.Expression;
  try {
    node = acorn.parseExpressionAt(maskKeywords(text, names), 0, {
      ecmaVersion: 2023,
      preserveParens: true,
      onComment,
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const message = error.message.replace(/ \(\d+:\d+\)$/, "").replace(/^./, (first) => first.toLowerCase());
    throw unexpected(text, (error as SyntaxError & { pos: number }).pos, message);
  }
  const rest = text.slice(node.end).search(/[^\s;]/);
  if (rest >= 0) throw unexpected(text, node.end + rest, "unexpected token");
  return node;
}

/** A numeral's exact value, as units over a power of ten. */
export function decimalOf(node: acorn.Literal): [units: bigint, scale: bigint] {
  const raw = (node.raw as string).replaceAll("_", "").replace(/n$/, "");
  if (/^0[box]/i.test(raw)) return [BigInt(raw), 1n];
  if (/^0\d/.test(raw)) throw new Fault("a leading 0 would make this number octal; leave it out", spanOf(node));
  const [, whole, fraction = "", exponent = "0"] = /^(\d*)\.?(\d*)(?:e(.+))?$/i.exec(raw) as RegExpExecArray;
  const shift = Number(exponent) - fraction.length;
  if (Math.abs(shift) > MAX_EXPONENT) throw new Fault("this number has too many digits", spanOf(node));
  const [units, scale] = [BigInt(whole + fraction), 10n ** BigInt(Math.abs(shift))];
  return shift < 0 ? [units, scale] : [units * scale, 1n];
}

function isComparison(node: acorn.AnyNode): node is acorn.BinaryExpression {
  return node.type === "BinaryExpression" && /^([=!]==?|[<>]=?)$/.test(node.operator);
}

/** A warning, if JavaScript reads `node` otherwise than most people do. */
export function surprise(node: acorn.BinaryExpression | acorn.LogicalExpression, text: string): string | undefined {
  const { left, right, operator } = node;
  const between = (from: Span, to: Span): string => shorten(text.slice(from.start, to.end), 60);
  const source = (part: Span): string => between(part, part);
  const bitwise = ["^", "&", "|"].includes(operator);
  if (bitwise && isComparison(right) && !isComparison(left)) {
    const meant = `(${between(left, right.left)}) ${right.operator} ${source(right.right)}`;
    return `${right.operator} binds tighter than ${operator}, so this means ${source(left)} ${operator} (${source(right)}); you may want ${meant}`;
  }
  if (bitwise && isComparison(left) && !isComparison(right)) {
    const meant = `${source(left.left)} ${left.operator} (${between(left.right, right)})`;
    return `${left.operator} binds tighter than ${operator}, so this means (${source(left)}) ${operator} ${source(right)}; you may want ${meant}`;
  }
  if (isComparison(node) && isComparison(left)) {
    return `this compares the truth of ${source(left)}, 0 or 1, with ${source(right)}; join comparisons with &&`;
  }
  if (operator === "^" && /^10$/.test(source(left)) && right.type === "Literal") {
    return `^ is XOR; for a power, write 10 ** ${source(right)}`;
  }
  return undefined;
}
