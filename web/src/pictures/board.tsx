// Queens on a board. The pointer drags them; the keyboard has a cursor that picks one up and puts it down.
import type { JSX } from "preact";
import { useId, useMemo, useRef, useState } from "preact/hooks";
import { sameData } from "../../../src/rules/data.js";
import { counted } from "../../../src/rules/print.js";
import type { IntShape, Shape } from "../../../src/rules/shapes.js";
import { Arrow, Corner, Cursor, HeatMap, pieceSize, Queen, type Square, Squares, Target } from "./board-art.js";
import { HeatLegend, MAX_HEAT_SIDE, useHeat } from "./heat.js";
import { ARROWS, clamp } from "./keys.js";
import { describeValue } from "./plot.js";
import type { Scene } from "./scene.js";

const SIDES = [12, 16, 24, 40, 100, 500, 2002];
const MARGIN = 0.06;

/** The shapes of a queen's coordinates, if `shape` is one queen or a multiset of them. */
function coordinates(shape: Shape): readonly IntShape[] | undefined {
  const queen = shape.kind === "multiset" ? shape.item : shape;
  const fields = queen.kind === "tuple" ? queen.fields : [];
  return fields.length === 2 && fields.every((field) => field.kind === "int") ? (fields as IntShape[]) : undefined;
}

function queensOf(shape: Shape, position: unknown): readonly Square[] {
  return (shape.kind === "multiset" ? position : [position]) as readonly Square[];
}

export function fitsBoard({ shape, position }: Scene): boolean {
  const onBoard = (coordinate: number): boolean => coordinate >= 0 && coordinate < Math.max(...SIDES);
  return coordinates(shape) !== undefined && queensOf(shape, position).flat().every(onBoard);
}

/** Which queen goes where, between two layouts. */
function journey(shape: Shape, from: unknown, to: unknown): { from: Square; to: Square } | undefined {
  if (from === undefined || to === undefined) return undefined;
  const before = queensOf(shape, from);
  const after = queensOf(shape, to);
  const index = before.length === after.length ? before.findIndex((queen, at) => !sameData(queen, after[at])) : -1;
  return index < 0 ? undefined : { from: before[index], to: after[index] };
}

