// What a few small moves show of a game, for the choice of its picture.
import { isPlainObject } from "../../../src/rules/data.js";
import { WhowinsError } from "../../../src/rules/errors.js";
import type { Game } from "../../../src/rules/game.js";
import { canList } from "../../../src/rules/listing.js";
import { ended, isAdmissible, opening, type State, type Turn, turns } from "../../../src/rules/referee.js";
import type { GameInfo } from "../sandbox/protocol.js";

const MAX_TURNS = 300;
const SMALL_NUMBERS = Array.from({ length: 12 }, (_, index) => 12 - index);

/** The first turns of a breadth-first walk from `positions`. A fault of the rules ends it, and is left for Solve to report. */
function someTurns(game: Game, positions: readonly unknown[]): Turn[] {
  const found: Turn[] = [];
  try {
    const states: State[] = positions.filter((it) => isAdmissible(game, it)).map((it) => opening(game, it));
    for (const state of states) {
      for (const player of game.kind === "impartial" ? (["alice"] as const) : (["alice", "bob"] as const)) {
        if (ended(game, state, player) || !canList(game.rules, state.parts, player)) continue;
        for (const turn of turns(game, state, player)) {
          if (found.push(turn) === MAX_TURNS) return found;
          states.push(turn.to);
        }
      }
    }
  } catch (error) {
    if (!(error instanceof WhowinsError)) throw error;
  }
  return found;
}

export function traitsOf(whole: Game, example: unknown): Pick<GameInfo, "splits" | "piles"> {
  const game = whole.part ?? whole;
  const isNumber = game.position.kind === "int";
  if (!game.rules.start)
    return { splits: isNumber && someTurns(game, SMALL_NUMBERS).some(({ into }) => into.length > 1) };
  const steps = someTurns(game, isNumber ? SMALL_NUMBERS : [example]).flatMap(({ from, into: [to] }) =>
    isPlainObject(Object(from)) && isPlainObject(Object(to)) ? [[from, to] as Record<string, number>[]] : [],
  );
  const piles = Object.keys(steps[0]?.[0] ?? {}).filter(
    (name) => steps.every(([from, to]) => to[name] <= from[name]) && steps.some(([from, to]) => to[name] < from[name]),
  );
  return { piles: piles.slice(0, 100) };
}
