import { sameData } from "../rules/data.js";
import type { AnyGame } from "../rules/game.js";
import type { Player } from "../rules/players.js";
import { shorten } from "../rules/print.js";
import { formatPartState, formatState, present, type State, type Turn } from "../rules/referee.js";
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

/** A move is listed once, though it can be made in each part that equals its own. */
export function equalParts(state: State, { from }: Turn): Pick<AnswerMove, "equalParts"> {
  const count = state.apart ? state.parts.filter((part) => sameData(part, from)).length : 1;
  return count > 1 ? { equalParts: count } : {};
}

/** Moves to choose from. Rules label a move within its part, so a label that two parts share also names the part. */
export function choices(game: AnyGame, player: Player, turns: readonly Turn[]): AnswerMove[] {
  const moves = turns.map((turn) => answerMove(game, player, turn));
  const firstPart = new Map<string, unknown>();
  const shared = new Set<string>();
  for (const [at, { label }] of moves.entries()) {
    if (!firstPart.has(label)) firstPart.set(label, turns[at].from);
    else if (!sameData(firstPart.get(label), turns[at].from)) shared.add(label);
  }
  const part = (at: number): string => shorten(formatPartState(game.rules, turns[at].from), 40);
  return moves.map((move, at) =>
    shared.has(move.label) ? { ...move, label: `${move.label} (in ${part(at)})` } : move,
  );
}
