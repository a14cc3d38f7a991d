// What the pieces of one picture share, and which move a click on a piece means.
import { useMemo, useState } from "preact/hooks";
import type { Integer } from "../../../src/rules/integer.js";
import type { Player } from "../../../src/rules/players.js";
import type { Shape } from "../../../src/rules/shapes.js";
import { type Changes, changesOf, type Trace, traceOf } from "./changes.js";
import type { PlayableWay, Scene } from "./scene.js";

/** How the numbers of a position look. */
export type Look = "stones" | "coins" | "cards" | "bar";

/** A click on a number: to leave so many of its stones, or with undefined to take it as a card. */
export type Take = readonly [path: string, left: Integer | undefined];

export interface Drawing {
  readonly look: Look;
  readonly mode: "edit" | "play" | "view";
  /** What the move to point out would change. */
  readonly marked: Changes;
  /** What the last move changed. */
  readonly last: Changes;
  /** What each piece that has changed was when play began. */
  readonly original: Changes;
  /** What a click on the number under the pointer would change. */
  readonly preview: Changes;
  /** Who changed each cell last. */
  readonly owners: ReadonlyMap<string, Player>;
  /** The cells picked so far for a move, and those that could be picked next. */
  readonly picked: readonly string[];
  readonly open: ReadonlySet<string>;
  /** The move that the picked cells already make. */
  readonly complete: PlayableWay | undefined;
  pickCell(path: string): void;
  /** Plays the smallest listed move that changes this and all that is picked. While several tie, it only picks. */
  pickPiece(path: string): void;
  /** The smallest listed move that takes this. */
  wayOf(take: Take): PlayableWay | undefined;
  hover(take: Take | undefined): void;
  trace(path: string): Trace;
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

const NOTHING: Changes = new Map();
const bySize = (a: PlayableWay, b: PlayableWay): number => a.changes.size - b.changes.size;

/** A bar of chocolate after a bite that leaves `left` of a row, and no more of those above. */
export function bitten(rows: readonly unknown[], row: number, left: unknown): unknown[] {
  return rows.map((length, at) => (at === row || (at > row && Number(length) > Number(left)) ? left : length));
}

/** While Hint marks a move, a click on any marked piece plays that move. */
export function useDrawing(scene: Scene, look: Look): Drawing {
  const { shape, position, marked, past, onEdit, turn } = scene;
  const [picking, setPicking] = useState({ position, cells: [] as readonly string[] });
  const [hovered, hover] = useState<Take>();
  const picked = turn && picking.position === position ? picking.cells : [];
  const owners = useMemo(() => {
    const changed = past.flatMap(({ from, player }, index) => {
      const cells = from === undefined ? [] : changesOf(shape, from, past[index + 1]?.from ?? position).keys();
      return Array.from(cells, (cell) => [cell, player] as const);
    });
    return new Map(changed);
  }, [past]);
  const through = (cells: readonly string[]): PlayableWay[] =>
    (turn?.ways() ?? []).filter(({ changes }) => cells.every((cell) => changes.has(cell)));
  const hintAt = (path: string): PlayableWay | undefined => (turn?.hint?.changes.has(path) ? turn.hint : undefined);
  const possible = through(picked);

  function pickCell(path: string): void {
    const wanted = picked.includes(path) ? picked.filter((cell) => cell !== path) : [...picked, path];
    const cells = through(wanted).length > 0 ? wanted : through([path]).length > 0 ? [path] : [];
    const left = through(cells);
    const way = hintAt(path) ?? (cells.includes(path) && left.length === 1 ? left[0] : undefined);
    if (way) way.play();
    else setPicking({ position, cells });
  }

  function pickPiece(path: string): void {
    const [least, second] = through([...picked, path]).sort(bySize);
    const isClear = least && !picked.includes(path) && least.changes.size < (second?.changes.size ?? Infinity);
    if (isClear && !hintAt(path)) least.play();
    else pickCell(path);
  }

  function wayOf([path, left]: Take): PlayableWay | undefined {
    const hint = hintAt(path);
    // A pile that goes altogether leaves no stones.
    const leaves = ({ changes }: PlayableWay): unknown => changes.get(path) ?? (left === undefined ? left : 0);
    if (hint && (left === undefined || left >= Number(leaves(hint)))) return hint;
    return through([path])
      .filter((way) => leaves(way) === left)
      .sort(bySize)[0];
  }

  function previewOf(take: Take): Changes {
    const [path, left] = take;
    if (onEdit && look === "bar")
      return changesOf(shape, position, bitten(position as unknown[], Number(path.slice(1)), left));
    return wayOf(take)?.changes ?? (onEdit || turn?.cut ? new Map([take]) : NOTHING);
  }

  return {
    look,
    mode: onEdit ? "edit" : turn ? "play" : "view",
    marked: marked[0]?.changes ?? NOTHING,
    last: changesOf(shape, position, past.at(-1)?.from),
    original: changesOf(shape, position, past[0]?.from),
    preview: hovered ? previewOf(hovered) : NOTHING,
    owners,
    picked,
    open: new Set([...possible, ...(turn?.hint ? [turn.hint] : [])].flatMap(({ changes }) => [...changes.keys()])),
    complete: possible.find(({ changes }) => picked.length > 0 && changes.size === picked.length),
    pickCell,
    pickPiece,
    wayOf,
    hover,
    trace: (path) => traceOf(shape, [...past.map(({ from }) => from), position], marked[0]?.after, path),
  };
}
