import type { Board } from "../../rules/boards.js";
import type { Rules } from "../../rules/game.js";
import { NAMES, opponent, type Player } from "../../rules/players.js";
import type { Solution, SolutionLimits } from "../../rules/solution.js";

export interface BoardSolver {
  readonly rules: Rules;
  /** The letter of a cell that is out of play. */
  readonly wall: string;
  /** The most cells of a region whose canonical form is soon found. */
  readonly smallRegion: number;
  /** Whether the search can take this board, and so every board that play leads to. */
  takes(board: Board): boolean;
  wins(board: Board, mover: Player, limits: SolutionLimits): Promise<boolean>;
}

/** `board` without the rows and columns at its edges that are all wall. */
export function cropped(board: Board, wall: string): Board {
  const inPlay = (cell: string): boolean => cell !== wall;
  const rows = board.map((row) => [...row]);
  const used = (row: string[]): boolean => row.some(inPlay);
  const left = rows.filter(used).reduce((least, row) => Math.min(least, row.findIndex(inPlay)), Infinity);
  const right = rows.reduce((most, row) => Math.max(most, row.findLastIndex(inPlay)), -1);
  return right < 0
    ? []
    : board.slice(rows.findIndex(used), rows.findLastIndex(used) + 1).map((row) => row.slice(left, right + 1));
}

/** Whether the engine does better, by adding the values of many small regions. */
function isScattered({ rules, wall, smallRegion }: BoardSolver, board: Board): boolean {
  const sizes = Array.from(
    rules.parts?.(board) ?? [],
    (region) => (region as Board).join("").replaceAll(wall, "").length,
  );
  return Math.max(...sizes) <= smallRegion && sizes.reduce((total, size) => total + size, 0) > 1.5 * smallRegion;
}

/** The `solution` of a partizan game on a board, from a search that says whether the mover wins. */
export function partizanSolution(solver: BoardSolver): Solution<Board> {
  const { rules, wall } = solver;
  return async (board, player, limits) => {
    const live = cropped(board, wall);
    if (!solver.takes(live) || isScattered(solver, live)) return undefined;
    const other = opponent(player);
    const wins = await solver.wins(live, player, limits);
    const options = [...rules.moves(board, player)] as Board[];
    const [mover, waiter] = [NAMES[player], NAMES[other]];
    const found = wins
      ? `Search shows that ${mover} has a move after which every defence by ${waiter} fails`
      : `Search shows that ${waiter} has a winning reply to every move of ${mover}'s`;
    return {
      winner: wins ? player : other,
      reason: options.length === 0 ? `${mover} has no move.` : `${found}.`,
      async *moves(): AsyncGenerator<Board> {
        for (const option of wins ? options : []) {
          if (!(await solver.wins(cropped(option, wall), other, limits))) yield option;
        }
      },
    };
  };
}
