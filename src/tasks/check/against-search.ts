// Holds a subject against search: all small positions, then random larger ones.

import type { Answer, Measure } from "../../explore/oracle.js";
import { COSTLY, type Oracle, optionsOf, VALUELESS } from "../../explore/oracle.js";
import type { Reach } from "../../explore/reach.js";
import type { Sampler } from "../../explore/sampler.js";
import { shrink } from "../../explore/shrink.js";
import { omitsRelabellings, positionsBySize } from "../../rules/enumerate.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import type { Winner } from "../../rules/players.js";
import { normalize } from "../../rules/positions.js";
import type { Extent } from "../../rules/size.js";
import { sizeOf } from "../../rules/size.js";
import { agrees, type Failure, isFailure, type Subject } from "./subject.js";
import { outcomeOf, Seen, Tally } from "./tally.js";

interface Case {
  readonly position: unknown;
  readonly expected: Answer;
}

export interface Mismatch extends Case {
  readonly claimed: Answer | Failure;
  readonly smallest: boolean;
}

/** How far search goes on lists of one length, and how much time that has taken. */
interface Front {
  to: number;
  solved: number;
  seconds: number;
}

/** On a busy machine, the small positions get some more time to reach this count. */
const AT_LEAST = 2000;
/** Positions wait no longer than this for a program. */
const GATHER_SECONDS = 0.3;
const RANDOM_SECONDS = 0.05;
const SHRINK_SECONDS = 2;
const OPTIONS_TRIED = 60;
/** Random draws that bring nothing new, in a row, after which the positions are taken to be used up. */
const BARREN = 20_000;

export class SearchTest {
  readonly tally = new Tally();
  readonly oracle: Oracle;
  /** The unbroken run of positions from the smallest on. */
  readonly small = { count: 0, size: -1 };
  complete = false;
  /** Search gave up on one of the very first positions, as it does where play goes on for ever. */
  stalledEarly = false;
  private readonly game: AnyGame;
  private readonly sampler: Sampler;
  private readonly subject: Subject;
  private readonly measure: Measure;
  private readonly budget: Budget;
  private readonly seen = new Seen();
  private waiting: Case[] = [];
  private waitingSince = 0;

  constructor(sampler: Sampler, subject: Subject, oracle: Oracle, budget: Budget) {
    this.game = sampler.game;
    this.sampler = sampler;
    this.subject = subject;
    this.measure = oracle.measure;
    this.budget = budget;
    this.oracle = oracle;
  }

  /** Whether a position that is not won may be a draw. */
  get mayDraw(): boolean {
    const { oracle, tally } = this;
    return oracle.sawCycle || oracle.theoryFailed || this.stalledEarly || tally.tested === 0;
  }

  /** Every position by increasing size, until the budget's clock shows `until` or `most` have been tested. */
  async testSmall(until: number, most: number): Promise<Mismatch | undefined> {
    const { sampler, budget, tally, small } = this;
    const isPartial = omitsRelabellings(sampler.shape);
    let patience = (until - budget.seconds) / 4;
    let unbroken = true;
    let finished = true;
    let queued = 0;
    const sizes: number[] = [];
    const settle = async (): Promise<Mismatch | undefined> => {
      const [before, asked] = [tally.tested, this.waiting.length];
      const mismatch = await this.settle(true);
      const passed = tally.tested - before;
      if (sizes.length > 0 && passed > 0) small.size = sizes[Math.min(passed, sizes.length) - 1] - 1;
      small.count += Math.min(passed, sizes.length);
      const smallest = passed < sizes.length && !isPartial;
      unbroken &&= passed === asked;
      sizes.length = 0;
      return mismatch && { ...mismatch, smallest };
    };
    for (const position of positionsBySize(sampler.shape)) {
      if (budget.due) await budget.pause();
      const size = sizeOf(sampler.shape, position);

      finished = queued < most && budget.seconds < (queued < AT_LEAST && unbroken ? 1.5 * until : until);
      if (!finished) break;
      if (!sampler.allows(position)) continue;
      const expected = await this.oracle.truth(position, patience);
      if (expected === COSTLY) {
        tally.skipped++;
        unbroken = false;
        this.stalledEarly ||= queued < 100;
        // Until something is known, the trouble may be that even the smallest position is deep.
        patience = queued === 0 ? Math.max(until - budget.seconds, 0) / 2 : Math.max(patience / 3, 0.005);
      } else if (expected !== VALUELESS) {
        queued++;
        this.seen.add(position);
        if (unbroken) sizes.push(size);
        const mismatch = this.queue({ position, expected }) && (await settle());
        if (mismatch) return mismatch.smallest ? mismatch : this.shrink(mismatch);
      }
    }
    const mismatch = await settle();
    this.complete = finished && unbroken && !mismatch && !isPartial;
    if (this.complete) small.size++;
    return mismatch && (mismatch.smallest ? mismatch : this.shrink(mismatch));
  }

