// A bitboard is a list of lines, with one bit for each cell.
import type { Board } from "../../rules/boards.js";

/** The most cells in a line. */
export const MAX_WIDTH = 30;

const REVERSED = Int32Array.from({ length: 1024 }, (_, bits) => {
  let reversed = 0;
  for (let bit = 0; bit < 10; bit++) reversed |= ((bits >> bit) & 1) << (9 - bit);
  return reversed;
});

/** A line of `width` cells, read from its other end. */
export function reverse(line: number, width: number): number {
  if (width <= 10) return REVERSED[line] >> (10 - width);
  return ((REVERSED[line & 1023] << 20) | (REVERSED[(line >> 10) & 1023] << 10) | REVERSED[line >> 20]) >> (30 - width);
}

export function lowestBit(line: number): number {
  return 31 - Math.clz32(line & -line);
}

/** The cells of `board` that hold `letter`, row by row, or with `byColumns` column by column. */
export function linesOf(board: Board, letter: string, byColumns: boolean): number[] {
  const lines = new Array<number>(byColumns ? (board[0]?.length ?? 0) : board.length).fill(0);
  for (const [row, cells] of board.entries()) {
    for (let column = cells.indexOf(letter); column >= 0; column = cells.indexOf(letter, column + 1)) {
      lines[byColumns ? column : row] |= 1 << (byColumns ? row : column);
    }
  }
  return lines;
}
