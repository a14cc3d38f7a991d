// The test of a law far beyond search: it must agree with itself one move later.

import { LawError } from "../../lang/errors.js";
import type { Law } from "../../lang/law.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { handedOn, type Limits } from "../../rules/limits.js";
import { type Plan, runCheck } from "../check/check.js";
import type { Counterexample, LargeCoverage } from "../check/result.js";
import type { Challenge } from "./tester.js";

/** Small positions have been tested already; a few serve to notice cycles. */
const PLAN: Plan = { small: { share: 0.1, most: 200 }, large: { share: 1, most: 3000 }, random: false };

export interface ChallengeEvents {
  /** Told what each survivor was tested on. */
  passed?(law: Law, coverage: LargeCoverage): void;
  failed?(law: Law, counterexample: Counterexample): void;
}

/** Holds laws about `game` against themselves. */
export function beyondSearch(
  game: AnyGame,
  limits: Limits,
  grundy: boolean,
  { passed, failed }: ChallengeEvents = {},
): Challenge {
  return async (law, timeout) => {
    try {
      const options = { claim: law.text, large: true, grundy, timeout, ...handedOn(limits) };
      const { counterexample, large } = await runCheck(game, options, PLAN);
      if (counterexample) failed?.(law, counterexample);
      if (counterexample) return [counterexample.position, ...(counterexample.options ?? []).slice(0, 8)];
      // Only an endless game that search never met could save it, which is too thin a hope for a new law.
      if (large?.doubted !== undefined) return [large.doubted];
      if (large) passed?.(law, large);
      return undefined;
    } catch (error) {
      // A law that has no value somewhere is wrong there.
      if (error instanceof LawError) return [];
      if (error instanceof LimitError) return undefined;
      throw error;
    }
  };
}
