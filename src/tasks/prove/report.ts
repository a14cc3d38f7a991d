// The result of `prove` in words.

import type { AnyGame } from "../../rules/game.js";
import { counted } from "../../rules/print.js";
import { asAsked } from "../../rules/winner-only.js";
import { describeCounterexample } from "../check/summary.js";
import type { ProveResult } from "./prove.js";
import { subjectOf } from "./statement.js";

export function describeProof(game: AnyGame, result: ProveResult): string[] {
  const { law, drawLaw, grundy, part, counterexample, proof = [], reason, length, provedToLength } = result;
  const isLead = game.kind === "scored" && !result.winnerOnly;
  if (counterexample) {
    const measure = grundy ? "grundy" : isLead ? "score" : "winner";
    return describeCounterexample({ measure, part }, counterexample, "claim");
  }
  const draws = drawLaw === undefined ? "" : `, and otherwise it is a draw exactly when ${drawLaw}`;
  const statement = `${subjectOf(asAsked(game, result), grundy, part)} ${law}${draws}`;
  const lists = (most: number): string => `lists of at most ${counted(most, "item")}`;
  if (result.status === "proved")
    return [
      `Proved for ${length === undefined ? "every position" : `${lists(length)}, of any size`}: ${statement}`,
      "",
      ...proof,
    ];
  const unknown = [
    law === null ? "Unknown." : `Unknown: neither proved nor refuted that ${statement}`,
    sentence(reason ?? ""),
  ];
  if (provedToLength === undefined) return unknown;
  return [
    ...unknown,
    "",
    `It is proved only for ${lists(provedToLength)}. --length ${provedToLength} asks for no more than that.`,
    "",
    ...proof,
  ];
}

/** A reason starts with a place or with a small letter. */
function sentence(reason: string): string {
  return /^\S+:\d+: /.test(reason) ? reason : reason.charAt(0).toUpperCase() + reason.slice(1);
}
