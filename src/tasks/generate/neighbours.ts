// Positions one move from a case. A move turns a won position into a lost one far more often than chance does.
import type { Adviser } from "../../engine/adviser.js";
import { fromVerdict } from "../../engine/verdicts.js";
import { optionsOf } from "../../explore/oracle.js";
import type { AnyGame } from "../../rules/game.js";
import { magnitude } from "../../rules/listing.js";
import { isMove, isSplit } from "../../rules/options.js";
import type { Random } from "../../rules/random.js";
import { opening } from "../../rules/referee.js";
import { itemsIn } from "./sizes.js";

/** Beside a solution, the rules list the moves only of positions this small. A clock would break the seed's promise. */
export const LISTABLE = 500;
const MOST_OPTIONS = 5000;
/** A winning move is chosen among this many. */
const CHOICE = 3;

/** Where a solution's move leads, if that is a position. */
function landing(game: AnyGame, option: unknown): unknown {
  const to = isMove(option) ? option.to : option;
  return !isSplit(to) ? to : game.part && to.parts;
}

/** Where one of Bob's winning moves leads, if he were to move: Alice is then to move, and lost. */
export async function afterBobWins(
  adviser: Adviser,
  position: unknown,
  random: Random,
  isLost: (position: unknown) => Promise<boolean>,
): Promise<unknown> {
  const { game } = adviser;
  const state = opening(game, position);
  if (game.kind === "scored" || game.rules.start) return undefined;
  const { winner, verdict } = await adviser.assess(state, "bob");
  if (winner !== "bob") return undefined;
  const found: unknown[] = [];
  if (verdict?.moves) {
    // A long position is random enough by itself, and each further move is a copy of it.
    const choice = itemsIn(position) > LISTABLE ? 1 : CHOICE;
    await fromVerdict(state, async () => {
      for await (const option of verdict.moves?.() ?? []) if (found.push(landing(game, option)) === choice) break;
    });
  } else if (!verdict || magnitude(position) <= LISTABLE) {
    for (const next of optionsOf(game, position, "bob", MOST_OPTIONS)) {
      if ((await isLost(next)) && found.push(next) === CHOICE) break;
    }
  }
  return random.pick(found);
}

/** Where one of Alice's moves from a lost position leads. */
export async function afterAliceMoves(adviser: Adviser, position: unknown, random: Random): Promise<unknown> {
  const { game } = adviser;
  const state = opening(game, position);
  if (game.rules.start) return undefined;
  const { verdict } = await adviser.assess(state, "alice");
  if (!verdict || magnitude(position) <= LISTABLE)
    return random.pick([...optionsOf(game, position, "alice", MOST_OPTIONS)]);
  return landing(game, await fromVerdict(state, () => verdict.resist?.()));
}
