import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { NAMES } from "../../../src/rules/players.js";
import type { GridShape, TextShape } from "../../../src/rules/shapes.js";
import { classesOf } from "./classes.js";
import type { PieceProps } from "./drawing.js";
import { ARROWS, clamp } from "./keys.js";

type Props = PieceProps<GridShape | TextShape>;

function Resize({ noun, canShrink, canGrow, onResize }: ResizeProps): JSX.Element {
  return (
    <span class="stepper">
      <button type="button" aria-label={`One ${noun} less`} disabled={!canShrink} onClick={() => onResize(-1)}>
        −
      </button>
      <span>{noun}s</span>
      <button type="button" aria-label={`One ${noun} more`} disabled={!canGrow} onClick={() => onResize(1)}>
        +
      </button>
    </span>
  );
}

interface ResizeProps {
  readonly noun: string;
  readonly canShrink: boolean;
  readonly canGrow: boolean;
  onResize(by: number): void;
}

function resized(shape: Props["shape"], rows: readonly string[], height: number, width: number): string[] {
  const tile = shape.kind === "grid" ? shape.tile : [shape.alphabet[0]];
  return Array.from({ length: height }, (_, row) => {
    const pattern = tile[row % tile.length];
    return Array.from({ length: width }, (_, column) => rows[row]?.[column] ?? pattern[column % pattern.length]).join(
      "",
    );
  });
}

/** A row or a grid of letters. In editing a click gives a cell the next letter; in play, clicks pick a move's cells. */
export function Cells({ shape, value, path, name, drawing, onChange }: Props): JSX.Element {
  const isGrid = shape.kind === "grid";
  const rows = isGrid ? (value as readonly string[]) : [value as string];
  const [height, width] = [rows.length, rows[0]?.length ?? 0];
  const columns = isGrid ? shape.columns : shape;
  const board = useRef<HTMLFieldSetElement>(null);
  const [focus, setFocus] = useState(0);
  const emit = (next: readonly string[]): void => onChange(isGrid ? next : next[0]);

  function press(row: number, column: number, at: string): void {
    if (drawing.mode === "play") drawing.pickCell(at);
    if (drawing.mode !== "edit") return;
    const { alphabet } = shape;
    const letter = alphabet[(alphabet.indexOf(rows[row][column]) + 1) % alphabet.length];
    emit(rows.with(row, rows[row].slice(0, column) + letter + rows[row].slice(column + 1)));
  }

  function walk(event: KeyboardEvent, row: number, column: number): void {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const index = clamp(row + step[1], 0, height - 1) * width + clamp(column + step[0], 0, width - 1);
    board.current?.querySelectorAll("button")[index].focus();
  }

  function cell(letter: string, row: number, column: number): JSX.Element {
    const at = isGrid ? `${path}/${row}/${column}` : `${path}/${column}`;
    const index = row * width + column;
    const owner = letter === "#" ? drawing.owners.get(at) : undefined;
    const states = {
      marked: drawing.marked.has(at),
      last: drawing.last.has(at),
      picked: drawing.picked.includes(at),
      open: drawing.picked.length > 0 && drawing.open.has(at),
      solid: letter === "#",
      [`laid-by-${owner}`]: owner !== undefined,
    };
    return (
      <button
        type="button"
        key={index}
        class={`cell letter-${shape.alphabet.replace(".", "").indexOf(letter)} ${classesOf(states)}`}
        tabIndex={index === Math.min(focus, height * width - 1) ? 0 : -1}
        aria-label={`${isGrid ? `Row ${row + 1}, column` : "Cell"} ${column + 1}: ${letter}`}
        data-row={isGrid && column === 0 ? row + 1 : undefined}
        data-column={row === 0 ? column + 1 : undefined}
        aria-pressed={drawing.mode === "play" ? states.picked : undefined}
        aria-disabled={drawing.mode === "view"}
        onFocus={() => setFocus(index)}
        onKeyDown={(event) => walk(event, row, column)}
        onClick={() => press(row, column, at)}
      >
        {owner ? NAMES[owner][0] : letter === "." ? "" : letter}
      </button>
    );
  }

  return (
    <div class="cells-frame">
      <fieldset ref={board} class="cells" aria-label={name} style={{ "--columns": width }}>
        {rows.flatMap((letters, row) => Array.from(letters, (letter, column) => cell(letter, row, column)))}
      </fieldset>
      {drawing.mode === "edit" && (
        <div class="resize">
          {isGrid && (
            <Resize
              noun="row"
              canShrink={height > shape.minLength}
              canGrow={height < (shape.maxLength ?? Infinity)}
              onResize={(by) => emit(resized(shape, rows, height + by, width))}
            />
          )}
          <Resize
            noun={isGrid ? "column" : "cell"}
            canShrink={width > columns.minLength}
            canGrow={width < (columns.maxLength ?? Infinity)}
            onResize={(by) => emit(resized(shape, rows, height, width + by))}
          />
        </div>
      )}
    </div>
  );
}
