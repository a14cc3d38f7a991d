import { requireExamples } from "../../engine/examples.js";
import { wider } from "../../explore/extent.js";
import type { Oracle } from "../../explore/oracle.js";
import { type Law, makeLaw } from "../../lang/law.js";
import { type AnyGame, type HeapRules, requireGame } from "../../rules/game.js";
import { Budget, unlessTimeIsUp } from "../../rules/limits.js";
import { HeapValues } from "../../theory/heaps/values.js";
import { partValues } from "../check/part-values.js";
import type { LargeCoverage } from "../check/result.js";
import { beyondSearch } from "./challenge.js";
import { withDraws } from "./draws.js";
import { findingsOf } from "./findings.js";
import { heapLaw, KnownHeaps } from "./heap-law.js";
import { oracleFor, outcomes } from "./questions.js";
import type { DiscoverOptions, DiscoverResult, Findings } from "./result.js";
import { stageAt } from "./stages.js";
import { SumSynthesis } from "./sums.js";
import { Synthesis } from "./synthesis.js";
import { type Verification, Verifier } from "./verify.js";
import { inWords } from "./words.js";

export const DEFAULT_SECONDS = 30;
/** The share of the time in which new laws are sought. The rest is for testing the last one, and for the report. */
const SEARCH_SHARE = 0.86;
/** After this many laws have fitted search and failed beyond it, the next would only be one more spelling of them. */
const MOST_REFUTED = 3;
/** A law that costs more than this may be a clumsy form of a shorter one that the next stage would find. */
const CLUMSY = 26;
const SHORTER_SECONDS = 3;
/** The law of a sum is tested as hard as one of this cost. In `sumOf` it follows from its part's; elsewhere it is a guess. */
const SUM_COST = { given: 3, guessed: 14 };
const GRUNDY_HEAPS = 100_000;
const PART_STEPS = 2000;

class Discovery {
  private readonly game: AnyGame;
  private readonly options: DiscoverOptions;
  private readonly budget: Budget;
  private readonly oracle: Oracle;
  private readonly main: Synthesis;
  private readonly verifier: Verifier;
  private readonly coverage = new Map<string, LargeCoverage>();
  private heaps: KnownHeaps | undefined;
  private sum: SumSynthesis | undefined;
  private depth = 0;

  constructor(game: AnyGame, options: DiscoverOptions, budget: Budget) {
    this.game = game;
    this.options = options;
    this.budget = budget;
    this.oracle = oracleFor(game, budget);
    const valued = game.part && game.kind === "impartial" && !game.rules.misere;
    this.main = new Synthesis(outcomes(this.oracle, "alice"), budget, {
      grundy: valued ? partValues(game, budget, { steps: PART_STEPS, check: () => budget.check() }) : undefined,
      challenge: beyondSearch(game, options, false, {
        passed: (law, coverage) => this.coverage.set(law.text, coverage),
        failed: (law, counterexample) => this.verifier.noteRefuted(law, counterexample.position),
      }),
    });
    this.verifier = new Verifier(game, options, budget, this.main);
  }

  async run(): Promise<DiscoverResult> {
    const { game, budget, main, verifier } = this;
    const time = budget.within(SEARCH_SHARE * budget.secondsLeft);
    const heap = game.part?.part ? undefined : game.rules.heap;
    const values = heap && new HeapValues(heap, budget);
    try {
      const byTheorem = values && (await this.byPeriod(heap, values, time));
      if (byTheorem) return byTheorem;
      for (let refuted = 0; refuted < MOST_REFUTED; refuted++) {
        const law = await unlessTimeIsUp(this.search(time));
        if (!law) break;
        const result = await verifier.verify(law, this.heaps, time);
        if (result.status !== "refuted") return await this.accepted(result, time);
        main.tester.refuse(law);
      }
      return this.nothing(findingsOf(main, this.part));
    } finally {
      this.oracle.dispose();
      this.sum?.dispose();
      values?.dispose();
    }
  }

  private get part(): Synthesis | undefined {
    return this.game.part && this.sum?.syntheses[0];
  }

  private async search(time: Budget): Promise<Law | undefined> {
    const { game, main } = this;
    for (; ; this.depth++) {
      const { depth } = this;
      // Many games of independent piles have a plain law, which is quicker to find than the values of the piles.
      const plain = depth === 0 && !game.part ? await main.attempt(stageAt(0), time) : undefined;
      const law = plain ?? (await this.byPieces(time)) ?? (depth > 0 ? await this.asWhole(time) : undefined);
      if (law) return law;
      // With every position solved, more time brings no more to learn from.
      if (main.survey.complete && depth > 3) return undefined;
    }
  }

