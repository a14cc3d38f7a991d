import { RulesError } from "./errors.js";
import { type Integer, narrow } from "./integer.js";

export interface IntShape {
  readonly kind: "int";
  readonly min: Integer;
  readonly max: Integer | undefined;
  /**
   * Set where the number goes with the length of something else, so that `--length` limits it and `--to` does not.
   * A permutation's items count as vertices. A vertex is free until a tuple gives it a tree or a graph.
   */
  readonly role?: "length" | "vertex" | "free vertex";
}

/** What the items of a permutation, a tree or a graph promise together. Vertices count from `first`. */
export interface Structure {
  readonly is: "permutation" | "tree" | "graph";
  readonly first: number;
  readonly directed: boolean;
  readonly acyclic: boolean;
}

/** In a path, this stands for every item of a list. Any other step is the place of a tuple's field. */
export const EACH = -1;

/** A size within a position that is `times * x + plus`. A vertex is at most that. */
export interface TiedSize {
  readonly path: readonly number[];
  readonly measure: "number" | "length" | "width" | "vertex";
  readonly times: number;
  readonly plus: number;
}

/** Sizes that go together, by one whole number x. The first is no vertex. */
export type Tie = readonly TiedSize[];

/** Like bounds, these hold for a position that may be asked about, and a move may break them. */
interface Promises {
  readonly structure?: Structure;
  readonly ties?: readonly Tie[];
}

export interface TupleShape extends Promises {
  readonly kind: "tuple";
  readonly names: readonly string[];
  readonly fields: readonly Shape[];
}

export interface Lengths {
  readonly minLength: number;
  readonly maxLength: number | undefined;
}

export interface ListShape extends Lengths, Promises {
  readonly kind: "list" | "multiset";
  readonly item: Shape;
  /** What an item is, in a tree, a graph or a matrix. */
  readonly noun?: "edge" | "row";
}

export interface TextShape extends Lengths, Promises {
  readonly kind: "text";
  readonly alphabet: string;
  /** Where the rules give no `minLength`, the empty string is answered, though no test or law has it. */
  readonly answersEmpty?: boolean;
}

