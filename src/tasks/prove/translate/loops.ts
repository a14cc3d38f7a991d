// A loop of bounded length is unrolled. A counting loop whose length depends on the position is run once, with its
// counter unknown. That is exact if no iteration depends on another, and the loop, once stopped, would not go on.

import { descendants, isFunction, Unsupported } from "../../../lang/syntax.js";
import { abs, atMost, equal, less, minus, plus, remainder, times, weighted, ZERO } from "../terms/arithmetic.js";
import { and, exists, given, not, or } from "../terms/logic.js";
import { substitute } from "../terms/substitute.js";
import {
  absolute,
  FALSE,
  int,
  isFormula,
  isInt,
  mentions,
  type SmtTerm,
  subterms,
  TRUE,
  variable,
} from "../terms/term.js";
import { asCounting, type Counting, type Loop, valueIn } from "./counting.js";
import { evaluate } from "./expressions.js";
import { LONG, type Machine } from "./machine.js";
import { exactOf, truthOf, wholeOf } from "./operators.js";
import { returnWith, run, withJumpTarget } from "./statements.js";
import { type Alternative, number, type Symbolic, UNDEFINED, under } from "./values.js";
import { inScope } from "./variables.js";

/** A counting loop up to this long is unrolled, which gives plainer formulas. */
const SHORT = 12;
/** How many iterations that may or may not happen are unrolled. */
const MAX_UNCERTAIN = 64;

/** Such an iteration lengthens all later formulas, so it counts as this many steps. That keeps nested loops short. */
const UNCERTAIN_COST = 100;

const ENDLESS = "this loop may never end";

function testOf(machine: Machine, { test }: Loop): SmtTerm {
  return test ? truthOf(machine, evaluate(machine, test)) : TRUE;
}

/** Gives the carried variables their values for one iteration, in which alone they may then be changed. */
function inIteration(machine: Machine, counting: Counting, count: SmtTerm, work: () => void): void {
  const saved = counting.carried.map(({ cell }) => ({ time: cell.time, value: cell.value }));
  for (const carried of counting.carried) {
    const { time, value } = machine.cell(number(valueIn(counting, carried, count)));
    Object.assign(carried.cell, { time, value });
  }
  try {
    work();
  } finally {
    for (const [index, { cell }] of counting.carried.entries()) Object.assign(cell, saved[index]);
  }
}

/** Whether the test is plainly false after a few iterations. */
function isShort(machine: Machine, loop: Loop, counting: Counting): boolean {
  const { carried, from, step } = counting;
  const { path, hazards } = machine;
  const iterations = carried.length === 1 && carried[0].factor === 1n ? SHORT : MAX_UNCERTAIN;
  machine.hazards = [];
  let test = TRUE;
  try {
    machine.within({ kind: "speculative", counters: [] }, () =>
      inIteration(machine, counting, plus(from, int(step * BigInt(iterations))), () => {
        test = testOf(machine, loop);
      }),
    );
    return test === FALSE;
  } catch (error) {
    // The test may have no meaning that far on, or have an effect. Unrolling is exact in any case.
    if (error instanceof Unsupported) return true;
    throw error;
  } finally {
    Object.assign(machine, { path, hazards });
  }
}

function unroll(machine: Machine, loop: Loop): void {
  const { environment, path: origin } = machine;
  const ended: SmtTerm[] = [];
  let uncertain = 0;
  const freshCopies = (): void => {
    // Each iteration of a `for` has its own copy of a `let`, and closures keep theirs.
    const cells = [...(machine.environment?.cells ?? [])].map(
      ([key, { value }]) => [key, machine.cell(value)] as const,
    );
    if (loop.type === "ForStatement") machine.environment = { cells: new Map(cells), outer: environment?.outer };
  };
  for (let iteration = 0; machine.path !== FALSE; iteration++) {
    if (iteration === 0) freshCopies();
    const before = machine.path;
    const test = iteration === 0 && loop.type === "DoWhileStatement" ? TRUE : testOf(machine, loop);
    ended.push(and(before, not(test)));
    machine.path = and(before, test);
    if (machine.path === FALSE) break;
    if (machine.path !== origin) machine.step(UNCERTAIN_COST);
    if (machine.path !== origin && ++uncertain > MAX_UNCERTAIN) {
      machine.exclude(TRUE, `this loop may run over ${MAX_UNCERTAIN} times, and does not simply count by a constant`);
      ended.push(machine.path);
      break;
    }
    withJumpTarget(machine, "continue", () => run(machine, loop.body));
    if (machine.path === FALSE) break;
    freshCopies();
    if (loop.type === "ForStatement" && loop.update) evaluate(machine, loop.update);
  }
  machine.rejoin(origin, ended);
}

