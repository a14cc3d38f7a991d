// Positions as rows of whole numbers. A list takes one number for its length, and room for a fixed count of items.
import { narrow } from "../../rules/integer.js";
import { isList, type Lengths, namesOf, type Shape, tiesOf } from "../../rules/shapes.js";
import { origin } from "../../rules/size.js";
import { untied } from "../../rules/ties.js";
import { Obstacle } from "./obstacle.js";
import { atMost, between, equal, less, max, min, ZERO } from "./terms/arithmetic.js";
import { and, choose, implies, or } from "./terms/logic.js";
import { FALSE, int, isInt, type SmtTerm, TRUE, variable } from "./terms/term.js";
import { inWords } from "./terms/words.js";

/** A position whose lists have known lengths. Text is a list of the codes of its letters. */
export type Data = SmtTerm | readonly Data[];

/** A position as terms, and as numbers. */
export type Position = readonly SmtTerm[];
export type Point = readonly bigint[];

/** The positions whose lists have certain lengths. */
export interface Arrangement {
  readonly data: Data;
  /** The layout's variables, with a constant for each length, and 0 for each item that is not there. */
  readonly position: Position;
  readonly guard: SmtTerm;
}

const MAX_ARRANGEMENTS = 130;
const MAX_VARIABLES = 40;

export function partsOf(data: Data): readonly Data[] {
  return data as readonly Data[];
}

export function mapData(data: Data, change: (term: SmtTerm) => SmtTerm): Data {
  return "op" in data ? change(data) : data.map((part) => mapData(part, change));
}

export function dataInWords(shape: Shape, data: Data): string {
  if ("op" in data) return inWords(data);
  const parts = data.map((part, at) => dataInWords(shape.kind === "tuple" ? shape.fields[at] : itemOf(shape), part));
  return shape.kind === "tuple" ? `(${parts.join(", ")})` : `[${parts.join(", ")}]`;
}

/** The shape of an item. That of a letter stands for its code. */
export function itemOf(shape: Shape): Shape {
  if (shape.kind === "grid") return { kind: "text", alphabet: shape.alphabet, ...shape.columns };
  return isList(shape) ? shape.item : { kind: "int", min: 0, max: undefined };
}

export function hasLists(shape: Shape): boolean {
  return shape.kind === "tuple" ? shape.fields.some(hasLists) : shape.kind !== "int";
}

function products<T>(choices: readonly (readonly T[])[]): T[][] {
  return choices.reduce<T[][]>(
    (rows, own) => {
      if (rows.length * own.length > MAX_ARRANGEMENTS) throw new Obstacle("its lists have too many sets of lengths");
      return rows.flatMap((row) => own.map((choice) => [...row, choice]));
    },
    [[]],
  );
}

function comesBefore(a: Position, b: Position): SmtTerm {
  return a.reduceRight((later, term, at) => or(less(term, b[at]), and(equal(term, b[at]), later)), FALSE);
}

/** By a sorting network. */
function inOrder(given: readonly Position[]): Position[] {
  const rows = [...given];
  for (let end = rows.length - 1; end > 0; end--) {
    for (let at = 0; at < end; at++) {
      const [a, b] = rows.slice(at, at + 2);
      const swaps = comesBefore(b, a);
      rows[at] = a.length === 1 ? [min(a[0], b[0])] : a.map((term, place) => choose(swaps, b[place], term));
      rows[at + 1] = a.length === 1 ? [max(a[0], b[0])] : b.map((term, place) => choose(swaps, a[place], term));
    }
  }
  return rows;
}

/** The variables of one part of a shape. A list has its length, then the slots of its items. */
interface Slots {
  readonly shape: Shape;
  readonly own: SmtTerm | undefined;
  readonly parts: readonly Slots[];
}

function slotsOf(shape: Shape, name: string, length: number): Slots {
  if (shape.kind === "int") return { shape, own: variable(name), parts: [] };
  if (shape.kind === "tuple") {
    const named = (field: string): string => (name === "" ? field : `${name}.${field}`);
    return {
      shape,
      own: undefined,
      parts: shape.fields.map((field, at) => slotsOf(field, named(shape.names[at]), length)),
    };
  }
  if (shape.kind === "multiset" && hasLists(shape.item))
    throw new Obstacle("proofs cover a multiset of numbers or of tuples, not one of lists", { rule: "position" });
  const room = Math.min(length, shape.maxLength ?? Infinity, MAX_VARIABLES);
  const parts = Array.from({ length: room }, (_, at) => slotsOf(itemOf(shape), `${name}[${at}]`, length));
  return { shape, own: variable(`${name}.length`), parts };
}

function variablesIn({ own, parts }: Slots): SmtTerm[] {
  return [...(own ? [own] : []), ...parts.flatMap(variablesIn)];
}

function originsIn({ shape, own, parts }: Slots): bigint[] {
  if (shape.kind === "text") return [0n, ...parts.map(() => BigInt(shape.alphabet.charCodeAt(0)))];
  return [...(own ? [BigInt(shape.kind === "int" ? origin(shape) : 0)] : []), ...parts.flatMap(originsIn)];
}

function arrangementsOf({ shape, own, parts }: Slots): Data[] {
  if (shape.kind === "int") return [own as SmtTerm];
  const inner = parts.map(arrangementsOf);
  return shape.kind === "tuple" ? products(inner) : [[], ...inner.flatMap((_, at) => products(inner.slice(0, at + 1)))];
}

