import { add, type Integer } from "../rules/integer.js";
import { leader, NAMES, type Player, type Winner } from "../rules/players.js";
import { counted } from "../rules/print.js";

/** How best play ends. */
export interface Result {
  readonly winner: Winner;
  /** Alice's lead, in a scored game. */
  readonly score?: Integer | undefined;
}

/** `result`, with the points that `player` scored on the way to it. */
export function withPoints(result: Result, player: Player, points: Integer): Result {
  if (result.score === undefined) return result;
  const score = add(result.score, player === "alice" ? points : -points);
  return { winner: leader(score), score };
}

export function sameResult(a: Result, b: Result): boolean {
  return a.winner === b.winner && a.score === b.score;
}

/** A sentence to follow the one that says why play is over. */
export function payoffInWords(payoff: number): string {
  return payoff === 0
    ? ""
    : ` The payoff is ${counted(Math.abs(payoff), "point")} to ${NAMES[payoff > 0 ? "alice" : "bob"]}.`;
}
