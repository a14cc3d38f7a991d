import {
  type Board,
  type Cell,
  cellName,
  changedCells,
  type Game,
  nameOf,
  opponent,
  type Player,
  type Verdict,
  withCells,
} from "whowins";
import { perLimits } from "../theory/boards/board-search.js";
import { CramSearch, fits } from "../theory/boards/cram-search.js";
import { type BoardSolution, cellsInPlay, cropped, regionsOf } from "./board-solution.js";

const searchFor = perLimits(CramSearch);

/** Independent boards for the kernel, the largest last. A board that fits stays whole, and so in the same layout. */
function piecesOf(cram: Game<Board>, board: Board): Board[] {
  const whole = cropped(board, "#");
  if (whole.length > 0 && fits(whole)) return [whole];
  return regionsOf(cram, whole).sort((a, b) => cellsInPlay(a, "#") - cellsInPlay(b, "#"));
}

async function grundyOf(search: CramSearch, pieces: readonly Board[]): Promise<number> {
  let xor = 0;
  for (const piece of pieces) xor ^= await search.grundy(piece);
  return xor;
}

async function isLost(search: CramSearch, pieces: readonly Board[]): Promise<boolean> {
  const largest = pieces.at(-1);
  return !largest || search.hasValue(largest, await grundyOf(search, pieces.slice(0, -1)));
}

/**
 * Whether the second player wins by answering each domino with its image through the centre. The board must look
 * the same after half a turn, and no domino may cover its centre. This holds at any size.
 */
function isCopied(board: Board): boolean {
  const [rows, columns] = [board.length, board[0].length];
  const centreIsSafe = (rows % 2 === 0 && columns % 2 === 0) || board[rows >> 1][columns >> 1] === "#";
  return centreIsSafe && changedCells(board, halfTurned(board)).length === 0;
}

function halfTurned(board: Board): Board {
  return board.toReversed().map((row) => [...row].reverse().join(""));
}

/** A move to a board that is won by copying: the domino at the centre, or the image of the one that lacks it. */
function moveToCopied(board: Board): Board | undefined {
  const [rows, columns] = [board.length, board[0].length];
  const unmatched = changedCells(board, halfTurned(board));
  const centre: Cell[] = [
    [(rows - 1) >> 1, (columns - 1) >> 1],
    [rows >> 1, columns >> 1],
  ];
  const cells = (unmatched.length > 0 ? unmatched : centre).filter(([row, column]) => board[row][column] === ".");
  if (cells.length !== 2 || Math.abs(cells[0][0] - cells[1][0]) + Math.abs(cells[0][1] - cells[1][1]) !== 1)
    return undefined;
  const next = withCells(board, "#", ...cells);
  return isCopied(next) ? next : undefined;
}

function byCopying(board: Board, mover: Player): Verdict<Board> | undefined {
  const copies = "answers each domino with its image through the centre, and so moves last";
  if (isCopied(board)) return { winner: opponent(mover), grundy: 0, reason: `${nameOf(opponent(mover))} ${copies}.` };
  const next = moveToCopied(board);
  if (!next) return undefined;
  const cells = changedCells(board, next).map(cellName).join(" and ");
  return {
    winner: mover,
    reason: `${nameOf(mover)} covers ${cells}, then ${copies}.`,
    moves: () => [next],
    movesCut: true,
  };
}

function searchReason(mover: Player, lost: boolean): string {
  return lost
    ? `The Grundy value is 0: search finds no move to another board of value 0.`
    : `The Grundy value is not 0: search finds a move to a board of value 0, which ${nameOf(opponent(mover))} loses.`;
}

export const solve: BoardSolution = async (cram, board, mover, limits) => {
  const pieces = piecesOf(cram, board);
  if (regionsOf(cram, board).length === 0)
    return { winner: opponent(mover), grundy: 0, reason: `${nameOf(mover)} has no move.` };
  const copying = byCopying(board, mover);
  if (copying?.grundy === 0 || !pieces.every(fits)) return copying;
  const search = searchFor(limits);
  const lost = !copying && (await isLost(search, pieces));
  return {
    winner: lost ? opponent(mover) : mover,
    grundy: lost ? 0 : () => grundyOf(search, pieces),
    reason: copying?.reason ?? searchReason(mover, lost),
    async *moves(): AsyncGenerator<Board> {
      for (const option of lost ? [] : (cram.rules.moves(board, mover) as Iterable<Board>)) {
        if (await isLost(search, piecesOf(cram, option))) yield option;
      }
    },
  };
};
