// Grid positions drawn as boards. A changed cell stands in brackets, so that colour is never the only mark.
import type { Board } from "../rules/boards.js";
import type { AnyGame } from "../rules/game.js";
import type { Style } from "./terminal.js";

const MAX_SIDE = 30;
const MAX_BOARDS = 8;

/** Lines of one printed width, which their styles do not count towards. */
export interface Picture {
  readonly lines: readonly string[];
  readonly width: number;
}

/** The boards in a position as results give it, where the game is played on a grid and they are small enough to draw. */
export function boardsOf(game: AnyGame, position: unknown): readonly Board[] | undefined {
  if (game.rules.position.kind !== "grid" || game.rules.start || game.part?.part) return undefined;
  const boards = (game.part ? position : ((position as { parts?: unknown }).parts ?? [position])) as readonly Board[];
  const fits = (board: Board): boolean => board.length > 0 && Math.max(board.length, board[0].length) <= MAX_SIDE;
  return boards.length > 0 && boards.length <= MAX_BOARDS && boards.every(fits) ? boards : undefined;
}

function drawBoard(board: Board, before: Board | undefined, style: Style): Picture {
  const margin = String(board.length).length;
  const columns = Array.from(board[0], (_, column) => `${column + 1} `.padStart(3));
  const rows = board.map((line, row) => {
    const cells = Array.from(line, (cell, column) =>
      before && before[row][column] !== cell ? style.bold(style.yellow(`[${cell}]`)) : ` ${cell} `,
    );
    return style.dim(String(row + 1).padStart(margin)) + cells.join("");
  });
  return { lines: [style.dim(" ".repeat(margin) + columns.join("")), ...rows], width: margin + 3 * columns.length };
}

function beside(pictures: readonly Picture[], gap: string, firstRowGap = gap): Picture {
  const height = Math.max(...pictures.map(({ lines }) => lines.length));
  const lines = Array.from({ length: height }, (_, row) =>
    pictures.map(({ lines, width }) => lines[row] ?? " ".repeat(width)).join(row === 1 ? firstRowGap : gap),
  );
  return { lines, width: pictures.reduce((sum, { width }) => sum + width + gap.length, -gap.length) };
}

/** `boards` side by side. Where one of `before` became one of them, the cells that changed are marked. */
export function drawBoards(boards: readonly Board[], before: readonly Board[] | undefined, style: Style): Picture {
  const gone = [...(before ?? [])];
  const isNew = boards.map((board) => {
    const same = gone.findIndex((old) => old.join("\n") === board.join("\n"));
    return same < 0 || gone.splice(same, 1).length === 0;
  });
  const moved = gone.length === 1 && isNew.filter(Boolean).length === 1 ? gone[0] : undefined;
  const pictures = boards.map((board, index) => {
    const comparable = isNew[index] && moved?.length === board.length && moved[0].length === board[0].length;
    return drawBoard(board, comparable ? moved : undefined, style);
  });
  return beside(pictures, "   ", " + ");
}

export function captioned(caption: string, picture: Picture): Picture {
  const width = Math.max(caption.length, picture.width);
  const padding = " ".repeat(width - picture.width);
  return { lines: [caption.padEnd(width), ...picture.lines.map((line) => line + padding)], width };
}

/** Indented lines that hold `pictures` in rows, as many to a row as fit. */
export function gallery(pictures: readonly Picture[], columns = 80): string[] {
  const gap = "    ";
  const rows: Picture[][] = [];
  let used = Infinity;
  for (const picture of pictures) {
    used += gap.length + picture.width;
    if (used > columns) {
      rows.push([]);
      used = 2 + picture.width;
    }
    rows[rows.length - 1].push(picture);
  }
  return rows.flatMap((row, index) => [
    ...(index > 0 ? [""] : []),
    ...beside(row, gap).lines.map((line) => `  ${line}`.trimEnd()),
  ]);
}
