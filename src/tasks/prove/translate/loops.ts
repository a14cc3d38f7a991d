// A loop of bounded length is unrolled. One whose length depends on the position is run once, with its counter unknown.
// That is exact if all that a round reads of earlier ones is a progression, and the loop, once stopped, would not go on.
import {
  abs,
  atMost,
  equal,
  less,
  max,
  minus,
  ONE,
  plus,
  powerOf,
  quotient,
  remainder,
  times,
  weighted,
  ZERO,
} from "../terms/arithmetic.js";
import { and, conjuncts, exists, given, not, or } from "../terms/logic.js";
import { substitute } from "../terms/substitute.js";
import {
  absolute,
  type Counter,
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
import { Carried, isGrowing, type Progression, zipped } from "./carried.js";
import { concatenated } from "./lists.js";
import { type Jump, LONG, type Machine, type State } from "./machine.js";
import { type Cell, fixedItems, guarded, type Item, isTerm, type Sequence, tupleOf, type Value } from "./values.js";

/** A loop up to this long is unrolled, which gives plainer formulas. */
const SHORT = 12;
/** How many rounds that may or may not happen are unrolled. */
const MAX_UNCERTAIN = 64;
/** Such a round lengthens all later formulas, so it counts as this many steps. That keeps nested loops short. */
const UNCERTAIN_COST = 100;

export interface Loop {
  /** The same in every run of the same code. */
  readonly code: object;
  /** Where a round jumps to end the loop. */
  readonly exit: object;
  round(): void;
}

/** How the rounds are told apart. */
interface Count {
  readonly counters: readonly Counter[];
  /** The counters are those of a round, if the loop goes on that long. */
  readonly onTheWay: SmtTerm;
  /** The rounds are those of items in no known order, and the loop ends after the last. */
  readonly isUnordered?: boolean;
  valueOf(progression: Progression): Value;
}

export function unroll(machine: Machine, { round }: Pick<Loop, "round">): void {
  const { path } = machine;
  for (let uncertain = 0; machine.path !== FALSE; ) {
    round();
    if (machine.path === path || machine.path === FALSE) continue;
    machine.step(UNCERTAIN_COST);
    if (++uncertain <= MAX_UNCERTAIN) continue;
    machine.exclude(TRUE, `this loop may run over ${MAX_UNCERTAIN} times, and what it carries is no progression`);
    machine.leave();
  }
}

/** What the loop carries, and where a round that starts with the symbols goes on to the next. */
function analyse(
  machine: Machine,
  loop: Loop,
  { counters, onTheWay }: Omit<Count, "valueOf">,
): [Carried, proceeds: SmtTerm] {
  const [carried, undo] = [new Carried(machine, loop.code), machine.checkpoint()];
  for (;;) {
    machine.path = and(machine.path, onTheWay);
    machine.counters = [...machine.counters, ...counters];
    carried.enter(({ symbol }) => symbol);
    loop.round();
    const { path, store } = machine;
    undo();
    if (path === FALSE || !carried.learn(store)) return [carried, given(machine.path, path)];
  }
}

/** By a variable that moves by a constant, or else by the number of the round. */
function countOf({ progressions, unknown }: Carried): Count & { readonly counter: Counter & { proceeds: SmtTerm } } {
  const lead = progressions.find(({ step }) => step && isInt(step) && step.value !== 0n);
  const [from, step] = [lead?.from ?? ZERO, lead?.step?.value ?? 1n];
  const count = variable(lead?.symbol.name ?? "round");
  const counter = { variable: count, from, step, proceeds: FALSE };
  const round = absolute(step) === 1n ? times(minus(count, from), int(step)) : quotient(minus(count, from), int(step));
  const started = step > 0n ? atMost(from, count) : atMost(count, from);
  return {
    counter,
    counters: [counter],
    onTheWay: and(started, equal(remainder(minus(count, from), int(absolute(step))), ZERO)),
    valueOf(own) {
      if (own.step) return plus(own.from, own.step === lead?.step ? minus(count, from) : times(own.step, round));
      return own.factor ? times(own.from, powerOf(own.factor, round)) : unknown;
    },
  };
}

/** `test`, as a number that each round raises by 1 and that is 0 where its two sides meet. */
function gapIn(test: SmtTerm, { variable: count, step }: Counter): SmtTerm | undefined {
  const gap = minus(test.args[0], test.args[1]);
  const slope = minus(substitute(gap, [count], [plus(count, int(step))]), gap);
  return isInt(slope) && absolute(slope.value) === 1n ? times(slope, gap) : undefined;
}

/** A loop that goes on only while `k !== end` never passes that end. */
function beforeEnds(proceeds: SmtTerm, counter: Counter): SmtTerm {
  const gaps = conjuncts(proceeds).flatMap(
    ({ op, args: [test] }) => (op === "not" && test.op === "==" && gapIn(test, counter)) || [],
  );
  return and(
    ...gaps.map((gap) => or(atMost(gap, ZERO), less(ZERO, substitute(gap, [counter.variable], [counter.from])))),
  );
}

/** How many rounds there are, where the only test is that the counter stays short of a bound. */
function roundsOf(test: SmtTerm, counter: Counter): SmtTerm | undefined {
  const inner = test.op === "not" ? test.args[0] : test;
  if (inner.op !== "<=") return undefined;
  const room = test === inner ? plus(minus(inner.args[1], inner.args[0]), ONE) : minus(inner.args[0], inner.args[1]);
  const at = (count: SmtTerm): SmtTerm => substitute(room, [counter.variable], [count]);
  return minus(room, at(plus(counter.variable, int(counter.step)))) === ONE ? max(at(counter.from), ZERO) : undefined;
}

/** A counter value by which any ordinary loop has stopped: beyond all the numbers that its test speaks of. */
function beyond({ proceeds, variable: count, from, step }: Counter): SmtTerm {
  const parts = subterms(proceeds);
  const counters = [count, ...parts.filter((part) => part.op === "exists").map((part) => part.args[0])];
  const bounds = parts
    .filter((part) => mentions(part, count))
    .flatMap((part) => [int(part.value), ...part.args.map((arg, at) => weighted([arg], [part.weights[at] ?? 1n]))])
    .filter((part) => !isFormula(part) && !mentions(part, ...counters));
  return weighted([from, plus(int(1), abs(from), ...new Set(bounds.map(abs)))], [1n, 4n * step]);
}

/** `value` with its terms changed, if it holds nothing but terms. */
function withTerms(value: Value, change: (term: SmtTerm) => SmtTerm): Value | undefined {
  if (isTerm(value)) return change(value);
  const fields = value.kind === "tuple" ? value.fields.map((field) => withTerms(field, change)) : [undefined];
  return fields.includes(undefined) ? undefined : tupleOf(fields as Value[]);
}

/** One run of a loop's body that stands for all its rounds. */
class AllRounds {
  /** Where a round goes on to the next. */
  readonly proceeds: SmtTerm;
  /** The one way out, other than by its own end, of a loop that only searches. Where it is taken does not matter. */
  readonly found: Jump | undefined;
  readonly exits: readonly Jump[];
  private readonly machine: Machine;
  private readonly carried: Carried;
  private readonly count: Count;
  private readonly origin: State;
  private readonly born: number;
  private readonly ends: readonly State[];
  private readonly firstOccurrence: number;

  constructor(machine: Machine, loop: Loop, carried: Carried, count: Count) {
    const { path, counters, jumps } = machine;
    const earlier = jumps.length;
    this.machine = machine;
    this.carried = carried;
    this.count = count;
    this.origin = { path, store: new Map(machine.store) };
    this.born = machine.serial;
    this.firstOccurrence = machine.occurrences.length;
    machine.step(subterms(path).length >> 2);
    machine.path = and(path, count.onTheWay);
    machine.counters = [...counters, ...count.counters];
    carried.enter(count.valueOf);
    loop.round();
    if (machine.path !== FALSE) carried.verify(machine.store, count.valueOf);
    const next = machine.leave();
    machine.counters = counters;
    this.exits = machine.jumps.splice(earlier);
    this.ends = [next, ...this.exits].filter((end) => end.path !== FALSE);
    const others = this.exits.filter(({ target }) => target !== loop.exit);
    const gives = machine.occurrences.slice(this.firstOccurrence).some((own) => !("reason" in own));
    const isSearch =
      !gives && ![...carried.cells.values()].some(isGrowing) && (count.isUnordered || this.exits.length > 1);
    this.found = isSearch && others.length === 1 ? others[0] : undefined;
    this.proceeds = this.found ? and(path, or(given(path, next.path), given(path, this.found.path))) : next.path;
  }

  /** Goes on after the loop. A round is `entered` if the one before it went on. With `rounds`, it has that many. */
  finish(exit: object, entered: SmtTerm, rounds?: SmtTerm): void {
    const { machine, origin, count } = this;
    const reached = (guard: SmtTerm): SmtTerm => (given(guard, this.proceeds) === TRUE ? guard : and(guard, entered));
    for (const occurrence of machine.occurrences.slice(this.firstOccurrence))
      occurrence.guard = reached(occurrence.guard);
    machine.join(origin.path, this.born, this.ends);
    const made = [...machine.store].filter(([cell]) => !origin.store.has(cell));
    machine.path = origin.path;
    const growing = [...this.carried.cells].filter(([, value]) => isGrowing(value));
    const grown = growing.map(([cell]) => [cell, this.grown(cell, reached, rounds)] as const);
    const [counter] = count.counters;
    const last = rounds && plus(counter.from, times(rounds, int(counter.step)));
    const after = (store: State["store"]): Map<Cell, Value> =>
      new Map([
        ...made,
        ...[...origin.store].map(
          ([cell, first]) => [cell, this.outside(first, store.get(cell) as Value, last)] as const,
        ),
        ...grown,
      ]);

    const others = this.exits.filter(({ target }) => target !== exit);
    const taken = others.map(({ path }) => exists(count.counters, given(origin.path, reached(path))));
    for (const [at, { target, store }] of others.entries())
      machine.jumps.push({ target, path: and(origin.path, taken[at]), store: after(store) });
    const own = this.exits.filter(({ target }) => target === exit);
    machine.join(origin.path, this.born, own);
    if (count.isUnordered) {
      machine.store = new Map(origin.store);
      this.carried.enter(count.valueOf);
    }
    machine.store = after(machine.store);
    machine.path = own.length > 0 || count.isUnordered ? and(origin.path, ...taken.map(not)) : FALSE;
  }

  /** What is known after the loop of a cell that held `first`, and `value` in the last round. */
  private outside(first: Value, value: Value, last: SmtTerm | undefined): Value {
    const counters = this.count.counters.map((counter) => counter.variable);
    const leaf = (before: Value, part: Value): Value => {
      if (part === before) return part;
      if (isTerm(part) && (last || !mentions(part, ...counters)))
        return last ? substitute(part, counters, [last]) : part;
      const isOld = part.kind === "reference" && part.cases.length === 1 && part.cases[0].cell.serial <= this.born;
      const fields =
        part.kind === "tuple" ? part.fields.map((field) => this.outside(this.carried.unknown, field, last)) : undefined;
      return isOld ? part : fields ? tupleOf(fields) : this.carried.unknown;
    };
    return value === first ? first : zipped(first, value, leaf);
  }

  private grown(cell: Cell, reached: (guard: SmtTerm) => SmtTerm, rounds: SmtTerm | undefined): Sequence {
    const { machine, origin, count } = this;
    const paths = new Map<Item, SmtTerm[]>();
    for (const { path, store } of this.ends) {
      const added = store.get(cell);
      if (!isGrowing(added)) return machine.known(this.carried.unknown);
      for (const item of added.items) paths.set(item, [...(paths.get(item) ?? []), given(origin.path, path)]);
    }
    const before = origin.store.get(cell) as Sequence;
    const [only, ...more] = paths.keys();
    const isEveryRound =
      more.length === 0 &&
      only?.guard === TRUE &&
      only.counters.length === 0 &&
      paths.get(only)?.length === 1 &&
      given(origin.path, this.proceeds) === paths.get(only)?.[0];
    if (rounds && isEveryRound && fixedItems(before) && withTerms(only.value, (term) => term)) {
      const [{ variable: counter, from, step }] = count.counters;
      const at = (index: SmtTerm): Value =>
        withTerms(only.value, (term) => substitute(term, [counter], [plus(from, times(index, int(step)))])) as Value;
      return concatenated(machine, before, { kind: "indexed", length: rounds, at });
    }
    const items = [...paths].flatMap(([item, own]) => {
      const guard = given(origin.path, reached(and(origin.path, or(...own))));
      return guarded(guard, [{ ...item, counters: [...count.counters, ...item.counters] }]);
    });
    return concatenated(machine, before, { kind: "listed", items });
  }
}

function runCounted(
  machine: Machine,
  loop: Loop,
  carried: Carried,
  count: ReturnType<typeof countOf>,
  test: SmtTerm,
): void {
  const { path, line, counters } = machine;
  const { counter } = count;
  const { variable: now, from, step } = counter;
  const onTheWay = and(count.onTheWay, beforeEnds(test, counter));
  const all = new AllRounds(machine, loop, carried, { ...count, onTheWay });
  counter.proceeds = all.proceeds;
  const proceedsAt = (value: SmtTerm): SmtTerm => substitute(all.proceeds, [now], [value]);
  const entered = or(equal(now, from), given(path, proceedsAt(minus(now, int(step)))));
  all.finish(
    loop.exit,
    entered,
    all.exits.length === 1 ? roundsOf(given(and(path, onTheWay), all.proceeds), counter) : undefined,
  );

  const after = machine.path;
  Object.assign(machine, { path, line, counters: [...counters, counter] });
  const resumes = and(onTheWay, not(all.proceeds), proceedsAt(plus(now, int(step))));
  machine.exclude(resumes, "this loop stops at a value, but would go on at a later one");
  machine.counters = counters;
  machine.exclude(proceedsAt(beyond(counter)), "this loop may never end");
  machine.exclude(proceedsAt(plus(from, int(step * LONG))), "this loop is long", "long");
  machine.path = after;
}

/** Runs a loop that is over at once, or that counts. False if it is one to unroll. */
function runWhole(machine: Machine, loop: Loop): boolean {
  const { path } = machine;
  const undo = machine.checkpoint();
  for (let round = 0; round <= SHORT && machine.path === path; round++) loop.round();
  if (machine.path === FALSE) return true;
  const isCertain = machine.path === path;
  undo();
  const [carried, proceeds] = analyse(machine, loop, { counters: [], onTheWay: TRUE });
  const { progressions, symbols } = carried;
  const count = countOf(carried);
  const { counter } = count;
  const values = progressions.map(count.valueOf);
  const isKnown = (_: SmtTerm, at: number): boolean => isTerm(values[at]);
  const test = substitute(proceeds, symbols.filter(isKnown), values.filter(isTerm));
  const rounds = progressions.some(({ factor }) => factor) ? MAX_UNCERTAIN : SHORT;
  const isShort =
    substitute(test, [counter.variable], [plus(counter.from, int(counter.step * BigInt(rounds)))]) === FALSE;
  const isPlain = !carried.hasUnknown && values.every(isTerm) && ![...carried.cells.values()].some(isGrowing);
  if (isShort || mentions(test, ...symbols) || (isCertain && !isPlain)) return false;
  runCounted(machine, loop, carried, count, test);
  machine.jump(loop.exit);
  return true;
}

/** Runs until every path has jumped out. */
export function runLoop(machine: Machine, loop: Loop): void {
  if (machine.unrolled.has(loop.code) || !runWhole(machine, loop)) unroll(machine, loop);
}

/** Runs `loop.round` for the item that stands for many. They come in no known order. */
export function runAcross(machine: Machine, loop: Loop, { guard, counters }: Item): void {
  if (counters.some((counter) => machine.counters.includes(counter)))
    machine.refuse("this pairs the items that a loop of unbounded length made");
  const rounds = { counters, onTheWay: guard };
  const [carried] = analyse(machine, loop, rounds);
  const all = new AllRounds(machine, loop, carried, { ...rounds, isUnordered: true, valueOf: () => carried.unknown });
  if (all.exits.length > 0 && !all.found) machine.refuse("this leaves a loop over items in no known order");
  all.finish(loop.exit, TRUE);
}
