// How large the tests are to be, and how large they came out.
import { extentOf, mostValues, type NumberLimit, restricted } from "../../explore/extent.js";
import { limitsByField, type NumberField, numberFields, type To, whole } from "../../explore/fields.js";
import { largestNumber } from "../../explore/numbers.js";
import { Sampler } from "../../explore/sampler.js";
import { large, largest } from "../../explore/styles.js";
import { drawPosition } from "../../rules/draw.js";
import { InputError } from "../../rules/errors.js";
import { type AnyGame, hasValid } from "../../rules/game.js";
import { type Integer, negate } from "../../rules/integer.js";
import { counted } from "../../rules/print.js";
import { Random } from "../../rules/random.js";
import { EACH, type IntShape, isTreeOrGraph, type Shape, someShape } from "../../rules/shapes.js";

export interface SizeOptions {
  /** The largest number in a case, or in each field that is named: 100 unless given. */
  readonly to?: To | undefined;
  /** The longest list, text or side of a grid, and the most vertices: 3 unless given, or 8 with a tree or a graph. */
  readonly length?: number | undefined;
  /** Sizes go to the shape's own bounds, unless `to` or `length` is less. */
  readonly full?: boolean | undefined;
  /** @internal As `full`, but a size with no bound keeps its default. */
  readonly fullWhereBounded?: boolean | undefined;
}

export interface Sizes {
  /** The game's shape, cut down to the sizes. */
  readonly shape: Shape;
  readonly to: Integer;
  readonly length: number;
}

/** Numbers and letters in all, if every case were of the largest size. */
const MAX_VALUES = 50_000_000;
const DEFAULT_TO = 100;
const PROBES = 6;

const larger = (a: Integer, b: Integer): Integer => (b > a ? b : a);

function magnitudeOf({ min, max = Infinity }: IntShape): Integer {
  return larger(max, min < 0 ? negate(min) : 0);
}

/** The numbers that `--to` speaks of: neither lengths nor vertices. */
function plainNumbers(shape: Shape): NumberField[] {
  return numberFields(shape).filter((field) => !field.shape.role);
}

/** The least and the greatest that `extentOf` can give as a length. A graph's edges do not count. */
export function lengthBounds(shape: Shape): [least: number, most: number] {
  const widest = (all: (readonly number[])[]): [number, number] => [
    Math.max(...all.map(([least]) => least)),
    Math.max(...all.map(([, most]) => most)),
  ];
  if (shape.kind === "int")
    return shape.role === "length" ? [Number(shape.min), Number(shape.max ?? Infinity)] : [0, 0];
  if (shape.kind === "tuple") return widest(shape.fields.map(lengthBounds));
  const own = [shape.minLength, shape.maxLength ?? Infinity];
  if (shape.kind === "text") return widest([own]);
  if (shape.kind === "grid") return widest([own, [shape.columns.minLength, shape.columns.maxLength ?? Infinity]]);
  const counts = shape.noun !== "edge" ? own : shape.structure ? own.map((edges) => edges + 1) : [0, 0];
  return widest([counts, lengthBounds(shape.item)]);
}

/** What has no upper bound, and the flag that would give it one. */
export function unbounded(shape: Shape): string[] {
  const names = plainNumbers(shape).flatMap(({ names, shape: own }) => (own.max === undefined ? names.slice(-1) : []));
  return [
    ...(names.length > 0 ? [`${[...new Set(names)].join(", ")} (give --to)`] : []),
    ...(lengthBounds(shape)[1] === Infinity ? ["the lengths (give --length)"] : []),
  ];
}

/** The shape's own bounds, narrowed by what is given and by no default. */
export function limitsOf({ position }: AnyGame, { to, length }: SizeOptions): Shape {
  const limitOf = limitsByField(position, to);
  return restricted(position, {
    to: (names) => limitOf(names) ?? Infinity,
    length: length === undefined ? undefined : (whole(length, "length", 0, MAX_VALUES) as number),
  });
}

/** How many numbers and letters a position holds. */
export function itemsIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (!Array.isArray(value)) return 1;
  // Only a tuple mixes numbers with lists, and no tuple is long.
  if (value.length > 100 && typeof value[0] === "number") return value.length;
  return value.reduce<number>((sum, item) => sum + itemsIn(item), 0);
}

/** The most numbers and letters in a few long positions that `valid` admits. */
function fullness(game: AnyGame, shape: Shape, length: number): number {
  const space = { to: Math.max(length, DEFAULT_TO), length, random: new Random(1) };
  const sampler = new Sampler(game, space.random, { shape });
  const drawn = Array.from({ length: PROBES }, (_, at) => drawPosition(shape, space, at % 2 === 0 ? largest : large));
  return Math.max(...drawn.map((position) => itemsIn(sampler.admit(position) ?? [])));
}

