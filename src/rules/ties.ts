// Sizes that go together: the rows of a matrix, a vertex and its graph, the lengths that a judge's format names alike.
import {
  EACH,
  type GridShape,
  type IntShape,
  type Lengths,
  type ListShape,
  type Shape,
  type Tie,
  type TiedSize,
  type TupleShape,
  tiesOf,
} from "./shapes.js";
import { lengthRange, numberRange } from "./size.js";

export function shapeAt(shape: Shape, path: readonly number[]): Shape {
  return path.reduce(
    (inner, step) => (step === EACH ? (inner as ListShape).item : (inner as TupleShape).fields[step]),
    shape,
  );
}

function changedAt(shape: Shape, path: readonly number[], change: (shape: Shape) => Shape): Shape {
  if (path.length === 0) return change(shape);
  const inner = changedAt(shapeAt(shape, path.slice(0, 1)), path.slice(1), change);
  if (shape.kind === "tuple") return { ...shape, fields: shape.fields.with(path[0], inner) };
  return { ...(shape as ListShape), item: inner };
}

/** The least and the greatest x that the bounds allow, with no length above `length` unless they demand it. */
export function tieRange(shape: Shape, tie: Tie, length = Infinity): [low: number, high: number] {
  let [low, high] = [0, Infinity];
  let wanted = Infinity;
  for (const { path, measure, times, plus } of tie) {
    if (measure === "vertex") continue;
    const inner = shapeAt(shape, path);
    const range = (most: number): [number, number] =>
      inner.kind === "int"
        ? numberRange({ ...inner, role: "length" }, { to: 0, length: most })
        : lengthRange(measure === "width" ? (inner as GridShape).columns : (inner as Lengths), most);
    const [least, most] = range(Infinity);
    // A length that is a plain number has no x to go by.
    if (times === 0) high = least <= plus && plus <= most ? Math.min(high, 0) : -1;
    else {
      low = Math.max(low, Math.ceil((least - plus) / times));
      high = Math.min(high, Math.floor((most - plus) / times));
      wanted = Math.min(wanted, Math.floor((range(length)[1] - plus) / times));
    }
  }
  return [low, Math.min(high, Math.max(low, wanted))];
}

/** `shape` with the bounds that its tie has while x is from `low` to `high`. */
export function narrowed(shape: Shape, tie: Tie, low: number, high: number): Shape {
  return tie.reduce((whole, { path, measure, times, plus }) => {
    const [min, max] = [times * low + plus, high === Infinity ? undefined : times * high + plus];
    return changedAt(whole, path, (inner): Shape => {
      if (measure === "vertex") return { ...(inner as IntShape), max };
      if (measure === "number") return { ...(inner as IntShape), min, max, role: "length" };
      const lengths = { minLength: min, maxLength: max };
      return measure === "width"
        ? { ...(inner as GridShape), columns: lengths }
        : { ...(inner as ListShape), ...lengths };
    });
  }, shape);
}

/** `shape` with its first tie settled at `x`, and so gone. */
export function pinned(shape: Shape, x: number): Shape {
  const [tie, ...ties] = tiesOf(shape);
  return { ...(narrowed(shape, tie, x, x) as TupleShape), ties };
}

/** The shapes that settle the ties of `shape` in every way, up to `length`. Those within its fields and items remain. */
export function* untied(shape: Shape, length: number): Generator<Shape> {
  const [tie] = tiesOf(shape);
  if (!tie) return yield shape;
  const [low, high] = tieRange(shape, tie, length);
  for (let x = low; x <= high; x++) {
    const own = pinned(shape, x);
    // A list with no rows has every width, and is to come only once.
    const outer = tie[0].path.indexOf(EACH);
    const isAgain = x > low && tie.every(({ path }) => path.includes(EACH));
    const withRow = (rows: Shape): Shape => ({
      ...(rows as ListShape),
      minLength: Math.max((rows as ListShape).minLength, 1),
    });
    yield* untied(isAgain ? changedAt(own, tie[0].path.slice(0, outer), withRow) : own, length);
  }
}

/** Each value of `size` in a well-formed position, with the place of every field and item on the way to it. */
export function* sizesIn(
  position: unknown,
  size: TiedSize,
  place: readonly number[] = [],
): Generator<[value: number, place: readonly number[]]> {
  const items = position as readonly unknown[];
  const step = size.path[place.length];
  if (step === EACH) for (const [at, item] of items.entries()) yield* sizesIn(item, size, [...place, at]);
  else if (step !== undefined) yield* sizesIn(items[step], size, [...place, step]);
  else if (size.measure === "width") yield [(items[0] as string | undefined)?.length ?? 0, place];
  else yield [size.measure === "length" ? items.length : Number(position), place];
}

/** The x of a position that keeps `tie`. Undefined where the tie speaks only of the items of empty lists. */
export function valueOfTie(position: unknown, tie: Tie): number | undefined {
  for (const size of tie) {
    for (const [value] of size.measure === "vertex" ? [] : sizesIn(position, size)) {
      return size.times === 0 ? 0 : (value - size.plus) / size.times;
    }
  }
  return undefined;
}
