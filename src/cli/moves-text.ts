// Positions and lists of moves as text, for `solve` and `play`.
import type { AnswerMove } from "../engine/answer.js";
import { negate } from "../rules/integer.js";
import { counted, shorten } from "../rules/print.js";
import { boardsOf, captioned, drawBoards, gallery } from "./boards.js";
import type { GameContext } from "./command.js";
import { columnsOf } from "./terminal.js";

export type Screen = Pick<GameContext, "game" | "style" | "columns">;

/** A longer list of moves on a board is given as text. */
const MAX_DRAWN = 100;
const MAX_POSITION = 2000;
const MAX_CELL = 100;

/** One move in a list. */
export interface Entry {
  readonly move: AnswerMove;
  /** The position that it is made from. */
  readonly from: unknown;
  /** What stands before it, such as its number. */
  readonly before?: readonly string[];
  readonly after?: string;
}

/** `text` on one line, cut to `length`. */
export function oneLine(text: string, length = MAX_CELL): string {
  return shorten(text, length).replace(/\n/g, " ");
}

/** A move's label, with its points, whether the same side moves again, and how many moves it stands for. */
export function moveWords({ label, points, again, equalParts }: AnswerMove): string {
  const scored = points ? `${points < 0 ? "-" : "+"}${counted(points < 0 ? negate(points) : points, "point")}` : "";
  const copies = equalParts ? `in any of ${counted(equalParts, "equal part")}` : "";
  const notes = [scored, again ? "moves again" : "", copies].filter(Boolean).join(", ");
  return oneLine(label) + (notes && ` (${notes})`);
}

/** `Position: …`, and below it the board if there is one, with the cells marked that differ from `from`. */
export function positionLines(screen: Screen, { to, text }: Pick<AnswerMove, "to" | "text">, from?: unknown): string[] {
  const { game, style } = screen;
  const boards = boardsOf(game, to);
  if (!boards) return [`Position: ${oneLine(text, MAX_POSITION)}`];
  const picture = drawBoards(boards, from === undefined ? undefined : boardsOf(game, from), style);
  return [`Position: ${oneLine(text, MAX_POSITION)}`, ...gallery([picture])];
}

/** Whether the label says what the move leaves, as "7 to 5" does. */
export function saysResult({ label, text }: AnswerMove): boolean {
  return label.replace(/, /g, " ").endsWith(` to [${text}]`) || label.endsWith(` to ${text}`);
}

/** A row for each move, with what it leaves. */
export function moveRows(entries: readonly Entry[]): string[] {
  const said = entries.every(({ move }) => saysResult(move));
  const rows = entries.map(({ move, before = [], after = "" }) => [
    ...before,
    moveWords(move),
    ...(said ? [] : [`leaves ${oneLine(move.text)}`]),
    after,
  ]);
  return columnsOf(rows).map((line) => `  ${line}`);
}

/** The moves as boards where the game has them, and otherwise as rows. */
export function moveLines({ game, style, columns }: Screen, entries: readonly Entry[]): string[] {
  if (entries.length > MAX_DRAWN || !entries.every(({ move }) => boardsOf(game, move.to))) return moveRows(entries);
  const pictures = entries.map(({ move, from, before = [], after }) => {
    // The picture says more than a label that only spells out two boards.
    const label = move.label.includes("|") ? "" : move.label;
    const caption = [...before, moveWords({ ...move, label }).trim()].filter(Boolean).join(" ");
    const picture = drawBoards(boardsOf(game, move.to) ?? [], boardsOf(game, from), style);
    const text = [caption, after].filter(Boolean).join(": ");
    return text === "" ? picture : captioned(text, picture);
  });
  return gallery(pictures, columns);
}
