import { LimitError } from "../rules/errors.js";
import type { AnyGame } from "../rules/game.js";
import { NAMES, type Player, type Winner } from "../rules/players.js";
import { counted } from "../rules/print.js";
import { ended, payoffAt, type State, stateKey, stuck } from "../rules/referee.js";
import type { Adviser, Assessment } from "./adviser.js";
import type { LineMove, SolveResult } from "./answer.js";
import { answerMove } from "./answer-move.js";
import { BestPlay } from "./best-play.js";
import { payoffInWords } from "./result.js";

const MAX_TURNS = 10_000;
/** Every turn carries its whole position, so a line of large positions is cut sooner. */
const MAX_CHARACTERS = 4_000_000;
const UNTIMED = "Every move keeps the result, but a quicker win or a longer defence may exist.";
const TOO_LARGE = Symbol("too large");

function unlessTooLarge(error: unknown): typeof TOO_LARGE {
  if (error instanceof LimitError && error.limit === "size") return TOO_LARGE;
  throw error;
}

function howItEnds(game: AnyGame, state: State, player: Player): string {
  const winner = ended(game, state, player);
  if (winner) return winner === "draw" ? "Play is over, in a draw." : `Play is over, and ${NAMES[winner]} has won.`;
  if (game.kind === "scored")
    return `${NAMES[player]} cannot move, so play is over.${payoffInWords(payoffAt(game, state, player))}`;
  return `${NAMES[player]} cannot move, and ${stuck(game, player) === player ? "so wins" : "loses"}.`;
}

type Line = Pick<SolveResult, "line" | "lineCut" | "lineEnd">;

/** `round` is set where the winner's moves came round to an earlier position. */
async function follow(adviser: Adviser, start: State, first: Player, winner: Winner): Promise<Line & { round?: true }> {
  const { game, budget } = adviser;
  const play = new BestPlay(adviser);
  const line: LineMove[] = [];
  const seen = new Set<string>();
  const finish = (end: string): Line => ({ line, lineEnd: play.guesses > 0 ? `${end} ${UNTIMED}` : end });
  const cut = (why: string): Line => ({
    ...finish(`The line is cut after ${counted(line.length, "turn")}${why}.`),
    lineCut: true,
  });
  for (let state = start, player = first, characters = 0; ; ) {
    const key = `${player} ${stateKey(state)}`;
    if (seen.has(key)) {
      if (winner === "draw") return finish("This position has come up before, and play goes round for ever: a draw.");
      return { ...cut(", where it comes round to an earlier position"), round: true };
    }
    seen.add(key);
    const turn = await play.next(state, player).catch(unlessTooLarge);
    if (turn === TOO_LARGE) return cut(", where the moves cannot be listed");
    if (!turn) return finish(howItEnds(game, state, player));
    characters += key.length;
    if (line.length === MAX_TURNS || (line.length > 0 && characters > MAX_CHARACTERS)) return cut("; play goes on");
    line.push({ player, ...answerMove(game, player, turn) });
    if (turn.wins) return finish(`${NAMES[player]} has reached the goal, and wins.`);
    [state, player] = [turn.to, turn.next];
    if (budget.due) await budget.pause();
  }
}

/** A best line of play from `start`, turn by turn. */
export async function bestLine(adviser: Adviser, start: State, first: Player, known: Assessment): Promise<Line> {
  const { round, ...line } = await follow(adviser, start, first, known.winner);
  if (!round || known.verdict) return line;
  // Once search knows of a cycle, it chooses by the length of play.
  (await adviser.solver()).noteCycle();
  return follow(adviser, start, first, known.winner);
}
