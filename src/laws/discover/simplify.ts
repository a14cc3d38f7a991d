// Rewrites a law as a person would write it. Every rule here keeps the value at every position.
import { printExpr } from "../language/print.js";
import {
  arrow,
  type BinaryOperator,
  binary,
  call,
  childrenOf,
  conditional,
  type Expr,
  type ExprOf,
  literal,
  mapChildren,
  unary,
} from "../language/tree.js";

const OPPOSITES: Partial<Record<BinaryOperator, BinaryOperator>> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

const TRUTHS = ["some", "every", "same", "includes", "isPrime", "isSquare", "isPowerOfTwo", "isFibonacci"];

function isCondition(expr: Expr): boolean {
  if (expr.kind === "binary") return expr.op in OPPOSITES || expr.op === "&&" || expr.op === "||";
  if (expr.kind === "conditional") return isCondition(expr.yes) && isCondition(expr.no);
  if (expr.kind === "literal") return typeof expr.value === "boolean";
  return expr.kind === "unary" ? expr.op === "!" : expr.kind === "call" && TRUTHS.includes(expr.name);
}

export function isLiteral(expr: Expr, value: unknown): boolean {
  return expr.kind === "literal" && expr.value === value;
}

export function isCall<Name extends string>(expr: Expr, ...names: Name[]): expr is ExprOf<"call"> & { name: Name } {
  return expr.kind === "call" && names.includes(expr.name as Name);
}

export function isBinary<Op extends BinaryOperator>(expr: Expr, ...ops: Op[]): expr is ExprOf<"binary"> & { op: Op } {
  return expr.kind === "binary" && ops.includes(expr.op as Op);
}

function negatedArrow(test: Expr): Expr {
  const { params, body } = test as ExprOf<"arrow">;
  return arrow(params, negated(body));
}

/** The opposite of a condition, with the negation pushed inwards. */
export function negated(expr: Expr): Expr {
  if (expr.kind === "literal") return literal(!expr.value);
  if (expr.kind === "unary" && expr.op === "!") return expr.operand;
  if (expr.kind === "conditional") return conditional(expr.test, negated(expr.yes), negated(expr.no));
  if (expr.kind === "binary") {
    const { op, left, right } = expr;
    if (op === "&&" || op === "||") return binary(op === "&&" ? "||" : "&&", negated(left), negated(right));
    const other = OPPOSITES[op];
    if (other) return binary(other, left, right);
  }
  if (expr.kind === "call" && (expr.name === "some" || expr.name === "every")) {
    return call(expr.name === "some" ? "every" : "some", expr.args[0], negatedArrow(expr.args[1]));
  }
  return unary("!", expr);
}

function mentions(expr: Expr, name: string): boolean {
  return expr.kind === "name" ? expr.name === name : childrenOf(expr).some((child) => mentions(child, name));
}

function comparison(expr: ExprOf<"binary">): Expr {
  const { op, left, right } = expr;
  if (isCondition(left) && isCondition(right) && isBinary(right, "!=") && isBinary(expr, "==", "!=")) {
    return binary(OPPOSITES[op] as BinaryOperator, left, negated(right));
  }
  if (left.kind === "literal" && right.kind !== "literal" && isBinary(expr, "==", "!=")) {
    return comparison({ ...expr, left: right, right: left });
  }
  if (right.kind !== "literal" || typeof right.value !== "number") return expr;
  const { value } = right;
  if (value === -1 && (op === ">" || op === "<=")) return simplified(binary(op === ">" ? ">=" : "<", left, literal(0)));
  if (value !== 0) return expr;
  if (isBinary(left, "-")) return simplified(binary(op, left.left, left.right));
  if (op === "<" || op === ">=") return expr;
  const none = op === "==" || op === "<=";
  if (isCondition(left)) return none ? negated(left) : left;
  if (isCall(left, "count")) {
    const [list, test] = left.args;
    const any = call(test.kind === "arrow" ? "some" : "includes", list, test);
    return none ? simplified(negated(any)) : any;
  }
  if (op !== "==" && op !== "!=") return expr;
  if (isBinary(left, "^")) return binary(op, left.left, left.right);
  if (isCall(left, "abs")) return simplified(binary(op, left.args[0], right));
  return expr;
}

/** Whether it has a value everywhere, so that no test needs to guard it. */
function isTotal(expr: Expr): boolean {
  const divides = expr.kind === "divide" || isBinary(expr, "%");
  if (divides ? expr.right.kind !== "literal" : expr.kind === "call" || expr.kind === "index") return false;
  return childrenOf(expr).every(isTotal);
}

