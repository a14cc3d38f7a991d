// A law as a sentence, where it is short enough to have one.
import { printExpr } from "../../lang/print.js";
import { type Expr, type ExprOf, isBinary, isCall, isLiteral } from "../../lang/tree.js";

const LONGEST = 170;

/** How a function reads; `$` is its first argument and `#` its second. */
const NOUNS: Readonly<Record<string, string>> = {
  "length/1": "the length of $",
  "sum/1": "the sum of $",
  "xor/1": "the XOR of $",
  "max/1": "the largest of $",
  "min/1": "the smallest of $",
  "gcd/1": "the gcd of $",
  "mex/1": "the mex of $",
  "max/2": "the larger of $ and #",
  "min/2": "the smaller of $ and #",
  "gcd/2": "the gcd of $ and #",
  "alternatingSum/1": "the alternating sum of $",
  "reversed/1": "$ from last to first",
  "sorted/1": "$ in rising order",
  "multiplicities/1": "the multiplicities in $",
  "gaps/1": "the gaps in $",
  "popcount/1": "the number of 1 bits in $",
  "bitLength/1": "the number of bits in $",
  "trailingZeros/1": "the number of times 2 divides $",
  "primeFactorCount/1": "the number of prime factors of $",
  "primeCount/1": "the number of primes up to $",
  "inversions/1": "the number of inversions in $",
  "count/2": "the number of times # occurs in $",
  "leading/2": "the number of times # opens $",
};

const PROPERTIES: Readonly<Record<string, string>> = {
  isPrime: "prime",
  isSquare: "a square",
  isPowerOfTwo: "a power of two",
  isFibonacci: "a Fibonacci number",
};

const RELATIONS: Readonly<Record<string, string>> = {
  "==": "is",
  "!=": "is not",
  "<": "is less than",
  "<=": "is at most",
  ">": "is greater than",
  ">=": "is at least",
};

/** Thrown where the formula is clearer than any sentence. */
class Unspeakable {}

function noun(expr: Expr): string {
  if (expr.kind === "name" || expr.kind === "literal") return printExpr(expr);
  if (expr.kind === "index" && isLiteral(expr.index, 0)) return `the first of ${noun(expr.list)}`;
  if (isCall(expr, "at") && isLiteral(expr.args[1], -1)) return `the last of ${noun(expr.args[0])}`;
  if (expr.kind === "divide" && isLiteral(expr.right, 2)) return `half of ${noun(expr.left)} (rounded down)`;
  if (
    isBinary(expr, "+", "-", "*") &&
    [expr.left, expr.right].every(({ kind }) => kind === "name" || kind === "literal")
  ) {
    return printExpr(expr);
  }
  if (isBinary(expr, "*") && expr.left.kind === "literal") return `${noun(expr.left)} times ${noun(expr.right)}`;
  if (isCall(expr, "map") && expr.args[1].kind === "arrow" && isCall(expr.args[1].body, "grundy")) {
    return `the Grundy values of ${noun(expr.args[0])}`;
  }
  if (isCall(expr, "filter") && expr.args[1].kind === "arrow") {
    const { params, body } = expr.args[1];
    if (printExpr(body) === `${params[0]} > 0`) return `the positive items of ${noun(expr.args[0])}`;
  }
  const pattern = expr.kind === "call" && NOUNS[`${expr.name}/${expr.args.length}`];
  if (!pattern) throw new Unspeakable();
  return pattern.replace(/[$#]/g, (mark) => noun((expr as ExprOf<"call">).args[Number(mark === "#")]));
}

function comparison({ op, left, right }: ExprOf<"binary">): string {
  if (isBinary(left, "%") && (op === "==" || op === "!=") && right.kind === "literal") {
    const [subject, equal] = [noun(left.left), op === "=="];
    if (isLiteral(left.right, 2)) return `${subject} is ${equal === (right.value === 0) ? "even" : "odd"}`;
    if (right.value === 0) return `${subject} ${RELATIONS[op]} a multiple of ${noun(left.right)}`;
  }
  if (!(op in RELATIONS)) throw new Unspeakable();
  const subject = isBinary(left, "%") ? `${noun(left.left)} modulo ${noun(left.right)}` : noun(left);
  return `${subject} ${RELATIONS[op]} ${noun(right)}`;
}

function clause(expr: Expr, joiner?: string): string {
  if (isBinary(expr, "&&", "||")) {
    // Words have no brackets.
    if (joiner && joiner !== expr.op) throw new Unspeakable();
    return `${clause(expr.left, expr.op)}${expr.op === "&&" ? " and" : ", or"} ${clause(expr.right, expr.op)}`;
  }
  if (expr.kind === "binary") return comparison(expr);
  const [not, inner] = expr.kind === "unary" && expr.op === "!" ? ["not ", expr.operand] : ["", expr];
  if (inner.kind !== "call") throw new Unspeakable();
  const [first, second] = inner.args;
  if (inner.name in PROPERTIES) return `${noun(first)} is ${not}${PROPERTIES[inner.name]}`;
  if (inner.name === "same") return `${noun(first)} and ${noun(second)} are ${not}the same`;
  if (inner.name === "includes") return `${noun(second)} is ${not}in ${noun(first)}`;
  if (!isCall(inner, "some", "every") || second.kind !== "arrow" || second.params.length > 1) throw new Unspeakable();
  const [item] = second.params;
  if (typeof item !== "string")
    return `${inner.name} (${item.join(", ")}) in ${noun(first)} has ${printExpr(second.body)}`;
  return `for ${inner.name} ${item} in ${noun(first)}, ${clause(second.body)}`;
}

/** `law` as a sentence, if it has a readable one. A numeric law is Alice's lead. */
export function inWords(law: Expr, numeric: boolean): string | undefined {
  if (law.kind === "literal" && !numeric) return `Alice ${law.value ? "always" : "never"} wins.`;
  try {
    const sentence = numeric ? `Alice's lead is ${noun(law)}.` : `Alice wins when ${clause(law)}.`;
    return sentence.length <= LONGEST ? sentence : undefined;
  } catch (error) {
    if (error instanceof Unspeakable) return undefined;
    throw error;
  }
}