  /** Random positions, as large as search can manage, until the clock shows `until`. */
  async testRandom(reach: Reach, until: number): Promise<Mismatch | undefined> {
    const { budget, sampler, tally } = this;
    const fronts = new Map<Extent, Front>();
    const front = (extent: Extent): Front => {
      if (!fronts.has(extent)) fronts.set(extent, { to: Math.min(extent.to, 4), solved: 0, seconds: 0 });
      return fronts.get(extent) as Front;
    };
    for (let barren = 0; budget.seconds < until && barren < BARREN && reach.extents.length > 0; barren++) {
      // Each length gets an equal share of the time, once the one before it has gone well.
      const open = reach.extents.filter((_, index) => index === 0 || front(reach.extents[index - 1]).solved >= 10);
      const extent = open.reduce((a, b) => (front(b).seconds < front(a).seconds ? b : a));
      const own = front(extent);
      const started = budget.seconds;
      const position = sampler.position({ to: Math.ceil(own.to), length: extent.length });
      const expected = position === undefined ? VALUELESS : await this.oracle.truth(position, RANDOM_SECONDS);
      const cost = budget.seconds - started;
      if (expected === COSTLY) {
        tally.skipped++;
        own.to = Math.max(1, 0.7 * own.to);
        own.solved = Math.min(own.solved, 10) - 1;
        own.seconds += 3 * cost;
        continue;
      }
      own.solved++;
      if (cost < RANDOM_SECONDS / 10) own.to = Math.min(extent.to, own.to * 1.02);
      const cases =
        expected === VALUELESS ? [] : [{ position, expected }, ...(await this.rarerNear(position, expected))];
      own.seconds += budget.seconds - started;
      for (const found of cases) {
        if (!this.seen.add(found.position)) continue;
        barren = 0;
        const mismatch = this.queue(found) && (await this.settle());
        if (mismatch) return this.shrink(mismatch);
      }
    }
    const mismatch = await this.settle();
    return mismatch && this.shrink(mismatch);
  }

  private outcome(answer: Answer): Winner {
    return this.measure === "grundy" && answer === 0 ? "bob" : outcomeOf(answer);
  }

  private *neighbours(position: unknown): Generator<unknown> {
    const { game, sampler } = this;
    for (let tries = 0; tries < 3; tries++) yield sampler.near(position);
    yield* optionsOf(game, position, "alice", OPTIONS_TRIED * (1 + sampler.random.below(8)));
  }

  /** A nearby position with the outcome that has been rarer so far. A won position's options hold a lost one. */
  private async rarerNear(position: unknown, expected: Answer): Promise<Case[]> {
    const { sampler, tally, budget } = this;
    const rarer = tally.outcomes.alice < tally.outcomes.bob ? "alice" : "bob";
    if (this.measure === "score" || this.outcome(expected) === rarer) return [];
    const started = budget.seconds;
    for (const neighbour of this.neighbours(position)) {
      if (budget.seconds - started > RANDOM_SECONDS / 5) break;
      if (neighbour === undefined || !sampler.allows(neighbour)) continue;
      const other = normalize(sampler.shape, neighbour);
      const truth = await this.oracle.truth(other, RANDOM_SECONDS / 5);
      if (typeof truth === "symbol") continue;
      // A claim that gives the rarer outcome too often is caught only where it gives it.
      const claimed = this.subject.claim?.(other) ?? truth;
      if ([truth, claimed].some((answer) => this.outcome(answer) === rarer))
        return [{ position: other, expected: truth }];
    }
    return [];
  }

  /** True when it is time to `settle`. */
  private queue(found: Case): boolean {
    if (this.waiting.push(found) >= this.subject.batch) return true;
    if (this.waiting.length === 1) this.waitingSince = this.budget.seconds;
    return this.budget.seconds - this.waitingSince > GATHER_SECONDS;
  }

  /** Asks the subject about the cases that wait. */
  private async settle(strict = false): Promise<Mismatch | undefined> {
    const { subject, tally, waiting: cases } = this;
    this.waiting = [];
    return this.firstMismatch(cases, strict, ({ position, expected }, answered) => {
      if (!answered) tally.skipped++;
      else tally.add(this.game.position, position, this.outcome(expected));
      this.budget.report(tally.tested, `positions held against the ${subject.noun}`);
    });
  }

  private async firstMismatch(
    cases: readonly Case[],
    strict: boolean,
    passed?: (found: Case, answered: boolean) => void,
  ): Promise<Mismatch | undefined> {
    if (cases.length === 0) return undefined;
    const positions = cases.map((found) => found.position);
    let index = 0;
    for await (const claimed of this.subject.ask(positions, strict)) {
      const found = cases[isFailure(claimed) ? positions.indexOf(claimed.position) : index++];
      if (claimed !== undefined && (isFailure(claimed) || !agrees(this.subject, claimed, found.expected))) {
        return { ...found, claimed, smallest: false };
      }
      passed?.(found, claimed !== undefined);
    }
    return undefined;
  }

  private async shrink(mismatch: Mismatch): Promise<Mismatch> {
    const { claimed } = mismatch;
    // Each try of a program that hangs would take its whole time limit.
    if (isFailure(claimed) && (claimed.failure === "hang" || !claimed.alone)) return mismatch;
    const until = this.budget.seconds + SHRINK_SECONDS;
    const isOver = (): boolean => this.budget.seconds > until;
    const firstFailure = async (positions: readonly unknown[]): Promise<Mismatch | undefined> => {
      const cases: Case[] = [];
      for (const position of positions) {
        if (isOver()) return undefined;
        const expected = await this.oracle.truth(position, 4 * RANDOM_SECONDS);
        if (typeof expected !== "symbol") cases.push({ position, expected });
      }
      return this.firstMismatch(cases, false);
    };
    return shrink(this.sampler, mismatch, { batch: this.subject.batch, isOver, firstFailure });
  }
}
