import { countPositions, omitsRelabellings } from "../rules/enumerate.js";
import { clamp, type Integer } from "../rules/integer.js";
import { type IntShape, isList, type Lengths, namesOf, type Shape } from "../rules/shapes.js";
import { type Extent, lengthRange, numberRange } from "../rules/size.js";
import { largestNumber } from "./numbers.js";

const NOTHING: Extent = { to: 0, length: 0 };

/** The largest size for a number, from the names of the fields that hold it, the outermost first. */
export type NumberLimit = (names: readonly string[], shape: IntShape) => Integer;

/** The name that laws give to a position that is no tuple. */
export function outerNames(shape: Shape): string[] {
  return shape.kind === "tuple" ? [] : [namesOf(shape)[0].name];
}

/** `shape` with its numbers within `to` of 0 and its lengths at most `length`, as far as its own bounds allow. */
export function restricted(
  shape: Shape,
  sizes: { readonly to?: Integer | NumberLimit | undefined; readonly length?: number | undefined },
  names: readonly string[] = outerNames(shape),
): Shape {
  const { to: limit = Infinity, length = Infinity } = sizes;
  const shortened = <S extends Lengths>(own: S): S =>
    length === Infinity ? own : { ...own, maxLength: lengthRange(own, length)[1] };
  switch (shape.kind) {
    case "int": {
      if (shape.role === "length" && length < Infinity)
        return { ...shape, max: numberRange(shape, { to: 0, length })[1] };
      const to = typeof limit === "function" ? limit(names, shape) : limit;
      if (to === Infinity || shape.role) return shape;
      const high = shape.max ?? Infinity;
      const min = shape.min >= -to ? shape.min : high < -to ? high : -to || 0;
      return { ...shape, min, max: clamp(to, min, high) };
    }
    case "tuple":
      return {
        ...shape,
        fields: shape.fields.map((field, at) => restricted(field, sizes, [...names, shape.names[at]])),
      };
    case "grid":
      return { ...shortened(shape), columns: shortened(shape.columns) };
    case "text":
      return shortened(shape);
    default:
      return { ...shortened(shape), item: restricted(shape.item, sizes, names) };
  }
}

/** What a list adds to an extent. A tree or a graph counts its vertices, and a graph has those in a field. */
function lengthOf(shape: Shape, items: number): Extent {
  const isEdges = "noun" in shape && shape.noun === "edge";
  return { to: 0, length: !isEdges ? items : shape.structure || items === Infinity ? items + 1 : 0 };
}

function ofNumber({ role }: Shape & { kind: "int" }, size: number): Extent {
  return role === "length" ? { to: 0, length: size } : role ? NOTHING : { to: size, length: 0 };
}

/** The largest number and the greatest length that a shape allows. Either may be Infinity, and 0 means it has none. */
export function extentOfShape(shape: Shape): Extent {
  if (shape.kind === "int")
    return ofNumber(shape, Math.max(Math.abs(Number(shape.min)), Math.abs(Number(shape.max ?? Infinity))));
  if (shape.kind === "tuple") return shape.fields.map(extentOfShape).reduce(wider);
  const own = lengthOf(shape, shape.maxLength ?? Infinity);
  if (shape.kind === "grid") return wider(own, lengthOf(shape, shape.columns.maxLength ?? Infinity));
  return shape.kind === "text" ? own : wider(own, extentOfShape(shape.item));
}

/** The largest number in a position, and its longest list, text or side, or its most vertices. */
export function extentOf(shape: Shape, position: unknown): Extent {
  if (shape.kind === "int") return ofNumber(shape, Math.abs(Number(position)));
  const items = position as readonly unknown[];
  if (shape.kind === "text") return { to: 0, length: items.length };
  if (shape.kind === "grid") return { to: 0, length: Math.max(items.length, (items[0] as string).length) };
  if (shape.kind === "tuple") return shape.fields.map((field, index) => extentOf(field, items[index])).reduce(wider);
  if (shape.item.kind === "int" && !shape.item.role) return { to: largestNumber(items), length: items.length };
  return items.reduce<Extent>((all, item) => wider(all, extentOf(shape.item, item)), lengthOf(shape, items.length));
}

export function wider(a: Extent, b: Extent): Extent {
  return { to: Math.max(a.to, b.to), length: Math.max(a.length, b.length) };
}

/** How many positions a shape has. Infinity also where enumeration would not give them all. */
export function countAll(shape: Shape): number {
  const extent = extentOfShape(shape);
  return extent.to === Infinity || extent.length > 10_000 || omitsRelabellings(shape)
    ? Infinity
    : countPositions(shape, extent);
}

/** How many numbers and letters a position can hold, with no list, text or side longer than `length`. */
export function mostValues(shape: Shape, length: number): number {
  if (shape.kind === "int") return 1;
  if (shape.kind === "tuple") return shape.fields.reduce((sum, field) => sum + mostValues(field, length), 0);
  const each = isList(shape)
    ? mostValues(shape.item, length)
    : shape.kind === "grid"
      ? lengthRange(shape.columns, length)[1]
      : 1;
  return lengthRange(shape, length)[1] * each;
}
