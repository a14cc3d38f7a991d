// Rewrites a law as a person would write it. Every rule here keeps the value at every position.
import { printExpr } from "../../lang/print.js";
import {
  arrow,
  type BinaryOperator,
  binary,
  call,
  childrenOf,
  conditional,
  type Expr,
  type ExprOf,
  isBinary,
  isCall,
  isLiteral,
  literal,
  mapChildren,
  OPPOSITES,
  unary,
} from "../../lang/tree.js";

const TRUTHS = ["some", "every", "same", "includes", "isPrime", "isSquare", "isPowerOfTwo", "isFibonacci"];

export function isCondition(expr: Expr): boolean {
  if (expr.kind === "binary") return expr.op in OPPOSITES || expr.op === "&&" || expr.op === "||";
  if (expr.kind === "conditional") return isCondition(expr.yes) && isCondition(expr.no);
  if (expr.kind === "literal") return typeof expr.value === "boolean";
  return expr.kind === "unary" ? expr.op === "!" : expr.kind === "call" && TRUTHS.includes(expr.name);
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

/** Minus a number, with the sign pushed inwards where that saves one. */
export function negative(expr: Expr): Expr {
  if (expr.kind === "literal") return literal(-Number(expr.value) || 0);
  if (expr.kind === "conditional") return conditional(expr.test, negative(expr.yes), negative(expr.no));
  if (!isBinary(expr, "-")) return unary("-", expr);
  return isLiteral(expr.left, 0) ? expr.right : binary("-", expr.right, expr.left);
}

function mentions(expr: Expr, name: string): boolean {
  return expr.kind === "name" ? expr.name === name : childrenOf(expr).some((child) => mentions(child, name));
}

/** Whether the body of an arrow uses none of its parameters. */
export function ignoresParams({ params, body }: Pick<ExprOf<"arrow">, "params" | "body">): boolean {
  return !(params as unknown[]).flat(Infinity).some((name) => mentions(body, name as string));
}

function comparison(expr: ExprOf<"binary">): Expr {
  const { op, left, right } = expr;
  if (isCondition(left) && isCondition(right) && isBinary(right, "!=") && isBinary(expr, "==", "!=")) {
    return binary(OPPOSITES[op] as BinaryOperator, left, negated(right));
  }
  if (left.kind === "literal" && right.kind !== "literal" && isBinary(expr, "==", "!=")) {
    return comparison({ ...expr, left: right, right: left });
  }
  if ((op === ">=" || op === "<") && isBinary(right, "+") && isLiteral(right.right, 1))
    return binary(op === "<" ? "<=" : ">", left, right.left);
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
    return simplified(none ? negated(any) : any);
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

/** The operators that stand before the items at even and at odd places. */
const JOINS: Readonly<Record<string, readonly BinaryOperator[] | undefined>> = {
  sum: ["+", "+"],
  xor: ["^", "^"],
  alternatingSum: ["+", "-"],
};

/** A function of a few listed numbers, as it is written of numbers. */
function spread(expr: ExprOf<"call">, items: readonly Expr[]): Expr {
  if (items.length < 2) return expr;
  const joins = JOINS[expr.name];
  if (joins) return items.reduce((left, right, at) => binary(joins[at % 2], left, right));
  return isCall(expr, "min", "max", "gcd", "mex") ? call(expr.name, ...items) : expr;
}

function step(expr: Expr): Expr {
  if (isCall(expr, "max") && expr.args.length > 2 && isBinary(expr.args[0], "-")) {
    const [first, second, ...others] = expr.args;
    if (printExpr(negative(first)) === printExpr(second)) return call("max", call("abs", first), ...others);
  }
  if (expr.kind === "unary" && expr.op === "!" && isCondition(expr.operand)) return negated(expr.operand);
  if (expr.kind === "binary" && expr.op in OPPOSITES) return comparison(expr);
  if (expr.kind === "binary" && ["&&", "||", "+"].includes(expr.op) && isBinary(expr.right, expr.op)) {
    return step(binary(expr.op, step(binary(expr.op, expr.left, expr.right.left)), expr.right.right));
  }
  if (
    isBinary(expr, "+") &&
    isBinary(expr.left, "+") &&
    expr.right.kind === "name" &&
    expr.left.right.kind === "divide"
  )
    return binary("+", binary("+", expr.left.left, expr.right), expr.left.right);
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
    // Cases read best as a chain, and else with a test that says what is.
    const isChain = (yes.kind === "conditional") !== (no.kind === "conditional");
    const swaps = isChain
      ? yes.kind === "conditional" && isCondition(test)
      : isBinary(test, "!=") || test.kind === "unary";
    if (swaps) return conditional(negated(test), no, yes);
  }
  if (expr.kind === "call" && expr.args.length === 1 && expr.args[0].kind === "array")
    return spread(expr, expr.args[0].items);
  if (isCall(expr, "count", "includes") && isLiteral(expr.args[1], 1) && isCall(expr.args[0], "map")) {
    const [list, mapper] = expr.args[0].args;
    const marks = mapper.kind === "arrow" && mapper.body;
    if (marks && marks.kind === "conditional" && isLiteral(marks.yes, 1) && isLiteral(marks.no, 0))
      return call(expr.name === "count" ? "count" : "some", list, arrow(mapper.params, marks.test));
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
