// How large a position is: what "smallest" means for a counterexample, and what `--to` and `--length` allow.
import { labelIn, partsOf } from "./graphs.js";
import { type IntShape, type Lengths, type ListShape, type Shape, type Structure, structureOf } from "./shapes.js";

/** Numbers from `-to` to `to`; lists, text, sides and counts of vertices up to `length`, or the shape's least. */
export interface Extent {
  readonly to: number;
  readonly length: number;
}

/** Without `maxEdges`, a graph is drawn with at most this many edges for each vertex. */
const EDGES_A_VERTEX = 10;

export function numberRange(
  { min, max = Infinity, role }: IntShape,
  { to, length }: Extent,
): [low: number, high: number] {
  if (role === "length") return lengthRange({ minLength: Math.max(Number(min), 0), maxLength: Number(max) }, length);
  // A vertex is bounded by its graph. Only one that is drawn apart from it needs another bound.
  if (role) return [Number(min), max === Infinity ? Math.max(Number(min), length) : Number(max)];
  return [Math.max(Number(min), -Math.abs(to)) || 0, Math.min(Number(max), to)];
}

/** For a list of edges, `length` counts the vertices. */
export function lengthRange(
  shape: Lengths & Pick<ListShape, "noun" | "structure">,
  length: number,
): [low: number, high: number] {
  const { minLength, maxLength = Infinity, noun, structure } = shape;
  const edges = length * (maxLength === Infinity ? Math.min(length - 1, EDGES_A_VERTEX) : length - 1);
  const most = noun !== "edge" ? length : structure ? length - 1 : edges;
  return [minLength, Math.min(maxLength, Math.max(minLength, most))];
}

/** The allowed number that is nearest to 0. */
export function origin({ min, max = Infinity }: IntShape): number {
  return Math.max(Number(min), Math.min(Number(max), 0));
}

/** A graph counts each pair of its vertices, so that dense graphs on few come before the many sparse ones on more. */
export function sizeWithoutLabels({ is }: Structure, n: number, items: number): number {
  return is === "graph" ? Math.abs(n * (n - 1)) / 2 + items : items;
}

/** A number counts its distance from the allowed number nearest 0. Each item, letter or cell counts one more. */
export function sizeOf(shape: Shape, position: unknown): number {
  const structure = structureOf(shape);
  if (structure) {
    const [[n, edges], label] = [partsOf(structure, position), labelIn(shape)];
    const own = sizeWithoutLabels(structure, n, edges.length);
    return label ? edges.reduce<number>((size, edge) => size + sizeOf(label, (edge as unknown[])[2]), own) : own;
  }
  const items = position as readonly unknown[];
  switch (shape.kind) {
    case "int":
      return shape.role ? 0 : Math.abs(Number(position) - origin(shape));
    case "tuple":
      return shape.fields.reduce((size, field, index) => size + sizeOf(field, items[index]), 0);
    case "text":
      return items.length;
    case "grid":
      return items.join("").length;
    default: {
      const { item } = shape;
      if (item.kind !== "int" || item.role) return items.reduce<number>((size, own) => size + 1 + sizeOf(item, own), 0);
      let size = 0;
      for (let at = 0, zero = origin(item); at < items.length; at++)
        size = size + 1 + Math.abs(Number(items[at]) - zero);
      return size;
    }
  }
}