export function Board({ scene }: { scene: Scene }): JSX.Element {
  const { shape, position, marked, past, onEdit, turn } = scene;
  const many = shape.kind === "multiset";
  const queens = queensOf(shape, position);
  const [chosenSide, setChosenSide] = useState(SIDES[0]);
  const sides = SIDES.filter((side) => side > Math.max(0, ...queens.flat()));
  const side = Math.max(chosenSide, sides[0]);
  const [showHeat, setShowHeat] = useState(false);
  const heat = useHeat(showHeat && side <= MAX_HEAT_SIDE ? side : undefined);
  const [cursor, setCursor] = useState<Square>(queens[0] ?? [0, 0]);
  const [hold, setHold] = useState<{ position: unknown; index: number }>();
  const held = hold && sameData(hold.position, position) && (onEdit || turn) ? hold.index : -1;
  /** While the pointer is down on a queen: the square that it went down on. */
  const pressed = useRef<Square>();
  const keys = useId();
  const art = useRef<SVGSVGElement>(null);
  const journeys = useMemo(
    () => (held >= 0 && turn ? turn.ways().map(({ after }) => journey(shape, position, after)) : []),
    [turn, held >= 0],
  );

  function queenNear([x, y]: Square, reach = 0): number {
    const distances = queens.map((queen) => Math.hypot(queen[0] - x, queen[1] - y));
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : -1;
  }

  function change(next: readonly Square[]): void {
    setHold(undefined);
    setChosenSide(side);
    (onEdit ?? turn?.onAttempt)?.(many ? next : next[0]);
  }

  /** A click or Enter on a square: puts down the queen that is held, picks one up, or places a new one. */
  function press(square: Square, index: number): void {
    if (held >= 0 && sameData(square, queens[held])) setHold(undefined);
    else if (held >= 0 && (index < 0 || onEdit || leadsTo(square))) change(queens.with(held, square));
    else if (index >= 0) setHold({ position, index });
    else if (onEdit) change(many ? [...queens, square] : [square]);
  }

  function leadsTo(square: Square): boolean {
    return journeys.some((move) => sameData(move, { from: queens[held], to: square }));
  }

  function remove(index: number): void {
    if (onEdit && queens.length > 1 && index >= 0) change(queens.toSpliced(index, 1));
  }

  function squareAt({ clientX, clientY }: PointerEvent): Square {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(art.current?.getScreenCTM()?.inverse());
    return [Math.floor(x), side - 1 - Math.floor(y)];
  }

  const inside = (square: Square): boolean => square.every((coordinate) => coordinate >= 0 && coordinate < side);
  const nearest = ([x, y]: Square): Square => [clamp(x, 0, side - 1), clamp(y, 0, side - 1)];

  function onPointerDown(event: PointerEvent): void {
    const square = squareAt(event);
    const index = queenNear(square, pieceSize(side) / 2);
    setCursor(nearest(square));
    if (event.button !== 0 || held >= 0 || index < 0 || !(onEdit || turn)) return;
    pressed.current = square;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setHold({ position, index });
  }

  function onPointerUp(event: PointerEvent): void {
    const [square, start] = [squareAt(event), pressed.current];
    pressed.current = undefined;
    if (event.button !== 0 || sameData(square, start)) return;
    if (start && held >= 0) press(nearest(square), -1);
    else if (!start && inside(square)) press(square, queenNear(square));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    const stride = event.shiftKey ? 10 : 1;
    if (step) setCursor(nearest([cursor[0] + stride * step[0], cursor[1] - stride * step[1]]));
    else if (event.key === "Enter" || event.key === " ") press(cursor, queenNear(cursor));
    else if (event.key === "Delete" || event.key === "Backspace") remove(held >= 0 ? held : queenNear(cursor));
    else if (event.key === "Escape") setHold(undefined);
    else if (event.key === "n" && queens.length > 0) setCursor(queens[(queenNear(cursor) + 1) % queens.length]);
    else return;
    event.preventDefault();
  }

  const countAt = (square: Square): number => queens.filter((queen) => sameData(queen, square)).length;
  const lastMove = journey(shape, past.at(-1)?.from, position);
  const rowUnderCursor = heat.result?.squares.get(String(cursor));
  const underCursor = [
    `(${cursor.join(", ")})`,
    countAt(cursor) > 0 && counted(countAt(cursor), "queen"),
    rowUnderCursor && describeValue(rowUnderCursor),
    held >= 0 && `holding the queen from (${queens[held].join(", ")})`,
  ];
  return (
    <div class={`board-frame by-${scene.mover}`}>
      <div
        class={`board${onEdit || turn ? " live" : ""}`}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is one control, with a cursor of its own
        tabIndex={0}
        aria-label="Board"
        aria-describedby={keys}
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
        onPointerMove={(event) => setCursor(nearest(squareAt(event)))}
        onPointerUp={onPointerUp}
        // A finger on a queen drags her, and anywhere else scrolls the page.
        onTouchStart={(event) => pressed.current && event.preventDefault()}
        onPointerCancel={() => {
          pressed.current = undefined;
        }}
      >
        <svg ref={art} aria-hidden="true" viewBox={`${-MARGIN * side} 0 ${(1 + MARGIN) * side} ${(1 + MARGIN) * side}`}>
          <Squares side={side} />
          {heat.result?.palette.measure === "grundy" && <HeatMap heat={heat.result} side={side} />}
          <Corner side={side} />
          {journeys.map(
            (move, index) =>
              move && sameData(move.from, queens[held]) && <Target key={index} at={move.to} side={side} />,
          )}
          {queens.map((queen, index) => (
            <Queen key={index} at={queen} side={side} count={countAt(queen)} look={index === held ? "held" : ""} />
          ))}
          {lastMove && <Arrow {...lastMove} side={side} madeBy={past.at(-1)?.player} />}
          {marked.map(({ after }, index) => {
            const move = journey(shape, position, after);
            return move && <Arrow key={index} {...move} side={side} />;
          })}
          {held >= 0 && !sameData(cursor, queens[held]) && <Queen at={cursor} side={side} look="ghost" />}
          <Cursor at={nearest(cursor)} side={side} />
        </svg>
      </div>
      <p class="readout" aria-live="polite">
        {underCursor.filter(Boolean).join(" · ")}
      </p>
      <div class="row">
        <label class="check">
          <input type="checkbox" checked={showHeat} onChange={(event) => setShowHeat(event.currentTarget.checked)} />
          Grundy values
        </label>
        <label class="inline">
          Side
          <select value={side} onChange={(event) => setChosenSide(Number(event.currentTarget.value))}>
            {sides.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        </label>
        {onEdit && held >= 0 && queens.length > 1 && (
          <button type="button" class="tiny" onClick={() => remove(held)}>
            Remove this queen
          </button>
        )}
      </div>
      {showHeat && <HeatLegend task={heat} side={side} />}
      <p class="help" id={keys}>
        {onEdit && many ? "Click a square to add a queen, or drag one. " : (onEdit || turn) && "Drag a queen. "}
        <span class="keys">
          Keys: arrows move, <kbd>N</kbd> finds a queen, <kbd>Enter</kbd> lifts and drops
          {onEdit && many && (
            <>
              , <kbd>Delete</kbd> removes
            </>
          )}
          .
        </span>
      </p>
    </div>
  );
}
