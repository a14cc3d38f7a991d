import { countPositions, type Extent } from "../../rules/enumerate.js";
import type { Shape } from "../../rules/shapes.js";

/** `shape` with its numbers within `to` of 0 and its lengths at most `length`, as far as its own bounds allow. */
export function restricted(shape: Shape, { to = Infinity, length = Infinity }: Partial<Extent>): Shape {
  switch (shape.kind) {
    case "int": {
      if (to === Infinity) return shape;
      const high = shape.max ?? Infinity;
      const min = shape.min >= -to ? shape.min : high < -to ? high : -to || 0;
      return { ...shape, min, max: high <= to ? high : min > to ? min : to };
    }
    case "tuple":
      return { ...shape, fields: shape.fields.map((field) => restricted(field, { to, length })) };
    case "grid":
      return shape;
    default: {
      const most = Math.max(shape.minLength, Math.min(shape.maxLength ?? Infinity, length));
      const own = { ...shape, maxLength: most === Infinity ? undefined : most };
      return own.kind === "text" ? own : { ...own, item: restricted(own.item, { to, length }) };
    }
  }
}

/** The largest number and the greatest length that a shape allows. Either may be Infinity, and 0 means it has none. */
export function extentOfShape(shape: Shape): Extent {
  switch (shape.kind) {
    case "int":
      return { to: Math.max(Math.abs(Number(shape.min)), Math.abs(Number(shape.max ?? Infinity))), length: 0 };
    case "tuple":
      return shape.fields.map(extentOfShape).reduce(wider);
    case "grid":
      return { to: 0, length: Infinity };
    default: {
      const own = { to: 0, length: shape.maxLength ?? Infinity };
      return shape.kind === "text" ? own : wider(own, extentOfShape(shape.item));
    }
  }
}

/** The largest number in a position, and its longest list, text or side. */
export function extentOf(shape: Shape, position: unknown): Extent {
  if (shape.kind === "int") return { to: Math.abs(Number(position)), length: 0 };
  const items = position as readonly unknown[];
  if (shape.kind === "text") return { to: 0, length: items.length };
  if (shape.kind === "grid") return { to: 0, length: Math.max(items.length, (items[0] as string).length) };
  if (shape.kind === "tuple") return shape.fields.map((field, index) => extentOf(field, items[index])).reduce(wider);
  return items.reduce<Extent>((all, item) => wider(all, extentOf(shape.item, item)), { to: 0, length: items.length });
}

export function wider(a: Extent, b: Extent): Extent {
  return { to: Math.max(a.to, b.to), length: Math.max(a.length, b.length) };
}

/** How many positions a shape has, or Infinity. */
export function countAll(shape: Shape): number {
  const extent = extentOfShape(shape);
  return extent.to === Infinity || extent.length > 10_000 ? Infinity : countPositions(shape, extent);
}

/** `position` with `change` applied to each number, from left to right. Multisets are not sorted again. */
export function mapNumbers(position: unknown, change: (n: number) => number): unknown {
  if (Array.isArray(position)) return position.map((item) => mapNumbers(item, change));
  return typeof position === "string" ? position : change(Number(position));
}

export function numbersIn(position: unknown): number[] {
  return [position].flat(Infinity).filter((item) => typeof item === "number");
}
