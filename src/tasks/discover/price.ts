// How hard an expression is to read. The shortest law is often a riddle, which teaches nothing and defeats the prover.
import { childrenOf, type Expr, type ExprOf, isBinary, isCall, isLiteral, OPPOSITES } from "../../lang/tree.js";
import { ignoresParams, isCondition } from "./simplify.js";

/** What a reader has to stop and think about, and what they have to look up or work out on paper. */
export const MILD = 3;
export const TRICK = 8;

/** The functions that need no thought, and those that need a little. Any other is a trick. */
const PLAIN_CALLS =
  /^(length|sum|min|max|abs|xor|count|some|every|includes|map|sorted|reversed|same|at|gcd|mex|alternatingSum|runs|multiplicities|distinct|slice|concat|indexOf|lastIndexOf|gaps|grundy|degrees?|depths|distance|diameter|again)$/;
const MILD_CALLS =
  /^(filter|leading|popcount|bitLength|trailingZeros|isPowerOfTwo|isPrime|isSquare|inversions|columns|flat|sortedBy|foldTree|subtreeSizes)$/;

const isNumber = (expr: Expr): boolean => expr.kind === "literal";
const isRemainder = (expr: Expr): boolean => isBinary(expr, "%") && isNumber(expr.right);

/** Whether arithmetic in `expr` takes a remainder or a quotient, outside any function of a list. */
function divides(expr: Expr): boolean {
  if (expr.kind === "divide" || isBinary(expr, "%")) return true;
  return (expr.kind === "binary" || isCall(expr, "min", "max", "abs")) && childrenOf(expr).some(divides);
}

function ofComparison({ op, left, right }: ExprOf<"binary">): number {
  if (isCondition(left) && isNumber(right)) return 0;
  if (isCondition(left) || isCondition(right)) return isCondition(left) && isCondition(right) ? MILD + 1 : TRICK;
  // A quotient held against a constant hides a range.
  if (left.kind === "divide" && isNumber(left.right) && isNumber(right)) return TRICK;
  // A remainder held against a number that varies hides a case for each of its values.
  const varies = !isNumber(left) && !isNumber(right);
  if (varies && (isRemainder(left) !== isRemainder(right) || (isRemainder(left) && op !== "==" && op !== "!=")))
    return TRICK;
  return isBinary(left, "^") && !(isLiteral(right, 0) && (op === "==" || op === "!=")) ? TRICK : 0;
}

function ofBinary(expr: ExprOf<"binary">): number {
  const { op, left, right } = expr;
  if (op in OPPOSITES) return ofComparison(expr);
  if (op === "&&" || op === "||") return 0;
  if (isCondition(left) || isCondition(right)) return TRICK;
  if (op === "+" || op === "-") return isRemainder(left) || isRemainder(right) ? MILD : 0;
  if (op === "*") return isRemainder(left) || isRemainder(right) ? TRICK : isNumber(left) || isNumber(right) ? 0 : MILD;
  if (op === "^") return MILD;
  if (op !== "%") return TRICK;
  // The remainder of a product hides a case for each factor.
  if (isBinary(left, "*") && !isNumber(left.left) && !isNumber(left.right)) return TRICK;
  if (isBinary(left, "%")) return isRemainder(left) ? TRICK : MILD;
  const isShifted = isBinary(left, "+", "-", "*") && (isNumber(left.left) || isNumber(left.right));
  return isNumber(right) && (isShifted || divides(left)) ? MILD : 0;
}

function ofCall({ name, args }: ExprOf<"call">): number {
  if (name === "map" && args[1].kind === "arrow" && isCondition(args[1].body)) return TRICK;
  if (name === "gcd" && args.length > 1 && args.some(({ kind }) => kind !== "name")) return TRICK;
  if ((name === "min" || name === "max") && args.length > 1)
    return args.some((arg) => isRemainder(arg) || isCondition(arg)) ? TRICK : args.some(isNumber) ? MILD : 0;
  return PLAIN_CALLS.test(name) ? 0 : MILD_CALLS.test(name) ? MILD : TRICK;
}

function ofTop(expr: Expr): number {
  if (expr.kind === "binary") return ofBinary(expr);
  if (expr.kind === "call") return ofCall(expr);
  if (expr.kind === "arrow") return ignoresParams(expr) ? TRICK : 0;
  if (expr.kind === "divide") return isBinary(expr.left, "%") ? MILD : 0;
  return expr.kind === "array" && !expr.items.every(isNumber) ? TRICK : 0;
}

/** 0 for remainders, linear comparisons, cases, and sums and counts over lists. Each trick adds to it. */
export function obscurity(expr: Expr): number {
  return childrenOf(expr).reduce((total, child) => total + obscurity(child), ofTop(expr));
}

/** Whether `expr` is at most as obscure as `most`. Without a bound it is not even built. */
export function isPlain(expr: () => Expr, most = Infinity): boolean {
  return most === Infinity || obscurity(expr()) <= most;
}

function size(expr: Expr): number {
  if (expr.kind === "array") return 1 + expr.items.reduce((total, item) => total + size(item) / 4, 0);
  // A case for one value is read at a glance, but not `&&` within `||`, nor a remainder by what varies.
  if (isBinary(expr, "==", "!=") && expr.left.kind === "name" && isNumber(expr.right)) return 1.5;
  const isMixed =
    isBinary(expr, "&&", "||") && childrenOf(expr).some((child) => isBinary(child, expr.op === "&&" ? "||" : "&&"));
  return childrenOf(expr).reduce(
    (total, child) => total + size(child),
    isMixed ? 3 : isBinary(expr, "%") && !isNumber(expr.right) ? 6 : 1,
  );
}

/** Of equal laws, the one with the lowest price is given. */
export function price(expr: Expr): number {
  return size(expr) + 2 * obscurity(expr);
}
