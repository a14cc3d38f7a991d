import { LimitError, RulesError } from "../rules/errors.js";
import { type Rules, requireSummable, ruleOfEnd } from "../rules/game.js";
import {
  adopt,
  ask,
  badDetails,
  callGoal,
  callMoves,
  changedArgument,
  copyState,
  detailsFault,
  refuseUndoneOptions,
  ruleOf,
  ruleThrew,
} from "../rules/guard.js";
import type { Budget } from "../rules/limits.js";
import { isFar } from "../rules/listing.js";
import { isMove, isSplit } from "../rules/options.js";
import type { Player } from "../rules/players.js";
import { counted, inspect, shorten } from "../rules/print.js";
import { requireSearchable } from "../rules/referee.js";
import { BATCH, Interner, MALFORMED, PENDING } from "./keys/interner.js";
import { Memory } from "./keys/memory.js";
import { AGAIN, GOAL, header, type OptionStack } from "./option-stack.js";

/** A search yields after about this many options. */
export const STEP = 4096;
/** How many positions get the costly test for options that were changed back. */
const UNDO_TESTS = 64;
/** A search is suspected of running away only after this many seconds, and this many positions from one start. */
const RUNAWAY_SECONDS = 2;
const RUNAWAY_POSITIONS = 2000;
const [UNASKED, YES, NO] = [0, 1, 2];

/** The theory that a search rests on does not hold for this game. */
export class TheoryFails extends Error {
  readonly obstacle: "cycle" | "again";

  constructor(obstacle: "cycle" | "again") {
    super(obstacle === "cycle" ? "play can go round in a cycle" : "a move gives the same side another turn");
    this.obstacle = obstacle;
  }
}

/**
 * The parts that play reaches, each with an id, and their options. This is where the engine calls the rules.
 * They get a fresh copy of a state, and what they give is packed at once, so they cannot corrupt the table.
 */
export class PartGraph {
  readonly rules: Rules;
  readonly budget: Budget;
  readonly memory: Memory;
  /** How many options have been listed. */
  effort = 0;
  /** Whether some position has fallen into several parts. */
  hasSplit = false;
  /** Whether some position has had a move. */
  sawMove = false;
  readonly ids: Interner;
  private readonly maxOptions: number;
  private readonly regions: Rules["parts"];
  private readonly canonical: Rules["canonical"];
  /** Whether a bare option is simply the next part. */
  private readonly plain: boolean;
  private goals: Uint8Array = new Uint8Array(0);
  private undoTests = 0;
  /** The states that were added last, and the size of the table at that time. */
  private origin: readonly unknown[] = [];
  private sizeAtOrigin = 0;
  /** The size of the table at which to look for a runaway next. */
  private nextLook = 0;
  /** How many parts wait to be looked up and pushed together, and their points. */
  private pending = 0;
  private readonly pendingPoints = new Float64Array(BATCH);

  constructor(rules: Rules, budget: Budget, maxOptions = Infinity) {
    this.rules = rules;
    this.budget = budget;
    this.maxOptions = maxOptions;
    this.memory = new Memory(budget);
    this.ids = new Interner(this.memory, rules.start ? undefined : rules.position);
    // A goal, an ending or a payoff speaks of the whole board, which its regions no longer show.
    this.regions = rules.goal || ruleOfEnd(rules) ? undefined : ruleOf(rules, "parts");
    this.canonical = ruleOf(rules, "canonical");
    this.plain = !this.regions && !rules.canonical && !rules.goal;
  }

  /** How many ids are in use. */
  get size(): number {
    return this.ids.size;
  }

  /** The ids of the parts of a state of play, with `parts` and `canonical` applied. */
  add(states: readonly unknown[]): number[] {
    requireSearchable(states);
    this.origin = states;
    this.sizeAtOrigin = this.size;
    const ids: number[] = [];
    for (const state of states) this.reduce(state, undefined, ids);
    if (ids.length > 1) this.hasSplit = true;
    return ids;
  }

