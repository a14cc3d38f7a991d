// Laws that are close to a given one. Unlike a simplification, each may be wrong, so it must be tested.

import { LawError } from "../../lang/errors.js";
import { makeLaw } from "../../lang/law.js";
import {
  arrow,
  binary,
  call,
  childrenOf,
  type Expr,
  type ExprOf,
  indexed,
  isBinary,
  isCall,
  isLiteral,
  literal,
  mapChildren,
  unary,
} from "../../lang/tree.js";
import { isScalar } from "../../lang/types.js";
import type { Work } from "../../rules/limits.js";
import type { Shape } from "../../rules/shapes.js";
import { recurs } from "./recursion.js";
import { isCondition, simplified } from "./simplify.js";

function mayBeNegative(expr: Expr): boolean {
  return isBinary(expr, "-") || isCall(expr, "alternatingSum", "gaps") || childrenOf(expr).some(mayBeNegative);
}

function isParity(expr: Expr): expr is ExprOf<"binary"> & { op: "%" } {
  return isBinary(expr, "%") && isLiteral(expr.right, 2);
}

function addendsOf(expr: Expr): Expr[] {
  return isBinary(expr, "+") ? [...addendsOf(expr.left), expr.right] : [expr];
}

/** The number whose parity `expr` tests, and which parity it wants. */
function parityTest(expr: Expr): { of: Expr; odd: boolean } | undefined {
  if (!isBinary(expr, "==", "!=") || !isParity(expr.left) || expr.right.kind !== "literal") return undefined;
  return { of: expr.left.left, odd: (expr.op === "==") === (expr.right.value === 1) };
}

/** Other spellings of the top of `expr` that are right on some positions only, such as those with no negative number. */
function guesses(expr: Expr): Expr[] {
  const [zero, one] = [literal(0), literal(1)];
  if (expr.kind === "conditional" && isLiteral(expr.yes, 0) && isLiteral(expr.no, 1)) {
    return isBinary(expr.test, "==") && isLiteral(expr.test.right, 0) ? [expr.test.left] : [];
  }
  if (isBinary(expr, "-") && isLiteral(expr.left, 0)) return [unary("-", expr.right)];
  if (isCall(expr, "max") && expr.args.length === 2 && isLiteral(expr.args[1], 0)) return [expr.args[0]];
  if (isCall(expr, "sum") && isCall(expr.args[0], "gaps")) {
    const [list] = expr.args[0].args;
    return [
      binary("-", call("max", list), call("min", list)),
      binary("-", call("at", list, literal(-1)), indexed(list, zero)),
    ];
  }
  if (
    isBinary(expr, ">", "<=") &&
    expr.right.kind === "divide" &&
    isLiteral(expr.right.right, 2) &&
    expr.left.kind === "name"
  )
    return [binary(expr.op, binary("*", literal(2), expr.left), expr.right.left)];
  if (!isBinary(expr, "==", "!=")) return [];
  const { op, left, right } = expr;
  if (isCall(left, "length") && isCall(left.args[0], "digits") && right.kind === "literal") {
    const [number, base = literal(10)] = left.args[0].args;
    const bound = base.kind === "literal" ? Number(base.value) ** Number(right.value) : Infinity;
    return Number.isSafeInteger(bound) ? [binary(op === "==" ? "<" : ">=", number, literal(bound))] : [];
  }
  if (isParity(left) && isParity(right) && isBinary(right.left, "+") && isLiteral(right.left.right, 1))
    return [binary(op === "==" ? "!=" : "==", left, binary("%", right.left.left, right.right))];
  if (
    isParity(left) &&
    isParity(right) &&
    !isBinary(left.left, "-") &&
    [left, right].some((side) => side.left.kind !== "name")
  )
    return [binary(op, binary("%", binary("+", left.left, right.left), literal(2)), zero)];
  if (isCondition(left) && isParity(right)) return [binary(op, left, binary("==", right, one))];
  if (isParity(left) && isCondition(right)) return [binary(op, binary("==", left, one), right)];
  // Within a case, one of the addends may have a known parity.
  if (isParity(left) && isBinary(left.left, "+") && right.kind === "literal") {
    const addends = addendsOf(left.left);
    const fewer = addends.map((_, at) => addends.toSpliced(at, 1).reduce((a, b) => binary("+", a, b)));
    const tests = fewer.flatMap((sum) => [zero, one].map((rest) => binary("==", binary("%", sum, left.right), rest)));
    return op === "!=" && isLiteral(right, 0) && !mayBeNegative(left) ? [binary("==", left, one), ...tests] : tests;
  }
  const [first, second] = [parityTest(left), parityTest(right)];
  if (first && second) {
    const odd = (op === "!=") === (first.odd === second.odd);
    return [binary(odd ? "!=" : "==", binary("%", binary("+", first.of, second.of), literal(2)), zero)];
  }
  if (!isLiteral(right, 0)) return [];
  if (isCall(left, "sum") && isCall(left.args[0], "map")) {
    const [list, { params, body }] = left.args[0].args as [Expr, ExprOf<"arrow">];
    return [call(op === "==" ? "every" : "some", list, arrow(params, binary(op, body, zero)))];
  }
  const operands = isBinary(left, "*", "+") ? [left.left, left.right] : isCall(left, "min", "max") ? left.args : [];
  if (operands.length === 2) {
    const either = (isBinary(left, "*") || isCall(left, "min")) === (op === "==");
    return [binary(either ? "||" : "&&", binary(op, operands[0], zero), binary(op, operands[1], zero))];
  }
  return op === "!=" && isParity(left) && !mayBeNegative(left) ? [binary("==", left, one)] : [];
}

function parts(expr: Expr): Expr[] {
  // Without one of its cases, a recursion may still be right but take a step for each number.
  if (recurs(expr)) return [];
  if (isBinary(expr, "&&", "||")) return [expr.left, expr.right];
  return expr.kind === "conditional" ? [expr.yes, expr.no] : [];
}

function anywhere(expr: Expr, changes: (expr: Expr) => Expr[]): Expr[] {
  const inner = childrenOf(expr).flatMap((child) =>
    anywhere(child, changes).map((changed) => mapChildren(expr, (other) => (other === child ? changed : other))),
  );
  return [...changes(expr), ...inner];
}

/** `expr` without one of its conditions or cases. */
export function omissions(expr: Expr): Expr[] {
  return anywhere(expr, parts);
}

/** A variation is made without a look at types, and may put a list where a number was. */
function isWellTyped(expr: Expr, shape: Shape): boolean {
  try {
    return isScalar(makeLaw(expr, shape).type);
  } catch (error) {
    if (error instanceof LawError) return false;
    throw error;
  }
}

/** `expr` without the parts that it does not need to stay right, and in its most readable spelling. */
export function* polished(expr: Expr, shape: Shape, isRight: (expr: Expr) => Work<boolean>): Work<Expr> {
  for (const variation of anywhere(expr, (own) => [...parts(own), ...guesses(own)])) {
    if (isWellTyped(variation, shape) && (yield* isRight(variation)))
      return yield* polished(simplified(variation), shape, isRight);
  }
  return expr;
}