/** One order for tests that may stand in any, so that a law has one spelling: those of one name come first. */
function comesBefore(a: Expr, b: Expr): boolean {
  const names = (expr: Expr): string[] => (expr.kind === "name" ? [expr.name] : childrenOf(expr).flatMap(names));
  if (!isTotal(a) || !isTotal(b)) return false;
  const order = names(a).length - names(b).length || printExpr(a).localeCompare(printExpr(b), "en", { numeric: true });
  return order < 0;
}

function step(expr: Expr): Expr {
  if (expr.kind === "unary" && expr.op === "!" && isCondition(expr.operand)) return negated(expr.operand);
  if (expr.kind === "binary" && expr.op in OPPOSITES) return comparison(expr);
  if (expr.kind === "binary" && ["&&", "||", "+"].includes(expr.op) && isBinary(expr.right, expr.op)) {
    return binary(expr.op, step(binary(expr.op, expr.left, expr.right.left)), expr.right.right);
  }
  if (isBinary(expr, "&&", "||")) {
    const { op, left, right } = expr;
    const last = isBinary(left, op) ? left.right : left;
    if (comesBefore(right, last))
      return binary(op, isBinary(left, op) ? step(binary(op, left.left, right)) : right, last);
  }
  if (expr.kind === "arrow") {
    const last = expr.params.at(-1);
    const unused = expr.params.length > 1 && typeof last === "string" && !mentions(expr.body, last);
    return unused ? arrow(expr.params.slice(0, -1), expr.body) : expr;
  }
  if (expr.kind === "conditional") {
    const { test, yes, no } = expr;
    if (isBinary(test, "!=") || test.kind === "unary") return conditional(negated(test), no, yes);
  }
  if (expr.kind === "call" && expr.args[1]?.kind === "arrow") {
    const [list, { params, body }] = [expr.args[0], expr.args[1]];
    const isItem = (part: Expr): boolean => part.kind === "name" && part.name === params[0];
    if (expr.name === "map" && isItem(body)) return list;
    const counts = expr.name === "count" || expr.name === "leading";
    if (counts && isBinary(body, "==") && isItem(body.left) && body.right.kind === "literal") {
      return call(expr.name, list, body.right);
    }
  }
  return expr;
}

export function simplified(expr: Expr): Expr {
  return step(mapChildren(expr, simplified));
}

function mayBeNegative(expr: Expr): boolean {
  return isBinary(expr, "-") || isCall(expr, "alternatingSum", "gaps") || childrenOf(expr).some(mayBeNegative);
}

function isParity(expr: Expr): expr is ExprOf<"binary"> & { op: "%" } {
  return isBinary(expr, "%") && isLiteral(expr.right, 2);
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
  if (!isBinary(expr, "==", "!=")) return [];
  const { op, left, right } = expr;
  if (isCondition(left) && isParity(right)) return [binary(op, left, binary("==", right, one))];
  if (isParity(left) && isCondition(right)) return [binary(op, binary("==", left, one), right)];
  const [first, second] = [parityTest(left), parityTest(right)];
  if (first && second) {
    const odd = (op === "!=") === (first.odd === second.odd);
    return [binary(odd ? "!=" : "==", binary("%", binary("+", first.of, second.of), literal(2)), zero)];
  }
  if (!isLiteral(right, 0)) return [];
  const operands = isBinary(left, "*", "+") ? [left.left, left.right] : isCall(left, "min", "max") ? left.args : [];
  if (operands.length === 2) {
    const either = (isBinary(left, "*") || isCall(left, "min")) === (op === "==");
    return [binary(either ? "||" : "&&", binary(op, operands[0], zero), binary(op, operands[1], zero))];
  }
  return op === "!=" && isParity(left) && !mayBeNegative(left) ? [binary("==", left, one)] : [];
}

/** Laws that differ from `expr` in one place, and would read better if they turn out to be right. */
export function variations(expr: Expr): Expr[] {
  const shorter = isBinary(expr, "&&", "||")
    ? [expr.left, expr.right]
    : expr.kind === "conditional"
      ? [expr.yes, expr.no]
      : [];
  const inner = childrenOf(expr).flatMap((child) =>
    variations(child).map((changed) => mapChildren(expr, (other) => (other === child ? changed : other))),
  );
  return [...shorter, ...guesses(expr), ...inner];
}
