import { perLimits } from "../theory/boards/board-search.js";
import { hasKey } from "../theory/boards/board-table.js";
import { DomineeringSearch } from "../theory/boards/domineering-search.js";
import { linesOf } from "../theory/boards/lines.js";
import { type BoardSolution, partizanSolution } from "./board-solution.js";

const searchFor = perLimits(DomineeringSearch);

export const solve: BoardSolution = partizanSolution({
  wall: "#",
  smallRegion: 20,
  takes: (board) => hasKey(board, 1),
  wins(board, mover, limits) {
    const upright = mover === "alice";
    return searchFor(limits).wins(linesOf(board, ".", upright), linesOf(board, ".", !upright));
  },
});
