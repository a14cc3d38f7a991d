import type { Board } from "../../rules/boards.js";
import type { Solution } from "../../rules/solution.js";
import domineering from "../domineering.js";
import { perLimits } from "./board-search.js";
import { hasKey } from "./board-table.js";
import { DomineeringSearch } from "./domineering-search.js";
import { linesOf } from "./lines.js";
import { partizanSolution } from "./partizan-solution.js";

const searchFor = perLimits(DomineeringSearch);

export const solution: Solution<Board> = partizanSolution({
  rules: domineering.rules,
  wall: "#",
  smallRegion: 20,
  takes: (board) => hasKey(board, 1),
  wins(board, mover, limits) {
    const upright = mover === "alice";
    return searchFor(limits).wins(linesOf(board, ".", upright), linesOf(board, ".", !upright));
  },
});
