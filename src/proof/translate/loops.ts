// A loop of bounded length is unrolled. A counting loop whose length depends on the position is run once, with its
// counter unknown. That is exact if no round depends on another, and a loop that has stopped would never start again.
import type { AnyNode } from "acorn";
import { abs, atMost, equal, minus, plus, remainder, weighted, ZERO } from "../terms/arithmetic.js";
import { and, exists, given, not, or } from "../terms/logic.js";
import { substitute } from "../terms/substitute.js";
import {
  FALSE,
  int,
  isFormula,
  isInt,
  magnitude,
  mentions,
  subterms,
  type Term,
  TRUE,
  variable,
} from "../terms/term.js";
import { evaluate } from "./expressions.js";
import { LONG, type Machine } from "./machine.js";
import { exactOf, truthOf } from "./operators.js";
import type { Binding } from "./scopes.js";
import { landing, returnWith, run } from "./statements.js";
import { contains, descendants, isFunction, type NodeOf, Unsupported } from "./syntax.js";
import { type Case, type Cell, number, UNDEFINED, type Value } from "./values.js";
import { cellOf, inScope } from "./variables.js";

type Loop = NodeOf<"ForStatement" | "WhileStatement" | "DoWhileStatement">;

/** A counting loop up to this long is unrolled, which gives plainer formulas. */
const SHORT = 12;
/** How many rounds that may or may not happen are unrolled. */
const MAX_UNCERTAIN = 64;

interface Counting {
  readonly binding: Binding;
  readonly cell: Cell;
  readonly from: Term;
  readonly step: bigint;
  /** The body, without the statement that counts. */
  readonly body: AnyNode;
}

function testOf(machine: Machine, { test }: Loop): Term {
  return test ? truthOf(machine, evaluate(machine, test)) : TRUE;
}

/** The variable and the amount, in `i++`, `i -= 2` or `i = i + 2`. */
function countingIn(update: AnyNode | null | undefined): [target: AnyNode, op: string, amount?: AnyNode] | undefined {
  if (update?.type === "UpdateExpression") return [update.argument, update.operator[0]];
  if (update?.type !== "AssignmentExpression") return undefined;
  const { left, right, operator } = update;
  if (operator !== "=") return [left, operator.slice(0, -1), right];
  const again = right.type === "BinaryExpression" && right.left.type === "Identifier" && right.left;
  return again && left.type === "Identifier" && left.name === again.name
    ? [left, right.operator, right.right]
    : undefined;
}

/** The loop as one that counts by a constant, if it changes nothing else that it did not declare. */
function asCounting(machine: Machine, loop: Loop): Counting | undefined {
  const { scopes } = machine;
  const { body } = loop as { body: AnyNode };
  let update: AnyNode | null | undefined = loop.type === "ForStatement" ? loop.update : undefined;
  if (loop.type === "WhileStatement" && body.type === "BlockStatement") {
    const last = body.body.at(-1);
    if (descendants(body).some((node) => node.type === "ContinueStatement")) return undefined;
    update = last?.type === "ExpressionStatement" ? last.expression : undefined;
  }
  const [target, op, amount] = countingIn(update) ?? [];
  const binding = target && scopes.bindingOf(target);
  const cell = cellOf(machine, binding);
  if (!binding || cell?.value?.kind !== "number" || (op !== "+" && op !== "-")) return undefined;
  if (binding.kind === "const" || contains(body, binding.scope)) return undefined;
  const isCarried = (node: AnyNode): boolean => {
    const scope = node !== target && scopes.isWritten(node) && scopes.bindingOf(node)?.scope;
    return Boolean(scope && !contains(body, scope));
  };
  if ([body, loop.test].some((part) => part && descendants(part).some(isCarried))) return undefined;
  const isFixed = (node: AnyNode): boolean =>
    node.type === "Literal" || (node.type === "Identifier" && scopes.bindingOf(node) !== binding);
  if (amount && (!isFixed(amount) || contains(body, scopes.bindingOf(amount)?.scope ?? loop))) return undefined;
  const size = amount ? evaluate(machine, amount) : number(1);
  if (size.kind !== "number" || !isInt(size.term) || size.term.value === 0n) return undefined;
  return { binding, cell, from: cell.value.term, step: op === "+" ? size.term.value : -size.term.value, body };
}

/** Whether the test is plainly false after a few rounds. */
function isShort(machine: Machine, loop: Loop, { cell, from, step }: Counting): boolean {
  const { value } = cell;
  const { path, hazards } = machine;
  cell.value = number(plus(from, int(step * BigInt(SHORT))));
  machine.hazards = [];
  let test = TRUE;
  try {
    machine.within({ kind: "trial", counters: [] }, () => {
      test = testOf(machine, loop);
    });
    return test === FALSE;
  } catch (error) {
    // The test may have no meaning that far on, or have an effect. Unrolling is exact in any case.
    if (error instanceof Unsupported) return true;
    throw error;
  } finally {
    cell.value = value;
    Object.assign(machine, { path, hazards });
  }
}

