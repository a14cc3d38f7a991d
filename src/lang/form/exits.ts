// Leaves only the jumps that a language has.
import { op, ref, TRUE, zeroOf } from "./build.js";
import { type Block, type Label, newVariable, type Routine, type Stmt, type Variable } from "./form.js";
import { breaks, exprsOf, leaves, rewritten, statementsIn, withBlocks } from "./walk.js";

export interface Jumps {
  /** Whether a jump can name any loop or block around it. Otherwise there are only those of the innermost loop. */
  readonly labels: boolean;
  /** Whether the body of a `forEach` is a function, which no jump can leave. */
  readonly callbacks: boolean;
}

function isBreak(stmt: Stmt, label: Label): boolean {
  return stmt.kind === "break" && stmt.label === label;
}

/** `block` without the jumps that only go to its end. What follows a branch that ends so becomes the other branch. */
function withoutLastJumps(block: Block, label: Label): Block {
  const at = block.findIndex((stmt) => breaks([stmt], label));
  if (at < 0) return block;
  const [before, stmt, rest] = [block.slice(0, at), block[at], block.slice(at + 1)];
  if (stmt.kind === "break") return before;
  if (stmt.kind === "if" && (rest.length === 0 || leaves(stmt.body) || leaves(stmt.otherwise))) {
    return [...before, withBlocks(stmt, (arm) => withoutLastJumps(leaves(arm) ? arm : [...arm, ...rest], label))];
  }
  if (rest.length > 0 || !("label" in stmt)) return block;
  return [
    ...before,
    ...rewritten([stmt], (inner) => (isBreak(inner, label) ? { kind: "break", label: stmt.label } : inner)),
  ];
}

/** A jump to the end of a loop's body is a `continue`. */
function continuing(block: Block, loop: Label): Block {
  const last = block.at(-1);
  if (last?.kind === "if") return [...block.slice(0, -1), withBlocks(last, (arm) => continuing(arm, loop))];
  if (last?.kind !== "block") return block;
  const body = rewritten(last.body, (stmt) => (isBreak(stmt, last.label) ? { kind: "continue", label: loop } : stmt));
  return [...block.slice(0, -1), ...continuing(body, loop)];
}

/** A block that still has jumps becomes a loop of one round. */
function withoutBlocks(block: Block): Block {
  const looped = rewritten(block, (stmt) =>
    "label" in stmt && "body" in stmt && stmt.kind !== "block"
      ? { ...stmt, body: continuing(stmt.body, stmt.label) }
      : stmt,
  );
  return rewritten(looped, (stmt) => {
    if (stmt.kind !== "block") return stmt;
    const { label } = stmt;
    const body = withoutLastJumps(stmt.body, label);
    if (!breaks(body, label)) return body;
    return {
      kind: "loop",
      label,
      test: TRUE,
      step: [],
      body: leaves(body) ? body : [...body, { kind: "break", label }],
    };
  });
}

/** A jump out of several loops sets a flag, and is taken up again after each. */
function withFlags(block: Block, jumps: Jumps): Block {
  return block.flatMap((outer) => {
    const loop = withBlocks(outer, (inner) => withFlags(inner, jumps));
    const isFunction = jumps.callbacks && loop.kind === "forEach";
    if (!("label" in loop && "body" in loop) || (jumps.labels && !isFunction)) return loop;
    const own = new Set(
      statementsIn([loop]).flatMap((inner) => ("body" in inner && "label" in inner ? [inner.label] : [])),
    );
    const [before, after]: Stmt[][] = [[], []];
    const routes: { readonly jump: Stmt; readonly variables: readonly Variable[] }[] = [];
    const body = rewritten(loop.body, (jump) => {
      const isFar = jump.kind === "return" ? isFunction : "label" in jump && !own.has(jump.label);
      if (!isFar) return jump;
      const values = [TRUE, ...exprsOf(jump)];
      const target = (stmt: Stmt): Label | undefined => ("label" in stmt ? stmt.label : undefined);
      let route = routes.find((known) => known.jump.kind === jump.kind && target(known.jump) === target(jump));
      if (!route) {
        const variables = values.map(({ type }, at) => newVariable(at === 0 ? "done" : "result", type, true));
        const [flag, ...results] = variables.map(ref);
        route = { jump, variables };
        routes.push(route);
        for (const variable of variables) before.push({ kind: "let", variable, value: zeroOf(variable.type) });
        const again = jump.kind === "return" ? { ...jump, values: results } : jump;
        after.push({ kind: "if", test: flag, body: [again], otherwise: [] });
      }
      const sets = route.variables.map((variable, at): Stmt => ({ kind: "assign", variable, value: values[at] }));
      return [...sets, { kind: "break", label: loop.label }];
    });
    // A `return` in an inner loop has become a jump out of two.
    return [...before, { ...loop, body: routes.length > 0 ? withFlags(body, jumps) : body }, ...after];
  });
}

/** A jump to the end of the routine is a `return`. */
function returningAtEnd(block: Block): Block {
  const last = block.at(-1);
  if (last?.kind !== "block") return block;
  const body = rewritten(last.body, (stmt) => (isBreak(stmt, last.label) ? { kind: "return", values: [] } : stmt));
  return [...block.slice(0, -1), ...returningAtEnd(body)];
}

function withoutLastReturn(block: Block): Block {
  const last = block.at(-1);
  if (last?.kind === "return") return block.slice(0, -1);
  return last?.kind === "if" ? [...block.slice(0, -1), withBlocks(last, withoutLastReturn)] : block;
}

export function simplifyExits(routine: Routine, jumps: Jumps): void {
  const givesNothing = routine.generator || routine.results.length === 0;
  const body = givesNothing ? withoutLastReturn(returningAtEnd(routine.body)) : routine.body;
  routine.body = rewritten(withFlags(jumps.labels ? body : withoutBlocks(body), jumps), (stmt) => {
    if (stmt.kind !== "if" || stmt.body.length > 0) return stmt;
    return stmt.otherwise.length === 0
      ? []
      : { ...stmt, test: op("!", stmt.test), body: stmt.otherwise, otherwise: [] };
  });
}
