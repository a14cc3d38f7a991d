import type { AnyGame } from "../../rules/game.js";
import { asksLead } from "../../rules/winner-only.js";

/** The words before a law. */
export function subjectOf(game: AnyGame, grundy: boolean, part: boolean): string {
  if (grundy) return `the Grundy value${part ? " of a part" : ""} is`;
  return asksLead(game) ? "Alice's lead is" : "Alice wins exactly when";
}