/** Undefined if a list is too long. */
function flattened({ shape, parts }: Slots, data: Data, sorts: boolean): Position | undefined {
  if (shape.kind === "int") return [data as SmtTerm];
  const items = partsOf(data);
  const rows = items.map((item, at) => parts[at] && flattened(parts[at], item, sorts)) as Position[];
  if (rows.some((row) => !row)) return undefined;
  if (shape.kind === "tuple") return rows.flat();
  const padding = parts
    .slice(items.length)
    .flatMap(variablesIn)
    .map(() => ZERO);
  return [int(items.length), ...(sorts && shape.kind === "multiset" ? inOrder(rows) : rows).flat(), ...padding];
}

/** What holds of every position by the way that it is laid out. */
function wellFormed({ shape, own, parts }: Slots): SmtTerm {
  if (!own || shape.kind === "int") return and(...parts.map(wellFormed));
  const rows = parts.map(variablesIn);
  const ofItem = (row: Position, at: number): SmtTerm[] => [
    or(less(int(at), own), and(...row.map((term) => equal(term, ZERO)))),
    shape.kind === "multiset" && at > 0
      ? or(atMost(own, int(at)), row.length === 1 ? atMost(rows[at - 1][0], row[0]) : notAfter(rows[at - 1], row))
      : TRUE,
  ];
  return and(between(ZERO, own, int(parts.length)), ...rows.flatMap(ofItem), ...parts.map(wellFormed));
}

function notAfter(a: Position, b: Position): SmtTerm {
  return or(comesBefore(a, b), and(...a.map((term, at) => equal(term, b[at]))));
}

/** `shape` may be narrower than that of the slots. The promises of trees, graphs and permutations are left out. */
function withinBounds(slots: Slots, shape: Shape, length: number): SmtTerm {
  if (tiesOf(shape).length > 0)
    return or(...[...untied(shape, length)].map((variant) => withinBounds(slots, variant, length)));
  const { own, parts } = slots;
  if (shape.kind === "tuple") return and(...parts.map((part, at) => withinBounds(part, shape.fields[at], length)));
  const [low, high] = shape.kind === "int" ? [shape.min, shape.max] : [(shape as Lengths).minLength, shape.maxLength];
  const size = own as SmtTerm;
  const isLetter = (code: SmtTerm): SmtTerm =>
    or(...(shape as { alphabet: string }).alphabet.split("").map((letter) => equal(code, int(letter.charCodeAt(0)))));
  const items = parts.map((part, at) => {
    const fits = shape.kind === "text" ? isLetter(part.own as SmtTerm) : withinBounds(part, itemOf(shape), length);
    const isLevel = shape.kind === "grid" ? equal(part.own as SmtTerm, parts[0].own as SmtTerm) : TRUE;
    return implies(less(int(at), size), and(fits, isLevel));
  });
  return and(atMost(int(low), size), high === undefined ? TRUE : atMost(size, int(high)), ...items);
}

export class Layout {
  readonly shape: Shape;
  readonly length: number;
  readonly variables: Position;
  /** For each variable, the value within its bounds that is nearest to 0. */
  readonly origins: Point;
  readonly wellFormed: SmtTerm;
  readonly bounds: SmtTerm;
  readonly arrangements: readonly Arrangement[];
  private readonly slots: Slots;

  /** No list has room for more than `length` items. */
  constructor(shape: Shape, length = 0) {
    this.shape = shape;
    this.length = length;
    this.slots = slotsOf(shape, shape.kind === "tuple" ? "" : namesOf(shape)[0].name, length);
    this.variables = variablesIn(this.slots);
    if (this.variables.length > MAX_VARIABLES && hasLists(shape)) throw new Obstacle("its lists hold too many numbers");
    this.origins = originsIn(this.slots);
    this.wellFormed = wellFormed(this.slots);
    this.bounds = withinBounds(this.slots, shape, length);
    const lengths = new Set(this.lengthsIn(this.slots));
    this.arrangements = arrangementsOf(this.slots).map((data) => {
      const position = flattened(this.slots, data, false) as Position;
      const guard = and(...this.variables.map((term, at) => (lengths.has(term) ? equal(term, position[at]) : TRUE)));
      return { data, position, guard };
    });
  }

  /** With its multisets sorted. Undefined if a list is too long. */
  flatten(data: Data): Position | undefined {
    return flattened(this.slots, data, true);
  }

  /** A term that is `termOf` the position's data, whatever its lengths. */
  across(termOf: (arrangement: Arrangement) => SmtTerm): SmtTerm {
    const terms = this.arrangements.map(termOf);
    return terms.reduceRight((later, term, at) => choose(this.arrangements[at].guard, term, later));
  }

  /** Undefined if a list is too long. */
  pointOf(position: unknown): Point | undefined {
    const dataOf = (part: unknown): Data => {
      if (typeof part === "string") return part.split("").map((letter) => int(letter.charCodeAt(0)));
      return Array.isArray(part) ? part.map(dataOf) : int(part as number);
    };
    return this.flatten(dataOf(position))?.map((term) => (isInt(term) ? term.value : 0n));
  }

  /** Numbers past those of the layout are passed over. */
  positionAt(point: Point): unknown {
    const read = ({ shape, own, parts }: Slots): unknown => {
      const value = own && point[this.variables.indexOf(own)];
      if (shape.kind === "int") return narrow(value as bigint);
      const items = parts.slice(0, own && Number(value)).map(read);
      return shape.kind === "text" ? String.fromCharCode(...(items as number[]).map(Number)) : items;
    };
    return read(this.slots);
  }

  private lengthsIn({ shape, own, parts }: Slots): SmtTerm[] {
    return [...(own && shape.kind !== "int" ? [own] : []), ...parts.flatMap((part) => this.lengthsIn(part))];
  }
}
