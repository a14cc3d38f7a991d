// The result of `prove` in words.

import type { AnyGame } from "../../rules/game.js";
import { describeCounterexample } from "../check/summary.js";
import type { ProveResult } from "./prove.js";

export function describeProof(game: AnyGame, result: ProveResult): string[] {
  const { law, drawLaw, grundy, part, counterexample, proof, reason } = result;
  const isLead = game.kind === "scored" && !result.winnerOnly;
  if (counterexample) {
    const measure = grundy ? "grundy" : isLead ? "score" : "winner";
    return describeCounterexample({ measure, part }, counterexample, "claim");
  }
  const subject = grundy
    ? `the Grundy value${part ? " of a part" : ""} is`
    : isLead
      ? "Alice's lead is"
      : "Alice wins exactly when";
  const statement = `${subject} ${law}${drawLaw === undefined ? "" : `, and otherwise it is a draw exactly when ${drawLaw}`}`;
  if (proof) return [`Proved for every position: ${statement}`, "", ...proof];
  return [law === null ? "Unknown." : `Unknown: neither proved nor refuted that ${statement}`, sentence(reason ?? "")];
}

/** A reason starts with a place or with a small letter. */
function sentence(reason: string): string {
  return /^\S+:\d+: /.test(reason) ? reason : reason.charAt(0).toUpperCase() + reason.slice(1);
}
