// Holds a subject against itself on random positions that are far beyond search.

import { extentOf, extentOfShape } from "../../explore/extent.js";
import type { Answer } from "../../explore/oracle.js";
import type { Reach } from "../../explore/reach.js";
import type { Sampler } from "../../explore/sampler.js";
import { shrink } from "../../explore/shrink.js";
import { highNumber, longLength, patterned } from "../../explore/styles.js";
import type { Budget } from "../../rules/limits.js";
import { toJson } from "../../rules/print.js";
import { type Consistency, type ConsistencyOptions, type Contradiction, certain, consistency } from "./consistency.js";
import type { Claim } from "./look-ahead.js";
import type { LargeCoverage } from "./result.js";
import { type Failure, isFailure, type Subject } from "./subject.js";
import { Seen } from "./tally.js";

export interface LargeOptions extends ConsistencyOptions {
  /** The time on the budget's clock at which to stop. */
  readonly until: number;
  /** How many positions are enough. */
  readonly most?: number | undefined;
}

export interface LargeResult {
  readonly coverage: LargeCoverage;
  readonly found: Contradiction | Failure | undefined;
  /** A contradiction if play ends, which could not be told from a draw. */
  readonly doubt: Contradiction | undefined;
}

const SHRINK_SECONDS = 3;
/** The climb starts at numbers this large, and ends at the first position that takes this long. */
const CLIMB = { from: 1000, growth: 1.5, maxMoves: 1_000_000, maxSeconds: 0.5 };
/** However busy the machine, this many positions are tried, unless that takes this much longer. */
const AT_LEAST = { positions: 200, seconds: 2 };
/** How many moves may be listed for a position of one item. A program must be asked about them all. */
const MOVES = { claim: 4000, program: 300 };
/** Where little can be tested, this many skips count towards `most` as one test. */
const SKIPS_A_TEST = 4;
/** So that cheap lengths do not crowd out the others. */
const SECONDS_A_TURN = 0.0005;
const SECONDS_A_POSITION = 0.2;
const MAX_GROUP = 100;
const BARREN = 5000;

class LargeTest {
  private readonly sampler: Sampler;
  private readonly subject: Subject;
  private readonly budget: Budget;
  private readonly options: LargeOptions;
  private readonly seen = new Seen();
  private mayDraw: boolean;
  /** How many answers of a program a position has needed of late. */
  private askedEach = MOVES.program / 10;
  readonly coverage = { tested: 0, skipped: 0, largest: 0 };
  doubt: Contradiction | undefined;

  constructor(sampler: Sampler, subject: Subject, budget: Budget, options: LargeOptions) {
    this.sampler = sampler;
    this.subject = subject;
    this.budget = budget;
    this.options = options;
    this.mayDraw = options.mayDraw;
  }

  async run({ extents }: Reach): Promise<Contradiction | Failure | undefined> {
    const { sampler, budget, coverage } = this;
    const { random } = sampler;
    const seconds = extents.map(() => 0);
    let leads: unknown[] = [];
    for (let barren = 0; extents.length > 0 && this.goesOn && barren < BARREN; ) {
      const started = budget.seconds;
      const index = seconds.indexOf(Math.min(...seconds));
      const { to, length } = extents[index];
      const scale = (): number => (random.below(3) === 0 ? to : Math.ceil(to ** random.next()));
      const drawn = Array.from({ length: this.group }, () => sampler.position({ to: scale(), length }));
      const positions = [...leads, ...drawn].filter((position) => position !== undefined && this.seen.add(position));
      barren = positions.length > 0 ? 0 : barren + 1;
      const results = await this.examine(positions);
      if (!Array.isArray(results)) return results;
      leads = [];
      for (const [at, result] of results.entries()) {
        const found = result.kind === "contradiction" && this.confirm(await this.shrink(result));
        if (found) return found;
        if (result.kind !== "consistent") {
          coverage.skipped++;
          continue;
        }
        this.count(positions[at]);
        // The position that a won one rests on has the rarer outcome, so it is examined next.
        const [lead, ...others] = result.decisive;
        if (drawn.includes(positions[at]) && others.length === 0 && sampler.allows(lead)) leads.push(lead);
      }
      seconds[index] += (budget.seconds - started + SECONDS_A_TURN) * (index + 2);
      budget.report(coverage.tested, "large positions");
      if (budget.due) await budget.pause();
    }
    return undefined;
  }

