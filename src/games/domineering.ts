import type { Board, Game } from "whowins";
import { boardRegions, canonicalBoard, cellName, changedCells, grid, partizan, withCells } from "whowins";

// `.` is free and `#` is taken.
const domineering: Game<Board> = partizan({
  about: "Alice places upright dominoes on free cells, and Bob flat ones. Who cannot place one loses.",
  position: grid(".#"),
  *moves(board, player) {
    const [down, across] = player === "alice" ? [1, 0] : [0, 1];
    for (let row = 0; row + down < board.length; row++) {
      for (let column = 0; column + across < board[row].length; column++) {
        if (board[row][column] !== "." || board[row + down][column + across] !== ".") continue;
        yield withCells(board, "#", [row, column], [row + down, column + across]);
      }
    }
  },
  // A lone free cell has no move for either side.
  parts: (board) => boardRegions(board, "#").filter((region) => region.length > 1 || region[0].length > 1),
  // Mirror images only: a quarter turn would swap the sides.
  canonical: (board) => canonicalBoard(board),
  describe: (from, to) => `cover ${changedCells(from, to).map(cellName).join(" and ")}`,
  solution: async (...question) => (await import("./domineering-solution.js")).solve(domineering, ...question),
});

export default domineering;
