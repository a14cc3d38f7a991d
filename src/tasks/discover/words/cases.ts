// A tree of `?:` as one list of cases, of which the first that applies is meant.
import { printExpr } from "../../../lang/print.js";
import { binary, type Expr, isBinary, isCall, literal, unary } from "../../../lang/tree.js";

export interface Case {
  /** The last case has none. */
  readonly test: Expr | undefined;
  readonly value: Expr;
}

function under(guard: Expr, cases: readonly Case[]): Case[] {
  return cases.map(({ test, value }) => ({ test: test ? binary("&&", guard, test) : guard, value }));
}

/** `asCondition` says that only the truth of `expr` counts. Then `a || (b ? c : d)` and `a && again(n)` are cases too. */
export function casesOf(expr: Expr, asCondition: boolean): Case[] {
  if (expr.kind === "conditional") {
    return [...under(expr.test, casesOf(expr.yes, asCondition)), ...casesOf(expr.no, asCondition)];
  }
  if (asCondition && isBinary(expr, "&&", "||")) {
    const rest = casesOf(expr.right, true);
    const test = expr.op === "||" ? expr.left : unary("!", expr.left);
    if (rest.length > 1 || isCall(expr.right, "again")) return [{ test, value: literal(expr.op === "||") }, ...rest];
  }
  return [{ test: undefined, value: expr }];
}

/** How many of the first cases exclude each other at a glance, as they give one thing different values. */
export function exclusiveCases(cases: readonly Case[]): number {
  const seen = new Set<unknown>();
  let subject: string | undefined;
  for (const { test } of cases) {
    if (!test || !isBinary(test, "==") || test.right.kind !== "literal") break;
    subject ??= printExpr(test.left);
    if (typeof test.right.value === "boolean" || seen.has(test.right.value) || printExpr(test.left) !== subject) break;
    seen.add(test.right.value);
  }
  return seen.size;
}