  /**
   * Where the moves grow with the numbers, `run` skips all but small positions. This lists every move of a few ever
   * larger ones. Rules that are cheap at a thousand cannot grow so fast that the next step is out of hand.
   */
  async climb({ extents: [extent] }: Reach): Promise<Contradiction | undefined> {
    const { sampler, budget, mayDraw } = this;
    const { claim, namesDraws } = this.subject;
    const { grundy, most = Infinity } = this.options;
    if (!claim || most < Infinity || !extent || extent.to < CLIMB.from) return undefined;
    const until = budget.seconds + (this.options.until - budget.seconds) / 2;
    const top = extentOfShape(sampler.shape).to;
    for (let to = CLIMB.from; to < top && budget.seconds < until; to = Math.ceil(CLIMB.growth * to)) {
      const started = budget.seconds;
      const position = sampler.position({ to, length: extent.length }, patterned(highNumber, longLength));
      if (position === undefined) break;
      const result = consistency(sampler.game, claim, position, { ...CLIMB, grundy, mayDraw, namesDraws });
      if (result.kind === "contradiction") return this.confirm(await this.shrink(result));
      if (result.kind === "skipped") break;
      if (this.seen.add(position)) this.count(position);
      if (budget.seconds - started > CLIMB.maxSeconds) break;
      if (budget.due) await budget.pause();
    }
    return undefined;
  }

  private count(position: unknown): void {
    this.coverage.tested++;
    this.coverage.largest = Math.max(this.coverage.largest, extentOf(this.sampler.shape, position).to);
  }

  private get goesOn(): boolean {
    const { tested, skipped } = this.coverage;
    const { until, most = Infinity } = this.options;
    return (
      tested + skipped / SKIPS_A_TEST < most &&
      this.budget.seconds < until + (tested + skipped < AT_LEAST.positions ? AT_LEAST.seconds : 0)
    );
  }

  private limitsAt(position: unknown): ConsistencyOptions {
    const { claim, namesDraws } = this.subject;
    const moves = claim ? MOVES.claim / (1 + extentOf(this.sampler.shape, position).length / 4) : MOVES.program;
    const { maxMoves = Math.max(moves, MOVES.program), grundy, maxSeconds = SECONDS_A_POSITION } = this.options;
    return { grundy, maxMoves, maxSeconds, namesDraws, mayDraw: this.mayDraw };
  }

  private consistencyAt(claim: Claim, position: unknown): Consistency {
    return consistency(this.sampler.game, claim, position, this.limitsAt(position));
  }

  /** How many positions to examine at a time. */
  private get group(): number {
    return Math.min(MAX_GROUP, Math.ceil(this.subject.batch / this.askedEach));
  }

  /** The results for `positions`; with a program, for as many of the first as time allows. */
  private async examine(positions: readonly unknown[]): Promise<Consistency[] | Failure> {
    const { claim } = this.subject;
    if (claim) return positions.map((position) => this.consistencyAt(claim, position));
    const until = this.budget.seconds + SECONDS_A_POSITION;
    const noted: unknown[] = [];
    // A program is asked about many positions at once, so a first pass only notes which are needed.
    const needed = new Map<string, unknown>();
    for (const position of positions) {
      const note: Claim = (asked) => {
        needed.set(toJson(asked), asked);
        return asked !== position ? undefined : this.options.grundy || this.sampler.game.kind === "scored" ? 0 : "draw";
      };
      this.consistencyAt(note, position);
      noted.push(position);
      if (this.budget.seconds > until) break;
    }
    if (noted.length > 0) this.askedEach = needed.size / noted.length;
    const keys = [...needed.keys()];
    const answers = new Map<string, Answer | undefined>();
    for await (const reply of this.subject.ask([...needed.values()])) {
      if (isFailure(reply)) return reply;
      answers.set(keys[answers.size], reply);
    }
    return noted.map((position) => this.consistencyAt((asked) => answers.get(toJson(asked)), position));
  }

  /** A contradiction that a draw could explain is only a doubt, and from then on draws are reckoned with. */
  private confirm(found: Contradiction): Contradiction | undefined {
    const { claim } = this.subject;
    const sure = claim ? certain(this.sampler.game, claim, found, this.limitsAt(found.position)) : found;
    if (sure) return sure;
    this.mayDraw = true;
    this.doubt = found;
    return undefined;
  }

  private shrink(found: Contradiction): Promise<Contradiction> {
    const { budget } = this;
    const until = budget.seconds + SHRINK_SECONDS;
    return shrink(this.sampler, found, {
      batch: this.subject.claim ? 1 : 40,
      isOver: () => budget.seconds > until,
      firstFailure: async (positions) => {
        if (budget.due) await budget.pause();
        const results = await this.examine(positions);
        return Array.isArray(results) ? results.find((result) => result.kind === "contradiction") : undefined;
      },
    });
  }
}

/** Examines random positions within `reach`, and shrinks the first contradiction. */
export async function testLarge(
  sampler: Sampler,
  reach: Reach,
  subject: Subject,
  budget: Budget,
  options: LargeOptions,
): Promise<LargeResult> {
  const test = new LargeTest(sampler, subject, budget, options);
  const found = (await test.climb(reach)) ?? (await test.run(reach));
  return {
    found,
    doubt: test.doubt,
    coverage: {
      ...test.coverage,
      skipped: test.coverage.skipped + reach.refused,
      ...(test.doubt && { doubted: test.doubt.position }),
    },
  };
}
