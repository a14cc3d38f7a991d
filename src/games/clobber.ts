import type { Board, Game } from "whowins";
import { boardRegions, canonicalBoard, cellName, changedCells, grid, partizan, withCells } from "whowins";

const STEPS = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];

// `x` is Alice's stone, `o` is Bob's, and `.` is empty. `4x5` stands for the chequered board.
const clobber: Game<Board> = partizan({
  about: "Move a stone of yours (Alice x, Bob o) onto a neighbouring enemy stone, and take it. Who cannot loses.",
  position: grid("xo.", { tile: ["xo", "ox"] }),
  *moves(board, player) {
    const [mine, theirs] = player === "alice" ? "xo" : "ox";
    for (let row = 0; row < board.length; row++) {
      for (let column = 0; column < board[row].length; column++) {
        if (board[row][column] !== mine) continue;
        for (const [down, across] of STEPS) {
          if (board[row + down]?.[column + across] !== theirs) continue;
          yield withCells(withCells(board, ".", [row, column]), mine, [row + down, column + across]);
        }
      }
    }
  },
  // No stone enters an empty cell, so empty cells are walls. A region of one colour has no move for either side.
  parts: (board) =>
    boardRegions(board, ".").filter(
      (region) => region.some((row) => row.includes("x")) && region.some((row) => row.includes("o")),
    ),
  canonical: (board) => canonicalBoard(board, { quarterTurns: true }),
  describe(from, to) {
    const cells = changedCells(from, to);
    const [row, column] = cells[0];
    return (to[row][column] === "." ? cells : cells.toReversed()).map(cellName).join(" takes ");
  },
  solution: async (...question) => (await import("./clobber-solution.js")).solve(clobber, ...question),
});

export default clobber;
