// What the solutions of the board games share.
import { type Board, type Game, nameOf, opponent, type Player, type Solution, type SolutionLimits } from "whowins";

/** A `solution` that is given its game first, because the rules file imports it and not the reverse. */
export type BoardSolution = (
  game: Game<Board>,
  ...question: Parameters<Solution<Board>>
) => ReturnType<Solution<Board>>;

interface BoardSolver {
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

export const regionsOf = (game: Game<Board>, board: Board): Board[] =>
  [...(game.rules.parts?.(board) ?? [])] as Board[];
export const cellsInPlay = (board: Board, wall: string): number => board.join("").replaceAll(wall, "").length;

/** Whether the engine does better, by adding the values of many small regions. */
function isScattered({ wall, smallRegion }: BoardSolver, regions: readonly Board[]): boolean {
  const sizes = regions.map((region) => cellsInPlay(region, wall));
  return Math.max(...sizes) <= smallRegion && sizes.reduce((total, size) => total + size, 0) > 1.5 * smallRegion;
}

/** The `solution` of a partizan game on a board, from a search that says whether the mover wins. */
export function partizanSolution(solver: BoardSolver): BoardSolution {
  const { wall } = solver;
  return async (game, board, player, limits) => {
    const live = cropped(board, wall);
    if (!solver.takes(live) || isScattered(solver, regionsOf(game, live))) return undefined;
    const other = opponent(player);
    const wins = await solver.wins(live, player, limits);
    const options = [...game.rules.moves(board, player)] as Board[];
    const [mover, waiter] = [nameOf(player), nameOf(other)];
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
