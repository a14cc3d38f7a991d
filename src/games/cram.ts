import type { Board, Game } from "whowins";
import { boardRegions, canonicalBoard, cellName, changedCells, grid, impartial, withCells } from "whowins";

// `.` is free and `#` is taken.
const cram: Game<Board> = impartial({
  about: "Place a domino on two free cells, upright or flat. Who cannot place one loses.",
  position: grid(".#"),
  *moves(board) {
    for (let row = 0; row < board.length; row++) {
      for (let column = 0; column < board[row].length; column++) {
        if (board[row][column] !== ".") continue;
        if (board[row][column + 1] === ".") yield withCells(board, "#", [row, column], [row, column + 1]);
        if (board[row + 1]?.[column] === ".") yield withCells(board, "#", [row, column], [row + 1, column]);
      }
    }
  },
  // A lone free cell has no move.
  parts: (board) => boardRegions(board, "#").filter((region) => region.length > 1 || region[0].length > 1),
  canonical: (board) => canonicalBoard(board, { quarterTurns: true }),
  describe: (from, to) => `cover ${changedCells(from, to).map(cellName).join(" and ")}`,
  solution: async (...question) => (await import("./cram-solution.js")).solve(cram, ...question),
});

export default cram;
