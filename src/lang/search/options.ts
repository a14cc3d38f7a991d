// Passes that make an option cheap: it is given as soon as it is made, and in a list that is used again for the next.
import { constantOf, field, isFresh, isOp, isVariable, op, ref, typed, ZERO } from "../form/build.js";
import {
  type Block,
  type Expr,
  isShared,
  newVariable,
  type Routine,
  type Stmt,
  type StmtOf,
  type Variable,
} from "../form/form.js";
import {
  blocksOf,
  changedBy,
  declaredBy,
  exprsIn,
  reachedFrom,
  rewritten,
  statementsIn,
  substituted,
  variablesIn,
  withBlocks,
} from "../form/walk.js";
import { changesOf, isOnlyRead } from "./derived.js";

/** Whether the lists in what each `push` adds stay as they are afterwards. */
function staysPut(block: Block, pushes: readonly Stmt[], params: readonly Variable[]): boolean {
  return block.every((stmt, at) => {
    if (stmt.kind !== "do" || !pushes.includes(stmt))
      return blocksOf(stmt).every((inner) => staysPut(inner, pushes, params));
    const isStill = (expr: Expr): boolean => {
      if (!isShared(expr.type)) return true;
      if (expr.kind !== "variable")
        return isOp(expr, "tuple")
          ? expr.args.every(isStill)
          : isFresh(expr) && expr.type.kind === "list" && !isShared(expr.type.item);
      const isOwn = block.some(
        (own) => own.kind === "let" && own.variable === expr.variable && isStill(own.value) && own.value.kind === "op",
      );
      return params.includes(expr.variable) || (isOwn && at === block.length - 1);
    };
    return isOp(stmt.value, "push") && isStill(stmt.value.args[1]);
  });
}

/** Rules that collect their options in an array, and return that, give each one at once. */
export function withoutCollecting(routine: Routine): Routine {
  const all = routine.body;
  const loop = all.at(-1);
  const start =
    loop?.kind === "forOf" ? all.findIndex((stmt) => stmt.kind === "let" && isVariable(loop.value, stmt.variable)) : -1;
  if (loop?.kind !== "forOf" || start < 0) return routine;
  const { variable, value } = all[start] as StmtOf<"let">;
  const between = all.slice(start + 1, -1);
  const pushes = changesOf(between, variable);
  const used = variablesIn(exprsIn(all));
  const isPlain =
    statementsIn(loop.body).every(({ kind }) => kind === "yield" || kind === "if") &&
    variablesIn(exprsIn(loop.body)).every((own) => own === loop.item);
  const isAlone = used.filter((own) => own === variable).length === pushes.length + 1 && !variable.mutable;
  const ends = statementsIn(between).some(({ kind }) => kind === "return" || kind === "yield");
  const isStill = !isOp(value, "list")
    ? false
    : value.args.every(({ type }) => !isShared(type)) && staysPut(between, pushes, routine.params);
  if (!isPlain || !isAlone || ends || !isStill || !isOp(value, "list")) return routine;
  const give = (item: Expr): Block =>
    substituted(loop.body, (part) => (isVariable(part, loop.item) ? item : undefined));
  const rest = rewritten(between, (stmt) =>
    stmt.kind === "do" && changedBy(stmt) === variable && isOp(stmt.value, "push") ? give(stmt.value.args[1]) : stmt,
  );
  return { ...routine, body: [...all.slice(0, start), ...value.args.flatMap(give), ...rest] };
}

/** The statements that leave the value of `expr` in the list `buffer`, where it is a changed copy of another. */
function filling(buffer: Expr, expr: Expr): Stmt[] | undefined {
  const act = (...parts: Parameters<typeof op>): Stmt => ({ kind: "do", value: op(...parts) });
  if (expr.kind !== "op" || expr.type.kind !== "list") return undefined;
  const [list, ...rest] = expr.args;
  if (expr.op === "list" && !list) return [act("clear", buffer)];
  const isCopy = expr.op === "slice" && rest.length === 1 && constantOf(rest[0]) === 0;
  if (!isCopy && !isOp(expr, "with", "without")) return undefined;
  return [
    ...(filling(buffer, list) ?? [act("refill", buffer, list)]),
    ...(isCopy ? [] : [act(expr.op === "with" ? "store" : "erase", buffer, ...rest)]),
  ];
}

