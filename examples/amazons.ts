// Amazons: move a piece of yours (Alice x, Bob o) like a chess queen. From there it shoots an arrow in the same way,
// which blocks a cell (#) for good. Try `whowins value examples/amazons.ts "x..|..o"`.
import { type Board, boardRegions, type Cell, canonicalBoard, grid, partizan, withCells } from "whowins";

const DIRECTIONS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across]));

/** The empty cells in sight of a piece. Its own cell is not empty, so the direction (0, 0) gives none. */
function* inSight(board: Board, [row, column]: Cell): Generator<Cell> {
  for (const [down, across] of DIRECTIONS) {
    for (let r = row + down, c = column + across; board[r]?.[c] === "."; r += down, c += across) yield [r, c];
  }
}

export default partizan({
  position: grid(".xo#"),
  *moves(board, player) {
    const mine = player === "alice" ? "x" : "o";
    const cells = board.flatMap((line, row) => [...line].map((_, column): Cell => [row, column]));
    for (const from of cells.filter(([row, column]) => board[row][column] === mine)) {
      for (const to of inSight(board, from)) {
        const moved = withCells(withCells(board, ".", from), mine, to);
        for (const arrow of inSight(moved, to)) yield withCells(moved, "#", arrow);
      }
    }
  },
  parts: (board) => boardRegions(board, "#", { diagonal: true }),
  canonical: (board) => canonicalBoard(board, { quarterTurns: true }),
  examples: [{ position: ["x.#o"], winner: "alice" }],
});