/** The numbers that `valid` ties to a length, as in `n === s.length`. The default of `--to` must not hold those back. */
function tiedToLength(game: AnyGame, length: number, shapeWith: (raised: readonly string[]) => Shape): string[] {
  let raised = plainNumbers(game.position).flatMap(({ names, path }) => (path.includes(EACH) ? [] : names.join(".")));
  if (raised.length === 0 || !hasValid(game) || length <= DEFAULT_TO) return [];
  const best = fullness(game, shapeWith(raised), length);
  for (const name of raised) {
    const fewer = raised.filter((other) => other !== name);
    if (fullness(game, shapeWith(fewer), length) >= best) raised = fewer;
  }
  return raised;
}

/** The sizes for `count` cases, with no length above `longest`. */
export function sizesFor(game: AnyGame, count: number, options: SizeOptions, longest = Infinity): Sizes {
  const limits = limitsOf(game, options);
  const open = unbounded(restricted(limits, { length: longest }));
  if (options.full && open.length > 0)
    throw new InputError(`--full goes to the shape's bounds, but it has none for ${open.join(" or for ")}`);
  const isFull = options.full || options.fullWhereBounded;
  const bound = Math.min(lengthBounds(limits)[1], longest);
  // Nearly every tree of three vertices is the same tree.
  const usual = someShape(limits, isTreeOrGraph) ? 8 : 3;
  const length = Math.min(options.length ?? (isFull && bound < Infinity ? bound : usual), longest);
  if (count * mostValues(limits, length) > MAX_VALUES) {
    const most = counted(MAX_VALUES, "value");
    throw new InputError(
      `the cases could hold more than the ${most} allowed; ask for fewer, or for a smaller --length`,
    );
  }
  const limitOf = limitsByField(game.position, options.to);
  const limit =
    (raised: readonly string[]): NumberLimit =>
    (names, own) =>
      limitOf(names) ??
      (isFull && own.max !== undefined ? magnitudeOf(own) : raised.includes(names.join(".")) ? length : DEFAULT_TO);
  const shapeWith = (raised: readonly string[]): Shape => restricted(game.position, { to: limit(raised), length });
  const raised = tiedToLength(game, length, shapeWith);
  for (const { names, shape: own } of plainNumbers(game.position)) {
    const to = limit(raised)(names, own);
    if (own.min > to || (own.max ?? 0) < -to)
      throw new InputError(`no valid position has ${names.at(-1)} within ${to} of 0: give a larger --to`);
  }
  const shape = shapeWith(raised);
  const to = plainNumbers(shape).reduce<Integer>((most, field) => larger(most, magnitudeOf(field.shape)), 0);
  if (typeof to === "bigint" && hasValid(game))
    throw new InputError(
      "`valid` cannot be asked about numbers past 2^53, so tests for these rules must stay below it",
    );
  return { shape, to, length };
}

function largestAt(value: unknown, path: readonly number[], depth = 0): Integer {
  if (depth === path.length) return (value as Integer) < 0 ? negate(value as Integer) : (value as Integer);
  if (path[depth] !== EACH) return largestAt((value as unknown[])[path[depth]], path, depth + 1);
  let most: Integer = 0;
  // Past 2^53 `largestNumber` rounds.
  const rounded = depth + 1 === path.length ? largestNumber(value) : Infinity;
  if (rounded <= Number.MAX_SAFE_INTEGER) return rounded;
  for (const item of value as unknown[]) most = larger(most, largestAt(item, path, depth + 1));
  return most;
}

export interface Reached {
  /** The largest number in any case, by its size. Lengths and vertices do not count. */
  readonly largest: Integer;
  /** The longest list, text or side of a grid, or the most vertices. */
  readonly longest: number;
}

/** The sizes that `positions` reach, with a sentence for each that falls short of what was asked. */
export function reachedBy(
  game: AnyGame,
  positions: readonly unknown[],
  options: SizeOptions,
): Reached & { readonly shortfalls: string[] } {
  const isFull = options.full || options.fullWhereBounded;
  const limitOf = limitsByField(game.position, options.to);
  const shortfalls = new Set<string>();
  const compare = (what: string, reached: Integer, given: Integer | undefined, bound: Integer): void => {
    const asked = given ?? (isFull && bound < Infinity ? bound : 0);
    if (bound === 0 || reached >= asked) return;
    const [most, wanted] = [reached, asked].map((size) => size.toLocaleString("en"));
    shortfalls.add(
      `${what} is ${most}, ${reached >= bound ? "the shape's bound, and " : ""}not the ${wanted} asked for.`,
    );
  };
  const sizes = plainNumbers(game.position).map(({ names, path, shape }) => {
    const size = largestAt(positions, [EACH, ...path]);
    compare(
      `The largest ${path.at(-1) === EACH ? "item of " : ""}${names.at(-1)}`,
      size,
      limitOf(names),
      magnitudeOf(shape),
    );
    return size;
  });
  const longest = positions.reduce<number>((most, own) => Math.max(most, extentOf(game.position, own).length), 0);
  compare("The greatest length", longest, options.length, lengthBounds(game.position)[1]);
  return { largest: sizes.reduce(larger, 0), longest, shortfalls: [...shortfalls] };
}
