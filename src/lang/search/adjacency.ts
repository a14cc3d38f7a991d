// Rules may call `neighbours` at every move. Where no move changes the graph, that is done once, at the start of play.
import { isFresh, ref, zeroOf } from "../form/build.js";
import {
  type Block,
  type Expr,
  isShared,
  newGlobal,
  type Routine,
  sameType,
  type Type,
  type Variable,
} from "../form/form.js";
import { changesState } from "../form/operations.js";
import { exprsIn, partsOf, reachedFrom, replaced, statementsIn, substituted } from "../form/walk.js";

/** A global, and the value that it gets whenever play starts from other data. */
export interface Adjacency {
  readonly variable: Variable;
  readonly value: Expr;
}

function typesIn(type: Type): Type[] {
  return type.kind === "list" ? [type, ...typesIn(type.item)] : [];
}

/** Whether a list of `type`, or one within it, may be changed, other than one that is made right there. */
function mayChange(blocks: readonly Block[], type: Type): boolean {
  const fresh = statementsIn(blocks.flat()).flatMap((stmt) =>
    stmt.kind === "let" && !stmt.variable.mutable && isFresh(stmt.value) ? [stmt.variable] : [],
  );
  return exprsIn(blocks.flat()).some((expr) => {
    const [target] = expr.kind === "op" && changesState(expr.op) ? expr.args : [];
    return (
      target &&
      typesIn(type).some((own) => sameType(own, target.type)) &&
      !(target.kind === "variable" && fresh.includes(target.variable))
    );
  });
}

/** `routine` with a global in place of each such call, which is added to `found`. `given` are the globals that no move changes. */
export function withAdjacencyKept(
  routine: Routine,
  rules: readonly Routine[],
  given: readonly Variable[],
  found: Adjacency[],
): Routine {
  const known = new Map<Variable, Expr>(given.map((variable) => [variable, ref(variable)]));
  const fixed = (expr: Expr): Expr | undefined =>
    partsOf(expr).every((part) =>
      part.kind === "variable"
        ? known.has(part.variable)
        : part.kind !== "call" && (part.kind !== "op" || !changesState(part.op)),
    )
      ? replaced(expr, (part) => (part.kind === "variable" ? known.get(part.variable) : undefined))
      : undefined;
  for (const stmt of routine.body) {
    const value =
      stmt.kind === "let" &&
      !stmt.variable.mutable &&
      (!isShared(stmt.value.type) || stmt.value.kind === "variable") &&
      fixed(stmt.value);
    if (value && stmt.kind === "let") known.set(stmt.variable, value);
  }
  const body = substituted(routine.body, (expr) => {
    if (expr.kind !== "call" || expr.routine.name !== "neighbours" || expr.routine.effects || expr.type.kind !== "list")
      return undefined;
    const args = expr.args.map(fixed).filter((arg) => arg !== undefined);
    const others = reachedFrom(rules).routines.filter((own) => own !== expr.routine);
    if (
      args.length < expr.args.length ||
      mayChange(
        others.map((own) => own.body),
        expr.type,
      )
    )
      return undefined;
    const variable = newGlobal("adjacent", zeroOf(expr.type), true);
    found.push({ variable, value: { ...expr, args } });
    return ref(variable);
  });
  return { ...routine, body };
}
