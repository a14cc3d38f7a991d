// Guesses at the true law, from one that holds up to a number in the rules. Only a proof makes one of them a law.

import { arrow, binary, call, type Expr, isLiteral, literal, mapChildren, variable } from "../../lang/tree.js";
import type { Shape } from "../../rules/shapes.js";
import { namesOf } from "../../rules/shapes.js";
import { freshName } from "./vocabulary/patterns.js";

function replaced(expr: Expr, values: ReadonlyMap<string, Expr>): Expr {
  if (expr.kind === "name") return values.get(expr.name) ?? expr;
  return mapChildren(expr, (child) => replaced(child, values));
}

/** A cap of k on what a move takes often makes a game repeat with period k + 1. */
function withRemainders(law: Expr, shape: Shape, modulus: number): Expr {
  const fields = namesOf(shape);
  const item = freshName(
    fields.map(({ name }) => name),
    "n",
    "v",
  );
  const reduced = (name: string): Expr => binary("%", variable(name), literal(modulus));
  const values = fields.flatMap(({ name, shape: own }): [string, Expr][] => {
    if (own.kind === "int") return [[name, reduced(name)]];
    const ofNumbers = "item" in own && own.item.kind === "int";
    return ofNumbers ? [[name, call("map", variable(name), arrow([item], reduced(item)))]] : [];
  });
  return replaced(law, new Map(values));
}

/** Variants of `law` that differ from it only from about `k` on. */
export function repairsOf(law: Expr, shape: Shape, k: number): Expr[] {
  const numbers = namesOf(shape).flatMap((field) => (field.shape.kind === "int" ? [variable(field.name)] : []));
  const tests = (...ops: ("<" | "<=" | ">" | ">=")[]): Expr[] =>
    numbers.flatMap((number) => ops.map((op) => binary(op, number, literal(k))));
  const ties = numbers.flatMap((a, at) => numbers.slice(at + 1).map((b) => binary("==", a, b)));
  const past = tests(">=", ">").flatMap((test) => [test, ...ties.map((tie) => binary("&&", tie, test))]);
  if (isLiteral(law, false)) return past;
  return [
    withRemainders(law, shape, k + 1),
    ...tests("<=", "<").map((test) => binary("&&", law, test)),
    ...past.map((test) => binary("||", law, test)),
  ];
}
