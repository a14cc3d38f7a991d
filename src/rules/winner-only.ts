// A scored game of which only the winner is asked. Search still finds the lead; laws and the judge's output leave it out.
import type { AnyGame, Game } from "./game.js";

export interface WinnerOnly {
  /** In a scored game, ask only who is ahead: a law says when Alice's lead is above 0, and a tie is a draw. */
  readonly winnerOnly?: boolean | undefined;
}

/** Much is remembered by game, so each gets only one copy. */
const copies = new WeakMap<AnyGame, AnyGame>();

/** `game` as `winnerOnly` asks about it. Only a scored game changes. */
export function asAsked<P>(game: Game<P>, options: WinnerOnly | undefined): Game<P> {
  if (!options?.winnerOnly || game?.kind !== "scored" || game.winnerOnly) return game;
  const copy = copies.get(game) ?? { ...game, winnerOnly: true, part: game.part && asAsked(game.part, options) };
  copies.set(game, copy);
  return copy;
}

/** Whether a law of `game` gives Alice's lead. Any other says when she wins. */
export function asksLead({ kind, winnerOnly }: AnyGame): boolean {
  return kind === "scored" && !winnerOnly;
}
