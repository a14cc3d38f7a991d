import { drawPosition } from "../../../src/rules/draw.js";
import type { Player } from "../../../src/rules/players.js";
import { conform } from "../../../src/rules/positions.js";
import { Random } from "../../../src/rules/random.js";
import { isList, type Shape, someShape, structureOf } from "../../../src/rules/shapes.js";
import type { Changes } from "./changes.js";

/** One way to make a move in a picture. A move has several where equal piles, or the two ends of a row, allow it. */
export interface Way {
  /** The layout that it leaves. */
  readonly after: unknown;
  readonly changes: Changes;
  readonly label: string;
}

export interface PlayableWay extends Way {
  play(): void;
}

/** A move that was made: who made it, and from which layout. */
export interface Step {
  readonly player: Player;
  readonly from: unknown;
  readonly label: string;
}

/** What a picture shows. Its positions are layouts of the frame (see places.ts), or undefined if they cannot be drawn. */
export interface Scene {
  readonly kind: "shape" | "pins" | "tables";
  readonly shape: Shape;
  readonly position: unknown;
  /** What the state holds beside the pieces, such as "limit 4". */
  readonly notes?: readonly string[] | undefined;
  readonly mover: Player;
  /** The moves to point out. A picture with room for one shows the first. */
  readonly marked: readonly Way[];
  /** The moves that led here, oldest first. */
  readonly past: readonly Step[];
  /** Set while the position may be changed at will. */
  readonly onEdit?: ((layout: unknown) => void) | undefined;
  /** Set while it is the reader's turn. */
  readonly turn?: Turn | undefined;
}

export interface Turn {
  /** Every way to make a listed move. They are many on a full board, so they are found when first asked for. */
  ways(): readonly PlayableWay[];
  /** There are moves beyond those listed. */
  readonly cut: boolean;
  /** The marked move. */
  readonly hint: PlayableWay | undefined;
  /** Asks for a move that is not listed. The match plays it, or says why not. */
  onAttempt(layout: unknown): void;
}

/** `value` if it has the form of `shape`. After a split, or with `start`, a state may not. */
export function fitted(shape: Shape, value: unknown): unknown {
  try {
    return conform(shape, value, false);
  } catch {
    return undefined;
  }
}

/** The parts of a state that a split has left. */
export function partsOf(state: unknown): unknown {
  return (state as { parts?: unknown } | null | undefined)?.parts;
}

/** Whether a shape is a permutation, a matrix, a tree or a graph. */
export function hasOwnPicture(shape: Shape): boolean {
  return structureOf(shape) !== undefined || (isList(shape) && shape.noun === "row");
}

/** A small position of `shape`, to add to a list. */
export function smallest(shape: Shape): unknown {
  // A picture of these cannot be edited, so what is added must keep the shape's promises as it is.
  if (someShape(shape, hasOwnPicture)) return drawPosition(shape, { random: new Random(1), to: 3, length: 3 });
  switch (shape.kind) {
    case "int":
      return shape.min >= 1 ? shape.min : shape.max !== undefined && shape.max < 1 ? shape.max : 1;
    case "tuple":
      return shape.fields.map(smallest);
    case "text":
      return shape.alphabet[0].repeat(Math.min(Math.max(shape.minLength, 1), 100));
    case "grid":
      return [shape.alphabet[0].repeat(2), shape.alphabet[0].repeat(2)];
    default:
      return [smallest(shape.item)];
  }
}
