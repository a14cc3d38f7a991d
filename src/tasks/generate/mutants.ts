// A mutant is a solution with one mistake. A case kills it if it gets that case wrong.
import type { Answer } from "../../explore/oracle.js";
import { judgingOf } from "../../io/judge/layout.js";
import type { AnyGame } from "../../rules/game.js";
import { leader } from "../../rules/players.js";
import type { Solved } from "./finder.js";

/** A law has no value there, so a program would crash. */
export const CRASH = Symbol("crash");

export interface Mutant {
  /** The mistake, in words. */
  readonly name: string;
  /** Whether it tells a draw from Bob's win. */
  readonly namesDraws: boolean;
  /** Undefined where it costs too much to tell. */
  answer(position: unknown): Answer | typeof CRASH | undefined;
}

/** Whether the judge would reject what `mutant` prints for a case. */
export function isWrongAt(game: AnyGame, mutant: Mutant, { position, winner, score }: Solved): boolean {
  const answer = mutant.answer(position);
  if (answer === undefined || answer === CRASH) return answer === CRASH;
  const { lead, words } = judgingOf(game);
  if (typeof answer !== "string") return lead ? answer !== score : words[leader(answer)] !== words[winner];
  return mutant.namesDraws ? words[answer] !== words[winner] : (answer === "alice") !== (winner === "alice");
}
