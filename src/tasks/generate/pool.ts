// Many solved positions, with the goals that each would meet as a test: mutants killed, and branches reached.
import { extentOf } from "../../explore/extent.js";
import { MUTATIONS, nudge } from "../../explore/mutations.js";
import { largestNumber, mapNumbers, numbersIn } from "../../explore/numbers.js";
import { COSTLY, type Oracle } from "../../explore/oracle.js";
import { isBeyondRules } from "../../explore/reach.js";
import { Sampler } from "../../explore/sampler.js";
import { extreme, large, scaled } from "../../explore/styles.js";
import { drawPosition, type Space } from "../../rules/draw.js";
import { type Integer, narrow } from "../../rules/integer.js";
import { leader, type Winner } from "../../rules/players.js";
import { toJson } from "../../rules/print.js";
import { opening } from "../../rules/referee.js";
import type { CaseFinder, Solved } from "./finder.js";
import type { MutatedLaw } from "./law-mutants.js";
import { isWrongAt, type Mutant } from "./mutants.js";
import { itemsIn } from "./sizes.js";

export interface Candidate extends Solved {
  /** The numbers of the goals that it meets. A goal below the number of mutants is to kill that mutant. */
  readonly goals: readonly number[];
}

export interface Targets {
  readonly law: MutatedLaw | undefined;
  /** They count as killed only where the law itself is right, since a guessed one may not be. */
  readonly ofLaw: readonly Mutant[];
  readonly others: readonly Mutant[];
  /** The law's constants. */
  readonly landmarks: readonly number[];
}

/** How many positions come from each source. */
const SMALLEST = 300;
const DRAWN = 700;
const BRED = 2000;
/** This many of the smallest count as small. */
const SMALL = 60;
const SHORT = 9;
const TRAITS = 12;
/** A position with more numbers and letters is not tried on every mutant. */
const MOST_ITEMS = 400;
/** In all: numbers and letters that mutants are given, and the oracle's effort. */
const MOST_WORK = 3_000_000;
const EFFORT = { each: 10_000, all: 400_000 };
/** Only so many positions may make a law factor numbers above this size. */
const SLOW = { most: 30, above: 1e7 };

export class Pool {
  readonly candidates: Candidate[] = [];
  readonly mutants: readonly Mutant[];
  /** By goal, the candidates that meet it. */
  readonly meeting = new Map<number, Candidate[]>();
  /** Below this, the goals after the kills are branches, by outcome and size. From it on, each is a kill by a case with some trait. */
  readonly firstVaried: number;
  private readonly finder: CaseFinder;
  private readonly oracle: Oracle;
  private readonly targets: Targets;
  private readonly branches: readonly ((position: unknown) => boolean)[];
  private readonly sampler: Sampler;
  private readonly space: Space;
  private readonly known = new Map<string, Candidate | undefined>();
  private readonly lastEffort: number;
  private work = 0;
  private slow = 0;

  constructor(finder: CaseFinder, oracle: Oracle, targets: Targets) {
    this.finder = finder;
    this.oracle = oracle;
    this.targets = targets;
    this.mutants = [...targets.ofLaw, ...targets.others];
    this.branches = targets.law?.branches() ?? [];
    this.firstVaried = this.mutants.length + 4 * this.branches.length;
    this.space = { ...finder.space, length: Math.min(finder.space.length, SHORT) };
    const { landmarks } = targets;
    this.sampler = new Sampler(oracle.game, this.space.random, { shape: finder.shape, landmarks, forInput: true });
    this.lastEffort = oracle.effort + EFFORT.all;
  }

  async addSmallest(): Promise<void> {
    for (const [rank, position] of this.finder.firstSmallest(SMALLEST).entries())
      await this.add(position, rank < SMALL);
  }

  /** Random positions of every size; then changes of those that meet a goal, so that rare goals are met in more ways. */
  async grow(): Promise<void> {
    const { sampler, space } = this;
    const { random } = space;
    const top = Math.min(Number(space.to), Number.MAX_SAFE_INTEGER);
    for (let drawn = 0; drawn < DRAWN && this.work < MOST_WORK / 2; drawn++) {
      const to = Math.min(top, random.pick([4, 12, 40, 1000, top, top]));
      const style = random.below(4) === 0 && random.pick([large, scaled, extreme]);
      await this.add(style ? drawPosition(sampler.shape, space, style) : sampler.position({ ...space, to }));
    }
    for (let bred = 0; bred < BRED && this.work < MOST_WORK && this.meeting.size > 0; bred++) {
      const { position } = random.pick(random.pick([...this.meeting.values()]));
      const change = random.pick([nudge, random.pick(MUTATIONS), random.pick(MUTATIONS), undefined]);
      await this.add(change ? change(sampler.shape, position, space) : this.stretched(position));
    }
  }

