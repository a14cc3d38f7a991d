// Lambda lifting: a function gets the variables that it uses from around it as further parameters.
import { op, ref, typed, ZERO } from "./build.js";
import { type Expr, listOf, newVariable, type Routine, type Stmt, type Variable } from "./form.js";
import {
  assignedIn,
  declaredBy,
  exprsIn,
  reachedFrom,
  replaced,
  rewritten,
  statementsIn,
  substituted,
  variablesIn,
  withExprs,
} from "./walk.js";

function freeVariables(routines: readonly Routine[]): Map<Routine, Set<Variable>> {
  const free = new Map(routines.map((routine) => [routine, new Set<Variable>()]));
  for (let grown = true; grown; ) {
    grown = false;
    for (const [routine, found] of free) {
      const own = new Set([...routine.params, ...statementsIn(routine.body).flatMap(declaredBy)]);
      const exprs = exprsIn(routine.body);
      const passed = exprs.flatMap((expr) => (expr.kind === "call" ? [...(free.get(expr.routine) ?? [])] : []));
      for (const variable of [...variablesIn(exprs), ...assignedIn(routine.body), ...passed]) {
        if (variable.initial || own.has(variable) || found.has(variable)) continue;
        found.add(variable);
        grown = true;
      }
    }
  }
  return free;
}

/** A variable that changes while another function has it lives in a list of one item, which both then share. */
function boxed(routines: readonly Routine[], variables: readonly Variable[]): void {
  const boxes = new Map(variables.map((variable) => [variable, newVariable(variable.name, listOf(variable.type))]));
  const open = (expr: Expr): Expr | undefined => {
    const box = expr.kind === "variable" && boxes.get(expr.variable);
    return box ? op("item", ref(box), ZERO) : undefined;
  };
  const boxing = (box: Variable, first: Variable): Stmt => ({
    kind: "let",
    variable: box,
    value: typed("list", box.type, ref(first)),
  });
  for (const routine of routines) {
    routine.body = rewritten(substituted(routine.body, open), (stmt): Stmt | Stmt[] => {
      const box = "variable" in stmt && boxes.get(stmt.variable);
      if (!box) return stmt;
      const held = newVariable("value", stmt.value.type);
      const first: Stmt = { kind: "let", variable: held, value: stmt.value };
      if (stmt.kind === "assign") return [first, { kind: "do", value: op("store", ref(box), ZERO, ref(held)) }];
      return [first, boxing(box, held)];
    });
    const params = routine.params.filter((param) => boxes.has(param));
    routine.body = [...params.map((param) => boxing(boxes.get(param) as Variable, param)), ...routine.body];
  }
}

export function liftClosures(entries: readonly Routine[]): void {
  const { routines } = reachedFrom(entries);
  let free = freeVariables(routines);
  const changing = [...free].flatMap(([routine, variables]) =>
    [...variables].filter((variable) =>
      routine.generator ? variable.mutable : assignedIn(routine.body).has(variable),
    ),
  );
  if (changing.length > 0) {
    boxed(routines, changing);
    free = freeVariables(routines);
  }
  if ([...free.values()].every((variables) => variables.size === 0)) return;
  const pass = (expr: Expr): Expr | undefined => {
    if (expr.kind !== "call") return undefined;
    const extra = [...(free.get(expr.routine) ?? [])].map(ref);
    return { ...expr, args: [...expr.args.map((arg) => replaced(arg, pass)), ...extra] };
  };
  for (const [routine, variables] of free) {
    const params = new Map([...variables].map((variable) => [variable, newVariable(variable.name, variable.type)]));
    const rename = (expr: Expr): Expr | undefined => {
      const param = expr.kind === "variable" && params.get(expr.variable);
      return param ? ref(param) : undefined;
    };
    routine.params = [...routine.params, ...params.values()];
    routine.body = rewritten(routine.body, (stmt) => withExprs(stmt, (expr) => replaced(replaced(expr, pass), rename)));
  }
}
