// Which positions a table covers.
import { countPositions, positionsUpTo } from "../../rules/enumerate.js";
import { InputError } from "../../rules/errors.js";
import type { Integer } from "../../rules/integer.js";
import { conform, misfitOf, normalize } from "../../rules/positions.js";
import { inspect } from "../../rules/print.js";
import { type Shape, someShape, type TupleShape, tiesOf } from "../../rules/shapes.js";
import { type Extent, numberRange } from "../../rules/size.js";
import { narrowed, untied, valueOfTie } from "../../rules/ties.js";

export interface RegionOptions {
  /** The largest number. A shape without numbers needs none. */
  readonly to?: Integer | undefined;
  /** The longest list or text, and the longest side of a grid: 3 unless given. */
  readonly length?: number | undefined;
  /** Values for some of a tuple's fields, by name. */
  readonly fix?: Readonly<Record<string, unknown>> | undefined;
}

/** A number that varies in the table. */
export interface Axis {
  readonly name: string;
  /** Its place in a tuple; undefined where the position is the number. */
  readonly field: number | undefined;
  readonly low: number;
  readonly high: number;
}

export interface Region {
  /** Before `valid` is asked. */
  readonly count: number;
  /** Empty unless all that varies is numbers. */
  readonly axes: readonly Axis[];
  positions(): Iterable<unknown>;
}

function extentOf(shape: Shape, { to, length = 3 }: RegionOptions): Extent {
  if (to === undefined && someShape(shape, (inner) => inner.kind === "int" && !inner.role))
    throw new InputError("say how far the table goes, such as --to 20");
  if (to !== undefined && ((typeof to !== "bigint" && !Number.isInteger(to)) || to < 0)) {
    throw new InputError(`to must be a whole number, 0 or more, not ${inspect(to)}`);
  }
  if (!Number.isInteger(length) || length < 0) {
    throw new InputError(`length must be a whole number, 0 or more, not ${inspect(length)}`);
  }
  return { to: Number(to ?? 0), length };
}

/** The shape of the field that `--fix` names. */
export function fixedField(shape: Shape, name: string): Shape {
  if (shape.kind !== "tuple") throw new InputError("--fix pins a field of a tuple, and this game's position has none");
  if (shape.names.includes(name)) return shape.fields[shape.names.indexOf(name)];
  throw new InputError(`--fix: there is no field ${inspect(name)}; the fields are ${shape.names.join(", ")}`);
}

function axis(name: string, field: number | undefined, shape: Shape, extent: Extent): Axis[] {
  if (shape.kind !== "int") return [];
  const [low, high] = numberRange(shape, extent);
  return [{ name, field, low, high }];
}

/** The tuples that settle the ties of `shape` in a way that the pinned fields allow. */
function* variantsWith(shape: TupleShape, pinned: ReadonlyMap<number, unknown>, length: number): Generator<TupleShape> {
  // A pinned field may be longer than `length`, and what is tied to it must follow.
  const sizes = tiesOf(shape).flatMap((tie) => {
    const known = tie.filter(({ path }) => pinned.has(path[0]));
    const x = valueOfTie(
      shape.fields.map((_, at) => pinned.get(at)),
      known,
    );
    return x === undefined ? [] : tie.map(({ times, plus }) => times * x + Math.abs(plus) + 1);
  });
  const longest = Math.max(length, ...sizes);
  for (const variant of untied(shape, longest) as Iterable<TupleShape>) {
    if ([...pinned].every(([at, value]) => !misfitOf(variant.fields[at], value))) yield variant;
  }
}

function pinnedRegion(shape: TupleShape, pinned: ReadonlyMap<number, unknown>, options: RegionOptions): Region {
  const free = [...shape.names.keys()].filter((field) => !pinned.has(field));
  const restOf = ({ fields }: TupleShape): TupleShape => ({
    kind: "tuple",
    names: [],
    fields: free.map((field) => fields[field]),
  });
  const extent = extentOf(restOf(shape), options);
  const variants = Array.from(variantsWith(shape, pinned, extent.length), restOf);
  const axes =
    variants.length === 1
      ? free.flatMap((field, at) => axis(shape.names[field], field, variants[0].fields[at], extent))
      : [];
  return {
    count: variants.reduce((count, rest) => count + (free.length === 0 ? 1 : countPositions(rest, extent)), 0),
    axes: axes.length === free.length ? axes : [],
    *positions(): Generator<unknown> {
      for (const rest of variants) {
        for (const values of positionsUpTo(rest, extent) as Iterable<unknown[]>) {
          yield pinned.size === 0
            ? values
            : shape.names.map((_, field) => pinned.get(field) ?? values[free.indexOf(field)]);
        }
      }
    },
  };
}

export function regionOf(whole: Shape, options: RegionOptions): Region {
  const pinned = new Map<number, unknown>();
  for (const [name, value] of Object.entries(options.fix ?? {})) {
    const field = fixedField(whole, name);
    const fixed = normalize(field, conform({ kind: "tuple", names: [name], fields: [field] }, [value])[0]);
    pinned.set((whole as TupleShape).names.indexOf(name), fixed);
  }
  if (whole.kind === "tuple" && !whole.structure && (pinned.size > 0 || !whole.ties))
    return pinnedRegion(whole, pinned, options);
  if (pinned.has(1)) throw new InputError("--fix can pin a graph's n, but not its edges");
  const n = pinned.get(0) as number | undefined;
  const shape = n === undefined ? whole : narrowed(whole, [{ path: [0], measure: "number", times: 1, plus: 0 }], n, n);
  const extent = extentOf(shape, options);
  const positions = (): Iterable<unknown> => positionsUpTo(shape, extent);
  return { count: countPositions(shape, extent), axes: axis("n", undefined, shape, extent), positions };
}

export function coordinate({ field }: Axis, position: unknown): number {
  return (field === undefined ? position : (position as unknown[])[field]) as number;
}
