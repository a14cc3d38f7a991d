// How the states of one game are laid out, and how a move changes a layout.
import { sameData } from "../../../src/rules/data.js";
import type { Player } from "../../../src/rules/players.js";
import { inspect } from "../../../src/rules/print.js";
import { int, multiset, type Shape } from "../../../src/rules/shapes.js";
import type { GameInfo, Move } from "../sandbox/protocol.js";
import type { Start } from "../starts.js";
import { changesOf } from "./changes.js";
import { pinsFrame } from "./pins.js";
import { layoutsAfter, withoutGaps } from "./places.js";
import { fitted, partsOf, type Scene, type Step, type Way } from "./scene.js";
import { tablesFrame } from "./tables.js";

export interface Frame extends Pick<Scene, "kind" | "shape"> {
  /** The layout of a state with no past. Undefined if it cannot be drawn. */
  layoutOf(state: unknown): unknown;
  /** The position that a layout shows, where a position can say it. */
  positionOf(layout: unknown): unknown;
  /** The ways to make a move, the usual one first. None if it cannot be drawn. */
  ways(layout: unknown, move: Move, player: Player): Way[];
  notesOf?(state: unknown): string[];
}

export function shapeFrame(shape: Shape, layoutOf = (state: unknown): unknown => fitted(shape, state)): Frame {
  return {
    kind: "shape",
    shape,
    layoutOf,
    positionOf: withoutGaps,
    ways(layout, { to, gone, label }) {
      const position = layoutOf(to);
      const layouts = position === undefined ? [] : layoutsAfter(shape, layout, position, gone);
      return layouts.map((after) => ({ after, changes: changesOf(shape, layout, after), label }));
    },
  };
}

/** Of a record that `start` made, the fields that moves take from are piles, and the others are notes. */
function recordFrame(piles: readonly string[]): Frame {
  const shape: Shape = { kind: "tuple", names: piles, fields: piles.map(() => int()) };
  const pilesIn = (state: unknown): unknown[] => piles.map((name) => Object(state)[name]);
  return {
    ...shapeFrame(shape, (state) => (piles.length > 0 ? fitted(shape, pilesIn(state)) : undefined)),
    positionOf: () => undefined,
    notesOf: (state) =>
      Object.entries(Object(state)).flatMap(([name, value]) =>
        piles.includes(name) ? [] : `${name} ${inspect(value)}`,
      ),
  };
}

/** The frame for a game that begins at `first` and may reach `others`. The parts of a split stand side by side. */
export function frameOf(info: GameInfo, picture: Start["picture"], first: unknown, others: readonly unknown[]): Frame {
  const { shape } = info;
  if (info.hasStart) return recordFrame(info.piles ?? []);
  const own = (info.splits && pinsFrame(first)) || (picture === "tables" && tablesFrame(shapeFrame(shape)));
  if (own) return own;
  if (others.every((state) => partsOf(state) === undefined)) return shapeFrame(shape);
  const apart = multiset(shape, { minLength: 0 });
  return { ...shapeFrame(apart, (state) => fitted(apart, partsOf(state) ?? [state])), positionOf: () => undefined };
}

/** The layout after `moves` from the state `first`, and the steps to it. `chosen` has the layouts that clicks asked for. */
export function follow(
  frame: Frame,
  first: unknown,
  moves: readonly (Move & { readonly player: Player })[],
  chosen: readonly unknown[] = [],
): Pick<Scene, "kind" | "shape" | "position" | "notes" | "past"> {
  let layout = frame.layoutOf(first);
  const past = moves.map((move, index): Step => {
    const from = layout;
    const ways = from === undefined ? [] : frame.ways(from, move, move.player);
    const way = ways.find(({ after }) => sameData(after, chosen[index])) ?? ways.at(0);
    layout = way ? way.after : frame.layoutOf(move.to);
    return { player: move.player, from, label: (way ?? move).label };
  });
  const notes = frame.notesOf?.(moves.at(-1)?.to ?? first);
  return { kind: frame.kind, shape: frame.shape, position: layout, notes, past };
}
