// Any game, drawn from its shape alone: numbers as piles or cards, text as a row of cells, a grid as a grid.
// Trees, graphs, matrices and permutations have pictures of their own, which cannot be edited.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Integer } from "../../../src/rules/integer.js";
import type { Player } from "../../../src/rules/players.js";
import { isTreeOrGraph, type ListShape, type Shape } from "../../../src/rules/shapes.js";
import { Cells } from "./cells.js";
import { type Changes, changesOf, type Trace, traceOf } from "./changes.js";
import { Entry, Matrix, Permutation } from "./entries.js";
import { networkShapeIn } from "./network.js";
import { NetworkPicture } from "./network-picture.js";
import { Pile } from "./pile.js";
import { type Scene, smallest } from "./scene.js";

/** How the numbers of a position look. */
export type Look = "stones" | "coins" | "cards" | "bar";

const NOUNS: Readonly<Record<Look, string>> = { stones: "pile", coins: "pile", cards: "card", bar: "row" };

/** What all the pieces of one picture share. */
export interface Drawing {
  readonly look: Look;
  readonly mode: "edit" | "play" | "view";
  /** What the move to point out would change. */
  readonly marked: Changes;
  /** What the last move changed. */
  readonly last: Changes;
  /** Who changed each cell last. */
  readonly owners: ReadonlyMap<string, Player>;
  /** The cells picked so far for a move, and those that could be picked next. */
  readonly picked: readonly string[];
  readonly open: ReadonlySet<string>;
  pickCell(path: string): void;
  /** Plays the smallest listed move that changes this and all that is picked. While several tie, it only picks. */
  pickPiece(path: string): void;
  trace(path: string): Trace;
  /** Plays the smallest listed move that gives the number at `path` this value. False if there is none. */
  pickNumber(path: string, value: Integer | undefined): boolean;
}

export interface PieceProps<S = Shape, V = unknown> {
  readonly shape: S;
  readonly value: V;
  readonly path: string;
  /** What to call it: "pile 2", "x". */
  readonly name: string;
  readonly drawing: Drawing;
  onChange(value: unknown): void;
}

function Items({
  shape,
  value,
  path,
  name,
  drawing,
  onChange,
}: PieceProps<ListShape, readonly unknown[]>): JSX.Element {
  const noun = shape.item.kind !== "int" ? "part" : shape.item.role === "vertex" ? "piece" : NOUNS[drawing.look];
  const where = path === "" ? "" : ` of ${name}`;
  const editing = drawing.mode === "edit";
  return (
    <div class={`items items-of-${shape.item.kind}`}>
      {value.length === 0 && <p class="nothing">no {noun}s</p>}
      {value.map((item, index) => (
        <div class="item" key={index}>
          <Piece
            shape={shape.item}
            value={item}
            path={`${path}/${index}`}
            name={`${noun} ${index + 1}${where}`}
            drawing={drawing}
            onChange={(next) => onChange(value.with(index, next))}
          />
          {editing && (
            <button
              type="button"
              class="tiny quiet"
              aria-label={`Remove ${noun} ${index + 1}${where}`}
              disabled={value.length <= shape.minLength}
              onClick={() => onChange(value.toSpliced(index, 1))}
            >
              {drawing.look === "bar" ? "×" : "remove"}
            </button>
          )}
        </div>
      ))}
      {editing && value.length < (shape.maxLength ?? Infinity) && (
        <button
          type="button"
          class="add"
          aria-label={`Add a ${noun}${where && ` to ${name}`}`}
          onClick={() => onChange([...value, smallest(shape.item)])}
        >
          + {noun}
        </button>
      )}
    </div>
  );
}

