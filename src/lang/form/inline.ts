// Puts a generator's body in place of the loop over it, with the loop's body at each `yield`. Nothing is then allocated
// or called for an option.
import { ref } from "./build.js";
import type { Block, Expr, Label, Routine, Stmt, StmtOf, Variable } from "./form.js";
import { declaredBy, reachedFrom, replaced, rewritten, statementsIn, withExprs } from "./walk.js";

/** The most statements that one loop may grow to. */
const LARGEST_LOOP = 1500;

/** `block` with variables and labels of its own. `given` says what takes the place of other variables. */
function copied(block: Block, given: Map<Variable, Variable>): Block {
  const labels = new Map<Label, Label>();
  for (const stmt of statementsIn(block)) {
    for (const variable of declaredBy(stmt)) given.set(variable, { ...variable });
    if ("label" in stmt && "body" in stmt) labels.set(stmt.label, { ...stmt.label });
  }
  const own = (variable: Variable): Variable => given.get(variable) ?? variable;
  const rename = (expr: Expr): Expr | undefined => (expr.kind === "variable" ? ref(own(expr.variable)) : undefined);
  return rewritten(block, (outer) => {
    let stmt = withExprs(outer, (expr) => replaced(expr, rename));
    if ("label" in stmt) stmt = { ...stmt, label: labels.get(stmt.label) ?? stmt.label };
    if (stmt.kind === "forOf") return { ...stmt, index: own(stmt.index), item: own(stmt.item) };
    if (stmt.kind === "forEach") return { ...stmt, variables: stmt.variables.map(own) };
    return "variable" in stmt ? { ...stmt, variable: own(stmt.variable) } : stmt;
  });
}

function bound(variables: readonly Variable[], values: readonly Expr[], block: Block): Block {
  const own = new Map(variables.map((variable) => [variable, { ...variable }]));
  const lets = [...own.values()].map((variable, at): Stmt => ({ kind: "let", variable, value: values[at] }));
  return [...lets, ...copied(block, own)];
}

function inlined({ label, variables, value, body }: StmtOf<"forEach">): Stmt | undefined {
  if (value.kind !== "call") return undefined;
  const { routine } = value;
  const inside = statementsIn(routine.body);
  const size = inside.filter(({ kind }) => kind === "yield").length * statementsIn(body).length;
  const isRecursive = inside.some(
    (stmt) =>
      stmt.kind === "forEach" &&
      stmt.value.kind === "call" &&
      reachedFrom([stmt.value.routine]).routines.includes(routine),
  );
  if (isRecursive || inside.length + size > LARGEST_LOOP) return undefined;
  const generator = rewritten(bound(routine.params, value.args, routine.body), (stmt) => {
    if (stmt.kind === "return") return { kind: "break", label };
    if (stmt.kind !== "yield") return stmt;
    const round: Label = { name: "option" };
    const own = rewritten(body, (inner) =>
      inner.kind === "continue" && inner.label === label ? { kind: "break", label: round } : inner,
    );
    return { kind: "block", label: round, body: bound(variables, stmt.values, own) };
  });
  return { kind: "block", label, body: generator };
}

/** `routines` has each after those that it calls. */
export function inlineGenerators(routines: readonly Routine[]): void {
  for (const routine of routines)
    routine.body = rewritten(routine.body, (stmt) => (stmt.kind === "forEach" && inlined(stmt)) || stmt);
}
