import { perLimits } from "../theory/boards/board-search.js";
import { hasKey } from "../theory/boards/board-table.js";
import { ClobberSearch } from "../theory/boards/clobber-search.js";
import { linesOf, MAX_WIDTH } from "../theory/boards/lines.js";
import { type BoardSolution, partizanSolution } from "./board-solution.js";

const searchFor = perLimits(ClobberSearch);

export const solve: BoardSolution = partizanSolution({
  wall: ".",
  smallRegion: 12,
  takes: (board) => hasKey(board, 2),
  wins(board, mover, limits) {
    const [mine, theirs] = mover === "alice" ? "xo" : "ox";
    // Few long lines are quickest, but a line of a key holds two bits a cell.
    const [rows, columns] = [board.length, board[0]?.length ?? 0];
    const byColumns = Math.max(rows, columns) > MAX_WIDTH / 2 ? columns > rows : rows > columns;
    return searchFor(limits).wins(linesOf(board, mine, byColumns), linesOf(board, theirs, byColumns));
  },
});
