// Drops what no result depends on, and puts a value that is used once back where it is used.
import { isFresh, isVariable, op } from "./build.js";
import { type Block, type Expr, type Routine, rename, type Stmt, type Variable } from "./form.js";
import {
  assignedIn,
  blocksOf,
  changedBy,
  exprsIn,
  exprsOf,
  hasEffects,
  leaves,
  partsOf,
  reachedFrom,
  replaced,
  rewritten,
  statementsIn,
  substituted,
  variablesIn,
  withBlocks,
  withExprs,
} from "./walk.js";

/** The variables whose values can reach an effect, a test or a result. */
function liveVariables(routines: readonly Routine[], entries: readonly Routine[]): Set<Variable> {
  const live = new Set<Variable>();
  const made = new Set<Variable>();
  const waiting = new Map<Variable, Expr[]>();
  const need = (expr: Expr): void => {
    if (expr.kind === "variable") keep(expr.variable);
    else if (expr.kind === "op") expr.args.forEach(need);
    else if (expr.kind === "call") for (const [at, arg] of expr.args.entries()) needFor(expr.routine.params[at], arg);
  };
  const keep = (variable: Variable): void => {
    if (live.has(variable)) return;
    live.add(variable);
    waiting.get(variable)?.forEach(need);
  };
  const needFor = (variable: Variable, value: Expr): void => {
    if (live.has(variable)) need(value);
    else waiting.set(variable, [...(waiting.get(variable) ?? []), value]);
  };
  for (const { params } of [...entries, ...routines.filter(({ external }) => external)]) params.forEach(keep);
  for (const stmt of routines.flatMap(({ body }) => statementsIn(body))) {
    const changed = changedBy(stmt);
    // A change to a list matters even if this name for it is never read, unless there is no other.
    if (changed && !made.has(changed)) keep(changed);
    if (stmt.kind === "let" && !stmt.variable.mutable && isFresh(stmt.value)) made.add(stmt.variable);
    if (changed && stmt.kind === "do") needFor(changed, stmt.value);
    else if ("variable" in stmt && !hasEffects(stmt.value)) needFor(stmt.variable, stmt.value);
    else exprsOf(stmt).forEach(need);
  }
  return live;
}

function withoutDead(block: Block, live: ReadonlySet<Variable>): Block {
  const kept: Stmt[] = [];
  for (const outer of block) {
    const stmt = withBlocks(outer, (inner) => withoutDead(inner, live));
    if (("variable" in stmt && !live.has(stmt.variable)) || stmt.kind === "do") {
      const changed = changedBy(stmt);
      if (hasEffects(stmt.value) && (!changed || live.has(changed))) kept.push({ kind: "do", value: stmt.value });
    } else if (stmt.kind === "if" && stmt.test.kind === "literal") {
      kept.push(...(stmt.test.value ? stmt.body : stmt.otherwise));
    } else if (stmt.kind === "if" || stmt.kind === "forOf" || stmt.kind === "block") {
      if (blocksOf(stmt).some((inner) => inner.length > 0)) kept.push(joinedTests(stmt));
    } else kept.push(stmt);
    if (leaves(kept)) break;
  }
  return kept;
}

function joinedTests(stmt: Stmt): Stmt {
  const inner = stmt.kind === "if" && stmt.body.length === 1 && stmt.otherwise.length === 0 ? stmt.body[0] : undefined;
  if (stmt.kind !== "if" || inner?.kind !== "if" || inner.otherwise.length > 0) return stmt;
  return { ...inner, test: op("&&", stmt.test, inner.test) };
}

/** Whether `source` is assigned to only after the last use of `copy`. */
function outlasts(source: Variable, copy: Variable, block: Block): boolean {
  const callsOut = (stmt: Stmt): boolean =>
    stmt.kind === "yield" ||
    exprsOf(stmt).some((expr) => expr.kind === "call" && hasEffects(expr)) ||
    stmt.kind === "forEach";
  const first = block.findIndex(
    (stmt) => assignedIn([stmt]).has(source) || (source.initial && statementsIn([stmt]).some(callsOut)),
  );
  const later = first < 0 ? [] : block.slice(block[first].kind === "assign" ? first + 1 : first);
  return !variablesIn(exprsIn(later)).includes(copy);
}