  /** A fresh copy of a part's state. */
  state(id: number): unknown {
    return this.ids.state(id);
  }

  /** Pushes the options of a part, and gives the union of their flags. */
  expand(id: number, player: Player, out: OptionStack): number {
    const state = this.state(id);
    const { ids } = this;
    const quick = this.plain && this.rules.kind !== "scored";
    const start = out.top;
    let flags = 0;
    let count = 0;
    // Each option of a large state costs as much as many small ones, so the clock is read more often.
    const size = 1 + (ids.bits(id) >> 8);
    const checkMask = Math.max(STEP >> (31 - Math.clz32(size)), 1) - 1;
    try {
      const options = callMoves(this.rules, state, player);
      for (const option of options) {
        if (quick && ids.batchFlat(option, this.pending)) this.countPending(out);
        else if (quick && (typeof option !== "object" || Array.isArray(option)))
          this.pushId(ids.idLater(option, this.pending), option, 0, id, out);
        else flags |= this.pushOption(option, id, out);
        if ((++count & checkMask) === 0) this.keepLimits(count, id);
      }
      this.flush(out);
      if (typeof state === "object") this.requireUnchanged(id, state, player, options, out, start);
    } catch (cause) {
      this.pending = 0;
      throw ruleThrew("moves", this.state(id), cause);
    }
    if (count > 0) this.sawMove = true;
    this.effort += (count + 1) * size;
    return flags;
  }

  /** Whether either side can move in a part. */
  isLive(id: number): boolean {
    const players: Player[] = this.rules.kind === "impartial" ? ["alice"] : ["alice", "bob"];
    return ask("moves", this.state(id), () =>
      players.some((player) => !callMoves(this.rules, this.state(id), player)[Symbol.iterator]().next().done),
    );
  }

  /** Tells the budget how far the search is, and warns once if play seems to have no end. */
  report(): void {
    const { budget, size } = this;
    budget.report(size, "positions");
    if (size < Math.max(this.nextLook, this.sizeAtOrigin + RUNAWAY_POSITIONS) || budget.seconds < RUNAWAY_SECONDS)
      return;
    const far = this.runaway();
    this.nextLook = far ? Infinity : 1.1 * size;
    budget.warn(
      () =>
        far &&
        `play has gone as far as ${far}, and the search goes on. If it should have ended, look for a move that lacks its condition, such as \`if (take <= n)\``,
    );
  }

  /** The part that search met last, if it lies far from where search began. */
  runaway(): string | undefined {
    if (this.size === 0) return undefined;
    const id = this.ids.partsOf(this.size - 1)?.at(-1) ?? this.size - 1;
    const newest = this.state(id);
    return isFar(newest, this.origin) ? shorten(inspect(newest), 60) : undefined;
  }

  private keepLimits(count: number, id: number): void {
    this.report();
    this.budget.check();
    if (count <= this.maxOptions) return;
    throw new LimitError("size", `${inspect(this.state(id))} has more than ${counted(this.maxOptions, "move")}`);
  }

  private requireUnchanged(
    id: number,
    state: unknown,
    player: Player,
    options: Iterable<unknown>,
    out: OptionStack,
    start: number,
  ): void {
    if (!this.ids.holds(id, state)) throw changedArgument(this.state(id));
    // A change that was undone too early most often shows as a move to the position itself.
    let suspect = this.undoTests < UNDO_TESTS;
    for (let at = start; at < out.top && !suspect && this.undoTests < 16 * UNDO_TESTS; at++)
      suspect = out.items[at] === id;
    if (!suspect) return;
    this.undoTests++;
    if (Array.isArray(options)) refuseUndoneOptions(this.rules, state, options, player);
  }

  private pushPart(state: unknown, points: number, from: number, out: OptionStack): void {
    const { ids, pending } = this;
    this.pushId(ids.batchFlat(state, pending) ? PENDING : ids.idLater(state, pending), state, points, from, out);
  }