/** Whoever takes an option copies its lists if it keeps them, so each place that makes one needs only one list. */
export function withBuffers(routine: Routine): Routine {
  const buffers: Variable[] = [];
  const reusing = (stmt: Stmt): Stmt | Block => {
    if (stmt.kind === "let") {
      const filled =
        !stmt.variable.mutable && isOnlyRead(routine.body, stmt.variable) && filling(ref(stmt.variable), stmt.value);
      if (filled) buffers.push(stmt.variable);
      return filled || stmt;
    }
    if (stmt.kind !== "yield") return stmt;
    const before: Stmt[] = [];
    const values = stmt.values.map((value) => {
      const buffer = newVariable("next", value.type);
      const filled = filling(ref(buffer), value);
      if (filled) buffers.push(buffer);
      before.push(...(filled ?? []));
      return filled ? ref(buffer) : value;
    });
    return [...before, { ...stmt, values }];
  };
  const inLoops = (block: Block): Block =>
    block.map((stmt) =>
      withBlocks(stmt, (inner) =>
        stmt.kind === "if" || stmt.kind === "block" ? inLoops(inner) : rewritten(inner, reusing),
      ),
    );
  const body = inLoops(routine.body);
  return {
    ...routine,
    body: [
      ...[...new Set(buffers)].map(
        (variable): Stmt => ({ kind: "let", variable, value: typed("list", variable.type) }),
      ),
      ...body,
    ],
  };
}

/** Has `routine` sort the multiset that it gives at `place`. `sorter` does so where there are more within it. */
export function withSorted(routine: Routine, place: number, sorter: ((list: Expr) => Expr) | undefined): Routine {
  const isSorted = (expr: Expr): boolean =>
    isVariable(expr, routine.params[place]) || (isOp(expr, "without", "slice") && isSorted(expr.args[0]));
  const body = rewritten(routine.body, (stmt): Stmt | Block => {
    if (stmt.kind !== "yield" || isSorted(stmt.values[place])) return stmt;
    const value = stmt.values[place];
    const variable = newVariable("next", value.type);
    const made: Stmt = {
      kind: "let",
      variable,
      value: sorter?.(value) ?? (isFresh(value) ? value : op("slice", value, ZERO)),
    };
    return [
      made,
      ...(sorter ? [] : [{ kind: "do", value: op("sort", ref(variable)) } as const]),
      { ...stmt, values: stmt.values.with(place, ref(variable)) },
    ];
  });
  return { ...routine, body };
}

/**
 * Rules that change data outside them, such as a cache, finish their list of options before any is searched. The
 * search would call them again in between.
 */
export function withAllFirst(routine: Routine): Routine {
  const own = new Set([...routine.params, ...statementsIn(routine.body).flatMap(declaredBy)]);
  const outside = variablesIn(exprsIn(reachedFrom([routine]).routines.flatMap(({ body }) => body))).some(
    (variable) => !own.has(variable) && variable.initial && isShared(variable.type),
  );
  if (!routine.effects || !outside) return routine;
  const type = { kind: "tuple", fields: routine.results } as const;
  const [all, index, item] = [
    newVariable("options", { kind: "list", item: type }),
    newVariable("i", ZERO.type),
    newVariable("option", type),
  ];
  const label = { name: "rules" };
  const copy = (value: Expr): Expr =>
    value.type.kind === "list" && value.kind === "variable" && !routine.params.includes(value.variable)
      ? op("slice", value, ZERO)
      : value;
  const body = rewritten(routine.body, (stmt) =>
    stmt.kind === "yield"
      ? { kind: "do", value: op("push", ref(all), typed("tuple", type, ...stmt.values.map(copy))) }
      : stmt.kind === "return"
        ? { kind: "break", label }
        : stmt,
  );
  const give: Stmt = { kind: "yield", values: routine.results.map((_, at) => field(ref(item), at)) };
  return {
    ...routine,
    body: [
      { kind: "let", variable: all, value: typed("list", all.type) },
      { kind: "block", label, body },
      { kind: "forOf", label: { name: "options" }, index, item, value: ref(all), body: [give] },
    ],
  };
}
