// A number that moves split, as in Kayles, is a row of pins. Its layout is text: `|` stands and `.` has fallen.
// A space parts two rows that no fallen pin parts.
import type { JSX } from "preact";
import { compare, without } from "../../../src/rules/positions.js";
import { text } from "../../../src/rules/shapes.js";
import { classesOf } from "./classes.js";
import { useDrawing } from "./drawing.js";
import type { Frame } from "./frame.js";
import { partsOf, type Scene, type Way } from "./scene.js";

const MAX_PINS = 200;

const standing = (count: number): string => "|".repeat(count);
const total = (sizes: readonly number[]): number => sizes.reduce((sum, size) => sum + size, 0);
const rowsIn = (layout: unknown): RegExpExecArray[] => [...(layout as string).matchAll(/\|+/g)];

/** The lengths of a state's rows, without the empty ones. Undefined if they cannot be drawn. */
function sizesOf(state: unknown): number[] | undefined {
  const sizes = [partsOf(state) ?? state].flat() as number[];
  const fits = sizes.every((size) => Number.isInteger(size) && size >= 0) && total(sizes) <= MAX_PINS;
  return fits ? sizes.filter((size) => size > 0) : undefined;
}

const layoutOf = (state: unknown): string | undefined => sizesOf(state)?.map(standing).join(" ");

/** What a row of `size` may look like once it has become `parts`. The rules list one of two mirror images. */
function rowsAfter(size: number, parts: readonly number[]): string[] {
  const fallen = ".".repeat(Math.max(size - total(parts), 0));
  if (fallen === "" || parts.length > 2) return [parts.map(standing).join(" ") + fallen];
  const [left, right] = [0, 0, ...parts].slice(-2).map(standing);
  return [...new Set([left + fallen + right, right + fallen + left])];
}

function ways(layout: unknown, { to, label }: { to?: unknown; label: string }): Way[] {
  const [pins, rows, next] = [layout as string, rowsIn(layout), sizesOf(to)?.sort(compare)];
  const sizes = rows.map(([row]) => row.length).sort(compare);
  const gone = next ? without(sizes, next, compare) : [];
  if (!next || gone.length !== 1) return [];
  const parts = without(next, sizes, compare) as number[];
  return rows
    .filter(([row]) => row.length === gone[0])
    .flatMap(({ 0: row, index }) =>
      rowsAfter(row.length, parts).map((after) => {
        // Where no pin falls, the move is shown by those that move away.
        const moved = (at: number): boolean => (after.length === row.length ? after[at] === "." : at >= parts[0]);
        const changes = Array.from(row).flatMap((_, at) => (moved(at) ? [[`/${index + at}`, "."] as const] : []));
        return {
          after: pins.slice(0, index) + after + pins.slice(index + row.length),
          changes: new Map(changes),
          label,
        };
      }),
    );
}

/** Undefined where `first` has too many pins to draw. */
export function pinsFrame(first: unknown): Frame | undefined {
  const positionOf = (layout: unknown): unknown => (layout as string).length;
  return sizesOf(first) && { kind: "pins", shape: text("|. "), layoutOf, positionOf, ways };
}

/** `resizable` is for a lone row. */
export function Pins({ scene, resizable }: { scene: Scene; resizable: boolean }): JSX.Element {
  const { onEdit } = scene;
  const pins = scene.position as string;
  const drawing = useDrawing(scene, "stones");
  const { complete, picked } = drawing;

  function pin(letter: string, at: number): JSX.Element {
    const path = `/${at}`;
    if (letter !== "|")
      return <span key={at} class={letter === "." ? `pin fallen by-${drawing.owners.get(path)}` : "gap"} />;
    const states = {
      marked: drawing.marked.has(path),
      picked: picked.includes(path),
      open: picked.length > 0 && drawing.open.has(path),
    };
    return (
      <button
        type="button"
        key={at}
        class={`pin ${classesOf(states)}`}
        tabIndex={-1}
        aria-label={`Pin ${at + 1}`}
        disabled={drawing.mode !== "play"}
        onClick={() => (states.picked && complete ? complete.play() : drawing.pickCell(path))}
      />
    );
  }

  const sizes = rowsIn(pins).map(([row]) => row.length);
  return (
    <div class={`felt by-${scene.mover}`}>
      <div class="pins">{Array.from(pins, pin)}</div>
      <p class="count">{sizes.join(" + ") || "no pins"}</p>
      {onEdit && resizable && (
        <span class="stepper">
          <button type="button" aria-label="One pin less" disabled={pins === ""} onClick={() => onEdit(pins.slice(1))}>
            −
          </button>
          <button type="button" aria-label="One pin more" onClick={() => onEdit(`${pins}|`)}>
            +
          </button>
        </span>
      )}
      {!onEdit && (
        <p class="help">
          {complete
            ? "Click it again to take it alone, or click a neighbour."
            : scene.turn && (scene.turn.hint ? "Click a striped pin to play the hint." : "Click the pins to take.")}
        </p>
      )}
    </div>
  );
}
