// The last word on a law that fits all that search has solved: a proof, or else tests far from there.

import { largestNumber } from "../../explore/numbers.js";
import { LawError } from "../../lang/errors.js";
import { type Law, makeLaw } from "../../lang/law.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { type Budget, handedOn, unlessTimeIsUp } from "../../rules/limits.js";
import { shorten } from "../../rules/print.js";
import { formatWhole } from "../../rules/referee.js";
import { type Checked, type Plan, runCheck } from "../check/check.js";
import { constantsOf } from "../check/constants.js";
import { landmarksOf } from "../check/law-claim.js";
import type { Counterexample } from "../check/result.js";
import { lastException, seekException } from "./exceptions.js";
import type { KnownHeaps } from "./heap-law.js";
import { repairsOf } from "./repairs.js";
import type { DiscoverOptions } from "./result.js";
import { isWrong } from "./survey.js";
import type { Synthesis } from "./synthesis.js";

export interface Verification {
  readonly law: Law;
  readonly status: "proved" | "tested" | "refuted";
  readonly counterexample?: Counterexample | undefined;
  readonly warnings: readonly string[];
  /** What a proof rests on. */
  readonly basis?: string | undefined;
  /** What the test saw of draws, or what the proof leaves room for, where there is no law for them. */
  readonly draws?: Checked["draws"];
}

const PROOF_SECONDS = 8;
const THRESHOLD_SECONDS = 12;
const MOST_REPAIRS = 3;
/** Laws seldom hold below a number this large by chance. */
const LARGE_CONSTANT = 50;
/** Small positions have been tested already; a few serve to notice cycles. */
const FEW_SMALL: Plan = { small: { share: 0.1, most: 50 }, large: { share: 0, most: 0 }, random: false };

/** Each method takes a law for when Alice wins; or, given that law as `wins`, one for when play is drawn. */
export class Verifier {
  /** For each law that fitted the smaller positions and failed at a larger one, a sentence that says where. */
  readonly refutations = new Map<string, string>();
  private readonly game: AnyGame;
  private readonly options: DiscoverOptions;
  private readonly budget: Budget;
  private readonly main: Synthesis;

  constructor(game: AnyGame, options: DiscoverOptions, budget: Budget, main: Synthesis) {
    this.game = game;
    this.options = options;
    this.budget = budget;
    this.main = main;
  }

  noteRefuted({ text }: Law, position: unknown): void {
    const place = shorten(formatWhole(this.game, position), 60);
    this.refutations.set(text, `the law ${shorten(text, 200)} fitted the smaller positions, but fails at ${place}`);
  }

  /** What holds of the latest law of `main`, or of a proved repair of it. A longer search may take `time`. */
  async verify(law: Law, heaps: KnownHeaps | undefined, time: Budget): Promise<Verification> {
    const { survey, tester } = this.main;
    const proof = await this.prove(law);
    if (proof.status === "refuted") return this.repaired(proof, this.main);
    if (proof.status === "proved" || survey.complete) return proof;
    if (await this.onlyPatches(law)) return { law, status: "refuted", warnings: [] };
    const [guess, last] = [tester.guess(law.expr), lastException(survey)];
    const failure = await unlessTimeIsUp(
      heaps ? this.budget.run(heaps.failureOf(guess)) : time.run(seekException(survey, guess, last)),
    );
    if (failure) {
      survey.add(failure);
      this.noteRefuted(law, failure.position);
      return { law, status: "refuted", warnings: [] };
    }
    const tested = await this.test(law);
    if (tested.status === "refuted") return this.repaired(tested, this.main);
    const list = `the law only lists the exceptions that search found. The last is ${last}, and there may be larger ones`;
    return { ...tested, warnings: [...(last === undefined ? [] : [list]), ...proof.warnings, ...tested.warnings] };
  }

