import type { AnyGame } from "../rules/game.js";
import { NAMES, type Player, type Winner } from "../rules/players.js";
import { counted } from "../rules/print.js";
import { ended, type State, stateKey, stuck } from "../rules/referee.js";
import type { Adviser } from "./adviser.js";
import type { LineMove, SolveResult } from "./answer.js";
import { answerMove } from "./answer-move.js";

const MAX_TURNS = 10_000;
/** Every turn carries its whole position, so a line of large positions is cut sooner. */
const MAX_CHARACTERS = 4_000_000;

function howItEnds(game: AnyGame, state: State, player: Player): string {
  const winner = ended(game, state, player);
  if (winner) return winner === "draw" ? "Play is over, in a draw." : `Play is over, and ${NAMES[winner]} has won.`;
  if (game.kind === "scored") return `${NAMES[player]} cannot move, so play is over.`;
  return `${NAMES[player]} cannot move, and ${stuck(game, player) === player ? "so wins" : "loses"}.`;
}

/** A best line of play from `start`, turn by turn. */
export async function bestLine(
  adviser: Adviser,
  start: State,
  first: Player,
  winner: Winner,
): Promise<Pick<SolveResult, "line" | "lineCut" | "lineEnd">> {
  const { game, budget } = adviser;
  const play = await adviser.bestPlay();
  play.restart();
  const line: LineMove[] = [];
  const seen = new Set<string>();
  const finish = (end: string): Pick<SolveResult, "line" | "lineEnd"> => {
    const caveat = " Every move keeps the result, but the game is too large to tell whether another line is quicker.";
    return { line, lineEnd: play.guesses > 0 ? end + caveat : end };
  };
  for (let state = start, player = first, characters = 0; ; ) {
    const key = `${player} ${stateKey(state)}`;
    if (seen.has(key)) {
      if (winner === "draw") return finish("This position has come up before, and play goes round for ever: a draw.");
      return { line, lineCut: true, lineEnd: "The line is cut where it comes round to an earlier position." };
    }
    seen.add(key);
    const turn = await play.next(state, player);
    if (!turn) return finish(howItEnds(game, state, player));
    characters += key.length;
    if (line.length === MAX_TURNS || (line.length > 0 && characters > MAX_CHARACTERS)) {
      return { ...finish(`The line is cut after ${counted(line.length, "turn")}; play goes on.`), lineCut: true };
    }
    line.push({ player, ...answerMove(game, player, turn) });
    if (turn.wins) return finish(`${NAMES[player]} has reached the goal, and wins.`);
    [state, player] = [turn.to, turn.next];
    if (budget.due) await budget.pause();
  }
}
