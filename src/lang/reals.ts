// What stands inside floor or ceil may hold fractions and one root. It is rewritten here into whole numbers, exactly.
import { type Integer, negate } from "../rules/integer.js";
import { ARITHMETIC } from "./arithmetic.js";
import { Fault } from "./errors.js";
import { printExpr } from "./print.js";
import { binary, call, conditional, divide, type Expr, literal, type Span, unary } from "./tree.js";

/** (whole + times * sqrt(radicand)) / over */
export interface Real {
  readonly whole: Expr;
  readonly root?: { readonly times: Expr; readonly radicand: Expr } | undefined;
  readonly over: Expr;
}

const ZERO = literal(0);
const ONE = literal(1);

function numberIn(expr: Expr): Integer | undefined {
  const value = expr.kind === "literal" ? expr.value : undefined;
  return typeof value === "number" || typeof value === "bigint" ? value : undefined;
}

function opposite(expr: Expr): Expr {
  const value = numberIn(expr);
  return value === undefined ? unary("-", expr) : literal(negate(value));
}

/** Leaves out only the zeros and ones that the rewriting itself brought in, so that no fault of the law is lost. */
function combine(op: "+" | "-" | "*", left: Expr, right: Expr): Expr {
  if (op === "*" && (left === ZERO || right === ZERO)) return ZERO;
  if (right === (op === "*" ? ONE : ZERO)) return left;
  if (left === (op === "*" ? ONE : ZERO)) return op === "-" ? opposite(right) : right;
  const [a, b] = [numberIn(left), numberIn(right)];
  return a === undefined || b === undefined ? binary(op, left, right) : literal(ARITHMETIC[op](a, b));
}

const times = (left: Expr, right: Expr): Expr => combine("*", left, right);

export function whole(expr: Expr): Real {
  return { whole: expr, over: ONE };
}

export function isWhole(real: Real): boolean {
  return real.over === ONE && !real.root;
}

export function squareRoot(radicand: Expr): Real {
  return { whole: ZERO, root: { times: ONE, radicand }, over: ONE };
}

export const PHI: Real = { ...squareRoot(literal(5)), whole: ONE, over: literal(2) };

function sharedRadicand(a: Real, b: Real, at: Span): Expr | undefined {
  if (a.root && b.root && printExpr(a.root.radicand) !== printExpr(b.root.radicand)) {
    throw new Fault("one floor or ceil can hold roots of only one number", at);
  }
  return (a.root ?? b.root)?.radicand;
}

function reciprocal({ whole: p, root, over }: Real): Real {
  if (!root) return { whole: over, over: p };
  const norm = combine("-", times(times(root.times, root.times), root.radicand), times(p, p));
  return { whole: combine("-", ZERO, times(over, p)), root: { ...root, times: times(over, root.times) }, over: norm };
}

export function combineReals(op: "+" | "-" | "*" | "/", a: Real, b: Real, at: Span): Real {
  if (op === "/") return combineReals("*", a, reciprocal(b), at);
  const radicand = sharedRadicand(a, b, at);
  const [q, r] = [a.root?.times ?? ZERO, b.root?.times ?? ZERO];
  const over = times(a.over, b.over);
  const cross = (left: Expr, right: Expr): Expr => combine(op, times(left, b.over), times(right, a.over));
  if (op !== "*") return { whole: cross(a.whole, b.whole), root: radicand && { times: cross(q, r), radicand }, over };
  return {
    whole: combine("+", times(a.whole, b.whole), times(times(q, r), radicand ?? ZERO)),
    root: radicand && { times: combine("+", times(a.whole, r), times(q, b.whole)), radicand },
    over,
  };
}

export function negateReal(real: Real, at: Span): Real {
  return combineReals("-", whole(ZERO), real, at);
}

/** For a whole d > 0 and any real x, floor(x / d) = floor(floor(x) / d). */
function floorOverPositive({ whole: p, root, over }: Real, at: Span): Expr {
  const { times: q, radicand } = root as NonNullable<Real["root"]>;
  const golden = numberIn(radicand) === 5 && numberIn(over) === 2 && printExpr(p) === printExpr(q);
  if (golden) return { ...call("floorPhi", q), at };
  const floored = q === ONE ? call("isqrt", radicand) : call("floorRoot", q, radicand);
  const sum = combine("+", p, { ...floored, at });
  return over === ONE ? sum : { ...divide("floor", sum, over), at };
}

/** The floor or the ceiling of `real`, in whole numbers. */
export function round(direction: "floor" | "ceil", real: Real, at: Span): Expr {
  if (isWhole(real)) return real.whole;
  if (!real.root) return { ...divide(direction, real.whole, real.over), at };
  if (direction === "ceil") return unary("-", round("floor", negateReal(real, at), at));
  const flipped = { ...negateReal(real, at), over: opposite(real.over) };
  const over = numberIn(real.over);
  if (over !== undefined) return floorOverPositive(over < 0 ? flipped : real, at);
  return conditional(binary("<", real.over, ZERO), floorOverPositive(flipped, at), floorOverPositive(real, at));
}