/** `const a = b` goes, where `b` keeps its value for as long as `a` is used. */
function withoutCopies(block: Block): Block {
  const kept: Stmt[] = [];
  for (let rest = block; rest.length > 0; ) {
    const [stmt] = rest;
    rest = rest.slice(1);
    const source =
      stmt.kind === "let" && !stmt.variable.mutable && stmt.value.kind === "variable" && stmt.value.variable;
    if (stmt.kind === "let" && source && (!source.mutable || outlasts(source, stmt.variable, rest))) {
      rename(source, stmt.variable.name);
      rest = substituted(rest, (part) => (isVariable(part, stmt.variable) ? stmt.value : undefined));
    } else kept.push(withBlocks(stmt, withoutCopies));
  }
  return kept;
}

/** `if (…) result = a; else result = b; return result` returns in each branch. */
function returningEarly(block: Block): Block {
  const [branch, last] = block.slice(-2);
  const [result] = last?.kind === "return" ? last.values : [];
  const sets = (arm: Block): boolean =>
    arm.slice(-1).some((stmt) => stmt.kind === "assign" && !stmt.variable.initial && isVariable(result, stmt.variable));
  if (!result || branch.kind !== "if" || !blocksOf(branch).every(sets)) return block;
  const [body, otherwise] = blocksOf(branch).map(
    (arm): Block => [...arm.slice(0, -1), { kind: "return", values: exprsOf(arm[arm.length - 1]) }],
  );
  return [...block.slice(0, -2), { ...branch, body, otherwise: [] }, ...otherwise];
}

/** The reader gives these names to values that the source did not name. */
const UNNAMED = /^(value|items|result|place|text|key)$/;

/** `const value = e; use(value)` becomes `use(e)`, where nothing else happens in between. */
function withoutSingleUses(block: Block, uses: ReadonlyMap<Variable, number>): Block {
  const kept: Stmt[] = [];
  for (const outer of block) {
    let stmt = withBlocks(outer, (inner) => withoutSingleUses(inner, uses));
    for (let last = kept.at(-1); last?.kind === "let" && stmt.kind !== "loop"; last = kept.at(-1)) {
      const { variable, value } = last;
      const own = exprsOf(stmt);
      const isWhole = stmt.kind !== "forOf" && "value" in stmt ? true : stmt.kind === "return";
      const fits = hasEffects(value)
        ? isWhole && own.length === 1 && isVariable(own[0], variable)
        : variablesIn(own.flatMap((expr) => partsOf(expr))).includes(variable) &&
          // A loop may read its list in each round, and a statement on a list needs one that has a name.
          stmt.kind !== "forOf" &&
          !own.some((expr) => expr.kind === "op" && hasEffects(expr) && isVariable(expr.args[0], variable));
      if (variable.mutable || !UNNAMED.test(variable.name) || uses.get(variable) !== 1 || !fits) break;
      kept.pop();
      stmt = withExprs(stmt, (expr) => replaced(expr, (part) => (isVariable(part, variable) ? value : undefined)));
    }
    kept.push(stmt);
  }
  return kept;
}

function sweep(entries: readonly Routine[]): number {
  const { routines } = reachedFrom(entries);
  const live = liveVariables(routines, entries);
  const dropArgs = (expr: Expr): Expr | undefined => {
    if (expr.kind !== "call") return undefined;
    const args = expr.args.filter((_, at) => live.has(expr.routine.params[at]));
    return { ...expr, args: args.map((arg) => replaced(arg, dropArgs)) };
  };
  for (const routine of routines)
    routine.body = rewritten(withoutDead(routine.body, live), (stmt) =>
      withExprs(stmt, (expr) => replaced(expr, dropArgs)),
    );
  let size = 0;
  for (const routine of routines) {
    routine.params = routine.params.filter((param) => live.has(param));
    routine.body = returningEarly(withoutCopies(routine.body));
    const uses = new Map<Variable, number>();
    for (const variable of variablesIn(exprsIn(routine.body))) uses.set(variable, (uses.get(variable) ?? 0) + 1);
    routine.body = withoutSingleUses(routine.body, uses);
    size += statementsIn(routine.body).length;
  }
  return size;
}

/** The parameters of `entries` stay, used or not. */
export function dropDeadCode(entries: readonly Routine[]): void {
  // An `if` that goes may have been the last use of a variable.
  for (let [before, size] = [Infinity, sweep(entries)]; size < before; ) [before, size] = [size, sweep(entries)];
}
