import { requireExamples } from "../../engine/examples.js";
import { LimitError } from "../../rules/errors.js";
import { type AnyGame, requireGame } from "../../rules/game.js";
import { Budget } from "../../rules/limits.js";
import { extentOf } from "../check/extent.js";
import { partValues } from "../check/part-values.js";
import type { LargeCoverage } from "../check/result.js";
import { type Law, makeLaw } from "../language/law.js";
import { beyondSearch } from "./challenge.js";
import { findingsOf } from "./findings.js";
import { heapLaw } from "./heap-law.js";
import { Hunt } from "./hunt.js";
import type { DiscoverOptions, DiscoverResult, Findings } from "./result.js";
import { stageAt } from "./stages.js";
import { Oracle } from "./subjects.js";
import { SumHunt } from "./sums.js";
import { inWords } from "./words.js";

export const DEFAULT_SECONDS = 30;
/** The share of the time in which new laws are sought. The rest is for testing the last one, and for the report. */
const SEARCH_SHARE = 0.86;
const PROOF_SECONDS = 6;
/** A law dearer than this may be a clumsy form of a shorter one that the next stage would find. */
const CLUMSY = 26;
const SHORTER_SECONDS = 3;
/** What the law of a sum costs in its trial. In `sumOf` it follows from its part's; elsewhere it is a guess. */
const SUM_COST = { given: 3, guessed: 14 };
const PART_STEPS = 2000;

async function unlessTimeIsUp<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof LimitError && error.limit === "time") return undefined;
    throw error;
  }
}

class Discovery {
  private readonly game: AnyGame;
  private readonly options: DiscoverOptions;
  private readonly budget: Budget;
  private readonly oracle: Oracle;
  private readonly main: Hunt;
  private readonly coverage = new Map<string, LargeCoverage>();
  private sum: SumHunt | undefined;
  private depth = 0;

  constructor(game: AnyGame, options: DiscoverOptions, budget: Budget) {
    this.game = game;
    this.options = options;
    this.budget = budget;
    this.oracle = new Oracle(game, budget);
    const valued = game.part && game.kind === "impartial" && !game.rules.misere;
    this.main = new Hunt(this.oracle.outcomes(), budget, {
      grundy: valued ? partValues(game, budget, { steps: PART_STEPS, check: () => budget.check() }) : undefined,
      challenge: beyondSearch(game, options, false, (law, coverage) => this.coverage.set(law.text, coverage)),
    });
  }

  async run(): Promise<DiscoverResult> {
    const time = this.budget.within(SEARCH_SHARE * this.budget.secondsLeft);
    try {
      const byTheorem = await this.byPeriod(time);
      if (byTheorem) return byTheorem;
      for (;;) {
        const law = await unlessTimeIsUp(this.search(time));
        if (!law) return this.nothing(findingsOf(this.main, this.part));
        const status = await this.prove(law);
        if (status === "refuted") this.main.trial.refuse(law);
        else
          return await this.withDraws(
            this.found(law, status === "proved" ? "induction on the rules" : undefined),
            time,
          );
      }
    } finally {
      this.oracle.dispose();
    }
  }

  private get part(): Hunt | undefined {
    return this.game.part && this.sum?.hunts[0];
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
      this.sum = await time.run(SumHunt.of(this.oracle, main, this.budget, { challenge }));
    }
    const expr = (await this.sum?.attempt(stageAt(depth), time)) ?? this.sum?.byTable(depth);
    const law = expr && (await main.trial.judge(expr, game.part ? SUM_COST.given : SUM_COST.guessed, true)).law;
    if (expr && !law) this.sum = undefined;
    return law;
  }

  private async asWhole(time: Budget): Promise<Law | undefined> {
    const { main, depth } = this;
    const law = await main.attempt(stageAt(depth), time);
    if (!law || depth > 1 || main.cost <= CLUMSY) return law;
    const shorter = { ...stageAt(depth + 1), limit: main.cost - 2, seconds: 0, peels: 0, rounds: 2 };
    return (await unlessTimeIsUp(main.attempt(shorter, time.within(SHORTER_SECONDS)))) ?? law;
  }

  private async prove(law: Law): Promise<"proved" | "refuted" | "unknown"> {
    const { prover, signal, maxMemory } = this.options;
    const timeout = Math.min(PROOF_SECONDS, 0.8 * this.budget.secondsLeft);
    if (!prover || timeout <= 0) return "unknown";
    return (await unlessTimeIsUp(prover(this.game, law.text, { timeout, signal, maxMemory })))?.status ?? "unknown";
  }

  private async byPeriod(time: Budget): Promise<DiscoverResult | undefined> {
    const { game, main, budget } = this;
    const { heap } = game.rules;
    const proved = heap && !game.part?.part ? await heapLaw(game, heap, budget, time.secondsLeft / 5) : undefined;
    if (!proved) return undefined;
    const { expr, period, preperiod, theorem } = proved;
    await unlessTimeIsUp(main.gather(0.1, time));
    if (!expr) return this.nothing({ ...findingsOf(main, undefined), period: { period, from: preperiod, to: null } });
    const guess = main.trial.guess(expr);
    if (main.survey.examples.some(({ position, value }) => guess(position) !== value)) return undefined;
    return this.found(makeLaw(expr, game.position), theorem);
  }

  private async withDraws(result: DiscoverResult, time: Budget): Promise<DiscoverResult> {
    if (result.draws === 0) return result;
    const hunt = new Hunt(this.oracle.drawn(), this.budget);
    const search = async (depth: number): Promise<Law> =>
      (await hunt.attempt(stageAt(depth), time)) ?? search(depth + 1);
    const law = await unlessTimeIsUp(search(0));
    // "Never" is wrong, as draws were seen.
    return law && law.text !== "false" ? { ...result, drawLaw: law.text } : result;
  }

  private nothing(findings: Findings): DiscoverResult {
    return { law: null, status: "none", ...this.extent(), findings };
  }

  private found(law: Law, proof: string | undefined): DiscoverResult {
    const words = inWords(law.expr, this.game.kind === "scored");
    const large = this.coverage.get(law.text);
    const extent = this.extent();
    return {
      law: law.text,
      status: proof ? "proved" : "tested",
      ...extent,
      ...(words && { words }),
      ...(proof && { proof }),
      ...(large && large.largest > extent.largest && { large: { tested: large.tested, largest: large.largest } }),
    };
  }

  private extent(): Pick<DiscoverResult, "tested" | "largest" | "longest" | "draws"> {
    const extent = { tested: 0, largest: 0, longest: 0, draws: this.oracle.draws };
    for (const { survey } of this.part ? [this.main, this.part] : [this.main]) {
      extent.tested += survey.examples.length;
      for (const { position } of survey.examples) {
        const { to, length } = extentOf(survey.subject.shape, position);
        extent.largest = Math.max(extent.largest, to);
        extent.longest = Math.max(extent.longest, length);
      }
    }
    return extent;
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
