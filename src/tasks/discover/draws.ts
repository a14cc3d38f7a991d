// The law for draws. A law for when Alice wins, proved or not, says nothing of who else does.

import { type Law, makeLaw } from "../../lang/law.js";
import { type Expr, literal } from "../../lang/tree.js";
import { type Budget, unlessTimeIsUp } from "../../rules/limits.js";
import { shorten } from "../../rules/print.js";
import type { DiscoverResult } from "./result.js";
import { isWithinSearch } from "./sources.js";
import { stageAt } from "./stages.js";
import type { Question } from "./survey.js";
import { Synthesis } from "./synthesis.js";
import type { Challenge } from "./tester.js";
import type { Verification, Verifier } from "./verify.js";

const NO_DRAW_MET = "these rules may allow a draw. None was met, but that there is none is not proved";

/** The law by itself, or else for the positions that Alice does not win. */
async function search(synthesis: Synthesis, wins: Law, time: Budget, guess?: Expr): Promise<Law> {
  if (guess) await synthesis.gather(stageAt(0).work, time);
  let law = guess && (await synthesis.tester.test(guess, 1, true)).law;
  const won = { test: { cost: 0, expr: () => wins.expr }, value: 0 };
  for (let depth = 0; !law; depth++) {
    const stage = stageAt(depth);
    law = (await synthesis.attempt(stage, time)) ?? (await synthesis.attempt({ ...stage, work: 0 }, time, won));
  }
  return law;
}

/** `challenge`, but a law that fails only past all search is noted in `far` and let through: it may have a repair. */
function lenient(challenge: Challenge, far: Set<string>): Challenge {
  return function* (law, guess) {
    const suspects = yield* challenge(law, guess);
    if (!suspects?.length || isWithinSearch(suspects[0])) return suspects;
    far.add(law.text);
    return undefined;
  };
}

export interface DrawSearch {
  readonly question: Question;
  readonly challenge: Challenge | undefined;
  /** A law to try first. */
  readonly guess: Expr | undefined;
}

/** `result`, with a law for draws or a warning about them. Tests may use all of `budget`, and the search has `time`. */
export async function withDraws(
  result: DiscoverResult,
  wins: Verification,
  { question, challenge, guess }: DrawSearch,
  verifier: Verifier,
  { budget, time }: { readonly budget: Budget; readonly time: Budget },
): Promise<DiscoverResult> {
  const far = new Set<string>();
  const synthesis = new Synthesis(question, budget, { challenge: challenge && lenient(challenge, far) });
  const never = makeLaw(literal(false), wins.law.shape);
  const law = result.draws === 0 && !guess ? never : await unlessTimeIsUp(search(synthesis, wins.law, time, guess));
  // "Never" is wrong where draws were seen.
  if (!law || (law.text === never.text && result.draws > 0)) return result;
  const proof = wins.status === "proved" ? await verifier.prove(law, wins.law) : wins;
  const around = proof.status === "tested" ? await verifier.test(law, wins.law) : proof;
  const tested: Verification = far.has(law.text) ? { ...around, status: "refuted" } : around;
  const canRepair = tested.status === "refuted" && wins.status === "proved";
  const { status, ...found } = canRepair ? await verifier.repaired(tested, synthesis, wins.law) : tested;
  const draws = Math.max(result.draws, Number(tested.status === "refuted"));
  const warned = (...more: string[]): string[] => [...new Set([...result.warnings, ...more])];
  if (status === "refuted") {
    const place = found.counterexample ? `at ${shorten(found.counterexample.text, 60)}` : "beyond search";
    const failure =
      law === never
        ? `search met no draw, but there is one ${place}`
        : `the law for draws ${shorten(law.text, 200)} fitted the smaller positions, but fails ${place}`;
    return { ...result, draws, warnings: warned(failure) };
  }
  const warnings = status === "proved" ? result.warnings : warned(...proof.warnings, ...found.warnings);
  if (found.law !== never) return { ...result, draws, drawLaw: found.law.text, drawStatus: status, warnings };
  return status === "proved" ? result : { ...result, warnings: [...warnings, NO_DRAW_MET] };
}
