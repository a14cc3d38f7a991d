// Ways through the typed form, for the passes.
import { constantOf, withArgs } from "./build.js";
import { type Block, type Expr, isShared, type Label, type Routine, type Stmt, type Variable } from "./form.js";
import { changesState } from "./operations.js";

/** The expressions of the statement itself, without those of its blocks. */
export function exprsOf(stmt: Stmt): readonly Expr[] {
  return "value" in stmt ? [stmt.value] : "test" in stmt ? [stmt.test] : "values" in stmt ? stmt.values : [];
}

export function blocksOf(stmt: Stmt): readonly Block[] {
  if (stmt.kind === "if") return [stmt.body, stmt.otherwise];
  return stmt.kind === "loop" ? [stmt.body, stmt.step] : "body" in stmt ? [stmt.body] : [];
}

export function declaredBy(stmt: Stmt): readonly Variable[] {
  if (stmt.kind === "forOf") return [stmt.index, stmt.item];
  return stmt.kind === "forEach" ? stmt.variables : stmt.kind === "let" ? [stmt.variable] : [];
}

/** Every statement in `block`, however deep, in the order of the text. */
export function statementsIn(block: Block, found: Stmt[] = []): Stmt[] {
  for (const stmt of block) {
    found.push(stmt);
    for (const inner of blocksOf(stmt)) statementsIn(inner, found);
  }
  return found;
}

/** `expr` and all within it. */
export function partsOf(expr: Expr, found: Expr[] = []): Expr[] {
  found.push(expr);
  if ("args" in expr) for (const arg of expr.args) partsOf(arg, found);
  return found;
}

export function exprsIn(block: Block): Expr[] {
  const found: Expr[] = [];
  for (const stmt of statementsIn(block)) for (const expr of exprsOf(stmt)) partsOf(expr, found);
  return found;
}

export function variablesIn(exprs: readonly Expr[]): Variable[] {
  return exprs.flatMap((expr) => (expr.kind === "variable" ? [expr.variable] : []));
}

export function assignedIn(block: Block): Set<Variable> {
  return new Set(statementsIn(block).flatMap((stmt) => (stmt.kind === "assign" ? [stmt.variable] : [])));
}

export function hasEffects(expr: Expr): boolean {
  return expr.kind === "call" ? expr.routine.effects : expr.kind === "op" && changesState(expr.op);
}

/** The list or the map that `stmt` changes, if it does no more and that has a name. */
export function changedBy(stmt: Stmt): Variable | undefined {
  const target =
    stmt.kind === "do" && stmt.value.kind === "op" && changesState(stmt.value.op) ? stmt.value.args[0] : undefined;
  return target?.kind === "variable" && isShared(target.type) ? target.variable : undefined;
}

export function breaks(block: Block, label: Label): boolean {
  return statementsIn(block).some((stmt) => stmt.kind === "break" && stmt.label === label);
}

/** Whether control never gets past the end of `block`. */
export function leaves(block: Block): boolean {
  const last = block.at(-1);
  if (last?.kind === "if") return leaves(last.body) && leaves(last.otherwise);
  if (last?.kind === "block") return leaves(last.body) && !breaks(last.body, last.label);
  if (last?.kind === "loop") return constantOf(last.test) === true && !breaks(last.body, last.label);
  return last !== undefined && ["break", "continue", "return", "stop"].includes(last.kind);
}

/** `expr`, where `change` replaces the outermost parts that it has an answer for. */
export function replaced(expr: Expr, change: (part: Expr) => Expr | undefined): Expr {
  const changed = change(expr);
  if (changed || !("args" in expr)) return changed ?? expr;
  const args = expr.args.map((arg) => replaced(arg, change));
  return args.every((arg, at) => arg === expr.args[at]) ? expr : withArgs(expr, args);
}

export function withExprs(stmt: Stmt, change: (expr: Expr) => Expr): Stmt {
  if ("value" in stmt) return { ...stmt, value: change(stmt.value) };
  if ("test" in stmt) return { ...stmt, test: change(stmt.test) };
  return "values" in stmt ? { ...stmt, values: stmt.values.map(change) } : stmt;
}

export function withBlocks(stmt: Stmt, change: (block: Block) => Block): Stmt {
  if (stmt.kind === "if") return { ...stmt, body: change(stmt.body), otherwise: change(stmt.otherwise) };
  if (stmt.kind === "loop") return { ...stmt, body: change(stmt.body), step: change(stmt.step) };
  return "body" in stmt ? { ...stmt, body: change(stmt.body) } : stmt;
}

/** `block` with each statement changed, the inner ones first. */
export function rewritten(block: Block, change: (stmt: Stmt) => Stmt | Block): Block {
  return block.flatMap((stmt) => change(withBlocks(stmt, (inner) => rewritten(inner, change))));
}

export function substituted(block: Block, change: (part: Expr) => Expr | undefined): Block {
  return rewritten(block, (stmt) => withExprs(stmt, (expr) => replaced(expr, change)));
}

/** The routines and the globals that `entries` need, each after those that it needs itself. */
export function reachedFrom(entries: readonly Routine[]): { routines: Routine[]; globals: Variable[] } {
  const seen = new Set<Routine | Variable>();
  const [routines, globals]: [Routine[], Variable[]] = [[], []];
  const visit = (item: Routine | Variable): void => {
    if (seen.has(item) || !("body" in item || item.initial)) return;
    seen.add(item);
    for (const expr of "body" in item ? exprsIn(item.body) : partsOf(item.initial as Expr)) {
      if (expr.kind === "call") visit(expr.routine);
      else if (expr.kind === "variable") visit(expr.variable);
    }
    if ("body" in item) for (const variable of assignedIn(item.body)) visit(variable);
    if ("body" in item) routines.push(item);
    else globals.push(item);
  };
  entries.forEach(visit);
  return { routines, globals };
}

/** Whether `routine` is part of a recursion. */
export function callsItself(routine: Routine): boolean {
  const called = exprsIn(routine.body).flatMap((expr) => (expr.kind === "call" ? [expr.routine] : []));
  return reachedFrom(called).routines.includes(routine);
}
