// Rules in which nobody can ever move give an answer to every question, and it is hardly the one that was meant.
import { drawPosition } from "./draw.js";
import { WhowinsError } from "./errors.js";
import type { AnyGame } from "./game.js";
import type { Budget } from "./limits.js";
import { canList, canStart } from "./listing.js";
import { normalize } from "./positions.js";
import { counted } from "./print.js";
import { Random } from "./random.js";
import { isAdmissible, opening, turns } from "./referee.js";

const EXTENTS = [
  { to: 9, length: 3 },
  { to: 3, length: 6 },
  { to: 100, length: 12 },
  { to: 10_000, length: 3 },
];
const DRAWS = 100;

function mayHaveMove(game: AnyGame, position: unknown): boolean {
  const state = opening(game, position);
  if (!canStart(game.rules, state)) return true;
  return (["alice", "bob"] as const).some(
    (player) => !canList(game.rules, state.parts, player) || !turns(game, state, player).next().done,
  );
}

function noMoves(game: AnyGame): string | undefined {
  const random = new Random(1);
  let tried = 0;
  try {
    for (const extent of EXTENTS) {
      for (let draw = 0; draw < DRAWS; draw++) {
        const position = drawPosition(game.position, { ...extent, random });
        if (!isAdmissible(game, position)) continue;
        if (mayHaveMove(game, normalize(game.position, position))) return undefined;
        tried++;
      }
    }
  } catch (error) {
    // Nobody asked about these positions, so a fault at one of them must not cost the answer.
    if (error instanceof WhowinsError) return undefined;
    throw error;
  }
  // Where `valid` refuses nearly all, those that pass are the trivial ones.
  if (10 * tried < EXTENTS.length * DRAWS) return undefined;
  return `no position of this game seems to have a move: \`moves\` gave none at ${counted(tried, "random position")}. Look at its conditions, and at how it reads its argument`;
}

/** Warns if no position of a random sample has a move. It stops at the first that has. */
export function warnOfNoMoves(game: AnyGame, budget: Budget): void {
  budget.warn(() => noMoves(game));
}
