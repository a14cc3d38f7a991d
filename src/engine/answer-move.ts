import type { AnyGame } from "../rules/game.js";
import type { Player } from "../rules/players.js";
import { formatState, present, type Turn } from "../rules/referee.js";
import type { AnswerMove } from "./answer.js";

/** A turn of `player` as results give it. */
export function answerMove(game: AnyGame, player: Player, { to, label, points, next }: Turn): AnswerMove {
  return {
    to: present(game, to),
    label,
    text: formatState(game, to),
    ...(game.kind === "scored" && { points }),
    ...(next === player && { again: true }),
  };
}
