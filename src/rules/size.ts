// What "smallest" means for a counterexample.
import type { IntShape, Shape } from "./shapes.js";

/** The allowed number that is nearest to 0. */
export function origin({ min, max = Infinity }: IntShape): number {
  return Math.max(Number(min), Math.min(Number(max), 0));
}

/** A number counts its distance from the allowed number nearest 0. Each item, letter or cell counts one more. */
export function sizeOf(shape: Shape, position: unknown): number {
  const items = position as readonly unknown[];
  switch (shape.kind) {
    case "int":
      return Math.abs(Number(position) - origin(shape));
    case "tuple":
      return shape.fields.reduce((size, field, index) => size + sizeOf(field, items[index]), 0);
    case "text":
      return items.length;
    case "grid":
      return items.join("").length;
    default:
      return items.reduce<number>((size, item) => size + 1 + sizeOf(shape.item, item), 0);
  }
}
