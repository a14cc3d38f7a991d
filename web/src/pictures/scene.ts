import { drawPosition } from "../../../src/rules/draw.js";
import type { Player } from "../../../src/rules/players.js";
import { conform } from "../../../src/rules/positions.js";
import { Random } from "../../../src/rules/random.js";
import { int, isList, list, type Shape, someShape, structureOf } from "../../../src/rules/shapes.js";
import type { GameInfo } from "../sandbox/protocol.js";

/** A move that was made: who made it, and from where. */
export interface Step {
  readonly player: Player;
  readonly from: unknown;
}

/** What a picture shows. Every position in it fits `shape`, or is undefined. */
export interface Scene {
  readonly shape: Shape;
  readonly position: unknown;
  readonly mover: Player;
  /** Where the moves to point out lead. A picture with room for one shows the first. */
  readonly marked: readonly unknown[];
  /** The moves that led here, oldest first. */
  readonly past: readonly Step[];
  /** Set while the position may be changed at will. */
  readonly onEdit?: ((position: unknown) => void) | undefined;
  /** Set while it is the reader's turn. */
  readonly turn?: Turn | undefined;
}

export interface Turn {
  /** Where the listed moves lead. */
  readonly options: readonly unknown[];
  onOption(index: number): void;
  /** Asks for a move that is not listed. The match plays it, or says why not. */
  onAttempt(position: unknown): void;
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

/** How to draw the states of play around one state. */
export interface Frame {
  readonly shape: Shape;
  /** A state as a position of `shape`, or undefined if it is none. */
  place(state: unknown): unknown;
}

/** The parts of a split stand side by side. Of the states that `start` makes, only records of numbers are drawn. */
export function frameOf({ shape, hasStart }: GameInfo, state: unknown): Frame {
  if (hasStart) {
    const fieldsOf = (it: unknown): object => (typeof it === "object" && it !== null && !Array.isArray(it) ? it : {});
    const names = Object.keys(fieldsOf(state));
    const record: Shape = { kind: "tuple", names, fields: names.map(() => int()) };
    const place = (other: unknown): unknown =>
      fitted(
        record,
        names.map((name) => Reflect.get(fieldsOf(other), name)),
      );
    return { shape: record, place: (other) => (names.length > 0 ? place(other) : undefined) };
  }
  if (partsOf(state) === undefined) return { shape, place: (other) => fitted(shape, other) };
  const apart = list(shape, { minLength: 0 });
  return { shape: apart, place: (other) => fitted(apart, partsOf(other)) };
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