  /** `solved` with its goals. One that is too long to try on every mutant has none. */
  measure(solved: Solved, isSmall = false): Candidate {
    const key = itemsIn(solved.position) > MOST_ITEMS ? undefined : toJson(solved.position);
    if (key === undefined) return { ...solved, goals: [] };
    const known = this.known.get(key);
    if (known) return known;
    const candidate = { ...solved, goals: this.goalsOf(solved, isSmall) };
    this.known.set(key, candidate);
    this.candidates.push(candidate);
    for (const goal of candidate.goals)
      (this.meeting.get(goal) ?? this.meeting.set(goal, []).get(goal))?.push(candidate);
    return candidate;
  }

  private goalsOf(solved: Solved, isSmall: boolean): number[] {
    const { game } = this.oracle;
    const { law, ofLaw } = this.targets;
    const { position, winner } = solved;
    const lawHolds = law !== undefined && !isWrongAt(game, law.original, solved);
    if (law?.wasSlow && largestNumber(position) > SLOW.above && ++this.slow > SLOW.most) return [];
    this.work += this.mutants.length * itemsIn(position);
    const goals = [...this.mutants.keys()].filter(
      (at) => (lawHolds || at >= ofLaw.length) && isWrongAt(game, this.mutants[at], solved),
    );
    const traits = this.traitsOf(position);
    const varied = goals.flatMap((mutant) => traits.map((trait) => this.firstVaried + TRAITS * mutant + trait));
    const variant = 2 * Number(isSmall) + Number(winner === "bob");
    for (const [at, takes] of isSmall || this.isLarge(position) ? this.branches.entries() : [])
      if (takes(position)) goals.push(this.mutants.length + 4 * at + variant);
    return [...goals, ...varied];
  }

  private isLarge(position: unknown): boolean {
    const { to, length } = extentOf(this.sampler.shape, position);
    return this.space.to > 0 ? to >= Number(this.space.to) / 4 : length >= this.space.length;
  }

  /** For each of a few numbers that describe a position: whether it is even or odd, and whether it is large. */
  private traitsOf(position: unknown): number[] {
    const numbers = numbersIn<Integer>(position);
    const isShort = extentOf(this.sampler.shape, position).length === 0;
    const described = isShort
      ? numbers.slice(0, TRAITS / 3)
      : [itemsIn(position), numbers[0] ?? 0, numbers.at(-1) ?? 0];
    return described.flatMap((n, at) => [
      3 * at + Number(BigInt(n) & 1n),
      ...(n >= Number(this.space.to) / 10 ? [3 * at + 2] : []),
    ]);
  }

  /** `position` with one number far larger, or all of them. Every small period divides the step. */
  private stretched(position: unknown): unknown {
    const { random, to } = this.space;
    const period = BigInt(random.pick([1, 2, 12, 840]));
    const step = (BigInt(random.integer(0, to)) / period) * period;
    const place = random.below(numbersIn(position).length + 1) - 1;
    return mapNumbers<Integer>(position, (n, at) => (place < 0 || at === place ? narrow(BigInt(n) + step) : n));
  }

  private async add(value: unknown, isSmall = false): Promise<void> {
    const { budget } = this.finder.adviser;
    if (budget.due) await budget.pause();
    const position = this.sampler.admit(value);
    if (position === undefined || itemsIn(position) > MOST_ITEMS || this.known.has(toJson(position))) return;
    this.known.set(toJson(position), undefined);
    try {
      const solved = await this.solve(position);
      if (solved) this.measure(solved, isSmall);
    } catch (error) {
      if (!isBeyondRules(error)) throw error;
      budget.check();
    }
  }

  /** Undefined where it takes more than a little search. */
  private async solve(position: unknown): Promise<Solved | undefined> {
    const { oracle } = this;
    const { adviser } = this.finder;
    const known = await adviser.recall(opening(oracle.game, position), "alice");
    if (known) return { position, winner: known.winner, score: known.score };
    if (oracle.effort > this.lastEffort) return undefined;
    const answer = await adviser.budget.run(oracle.withinEffort(EFFORT.each, oracle.answer(position)));
    if (answer === COSTLY) return undefined;
    if (typeof answer === "string") return { position, winner: answer as Winner };
    return { position, winner: leader(answer as Integer), score: answer as Integer };
  }
}