  private pushId(id: number, state: unknown, points: number, from: number, out: OptionStack): void {
    if (id === PENDING) {
      this.pendingPoints[this.pending] = points;
      this.countPending(out);
    } else if (id === MALFORMED) this.refuse(state, "moves", from);
    else this.pushNow(id, points, out);
  }

  private countPending(out: OptionStack): void {
    if (++this.pending === BATCH) this.flush(out);
  }

  private pushNow(item: number, points: number, out: OptionStack): void {
    this.flush(out);
    out.push(item, points);
  }

  private flush(out: OptionStack): void {
    const count = this.pending;
    if (count === 0) return;
    this.pending = 0;
    const first = out.extend(count, this.pendingPoints);
    this.ids.flush(count, out.items, first);
  }

  private intern(state: unknown, rule: string, from: number | undefined): number {
    const id = this.ids.id(state);
    return id === MALFORMED ? this.refuse(state, rule, from) : id;
  }

  private refuse(state: unknown, rule: string, from: number | undefined): never {
    const origin = from === undefined ? "the start" : this.state(from);
    adopt(this.rules, state, rule, origin);
    throw new RulesError(`${rule} gave ${inspect(state)} at ${inspect(origin)}, which is no position`, { rule });
  }

  /** A checked copy, so that `parts` and `canonical` may sort or change what they get. */
  private copy(state: unknown, rule: string, from: number | undefined): unknown {
    if (!this.ids.isWellFormed(state)) this.refuse(state, rule, from);
    return copyState(this.rules, state);
  }

  private reduce(state: unknown, from: number | undefined, ids: number[]): void {
    const { regions } = this;
    if (!regions) {
      ids.push(this.representative(state, "moves", from));
      return;
    }
    const whole = this.copy(state, "moves", from);
    for (const region of ask("parts", state, () => [...regions(whole)])) {
      ids.push(this.representative(region, "parts", from));
    }
  }

  private representative(state: unknown, rule: string, from: number | undefined): number {
    const { canonical } = this;
    if (!canonical) return this.intern(state, rule, from);
    const copy = this.copy(state, rule, from);
    const chosen = ask("canonical", state, () => canonical(copy));
    return this.intern(chosen, "canonical", from);
  }

  private isGoal(id: number): boolean {
    if (id >= this.goals.length) this.goals = this.memory.grow(this.goals, id + 1);
    if (this.goals[id] === UNASKED) this.goals[id] = callGoal(this.rules, this.state(id)) ? YES : NO;
    return this.goals[id] === YES;
  }

  private pushOption(option: unknown, from: number, out: OptionStack): number {
    let to = option;
    let flags = 0;
    let points = 0;
    if (isMove(option)) {
      const { details } = option;
      const fault = detailsFault(this.rules, details);
      if (fault) throw badDetails(fault, this.state(from));
      to = option.to;
      flags = details.again ? AGAIN : 0;
      points = details.points || 0;
    }
    const parts = isSplit(to) ? to.parts : undefined;
    if (parts) requireSummable(this.rules);
    if (parts && parts.length > 1) this.hasSplit = true;
    if (!this.plain) return this.pushReduced(parts ?? [to], flags, points, from, out);
    if (parts || flags) this.pushNow(header(parts?.length ?? 1, flags), points, out);
    if (!parts) this.pushPart(to, points, from, out);
    else for (let index = 0; index < parts.length; index++) this.pushPart(parts[index], 0, from, out);
    return flags;
  }

  private pushReduced(
    parts: readonly unknown[],
    flags: number,
    points: number,
    from: number,
    out: OptionStack,
  ): number {
    const ids: number[] = [];
    for (const part of parts) this.reduce(part, from, ids);
    if (this.rules.goal && ids.some((id) => this.isGoal(id))) {
      out.push(header(0, GOAL));
      return GOAL;
    }
    if (ids.length > 1) this.hasSplit = true;
    if (ids.length !== 1 || flags) out.push(header(ids.length, flags), points);
    for (const id of ids) out.push(id, points);
    return flags;
  }
}
