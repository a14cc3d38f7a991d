// Builds a random position of a shape. How each number, length and letter is chosen is left to a style.
import { lengthRange } from "./enumerate.js";
import { add, clamp, type Integer, subtract } from "./integer.js";
import type { Random } from "./random.js";
import type { ListShape, Shape, TupleShape } from "./shapes.js";

/** Where to draw: numbers within `to` of the allowed number nearest 0; lists, text and a grid's sides up to `length`. */
export interface Space {
  readonly random: Random;
  readonly to: Integer;
  readonly length: number;
}

/** The choices that make one position. */
export interface Choices {
  /** `field` is the name of the nearest tuple field that holds the number. */
  number(low: Integer, high: Integer, field: string): Integer;
  length(low: number, high: number): number;
  letters(alphabet: string, count: number): string;
  /** A grid's sides, where they are not just two lengths. */
  sides?(length: number): [columns: number, rows: number];
  /** May reorder or change a finished list or tuple. */
  arrange?(shape: ListShape | TupleShape, items: unknown[]): unknown[];
}

/** It is called once for each position, so that all the choices in one position can share a trait. */
export type Style = (space: Space) => Choices;

export function uniform({ random }: Space): Choices {
  return {
    number: (low, high) => random.integer(low, high),
    length: (low, high) => random.between(low, high),
    letters: (alphabet, count) => Array.from({ length: count }, () => random.pick(alphabet)).join(""),
  };
}

/** Its multisets are not yet sorted. Where `space` and the shape's bounds conflict, the bounds win. */
export function drawPosition(whole: Shape, space: Space, style: Style = uniform): unknown {
  const choose = style(space);
  const draw = (shape: Shape, field: string): unknown => {
    if (shape.kind === "int") {
      const { min, max = Infinity } = shape;
      const origin = clamp(0, min, max);
      return choose.number(clamp(subtract(origin, space.to), min, max), clamp(add(origin, space.to), min, max), field);
    }
    if (shape.kind === "grid") {
      const most = Math.max(1, space.length);
      const [columns, rows] = choose.sides?.(most) ?? [choose.length(1, most), choose.length(1, most)];
      const cells = choose.letters(shape.alphabet, rows * columns);
      return Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
    }
    if (shape.kind === "text")
      return choose.letters(shape.alphabet, choose.length(...lengthRange(shape, space.length)));
    const items =
      shape.kind === "tuple"
        ? shape.fields.map((inner, at) => draw(inner, shape.names[at]))
        : Array.from({ length: choose.length(...lengthRange(shape, space.length)) }, () => draw(shape.item, field));
    return choose.arrange?.(shape, items) ?? items;
  };
  return draw(whole, "");
}