  /** The status is "tested" where the prover cannot tell. */
  async prove(law: Law, wins?: Law): Promise<Verification> {
    const { prover } = this.options;
    const timeout = Math.min(PROOF_SECONDS, 0.8 * this.budget.secondsLeft);
    const options = { drawClaim: wins && law.text, timeout, ...handedOn(this.options) };
    const result =
      prover && timeout > 0 ? await unlessTimeIsUp(prover(this.game, (wins ?? law).text, options)) : undefined;
    const status = wins ? result?.drawStatus : result?.status;
    return {
      law,
      status: status === "proved" || status === "refuted" ? status : "tested",
      basis: result?.basis,
      draws:
        (result?.mayDraw ?? (this.game.rules.ending || this.game.winnerOnly)) && status === "proved"
          ? "possible"
          : "none",
      counterexample: result?.counterexample ?? undefined,
      warnings: result?.warning ? [result.warning] : [],
    };
  }

  /** Tests `law` around the numbers that the rules hold. */
  async test(law: Law, wins?: Law): Promise<Verification> {
    const seconds = Math.max(0.01, Math.min(THRESHOLD_SECONDS, 0.8 * this.budget.secondsLeft));
    const options = { claim: (wins ?? law).text, drawClaim: wins && law.text, timeout: 1, ...handedOn(this.options) };
    try {
      const plan = { ...FEW_SMALL, thresholds: { seconds, searched: this.main.survey.extent } };
      const { counterexample, warnings, draws } = await runCheck(this.game, options, plan);
      return counterexample
        ? { law, status: "refuted", counterexample, warnings: [] }
        : { law, status: "tested", warnings, draws };
    } catch (error) {
      // A law that has no value somewhere is wrong there.
      if (error instanceof LawError) return { law, status: "refuted", warnings: [] };
      if (!(error instanceof LimitError)) throw error;
      return { law, status: "tested", warnings: ["the law could not be tested around the numbers in the rules"] };
    }
  }

  /** A proved variant of a law of `synthesis` that fails just past a number in the rules; or else `refuted` again. */
  async repaired(refuted: Verification, { survey, tester }: Synthesis, wins?: Law): Promise<Verification> {
    const { law, counterexample } = refuted;
    if (!counterexample) return refuted;
    const { position, options = [], expected } = counterexample;
    const before = tester.guess(law.expr);
    if (!wins) this.noteRefuted(law, position);
    if (expected !== null) {
      const value = Number(typeof expected === "string" ? expected === (wins ? "draw" : "alice") : expected);
      survey.add({ position, value });
    }
    const k = (await constantsOf(this.game)).numbers.findLast((number) => number <= largestNumber(position) + 1);
    let left = MOST_REPAIRS;
    for (const expr of k === undefined || survey.question.numeric ? [] : repairsOf(law.expr, law.shape, k)) {
      const guess = tester.guess(expr);
      const differs = [position, ...options].some((own) => guess(own) !== before(own));
      if (!differs || survey.examples.some((example) => isWrong(guess, example))) continue;
      const proof = await this.prove(makeLaw(expr, law.shape), wins);
      if (proof.status === "proved") return proof;
      if (--left === 0) break;
    }
    return refuted;
  }

  /**
   * Whether a shorter law holds below a large number of the rules, and `law` differs from it at only a few positions
   * without having any such number itself. Play changes there, and `law` has only been bent to those few.
   */
  private async onlyPatches(law: Law): Promise<boolean> {
    const { main } = this;
    const k = (await constantsOf(this.game)).numbers.find((number) => number >= LARGE_CONSTANT);
    if (k === undefined || landmarksOf(law).some((number) => 2 * number >= k)) return false;
    const patched = main.tester
      .nearlyRight(main.cost)
      .find(({ failures }) => failures.every(({ position }) => largestNumber(position) >= k));
    if (patched && !this.refutations.has(patched.law.text)) this.noteRefuted(patched.law, patched.failures[0].position);
    return patched !== undefined;
  }
}