/** Its lengths are those of the list of its rows. */
export interface GridShape extends Lengths, Promises {
  readonly kind: "grid";
  readonly alphabet: string;
  readonly columns: Lengths;
  /** Where the rules give no least size, a board with no cells is answered, though no test or law has it. */
  readonly answersEmpty?: boolean;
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

export function structureOf(shape: Shape): Structure | undefined {
  return shape.kind === "int" ? undefined : shape.structure;
}

export function tiesOf(shape: Shape): readonly Tie[] {
  return (shape.kind !== "int" && shape.ties) || [];
}

/** Whether `test` holds for `shape`, or for a shape within it. */
export function someShape(shape: Shape, test: (shape: Shape) => boolean): boolean {
  if (test(shape)) return true;
  if (shape.kind === "tuple") return shape.fields.some((field) => someShape(field, test));
  return isList(shape) && someShape(shape.item, test);
}

/** Whether a position must keep more than the bounds of each number and length. */
export function hasPromises(shape: Shape): boolean {
  return someShape(shape, (inner) => structureOf(inner) !== undefined || tiesOf(inner).length > 0);
}

export function isTreeOrGraph(shape: Shape): boolean {
  return (structureOf(shape)?.is ?? "permutation") !== "permutation";
}

/** The names that laws and formats use: a tuple's fields, or one name for the whole position. */
export function namesOf(shape: Shape): { readonly name: string; readonly shape: Shape }[] {
  if (shape.kind === "tuple") return shape.names.map((name, index) => ({ name, shape: shape.fields[index] }));
  return [{ name: { int: "n", list: "a", multiset: "a", text: "s", grid: "s" }[shape.kind], shape }];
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
  return withVerticesBound({ kind: "tuple", names, fields: Object.values(fields) });
}

export function isFreeVertex(shape: Shape): boolean {
  return shape.kind === "int" && shape.role === "free vertex";
}

/** Ties each `vertex()` within the tuple to the tree or graph among its fields. */
function withVerticesBound(whole: TupleShape): TupleShape {
  const [owner, ...others] = whole.fields.filter(isTreeOrGraph) as (ListShape | TupleShape)[];
  if (!owner || !someShape(whole, isFreeVertex)) return whole;
  if (others.length > 0) {
    throw new RulesError("tuple(): vertex() has two trees or graphs beside it. Put it in a tuple with its own one");
  }
  const at = whole.fields.indexOf(owner);
  const edges = (owner.kind === "tuple" ? owner.fields[1] : owner) as ListShape;
  const end = (edges.item as TupleShape).fields[0] as IntShape;
  const tie: TiedSize[] = [
    owner.kind === "tuple"
      ? { path: [at, 0], measure: "number", times: 1, plus: 0 }
      : { path: [at], measure: "length", times: 1, plus: -1 },
  ];
  const bind = (shape: Shape, path: readonly number[]): Shape => {
    if (structureOf(shape)) return shape;
    if (shape.kind === "tuple")
      return { ...shape, fields: shape.fields.map((field, at) => bind(field, [...path, at])) };
    if (isList(shape)) return { ...shape, item: bind(shape.item, [...path, EACH]) };
    if (!isFreeVertex(shape)) return shape;
    tie.push({ path, measure: "vertex", times: 1, plus: Number(end.min) - 1 });
    return end;
  };
  return { ...(bind(whole, []) as TupleShape), ties: [tie] };
}

/** The bounds that `options` give as `min` and `max` followed by `noun`, as in `minRows`. The least is 1 unless given. */
export function boundsIn(options: object, noun: string, where: string): Lengths {
  const [least, most] = [`min${noun}`, `max${noun}`];
  const { [least]: minLength = 1, [most]: maxLength } = options as Record<string, number | undefined>;
  if (![minLength, maxLength ?? 0].every((length) => Number.isSafeInteger(length) && length >= 0)) {
    throw new RulesError(`${where}: ${least} and ${most} must be whole numbers, 0 or more`);
  }
  if (maxLength !== undefined && maxLength < minLength) {
    throw new RulesError(`${where}: ${most} ${maxLength} is below ${least} ${minLength}`);
  }
  return { minLength, maxLength };
}

function lengths(options: Partial<Lengths>, where: string): Lengths {
  requireKnownKeys(options, ["minLength", "maxLength"], where);
  return boundsIn(options, "Length", where);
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

/** The bounds of a grid or a matrix. Each least is 1 unless given. */
export interface Sides {
  readonly minRows?: number;
  readonly maxRows?: number;
  readonly minColumns?: number;
  readonly maxColumns?: number;
}

export const SIDES: readonly string[] = ["minRows", "maxRows", "minColumns", "maxColumns"];

/** Equally long rows over `alphabet`. `4x5` is filled with its first letter, or with `tile`, repeated. */
export function grid(alphabet: string, options: Sides & { tile?: readonly string[] } = {}): Shape<readonly string[]> {
  requireKnownKeys(options, ["tile", ...SIDES], "grid()");
  const known = letters(alphabet, "grid()");
  const { tile = [known[0]] } = options;
  const fits = (row: unknown): boolean =>
    typeof row === "string" && row !== "" && [...row].every((cell) => known.includes(cell));
  if (!Array.isArray(tile) || tile.length === 0 || !tile.every(fits)) {
    throw new RulesError(`grid(): tile must be rows of the letters "${known}"`);
  }
  const [rows, columns] = ["Rows", "Columns"].map((noun) => {
    const { minLength, maxLength } = boundsIn(options, noun, "grid()");
    if (maxLength === 0) throw new RulesError(`grid(): max${noun} must be 1 or more`);
    return { minLength: Math.max(minLength, 1), maxLength };
  });
  const answersEmpty = !options.minRows && !options.minColumns;
  return { kind: "grid", alphabet: known, tile, ...rows, columns, answersEmpty };
}
