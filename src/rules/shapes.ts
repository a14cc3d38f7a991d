import { RulesError } from "./errors.js";
import { type Integer, narrow } from "./integer.js";

export interface IntShape {
  readonly kind: "int";
  readonly min: Integer;
  readonly max: Integer | undefined;
}

export interface TupleShape {
  readonly kind: "tuple";
  readonly names: readonly string[];
  readonly fields: readonly Shape[];
}

export interface Lengths {
  readonly minLength: number;
  readonly maxLength: number | undefined;
}

export interface ListShape extends Lengths {
  readonly kind: "list" | "multiset";
  readonly item: Shape;
}

export interface TextShape extends Lengths {
  readonly kind: "text";
  readonly alphabet: string;
  /** Where the rules give no `minLength`, the empty string is answered, though no test or law has it. */
  readonly answersEmpty?: boolean;
}

export interface GridShape {
  readonly kind: "grid";
  readonly alphabet: string;
  /** Repeated across the starting board that `4x5` stands for. */
  readonly tile: readonly string[];
}

declare const positionType: unique symbol;

/** The form of a position of type `P`. A shape is plain data, so it can be sent to a worker. */
export type Shape<P = unknown> = (IntShape | TupleShape | ListShape | TextShape | GridShape) & {
  readonly [positionType]?: P;
};

/** The type of a shape's positions. */
export type PositionOf<S> = S extends { readonly [positionType]?: infer P } ? P : never;

/** A position whose integers may be past 2^53. */
export type Exact<P> = P extends number
  ? Integer
  : P extends readonly unknown[]
    ? { readonly [K in keyof P]: Exact<P[K]> }
    : P;

/** A position as people write it: TypeScript infers `number[]`, not a pair, for `[x, y]` inside `map` or `filter`. */
export type Loose<P> = P extends readonly (infer Item)[] ? readonly Loose<Item>[] : P;

type Repeat<Item, Keys, All = Keys> = [Keys] extends [never]
  ? []
  : Keys extends unknown
    ? [Item, ...Repeat<Item, Exclude<All, Keys>>]
    : never;
type Alike<F> = { [K in keyof F]: F[keyof F] extends F[K] ? true : false }[keyof F];
// TypeScript keeps no order of an object's keys, so fields of different types cannot be told apart by place.
// biome-ignore lint/suspicious/noExplicitAny: any other type would refuse correct rules
type Field<F> = Alike<F> extends true ? PositionOf<F[keyof F]> : any;
type Few = [unknown?, unknown?, unknown?, unknown?, unknown?, unknown?];
type TupleOf<F> = string extends keyof F
  ? readonly Field<F>[]
  : Repeat<Field<F>, keyof F> extends infer T extends Few
    ? Readonly<T>
    : readonly Field<F>[];

export function isList(shape: Shape): shape is ListShape {
  return shape.kind === "list" || shape.kind === "multiset";
}

const KINDS = ["int", "tuple", "list", "multiset", "text", "grid"];

export function requireShape(shape: unknown, where: string): asserts shape is Shape {
  if (!KINDS.includes((shape as Shape | undefined)?.kind ?? "")) {
    throw new RulesError(`${where} must be a shape, such as int() or list(int())`);
  }
}

/** Refuses a misspelt option, which would otherwise change the game in silence. */
export function requireKnownKeys(options: unknown, known: readonly string[], where: string): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new RulesError(`${where} takes an object, with the fields ${known.join(", ")}`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new RulesError(`${where} has no field "${unknown}"; its fields are ${known.join(", ")}`, { rule: unknown });
  }
}

function bound(value: Integer, name: string): Integer {
  if (typeof value !== "bigint" && !Number.isInteger(value)) {
    throw new RulesError(`int(): ${name} must be a whole number, not ${String(value)}`);
  }
  return narrow(BigInt(value));
}

/** A whole number. `min` is 0 unless given. */
export function int(bounds: { min?: Integer; max?: Integer } = {}): Shape<number> {
  requireKnownKeys(bounds, ["min", "max"], "int()");
  const min = bound(bounds.min ?? 0, "min");
  const max = bounds.max === undefined || bounds.max === Infinity ? undefined : bound(bounds.max, "max");
  if (max !== undefined && max < min) throw new RulesError(`int(): max ${max} is below min ${min}`);
  return { kind: "int", min, max };
}

/** An array with one item for each field, in the order of the fields. */
export function tuple<F extends Record<string, Shape>>(fields: F): Shape<TupleOf<F>> {
  const names = typeof fields === "object" && fields !== null ? Object.keys(fields) : [];
  // JavaScript reorders keys that look like numbers, and a law needs names that it can spell.
  if (names.length === 0 || !names.every((name) => /^[\p{L}_$][\p{L}\d_$]*$/u.test(name))) {
    throw new RulesError("tuple() takes named fields, such as tuple({ x: int(), y: int() })");
  }
  for (const name of names) requireShape(fields[name], `tuple(): field ${name}`);
  return { kind: "tuple", names, fields: Object.values(fields) };
}

function lengths(options: Partial<Lengths>, where: string): Lengths {
  requireKnownKeys(options, ["minLength", "maxLength"], where);
  const { minLength = 1, maxLength } = options;
  if (![minLength, maxLength ?? 0].every((length) => Number.isSafeInteger(length) && length >= 0)) {
    throw new RulesError(`${where}: minLength and maxLength must be whole numbers, 0 or more`);
  }
  if (maxLength !== undefined && maxLength < minLength) {
    throw new RulesError(`${where}: maxLength ${maxLength} is below minLength ${minLength}`);
  }
  return { minLength, maxLength };
}

/** An array whose order matters. `minLength` is 1 unless given. */
export function list<P>(item: Shape<P>, options: Partial<Lengths> = {}): Shape<readonly P[]> {
  requireShape(item, "the item of list()");
  return { kind: "list", item, ...lengths(options, "list()") };
}

/** An array whose order does not matter. The rules get it sorted, ascending. */
export function multiset<P>(item: Shape<P>, options: Partial<Lengths> = {}): Shape<readonly P[]> {
  requireShape(item, "the item of multiset()");
  return { kind: "multiset", item, ...lengths(options, "multiset()") };
}

function letters(alphabet: string, where: string): string {
  if (typeof alphabet !== "string" || alphabet === "" || /[\ud800-\udfff]/.test(alphabet)) {
    throw new RulesError(`${where} takes its letters as one string, such as "xo."; emoji cannot be letters`);
  }
  return [...new Set(alphabet)].join("");
}

/** A string over the letters of `alphabet`. */
export function text(alphabet: string, options: Partial<Lengths> = {}): Shape<string> {
  const known = letters(alphabet, "text()");
  return {
    kind: "text",
    alphabet: known,
    ...lengths(options, "text()"),
    answersEmpty: options.minLength === undefined,
  };
}

/** Equally long rows over `alphabet`. `4x5` is filled with its first letter, or with `tile`, repeated. */
export function grid(alphabet: string, options: { tile?: readonly string[] } = {}): Shape<readonly string[]> {
  requireKnownKeys(options, ["tile"], "grid()");
  const known = letters(alphabet, "grid()");
  const { tile = [known[0]] } = options;
  const fits = (row: unknown): boolean =>
    typeof row === "string" && row !== "" && [...row].every((cell) => known.includes(cell));
  if (!Array.isArray(tile) || tile.length === 0 || !tile.every(fits)) {
    throw new RulesError(`grid(): tile must be rows of the letters "${known}"`);
  }
  return { kind: "grid", alphabet: known, tile };
}
