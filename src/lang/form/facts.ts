// What is known at one place of a program about which of two numbers is the smaller.
import { isOp, ONE, op, sameExpr, ZERO } from "./build.js";
import type { Expr, Range } from "./form.js";
import { partsOf } from "./walk.js";

/** `less + gap <= more`. */
export interface Fact {
  readonly less: Expr;
  readonly more: Expr;
  readonly gap: number;
}

export type Facts = readonly Fact[];

/** How many facts are chained to show another. */
const LONGEST_CHAIN = 4;

export function ordered(less: Expr, more: Expr, gap: number): Facts {
  if (less.type.kind !== "int" || [less, more].some((side) => partsOf(side).some(({ kind }) => kind === "call")))
    return [];
  const parts = isOp(more, "min") ? more.args.flatMap((arg) => ordered(less, arg, gap)) : [];
  return [{ less, more, gap }, ...parts];
}

/** What follows from `test` being true, or false. */
export function factsFrom(test: Expr, truth: boolean): Facts {
  // A condition that holds counts as 1, and one that fails as 0.
  if (test.kind === "variable") return [truth ? { less: ONE, more: test, gap: 0 } : { less: test, more: ZERO, gap: 0 }];
  if (test.kind !== "op") return [];
  const [a, b] = test.args;
  if (test.op === "!") return factsFrom(a, !truth);
  if (test.op === (truth ? "&&" : "||")) return [...factsFrom(a, truth), ...factsFrom(b, truth)];
  if (test.op === "inRange") return truth ? [...ordered(ZERO, b, 0), ...ordered(b, op("length", a), 1)] : [];
  if (test.op === (truth ? "==" : "!=")) return [...ordered(a, b, 0), ...ordered(b, a, 0)];
  if (test.op === (truth ? "!=" : "=="))
    return b.kind === "literal" && a.range?.low === b.value ? ordered(b, a, 1) : [];
  const rising = test.op === "<" || test.op === "<=";
  if (!rising && test.op !== ">" && test.op !== ">=") return [];
  const gap = Number((test.op.length === 1) === truth);
  return rising === truth ? ordered(a, b, gap) : ordered(b, a, gap);
}

/** The value of a variable that holds a condition, if that is known. */
export function truthOf(facts: Facts, flag: Expr): boolean | undefined {
  const fact = facts.find(({ less, more }) => sameExpr(less, flag) || sameExpr(more, flag));
  return fact && fact.less === ONE;
}

function lowOf(expr: Expr): number {
  return expr.kind === "literal" ? Number(expr.value) : (expr.range?.low ?? -Infinity);
}

/** Whether `less + gap <= more` follows. */
export function follows(facts: Facts, less: Expr, more: Expr, gap: number, chain = LONGEST_CHAIN): boolean {
  if (sameExpr(less, more)) return gap <= 0;
  if ((less.range?.high ?? Infinity) + gap <= lowOf(more)) return true;
  if (chain === 0) return false;
  const from = (next: Expr, gained: number): boolean => follows(facts, next, more, gap - gained, chain - 1);
  if (isOp(less, "-") && from(less.args[0], lowOf(less.args[1]))) return true;
  if (isOp(less, "+") && less.args[1].kind === "literal" && from(less.args[0], -lowOf(less.args[1]))) return true;
  return facts.some((fact) => sameExpr(fact.less, less) && from(fact.more, fact.gap));
}

/** `range`, cut down by what is known of `expr`. */
export function narrowed(facts: Facts, expr: Expr, range: Range): Range {
  let { low, high } = range;
  for (const { less, more, gap } of facts) {
    if (sameExpr(more, expr)) low = Math.max(low, lowOf(less) + gap);
    if (sameExpr(less, expr)) high = Math.min(high, (more.range?.high ?? Infinity) - gap);
  }
  return { low, high };
}
