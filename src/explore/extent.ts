import { countPositions, type Extent, lengthRange } from "../rules/enumerate.js";
import type { Integer } from "../rules/integer.js";
import type { Shape } from "../rules/shapes.js";

/** `shape` with its numbers within `to` of 0 and its lengths at most `length`, as far as its own bounds allow. */
export function restricted(
  shape: Shape,
  { to = Infinity, length = Infinity }: { to?: Integer; length?: number },
): Shape {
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

/** Whether no number is past `to`, and nothing is longer than `length` unless the shape demands it. */
export function isWithin(shape: Shape, position: unknown, most: { to: Integer; length: number }): boolean {
  if (shape.kind === "int") return (position as Integer) <= most.to && -(position as number) <= most.to;
  const items = position as readonly unknown[];
  if (shape.kind === "tuple") return shape.fields.every((field, at) => isWithin(field, items[at], most));
  if (shape.kind === "grid") return extentOf(shape, position).length <= Math.max(1, most.length);
  if (items.length > lengthRange(shape, most.length)[1]) return false;
  return shape.kind === "text" || items.every((item) => isWithin(shape.item, item, most));
}

/** How many numbers and letters a position can hold, with no list, text or side longer than `length`. */
export function mostValues(shape: Shape, length: number): number {
  if (shape.kind === "int") return 1;
  if (shape.kind === "tuple") return shape.fields.reduce((sum, field) => sum + mostValues(field, length), 0);
  if (shape.kind === "grid") return length ** 2;
  return lengthRange(shape, length)[1] * (shape.kind === "text" ? 1 : mostValues(shape.item, length));
}
