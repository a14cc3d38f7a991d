import { requireExamples } from "../../engine/examples.js";
import { wider } from "../../explore/extent.js";
import type { Oracle } from "../../explore/oracle.js";
import { makeLaw } from "../../lang/law.js";
import { binary, literal } from "../../lang/tree.js";
import { type AnyGame, type HeapRules, requireGame } from "../../rules/game.js";
import { Budget, unlessTimeIsUp } from "../../rules/limits.js";
import { counted } from "../../rules/print.js";
import { asAsked, asksLead } from "../../rules/winner-only.js";
import { HeapValues } from "../../theory/heaps/values.js";
import { partValues } from "../check/part-values.js";
import { beyondSearch, type Coverage } from "./challenge.js";
import { withDraws } from "./draws.js";
import { findingsOf } from "./findings.js";
import { heapLaw, KnownHeaps } from "./heap-law.js";
import { oracleFor, outcomes } from "./questions.js";
import type { DiscoverOptions, DiscoverResult, Findings } from "./result.js";
import { LawSearch } from "./search.js";
import { FIRST_WORK } from "./stages.js";
import { Synthesis } from "./synthesis.js";
import { type Verification, Verifier } from "./verify.js";
import { inWords } from "./words.js";

export const DEFAULT_SECONDS = 30;
/** The share of the time in which new laws are sought. The rest is for testing the last one, and for the report. */
const SEARCH_SHARE = 0.86;
/** After this many laws have fitted search and failed beyond it, the next would only be one more spelling of them. */
const MOST_REFUTED = 3;
/** How long a kernel seeks a period, in its steps. */
const PERIOD_STEPS = 2e9;
/** A law that has been tested on fewer positions than this gets a warning. */
const FEW_POSITIONS = 100;
const CUT_SHORT = "the time ran out before the tests of the law were finished";
const GRUNDY_HEAPS = 100_000;
const PART_STEPS = 2000;

class Discovery {
  private readonly game: AnyGame;
  private readonly budget: Budget;
  private readonly oracle: Oracle;
  private readonly main: Synthesis;
  private readonly verifier: Verifier;
  private readonly coverage = new Map<string, Coverage>();
  private readonly search: LawSearch;
  private heaps: KnownHeaps | undefined;

  constructor(game: AnyGame, options: DiscoverOptions, budget: Budget) {
    this.game = game;
    this.budget = budget;
    this.oracle = oracleFor(game, budget);
    const valued = game.part && game.kind === "impartial" && !game.rules.misere;
    const challenge = beyondSearch(game, this.oracle, {
      passed: (law, coverage) => this.coverage.set(law.text, coverage),
      failed: (law, position) => this.verifier.noteRefuted(law, position),
    });
    this.main = new Synthesis(outcomes(this.oracle, asksLead(game) ? "lead" : "alice"), budget, {
      grundy: valued ? partValues(game, budget, { steps: PART_STEPS, check: () => budget.check() }) : undefined,
      // Who is ahead after a move says nothing of who was before it.
      challenge: game.winnerOnly ? undefined : challenge,
    });
    this.search = new LawSearch(this.oracle, this.main, budget);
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
        const law = await unlessTimeIsUp(this.search.next(time));
        if (!law) break;
        const doubts = budget.secondsLeft > 0 ? [] : [CUT_SHORT];
        const result = await verifier.verify(law, this.heaps, time);
        if (result.status !== "refuted")
          return await this.accepted({ ...result, warnings: [...doubts, ...result.warnings] }, time);
        main.tester.refuse(law);
      }
      return this.nothing(findingsOf(main, this.search.part));
    } finally {
      this.oracle.dispose();
      this.search.dispose();
      values?.dispose();
    }
  }

  private async byPeriod(heap: HeapRules, values: HeapValues, time: Budget): Promise<DiscoverResult | undefined> {
    const { game, main } = this;
    // No theorem gives Grundy's game a period, so none is sought, but its values still serve as a test.
    await (heap.kind === "grundy"
      ? unlessTimeIsUp(values.extend(GRUNDY_HEAPS, time))
      : values.findPeriod(time, PERIOD_STEPS));
    const proved = heapLaw(game, heap, values);
    await unlessTimeIsUp(main.gather(FIRST_WORK, time));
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
    const result = this.found(wins, wins.basis ?? "induction on the rules");
    const mayDraw = game.winnerOnly || (!asksLead(game) && (wins.draws === "seen" || wins.draws === "possible"));
    if (result.draws === 0 && (!mayDraw || main.survey.complete)) return result;
    const challenge = game.winnerOnly
      ? undefined
      : beyondSearch(game, oracle, { wins: main.tester.guess(wins.law.expr) });
    const { lead } = this.search;
    const draws = { question: outcomes(oracle, "draw"), challenge, guess: lead && binary("==", lead, literal(0)) };
    return withDraws(result, wins, draws, this.verifier, { budget: this.budget, time });
  }

  private nothing(findings: Findings): DiscoverResult {
    const warnings = [...this.verifier.refutations.values()].slice(0, MOST_REFUTED);
    return { law: null, status: "none", ...this.extent(), warnings, findings };
  }

  /** `proof` is what the law rests on, if it is proved. */
  private found({ law, status, warnings }: Verification, proof: string): DiscoverResult {
    const words = inWords(law.expr, asksLead(this.game), law.shape);
    const large = this.coverage.get(law.text);
    const extent = this.extent();
    const isThin = status !== "proved" && extent.tested < FEW_POSITIONS && !this.main.survey.complete;
    const thin = `search reaches only ${counted(extent.tested, "position")} of this game, so little stands behind the law`;
    return {
      law: law.text,
      status: status === "proved" ? "proved" : "tested",
      ...extent,
      words,
      ...(status === "proved" && { proof }),
      ...(large && large.largest > extent.largest && { large: { tested: large.tested, largest: large.largest } }),
      ...(this.game.winnerOnly && { winnerOnly: true }),
      warnings: isThin ? [thin, ...warnings] : warnings,
    };
  }

  private extent(): Pick<DiscoverResult, "tested" | "largest" | "longest" | "draws"> {
    const surveys = (this.search.part ? [this.main, this.search.part] : [this.main]).map(({ survey }) => survey);
    const heaps = this.heaps?.count ?? 0;
    const { to, length } = surveys.map(({ extent }) => extent).reduce(wider, { to: heaps - 1, length: 0 });
    const solved = surveys.reduce((count, { examples }) => count + examples.length, 0);
    return { tested: Math.max(solved, heaps), largest: to, longest: length, draws: this.oracle.draws };
  }
}

/**
 * Finds the law of a game from its rules alone: when Alice wins or, in a scored game, her lead. It fits the plainest
 * expression that it can to the answers of search, and gives it only after failing to break it on other positions.
 * With no law in the time, `status` is "none" and `findings` holds what did show.
 */
export async function discover(game: AnyGame, options: DiscoverOptions = {}): Promise<DiscoverResult> {
  requireGame(game, "discover");
  const budget = new Budget({ ...options, timeout: options.timeout ?? DEFAULT_SECONDS });
  await requireExamples(game, budget);
  return new Discovery(asAsked(game, options), options, budget).run();
}
