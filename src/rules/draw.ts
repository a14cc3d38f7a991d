// Builds a random position of a shape. How each number, length and letter is chosen is left to a style.
import { drawSkeleton } from "./draw-structures.js";
import { labelIn, listIn, mostEdges, wholeOf } from "./graphs.js";
import { add, clamp, type Integer, subtract } from "./integer.js";
import type { Random } from "./random.js";
import {
  type IntShape,
  type ListShape,
  type Shape,
  type Structure,
  structureOf,
  type TupleShape,
  tiesOf,
} from "./shapes.js";
import { lengthRange, numberRange } from "./size.js";
import { edgeRange, orderRange } from "./skeletons.js";
import { pinned, tieRange } from "./ties.js";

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
  const { random, length } = space;
  const drawStructure = (shape: Shape, structure: Structure, field: string): unknown => {
    let [fewest, most] = orderRange(shape, structure, length);
    // A format may have settled how many edges there are.
    const largest = orderRange(shape, structure, Infinity)[1];
    while (fewest < largest && mostEdges(structure, fewest) < listIn(shape).minLength) fewest++;
    const n = choose.length(fewest, Math.max(fewest, most));
    const [low, high] = edgeRange(shape, structure, n, length);
    const count = low >= high ? high : choose.length(low, high);
    // Most graphs that problems ask about are sparse.
    const edges = count < high && random.below(2) === 0 ? Math.min(count, low + random.between(n >> 1, 2 * n)) : count;
    const [items, label] = [drawSkeleton(structure, n, edges, random), labelIn(shape)];
    return wholeOf(structure, n, label ? items.map((edge) => [...(edge as number[]), draw(label, field)]) : items);
  };
  const numbersOf = ({ min, max = Infinity }: IntShape): [low: Integer, high: Integer] => {
    const origin = clamp(0, min, max);
    return [clamp(subtract(origin, space.to), min, max), clamp(add(origin, space.to), min, max)];
  };
  const drawItems = (shape: ListShape, field: string): unknown[] => {
    const [{ item }, count] = [shape, choose.length(...lengthRange(shape, length))];
    if (item.kind !== "int" || item.role) return Array.from({ length: count }, () => draw(item, field));
    const [[low, high], numbers] = [numbersOf(item), new Array<Integer>(count)];
    for (let at = 0; at < count; at++) numbers[at] = choose.number(low, high, field);
    return numbers;
  };
  const draw = (shape: Shape, field: string): unknown => {
    const [[tie], structure] = [tiesOf(shape), structureOf(shape)];
    if (tie) return draw(pinned(shape, choose.length(...tieRange(shape, tie, length))), field);
    if (structure) return drawStructure(shape, structure, field);
    if (shape.kind === "int") {
      if (shape.role) return random.between(...numberRange(shape, { to: 0, length }));
      return choose.number(...numbersOf(shape), field);
    }
    if (shape.kind === "grid") {
      const sides = [shape.columns, shape];
      const [columns, rows] = (
        choose.sides?.(Math.max(1, length)) ?? sides.map((side) => choose.length(...lengthRange(side, length)))
      ).map((size, at) => Math.min(Math.max(size, sides[at].minLength), sides[at].maxLength ?? Infinity));
      const cells = choose.letters(shape.alphabet, rows * columns);
      return Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
    }
    if (shape.kind === "text") return choose.letters(shape.alphabet, choose.length(...lengthRange(shape, length)));
    const items =
      shape.kind === "tuple" ? shape.fields.map((inner, at) => draw(inner, shape.names[at])) : drawItems(shape, field);
    return choose.arrange?.(shape, items) ?? items;
  };
  return draw(whole, "");
}
