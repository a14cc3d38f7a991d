// Which positions a table covers.
import { countPositions, type Extent, numberRange, positionsUpTo } from "../../rules/enumerate.js";
import { InputError } from "../../rules/errors.js";
import type { Integer } from "../../rules/integer.js";
import { conform, normalize } from "../../rules/positions.js";
import { inspect } from "../../rules/print.js";
import { isList, type Shape } from "../../rules/shapes.js";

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

function hasNumbers(shape: Shape): boolean {
  if (shape.kind === "tuple") return shape.fields.some(hasNumbers);
  return isList(shape) ? hasNumbers(shape.item) : shape.kind === "int";
}

function extentOf(shape: Shape, { to, length = 3 }: RegionOptions): Extent {
  if (to === undefined && hasNumbers(shape)) throw new InputError("say how far the table goes, such as --to 20");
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
  const [low, high] = numberRange(shape, extent.to);
  return [{ name, field, low, high }];
}

export function regionOf(shape: Shape, options: RegionOptions): Region {
  const pinned = new Map<string, unknown>();
  for (const [name, value] of Object.entries(options.fix ?? {})) {
    const field = fixedField(shape, name);
    pinned.set(name, normalize(field, conform({ kind: "tuple", names: [name], fields: [field] }, [value])[0]));
  }
  if (shape.kind !== "tuple") {
    const extent = extentOf(shape, options);
    const positions = (): Iterable<unknown> => positionsUpTo(shape, extent);
    return { count: countPositions(shape, extent), axes: axis("n", undefined, shape, extent), positions };
  }
  const free = [...shape.names.keys()].filter((field) => !pinned.has(shape.names[field]));
  const rest: Shape = { ...shape, fields: free.map((field) => shape.fields[field]) };
  const extent = extentOf(rest, options);
  const axes = free.flatMap((field) => axis(shape.names[field], field, shape.fields[field], extent));
  return {
    count: free.length === 0 ? 1 : countPositions(rest, extent),
    axes: axes.length === free.length ? axes : [],
    *positions(): Generator<unknown> {
      for (const values of positionsUpTo(rest, extent) as Iterable<unknown[]>) {
        yield pinned.size === 0
          ? values
          : shape.names.map((name, field) => pinned.get(name) ?? values[free.indexOf(field)]);
      }
    },
  };
}

export function coordinate({ field }: Axis, position: unknown): number {
  return (field === undefined ? position : (position as unknown[])[field]) as number;
}
