// Why a position with few moves is lost: each of them, with the answer that wins.
import { opponent, type Player } from "../rules/players.js";
import { ended, type State, type Turn } from "../rules/referee.js";
import type { Adviser, Assessment } from "./adviser.js";
import type { Refutation } from "./answer.js";
import { answerMove, equalParts } from "./answer-move.js";
import { TurnList } from "./best-moves.js";
import { verdictTurns } from "./verdicts.js";

const FEW_MOVES = 8;
/** The answers only explain, so little is spent on them: this many are tried in all, each with a search of this many steps. */
const MAX_TRIED = 2000;
const STEPS = 20;

/** Undefined where the moves are many, or an answer would take more than a short search. */
export async function refutations(
  adviser: Adviser,
  state: State,
  player: Player,
  known: Assessment,
): Promise<Refutation[] | undefined> {
  const { game } = adviser;
  const winner = opponent(player);
  const solver = known.verdict ? undefined : await adviser.solver();
  let left = MAX_TRIED;
  const moves = new TurnList(FEW_MOVES);
  for (const turn of adviser.listTurns(state, player) ?? []) if (!moves.add(turn) || --left === 0) return undefined;

  /** Null where the winner needs no move. */
  async function answerTo({ to, next }: Turn): Promise<Turn | null | undefined> {
    if (next === player || ended(game, to, winner)) return null;
    const verdict = solver ? undefined : (await adviser.recall(to, winner))?.verdict;
    if (verdict?.moves) for await (const reply of verdictTurns(game, to, winner, verdict)) return reply;
    const replies = adviser.listTurns(to, winner);
    let isStuck = replies !== undefined;
    for (const reply of replies ?? []) {
      const result = await (solver
        ? adviser.attempt(solver.after(to, winner, reply), STEPS)
        : adviser.tryTurn(winner, reply));
      if (!result || --left === 0) return undefined;
      if (result.winner === winner) return reply;
      isStuck = false;
    }
    return isStuck ? null : undefined;
  }

  const found: Refutation[] = [];
  for (const turn of moves.turns) {
    const reply = await answerTo(turn);
    if (reply === undefined) return undefined;
    const move = { ...answerMove(game, player, turn), ...equalParts(state, turn) };
    found.push({ move, ...(reply && { reply: answerMove(game, winner, reply) }) });
  }
  // With cycles, a move to a lost position may only go round.
  return found.length > 0 && !solver?.sawCycle ? found : undefined;
}