export function Piece(props: PieceProps): JSX.Element {
  const { shape, value, path, name, onChange } = props;
  if (isTreeOrGraph(shape)) return <NetworkPicture {...props} own={shape} />;
  if (shape.kind === "int" && shape.role === "vertex") return <Entry {...props} />;
  if (shape.kind === "int") return <Pile {...props} shape={shape} value={value as Integer} />;
  if (shape.kind === "text" || shape.kind === "grid") return <Cells {...props} shape={shape} />;
  const items = value as readonly unknown[];
  if (shape.kind !== "tuple") {
    const List = shape.structure ? Permutation : shape.noun === "row" ? Matrix : Items;
    return <List {...props} shape={shape} value={items} />;
  }
  const network = networkShapeIn(shape);
  return (
    <div class="fields">
      {shape.fields.map((field, index) => (
        <figure class="field" key={index}>
          {index === network?.field ? (
            <NetworkPicture {...props} own={field} name={shape.names[index]} />
          ) : (
            <Piece
              {...props}
              shape={field}
              value={items[index]}
              path={`${path}/${index}`}
              name={path === "" ? shape.names[index] : `${shape.names[index]} of ${name}`}
              onChange={(next) => onChange(items.with(index, next))}
            />
          )}
          <figcaption>{shape.names[index]}</figcaption>
        </figure>
      ))}
    </div>
  );
}

/** The drawing of a scene, and the listed move that the cells picked so far already make, if any. */
export function useDrawing(scene: Scene, look: Look): Drawing & { readonly complete: number } {
  const { shape, position, marked, past, turn } = scene;
  const [picking, setPicking] = useState({ position, cells: [] as readonly string[] });
  const picked = turn && picking.position === position ? picking.cells : [];
  const moves = useMemo(
    () => (turn?.options ?? []).map((to, index) => ({ index, changes: changesOf(shape, position, to) })),
    [position, turn?.options],
  );
  const owners = useMemo(() => {
    const changed = past.flatMap(({ from, player }, index) => {
      const cells = from === undefined ? [] : changesOf(shape, from, past[index + 1]?.from ?? position).keys();
      return Array.from(cells, (cell) => [cell, player] as const);
    });
    return new Map(changed);
  }, [past]);
  const through = (cells: readonly string[]): typeof moves =>
    moves.filter(({ changes }) => cells.every((cell) => changes.has(cell)));
  const possible = through(picked);

  function pickCell(path: string): void {
    const wanted = picked.includes(path) ? picked.filter((cell) => cell !== path) : [...picked, path];
    const cells = through(wanted).length > 0 ? wanted : through([path]).length > 0 ? [path] : [];
    const left = through(cells);
    if (cells.includes(path) && left.length === 1) turn?.onOption(left[0].index);
    else setPicking({ position, cells });
  }

  return {
    look,
    mode: scene.onEdit ? "edit" : turn ? "play" : "view",
    marked: changesOf(shape, position, marked[0]),
    last: changesOf(shape, position, past.at(-1)?.from),
    owners,
    picked,
    open: new Set(possible.flatMap(({ changes }) => [...changes.keys()])),
    complete: possible.find(({ changes }) => picked.length > 0 && changes.size === picked.length)?.index ?? -1,
    pickCell,
    pickPiece(path: string): void {
      const [least, second] = through([...picked, path]).sort((a, b) => a.changes.size - b.changes.size);
      const isClear = least && !picked.includes(path) && least.changes.size < (second?.changes.size ?? Infinity);
      if (isClear) turn?.onOption(least.index);
      else pickCell(path);
    },
    trace: (path) => traceOf(shape, [...past.map(({ from }) => from), position], marked[0], path),
    pickNumber(path: string, value: Integer | undefined): boolean {
      const fitting = through([path]).filter(({ changes }) => changes.get(path) === value);
      const [least] = fitting.sort((a, b) => a.changes.size - b.changes.size);
      if (least) turn?.onOption(least.index);
      return least !== undefined;
    },
  };
}

export function ShapePicture({ scene, look }: { scene: Scene; look: Look }): JSX.Element {
  const drawing = useDrawing(scene, look);
  const { shape, position, onEdit, turn } = scene;
  return (
    <div class={`felt felt-of-${look} by-${scene.mover}`}>
      <Piece
        shape={shape}
        value={position}
        path=""
        name={shape.kind === "int" ? "the pile" : "the position"}
        drawing={drawing}
        onChange={(next) => (onEdit ?? turn?.onAttempt)?.(next)}
      />
      {drawing.complete >= 0 && (
        <button type="button" onClick={() => turn?.onOption(drawing.complete)}>
          Play the picked cells
        </button>
      )}
    </div>
  );
}