  private async byPieces(time: Budget): Promise<Law | undefined> {
    const { game, main, depth } = this;
    if (depth === 0) {
      await main.gather(0.1, time);
      const challenge = game.part && !game.rules.goal ? beyondSearch(game.part, this.options, true) : undefined;
      this.sum = await time.run(SumSynthesis.of(this.oracle, main, this.budget, { challenge }));
    }
    const expr = (await this.sum?.attempt(stageAt(depth), time)) ?? this.sum?.byTable(depth);
    const law = expr && (await main.tester.test(expr, game.part ? SUM_COST.given : SUM_COST.guessed, true)).law;
    if (expr && !law) {
      this.sum?.dispose();
      this.sum = undefined;
    }
    return law;
  }

  private async asWhole(time: Budget): Promise<Law | undefined> {
    const { main, depth } = this;
    const law = await main.attempt(stageAt(depth), time);
    if (!law || depth > 1 || main.cost <= CLUMSY) return law;
    const shorter = { ...stageAt(depth + 1), limit: main.cost - 2, seconds: 0, maxRules: 0, rounds: 2 };
    return (await unlessTimeIsUp(main.attempt(shorter, time.within(SHORTER_SECONDS)))) ?? law;
  }

  private async byPeriod(heap: HeapRules, values: HeapValues, time: Budget): Promise<DiscoverResult | undefined> {
    const { game, main, budget } = this;
    const share = budget.within(time.secondsLeft / 5);
    // No theorem gives Grundy's game a period, so none is sought, but its values still serve as a test.
    await (heap.kind === "grundy" ? unlessTimeIsUp(values.extend(GRUNDY_HEAPS, share)) : values.findPeriod(share));
    const proved = heapLaw(game, heap, values);
    await unlessTimeIsUp(main.gather(0.1, time));
    if (!proved) {
      this.heaps = new KnownHeaps(game, values);
      for (const example of this.heaps.lost()) main.survey.add(example);
      return undefined;
    }
    const { expr, period, preperiod, theorem } = proved;
    if (!expr) return this.nothing({ ...findingsOf(main, undefined), period: { period, from: preperiod, to: null } });
    const guess = main.tester.guess(expr);
    if (main.survey.examples.some(({ position, value }) => guess(position) !== value)) return undefined;
    return this.found({ law: makeLaw(expr, game.position), status: "proved", warnings: [] }, theorem);
  }

  private async accepted(wins: Verification, time: Budget): Promise<DiscoverResult> {
    const { game, main, oracle } = this;
    const result = this.found(wins, "induction on the rules");
    // A proof shows that play ends, which leaves only `ending` to give a draw.
    const mayDraw = wins.status === "proved" ? game.rules.ending : wins.draws === "seen" || wins.draws === "possible";
    if (result.draws === 0 && (!mayDraw || main.survey.complete)) return result;
    return withDraws(result, wins, new Synthesis(outcomes(oracle, "draw"), this.budget), this.verifier, time);
  }

  private nothing(findings: Findings): DiscoverResult {
    const warnings = [...this.verifier.refutations.values()].slice(0, MOST_REFUTED);
    return { law: null, status: "none", ...this.extent(), warnings, findings };
  }

  /** `proof` is what the law rests on, if it is proved. */
  private found({ law, status, warnings }: Verification, proof: string): DiscoverResult {
    const words = inWords(law.expr, this.game.kind === "scored");
    const large = this.coverage.get(law.text);
    const extent = this.extent();
    return {
      law: law.text,
      status: status === "proved" ? "proved" : "tested",
      ...extent,
      ...(words && { words }),
      ...(status === "proved" && { proof }),
      ...(large && large.largest > extent.largest && { large: { tested: large.tested, largest: large.largest } }),
      warnings,
    };
  }

  private extent(): Pick<DiscoverResult, "tested" | "largest" | "longest" | "draws"> {
    const surveys = (this.part ? [this.main, this.part] : [this.main]).map(({ survey }) => survey);
    const heaps = this.heaps?.count ?? 0;
    const { to, length } = surveys.map(({ extent }) => extent).reduce(wider, { to: heaps - 1, length: 0 });
    const solved = surveys.reduce((count, { examples }) => count + examples.length, 0);
    return { tested: Math.max(solved, heaps), largest: to, longest: length, draws: this.oracle.draws };
  }
}

/**
 * Finds the law of a game from its rules alone: when Alice wins or, in a scored game, her lead. It fits the shortest
 * expression that it can to the answers of search, and gives it only after failing to break it on other positions.
 * With no law in the time, `status` is "none" and `findings` holds what did show.
 */
export async function discover(game: AnyGame, options: DiscoverOptions = {}): Promise<DiscoverResult> {
  requireGame(game, "discover");
  const budget = new Budget({ ...options, timeout: options.timeout ?? DEFAULT_SECONDS });
  await requireExamples(game, budget);
  return new Discovery(game, options, budget).run();
}
