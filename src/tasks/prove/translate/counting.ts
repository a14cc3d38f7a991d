// Which loops count: all that they carry from one iteration to the next moves by a constant amount or factor.
// This only reads the text. `runLoop` checks that each iteration really does so.
import type { AnyNode } from "acorn";
import type { Binding } from "../../../lang/scopes.js";
import { contains, descendants, type NodeOf } from "../../../lang/syntax.js";
import { minus, plus, powerOf, quotient, times } from "../terms/arithmetic.js";
import { int, isInt, type SmtTerm } from "../terms/term.js";
import { evaluate } from "./expressions.js";
import type { Machine } from "./machine.js";
import type { Cell } from "./values.js";
import { cellOf } from "./variables.js";

export type Loop = NodeOf<"ForStatement" | "WhileStatement" | "DoWhileStatement">;

/** A variable that each iteration multiplies by `factor`, or raises by `step`. */
export interface Carried {
  readonly binding: Binding;
  readonly cell: Cell;
  readonly from: SmtTerm;
  readonly factor: bigint;
  readonly step: bigint;
}

export interface Counting {
  readonly carried: readonly Carried[];
  /** What the formulas count by: a variable that moves by a step, or else the number of the iteration. */
  readonly name: string;
  readonly from: SmtTerm;
  readonly step: bigint;
}

const MAY_SKIP_OR_REPEAT = /^(If|Conditional|Logical|Switch|For|While|DoWhile)|Function/;

/** The operator and the amount, in `i++`, `i -= 2` or `i = i * 2`. */
function changeIn(update: AnyNode): [op: string, amount?: AnyNode] | undefined {
  if (update.type === "UpdateExpression") return [update.operator[0]];
  if (update.type !== "AssignmentExpression") return undefined;
  const { left, right, operator } = update;
  if (operator !== "=") return [operator.slice(0, -1), right];
  const again = right.type === "BinaryExpression" && right.left.type === "Identifier" && right.left;
  return again && left.type === "Identifier" && left.name === again.name ? [right.operator, right.right] : undefined;
}

function carriedBy(machine: Machine, loop: Loop, target: AnyNode, targets: readonly AnyNode[]): Carried | undefined {
  const { scopes } = machine;
  const binding = scopes.bindingOf(target);
  const cell = cellOf(machine, binding);
  const [op, amount] = changeIn(scopes.parentOf(target)) ?? [];
  if (!binding || cell?.value?.kind !== "number") return undefined;
  if (scopes.above(target, (node) => MAY_SKIP_OR_REPEAT.test(node.type)) !== loop) return undefined;
  const named = amount && scopes.bindingOf(amount);
  const isFixed = named && !contains(loop.body, named.scope) && !named.references.some((id) => targets.includes(id));
  if (amount && amount.type !== "Literal" && !isFixed) return undefined;
  const size = amount && evaluate(machine, amount);
  const by = size ? size.kind === "number" && isInt(size.term) && size.term.value : 1n;
  const carried = { binding, cell, from: cell.value.term, factor: 1n, step: 0n };
  if (by && (op === "+" || op === "-")) return { ...carried, step: op === "+" ? by : -by };
  return by && by > 1n && op === "*" ? { ...carried, factor: by } : undefined;
}

export function asCounting(machine: Machine, loop: Loop): Counting | undefined {
  const { scopes } = machine;
  const repeated = [loop.type === "ForStatement" ? loop.update : undefined, loop.test, loop.body];
  const targets = repeated
    .flatMap((part) => (part ? descendants(part) : []))
    .filter((node) => scopes.isWritten(node) && !contains(loop.body, scopes.bindingOf(node)?.scope ?? loop.body));
  const carried = targets.flatMap((target) => carriedBy(machine, loop, target, targets) ?? []);
  if (targets.length === 0 || new Set(carried.map(({ cell }) => cell)).size < targets.length) return undefined;
  const lead = carried.find(({ step }) => step !== 0n);
  // A loop that is run for its last value, such as the highest power below n, is left to be unrolled.
  const isUsedLater = ({ binding }: Carried): boolean => binding.references.some(({ start }) => start >= loop.end);
  if ((!lead || carried.length > 1) && carried.some(isUsedLater)) return undefined;
  return { carried, name: lead?.binding.name ?? "round", from: lead?.from ?? int(0), step: lead?.step ?? 1n };
}

/** The value of a variable at the start of the iteration in which the count is `count`. */
export function valueIn({ from, step }: Counting, variable: Carried, count: SmtTerm): SmtTerm {
  if (variable.step === step) return plus(variable.from, minus(count, from));
  const iteration = quotient(minus(count, from), int(step));
  if (variable.step !== 0n) return plus(variable.from, times(int(variable.step), iteration));
  return times(variable.from, powerOf(variable.factor, iteration));
}
