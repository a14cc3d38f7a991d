// `if (done) return results;` in a loop reads the list that the loop fills. After the loop that list is whole, so the
// reading is moved there.
import type { Block, Label, Routine, Stmt } from "../../../lang/form/form.js";
import {
  changedBy,
  declaredBy,
  exprsIn,
  leaves,
  reachedFrom,
  rewritten,
  statementsIn,
  variablesIn,
} from "../../../lang/form/walk.js";

function withLateExits(loop: Stmt): Stmt {
  if (loop.kind !== "loop") return loop;
  const inside = statementsIn([loop]);
  const [filled, own] = [new Set(inside.map(changedBy)), new Set(inside.flatMap(declaredBy))];
  const exits: [Label, Block][] = [];
  const isMovable = (block: Block): boolean => {
    const within = statementsIn(block);
    const [read, local] = [variablesIn(exprsIn(block)), new Set(within.flatMap(declaredBy))];
    const labels = new Set(
      inside.flatMap((stmt) => ("body" in stmt && "label" in stmt && !within.includes(stmt) ? stmt.label : [])),
    );
    const staysIn = within.some(
      (stmt) => (stmt.kind === "break" || stmt.kind === "continue") && labels.has(stmt.label),
    );
    return (
      leaves(block) &&
      !staysIn &&
      read.some((variable) => filled.has(variable)) &&
      read.every((variable) => !own.has(variable) || local.has(variable))
    );
  };
  const body = loop.body.map((stmt): Stmt => {
    if (stmt.kind !== "if" || !isMovable(stmt.body)) return stmt;
    const label = { name: "exit" };
    exits.push([label, stmt.body]);
    return { ...stmt, body: [{ kind: "break", label }] };
  });
  if (exits.length === 0) return loop;
  const end = { name: "end" };
  const first: Block = [
    { ...loop, body },
    { kind: "break", label: end },
  ];
  return {
    kind: "block",
    label: end,
    body: exits.reduce<Block>((inner, [label, block]) => [{ kind: "block", label, body: inner }, ...block], first),
  };
}

export function moveExitsOutOfLoops(entries: readonly Routine[]): void {
  for (const routine of reachedFrom(entries).routines) routine.body = rewritten(routine.body, withLateExits);
}
