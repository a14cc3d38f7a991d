// --claim, for the commands that can answer by a law.
import { InputError } from "../rules/errors.js";
import type { Game } from "../rules/game.js";
import type { GameContext } from "./command.js";
import { type FlagValues, toggle, words } from "./flags.js";

export const DRAW_CLAIM = words("expr", "with --claim: when a position that Alice does not win is drawn");
export const WINNER_ONLY = toggle("in a scored game, ask only who is ahead, not by how much; a tie is a draw");
export const CLAIM_FLAGS = {
  claim: words("expr", "answer by this law, at any size, after a quick check against the rules"),
  drawClaim: DRAW_CLAIM,
};

/** The game that answers by the claim, if one is given. */
export async function claimed(
  { game, limits, note }: Pick<GameContext, "game" | "limits" | "note">,
  { claim, drawClaim, search }: FlagValues<typeof CLAIM_FLAGS> & { readonly search: boolean },
): Promise<Game> {
  if (claim === undefined && drawClaim === undefined) return game;
  if (search) throw new InputError("--claim answers by a law and --search by the rules: give only one of them");
  const { withClaim } = await import("../tasks/check/with-claim.js");
  return withClaim(game, claim, { ...limits, drawClaim, onWarning: (warning) => note(`whowins: warning: ${warning}`) });
}