function unroll(machine: Machine, loop: Loop): void {
  const { environment, path: origin } = machine;
  const ended: Term[] = [];
  let uncertain = 0;
  const freshCopies = (): void => {
    // Each round of a `for` has its own copy of a `let`, and closures keep theirs.
    const cells = [...(machine.environment?.cells ?? [])].map(
      ([key, { value }]) => [key, machine.cell(value)] as const,
    );
    if (loop.type === "ForStatement") machine.environment = { cells: new Map(cells), outer: environment?.outer };
  };
  for (let round = 0; machine.path !== FALSE; round++) {
    if (round === 0) freshCopies();
    const before = machine.path;
    const test = round === 0 && loop.type === "DoWhileStatement" ? TRUE : testOf(machine, loop);
    ended.push(and(before, not(test)));
    machine.path = and(before, test);
    if (machine.path === FALSE) break;
    if (machine.path !== origin && ++uncertain > MAX_UNCERTAIN) {
      machine.exclude(TRUE, `this loop may run over ${MAX_UNCERTAIN} times, and does not simply count by a constant`);
      ended.push(machine.path);
      break;
    }
    landing(machine, "continue", () => run(machine, loop.body));
    if (machine.path === FALSE) break;
    freshCopies();
    if (loop.type === "ForStatement" && loop.update) evaluate(machine, loop.update);
  }
  machine.rejoin(origin, ended);
}

/** A counter value by which any ordinary loop has stopped: beyond all the numbers that its test speaks of. */
function beyond(proceeds: Term, counter: Term, from: Term, step: bigint): Term {
  const parts = subterms(proceeds);
  const counters = [counter, ...parts.filter((part) => part.op === "exists").map((part) => part.args[0])];
  const bounds = parts
    .filter((part) => mentions(part, counter))
    .flatMap((part) => [int(part.value), ...part.args.map((arg, at) => weighted([arg], [part.weights[at] ?? 1n]))])
    .filter((part) => !isFormula(part) && !mentions(part, ...counters));
  return weighted([from, plus(int(1), abs(from), ...new Set(bounds.map(abs)))], [1n, 4n * step]);
}

function isConstant(value: Value, time: number): boolean {
  if (value.kind === "list") return value.time < time;
  return value === UNDEFINED || ("term" in value && value.term.args.length === 0 && value.term.op !== "variable");
}

function runCounting(machine: Machine, loop: Loop, { binding, cell, from, step, body }: Counting): void {
  const origin = machine.path;
  machine.noteWrite(cell);
  exactOf(machine, number(from));
  const count = variable(binding.name);
  const counter = { variable: count, from, step, proceeds: FALSE };
  const started = step > 0n ? atMost(from, count) : atMost(count, from);
  const onTheWay = and(origin, started, equal(remainder(minus(count, from), int(magnitude(step))), ZERO));
  const firstHazard = machine.hazards.length;
  const returns: Case[] = [];
  let stopsEarly = false;
  const round = (): void => {
    machine.path = onTheWay;
    exactOf(machine, number(count));
    const inside = and(onTheWay, testOf(machine, loop));
    machine.path = inside;
    landing(machine, "continue", () => {
      if (loop.type === "ForStatement" || body.type !== "BlockStatement") run(machine, body);
      else inScope(machine, body, () => body.body.slice(0, -1).map((statement) => run(machine, statement)));
    });
    counter.proceeds = machine.path;
    stopsEarly = machine.path !== inside;
  };
  cell.value = number(count);
  const region = machine.within({ kind: "loop", counters: [counter], returns }, () => landing(machine, "break", round));
  cell.value = { kind: "skipped" };

  const proceedsAt = (value: Term): Term => substitute(counter.proceeds, [count], [value]);
  const entered = or(equal(count, from), given(origin, proceedsAt(minus(count, int(step)))));
  const inner = machine.hazards.splice(firstHazard);
  machine.hazards.push(...inner.map((hazard) => ({ ...hazard, when: and(hazard.when, entered) })));
  if (stopsEarly) for (const item of [...region.pushed.values()].flat()) item.guard = and(item.guard, entered);

  machine.within({ kind: "loop", counters: [counter] }, () => {
    machine.path = and(onTheWay, not(counter.proceeds));
    machine.exclude(proceedsAt(plus(count, int(step))), "this loop stops at a value, but would go on at a later one");
  });
  machine.path = origin;
  machine.exclude(proceedsAt(beyond(counter.proceeds, count, from, step)), "this loop may never end");
  machine.exclude(proceedsAt(plus(from, int(step * LONG))), "this loop is long", { kind: "long" });

  for (const { guard, value } of returns) {
    if (!isConstant(value, region.time)) machine.refuse("this loop returns a value that depends on its round");
    const leave = (): Value => {
      returnWith(machine, value);
      return UNDEFINED;
    };
    machine.fork(exists([counter], and(guard, entered)), leave, () => UNDEFINED);
  }
}

export function runLoop(machine: Machine, loop: Loop): void {
  inScope(machine, loop, () => {
    const init = loop.type === "ForStatement" ? loop.init : undefined;
    if (init?.type === "VariableDeclaration") run(machine, init);
    else if (init) evaluate(machine, init);
    const capturing = init && descendants(init).some(isFunction);
    const counting = machine.loading || capturing ? undefined : asCounting(machine, loop);
    if (counting && !isShort(machine, loop, counting)) runCounting(machine, loop, counting);
    else landing(machine, "break", () => unroll(machine, loop));
  });
}
