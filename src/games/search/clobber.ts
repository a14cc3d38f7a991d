import type { Board } from "../../rules/boards.js";
import type { Solution } from "../../rules/solution.js";
import clobber from "../clobber.js";
import { perLimits } from "./board-search.js";
import { hasKey } from "./board-table.js";
import { ClobberSearch } from "./clobber-search.js";
import { linesOf, MAX_WIDTH } from "./lines.js";
import { partizanSolution } from "./partizan-solution.js";

const searchFor = perLimits(ClobberSearch);

export const solution: Solution<Board> = partizanSolution({
  rules: clobber.rules,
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