/** A counter value by which any ordinary loop has stopped: beyond all the numbers that its test speaks of. */
function beyond(proceeds: SmtTerm, counter: SmtTerm, from: SmtTerm, step: bigint): SmtTerm {
  const parts = subterms(proceeds);
  const counters = [counter, ...parts.filter((part) => part.op === "exists").map((part) => part.args[0])];
  const bounds = parts
    .filter((part) => mentions(part, counter))
    .flatMap((part) => [int(part.value), ...part.args.map((arg, at) => weighted([arg], [part.weights[at] ?? 1n]))])
    .filter((part) => !isFormula(part) && !mentions(part, ...counters));
  return weighted([from, plus(int(1), abs(from), ...new Set(bounds.map(abs)))], [1n, 4n * step]);
}

function isConstant(value: Symbolic, time: number): boolean {
  if (value.kind === "list") return value.time < time;
  return value === UNDEFINED || ("term" in value && value.term.args.length === 0 && value.term.op !== "variable");
}

/** For a test such as `i !== n`, a gap that each iteration raises by 1. The test fails where that reaches 0. */
function gapIn(test: SmtTerm, count: SmtTerm, step: bigint): SmtTerm | undefined {
  if (test.op !== "not" || test.args[0].op !== "==") return undefined;
  const gap = minus(test.args[0].args[0], test.args[0].args[1]);
  const slope = minus(substitute(gap, [count], [plus(count, int(step))]), gap);
  return isInt(slope) && absolute(slope.value) === 1n ? times(slope, gap) : undefined;
}

function requireCounted(machine: Machine, { carried }: Counting, before: readonly SmtTerm[]): void {
  for (const [index, { binding, cell, factor, step }] of carried.entries()) {
    const after = wholeOf(machine, under(machine.path, cell.value ?? UNDEFINED), false);
    const expected = weighted([before[index]], [factor], step);
    machine.exclude(not(equal(after, expected)), `\`${binding.name}\` may not move alike in every round of this loop`);
  }
}

function runCounting(machine: Machine, loop: Loop, counting: Counting): void {
  const { carried, from, step } = counting;
  const origin = machine.path;
  // Each of the substitutions below goes through the whole path.
  machine.step(subterms(origin).length);
  for (const { cell, from: first } of carried) {
    machine.noteWrite(cell);
    exactOf(machine, number(first));
  }
  const count = variable(counting.name);
  const counter = { variable: count, from, step, proceeds: FALSE };
  const started = step > 0n ? atMost(from, count) : atMost(count, from);
  const onTheWay = and(origin, started, equal(remainder(minus(count, from), int(absolute(step))), ZERO));
  const firstHazard = machine.hazards.length;
  const returns: Alternative[] = [];
  let gap: SmtTerm | undefined;
  // Where the body starts. An iteration is reached if it holds, unless the test has pushed or the body can leave.
  let inside: SmtTerm | undefined;
  const passTest = (): void => {
    const test = testOf(machine, loop);
    gap = gapIn(test, count, step);
    machine.path = and(machine.path, gap ? less(gap, ZERO) : test);
  };
  const iteration = (): void => {
    machine.path = onTheWay;
    if (loop.type !== "DoWhileStatement") passTest();
    if (machine.regions.at(-1)?.pushed.size === 0) inside = machine.path;
    withJumpTarget(machine, "continue", () => run(machine, loop.body));
    if (machine.path === FALSE) return;
    if (loop.type === "DoWhileStatement") passTest();
    if (loop.type === "ForStatement" && loop.update) evaluate(machine, loop.update);
    requireCounted(
      machine,
      counting,
      carried.map((each) => valueIn(counting, each, count)),
    );
    counter.proceeds = machine.path;
  };
  const region = machine.within({ kind: "loop", counters: [counter], returns }, () =>
    inIteration(machine, counting, count, () => withJumpTarget(machine, "break", iteration)),
  );
  for (const { cell } of carried) cell.value = { kind: "skipped" };
  const stopsEarly = counter.proceeds !== inside;

  const proceedsAt = (value: SmtTerm): SmtTerm => substitute(counter.proceeds, [count], [value]);
  const entered = or(equal(count, from), given(origin, proceedsAt(minus(count, int(step)))));
  const inner = machine.hazards.splice(firstHazard);
  machine.hazards.push(...inner.map((hazard) => ({ ...hazard, when: and(hazard.when, entered) })));
  if (stopsEarly) for (const item of [...region.pushed.values()].flat()) item.guard = and(item.guard, entered);

  machine.within({ kind: "loop", counters: [counter] }, () => {
    machine.path = and(onTheWay, not(counter.proceeds));
    machine.exclude(proceedsAt(plus(count, int(step))), "this loop stops at a value, but would go on at a later one");
  });
  machine.path = origin;
  if (gap) machine.exclude(less(ZERO, substitute(gap, [count], [from])), ENDLESS);
  machine.exclude(proceedsAt(beyond(counter.proceeds, count, from, step)), ENDLESS);
  machine.exclude(proceedsAt(plus(from, int(step * LONG))), "this loop is long", { kind: "long" });

  for (const { guard, value } of returns) {
    if (!isConstant(value, region.time)) machine.refuse("this loop returns a value that depends on its round");
    const leave = (): Symbolic => {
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
    else withJumpTarget(machine, "break", () => unroll(machine, loop));
  });
}
