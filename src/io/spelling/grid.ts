import { InputError } from "../../rules/errors.js";
import { counted } from "../../rules/print.js";
import type { GridShape } from "../../rules/shapes.js";

export const MAX_CELLS = 1_000_000;

function startingBoard({ tile }: GridShape, rows: number, columns: number): string[] {
  if (Math.max(rows, 1) * Math.max(columns, 1) > MAX_CELLS) {
    throw new InputError(`a board written as RxC may have at most ${counted(MAX_CELLS, "cell")}`);
  }
  return Array.from({ length: rows }, (_, row) => "".padEnd(columns, tile[row % tile.length]));
}

/** The rows of `4x5`, of `..#|...`, or of one row a line. Their letters and lengths are not checked. */
export function parseGrid(shape: GridShape, text: string): string[] {
  const isLetter = (character: string): boolean => shape.alphabet.includes(character);
  const size = /^\s*(\d+) *[x×] *(\d+)\s*$/i.exec(text);
  if (size && ![...text.trim()].every(isLetter)) return startingBoard(shape, Number(size[1]), Number(size[2]));
  const breaks = ["/", ","].filter((mark) => !isLetter(mark)).join("");
  const lines = text.split(new RegExp(`[\\r\\n|${breaks}]`));
  if (isLetter(" ")) return lines.filter((line) => line !== "");
  const rows = lines.filter((line) => line.trim() !== "").map((line) => line.trim().split(/ +/));
  const spacedCells = rows.every((row) => row.every((cell) => cell.length === 1));
  if (rows.length !== 1 || rows[0].length === 1) return rows.map((row) => row.join(spacedCells ? "" : " "));
  if (spacedCells)
    throw new InputError("the board may be one row or one column; drop the spaces, and part rows with |");
  return rows[0];
}
