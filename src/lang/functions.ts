// Every operation of the language, in one table. The type checker, the evaluator and the emitters all go by it.
import { add, type Integer, negate, subtract } from "../rules/integer.js";
import { inspect } from "../rules/print.js";
import { ARITHMETIC, abs, bitLength, bitXor, ceilDiv, floorDiv, multiply } from "./arithmetic.js";
import * as edges from "./edges.js";
import { Fault } from "./errors.js";
import type { List, Numbers, Test } from "./lists.js";
import * as lists from "./lists.js";
import * as numbers from "./numbers.js";
import * as primes from "./primes.js";
import { again, recur } from "./recur.js";
import type { Value } from "./types.js";

/**
 * `T` and `U` are any type, `S` is a list or text, and `item` is an item of `S`. The arrows: a `test` takes `T` and an
 * index to a condition, a `mapper` takes them to `U`, a `key` to a number, and a `folder` takes a number and them to a
 * number. A `combiner` takes a list of numbers and a number to a number. `edges` reach `run` as one list of their ends.
 */
export type Slot =
  | ("int" | "bool" | "text" | "T" | "S" | "item")
  | ("int[]" | "bool[]" | "text[]" | "T[]" | "U[]" | "int[][]" | "T[][]" | "edges")
  | ("test" | "mapper" | "key" | "folder" | "combiner");

export interface Operation {
  readonly params: readonly Slot[];
  readonly result: Slot;
  /** Throws a `Fault` where there is no value. */
  // biome-ignore lint/suspicious/noExplicitAny: `params` gives the types, and the type checker holds laws to them
  readonly run: (...args: any[]) => Value;
  /** How it is written, where that is not its key. */
  readonly name?: string;
  /** It is printed after a dot. */
  readonly method?: true;
  /** It takes a list, or any mix of numbers and lists. */
  readonly gathers?: true;
  /** Given text, it gives text. */
  readonly keepsText?: true;
  /** It has no value for some arguments. */
  readonly partial?: true;
  /** It is costly even on one number. */
  readonly slow?: true;
  /** Where a tuple has a field of this name, `q.name` is that field. */
  readonly yields?: true;
}

type Traits = Omit<Operation, "params" | "result" | "run">;

function op(signature: string, run: Operation["run"], traits: Traits = {}): Operation {
  const [params, result] = signature.split(" -> ");
  return { params: params.split(" ") as Slot[], result: result as Slot, run, ...traits };
}

const method = true;
const gathers = true;
const keepsText = true;
const partial = true;
const slow = true;
const yields = true;

function equalTo(value: Value): Test {
  return (item) => lists.same(item, value);
}

function digitOf(letter: string): number {
  if (/^\d$/.test(letter)) return Number(letter);
  throw new Fault(`${inspect(letter)} is not one digit`);
}

function concat(list: List | string, more: List | string): Value {
  lists.requireFewItems(list.length + more.length);
  return list.concat(more as never);
}

function flat(rows: readonly List[]): List {
  lists.requireFewItems(rows.reduce((total, row) => total + row.length, 0));
  return rows.flat();
}

function join(words: readonly string[], between = ","): string {
  lists.requireFewItems(words.reduce((total, word) => total + word.length + between.length, 0));
  return words.join(between);
}

function unknownGrundy(): never {
  throw new Fault("grundy() needs the rules of the game");
}

/** What a law can call. Of those with one name, the first whose parameters fit is meant. */
export const FUNCTIONS = {
  abs: op("int -> int", abs),
  sign: op("int -> int", (n: Integer) => (n > 0 ? 1 : n < 0 ? -1 : 0)),
  popcount: op("int -> int", numbers.popcount),
  bitLength: op("int -> int", bitLength),
  trailingZeros: op("int -> int", numbers.trailingZeros),
  lowBit: op("int -> int", numbers.lowBit),
  highBit: op("int -> int", numbers.highBit),
  isPowerOfTwo: op("int -> bool", numbers.isPowerOfTwo),
  isqrt: op("int -> int", numbers.isqrt, { partial }),
  isSquare: op("int -> bool", numbers.isSquare),
  floorRoot: op("int int -> int", numbers.floorRoot, { partial }),
  floorPhi: op("int -> int", numbers.floorPhi),
  digits: op("int -> int[]", (n: Integer) => numbers.digits(n)),
  digitsInBase: op("int int -> int[]", numbers.digits, { name: "digits", partial }),
  quotients: op("int int -> int[]", numbers.quotients),
  digitSum: op("int -> int", (n: Integer) => lists.fold(numbers.digits(n), add, 0)),
  isPrime: op("int -> bool", primes.isPrime, { partial, slow }),
  smallestPrimeFactor: op("int -> int", primes.smallestPrimeFactor, { partial, slow }),
  primeFactors: op("int -> int[]", primes.primeFactors, { partial, slow }),
  primeFactorCount: op("int -> int", (n: Integer) => primes.primeFactors(n).length, { partial, slow }),
  divisorCount: op("int -> int", primes.divisorCount, { partial, slow }),
  primeCount: op("int -> int", primes.primeCount, { partial, slow }),
  zeckendorf: op("int -> int[]", numbers.zeckendorf, { slow }),
  zeckendorfLow: op("int -> int", (n: Integer) => numbers.zeckendorf(n).at(-1) ?? 0, { slow }),
  isFibonacci: op("int -> bool", (n: Integer) => n >= 0 && numbers.zeckendorf(n).length <= 1, { slow }),

  min: op("int[] -> int", (list: Numbers) => lists.extreme(list, "min"), { gathers, partial }),
  max: op("int[] -> int", (list: Numbers) => lists.extreme(list, "max"), { gathers, partial }),
  sum: op("int[] -> int", (list: Numbers) => lists.fold(list, add, 0), { gathers }),
  product: op("int[] -> int", (list: Numbers) => lists.fold(list, multiply, 1), { gathers }),
  xor: op("int[] -> int", (list: Numbers) => lists.fold(list, bitXor, 0), { gathers }),
  gcd: op("int[] -> int", (list: Numbers) => lists.fold(list, numbers.gcd, 0), { gathers }),
  lcm: op("int[] -> int", (list: Numbers) => lists.fold(list, numbers.lcm, 1), { gathers }),
  mex: op("int[] -> int", lists.mex, { gathers }),
  alternatingSum: op("int[] -> int", lists.alternatingSum, { gathers }),
  gaps: op("int[] -> int[]", lists.gaps),
  prefixSums: op("int[] -> int[]", lists.prefixSums),
  range: op("int -> int[]", (to: Integer) => lists.range(0, to), { partial, slow }),
  rangeFrom: op("int int -> int[]", lists.range, { name: "range", partial, slow }),

  hasText: op("text text -> bool", (text: string, word: string) => text.includes(word), { name: "includes", method }),
  findText: op("text text -> int", (text: string, word: string) => text.indexOf(word), { name: "indexOf", method }),
  findLastText: op("text text -> int", (text: string, word: string) => text.lastIndexOf(word), {
    name: "lastIndexOf",
    method,
  }),
  startsWith: op("text text -> bool", (text: string, word: string) => text.startsWith(word), { method }),
  endsWith: op("text text -> bool", (text: string, word: string) => text.endsWith(word), { method }),
  split: op("text text -> text[]", (text: string, between: string) => text.split(between), { method }),
  join: op("text[] text -> text", join, { method }),
  columns: op("text[] -> text[]", (rows: string[]) => lists.columns(rows).map((column) => column.join("")), {
    partial,
  }),
  columnsFrom: op("int[][] -> int[][]", lists.columns, { name: "columns", partial }),
  digit: op("text -> int", digitOf, { partial }),

  length: op("S -> int", (list: List) => list.length, { method }),
  at: op("S int -> item", (list: List, index: Integer) => lists.itemAt(list, index, true), { method, partial }),
  sliceFrom: op("S int -> S", (list: List, from: Integer) => list.slice(Number(from)), { name: "slice", method }),
  slice: op("S int int -> S", (list: List, from: Integer, to: Integer) => list.slice(Number(from), Number(to)), {
    method,
  }),
  joinTexts: op("text text -> text", concat, { name: "concat", method }),
  concat: op("T[] T[] -> T[]", concat, { method }),
  flat: op("T[][] -> T[]", flat, { method }),
  sorted: op("T[] -> T[]", lists.sorted, { keepsText }),
  reversed: op("T[] -> T[]", (list: List) => list.toReversed(), { keepsText }),
  distinct: op("T[] -> T[]", lists.distinct, { keepsText }),
  cancelled: op("T[] -> T[]", lists.cancelled, { keepsText }),
  runs: op("T[] -> int[]", lists.runs),
  runsOf: op("T[] T -> int[]", lists.runsOf, { name: "runs" }),
  inversions: op("T[] -> int", lists.inversions),
  multiplicities: op("T[] -> int[]", lists.multiplicities),
  same: op("T T -> bool", lists.same),
  includes: op("T[] T -> bool", (list: List, value: Value) => list.some(equalTo(value)), { method }),
  indexOf: op("T[] T -> int", (list: List, value: Value) => list.findIndex(equalTo(value)), { method }),
  lastIndexOf: op("T[] T -> int", (list: List, value: Value) => list.findLastIndex(equalTo(value)), { method }),
  count: op("T[] T -> int", (list: List, value: Value) => lists.count(list, equalTo(value))),
  leading: op("T[] T -> int", (list: List, value: Value) => lists.leading(list, equalTo(value))),

  countIf: op("T[] test -> int", lists.count, { name: "count" }),
  leadingIf: op("T[] test -> int", lists.leading, { name: "leading" }),
  map: op("T[] mapper -> U[]", (list: List, change: (item: Value) => Value) => list.map(change), { method }),
  filter: op("T[] test -> T[]", (list: List, test: Test) => list.filter(test), { method }),
  every: op("T[] test -> bool", (list: List, test: Test) => list.every(test), { method }),
  some: op("T[] test -> bool", (list: List, test: Test) => list.some(test), { method }),
  findIndex: op("T[] test -> int", (list: List, test: Test) => list.findIndex(test), { method }),
  findLastIndex: op("T[] test -> int", (list: List, test: Test) => list.findLastIndex(test), { method }),
  reduce: op("T[] folder int -> int", (list: List, step: () => Value, start: Value) => list.reduce(step, start), {
    method,
  }),
  sortedBy: op("T[] key -> T[]", lists.sortedBy, { keepsText, yields }),

  foldTree: op("edges int combiner -> int", edges.foldTree, { partial, slow, yields }),
  depths: op("edges int -> int[]", edges.depths, { partial, slow, yields }),
  subtreeSizes: op("edges int -> int[]", edges.subtreeSizes, { partial, slow, yields }),
  degrees: op("edges -> int[]", lists.multiplicities, { yields }),
  degree: op("edges int -> int", (ends: List, vertex: Value) => lists.count(ends, equalTo(vertex)), { yields }),
  distance: op("edges int int -> int", edges.distance, { partial, slow, yields }),
  diameter: op("edges -> int", edges.diameter, { partial, slow, yields }),

  // The type checker has a rule of its own for each of these. The first two are given as they run, not as they are written.
  recur: op("int key mapper -> T", recur, { slow, yields }),
  again: op("int int -> int", again, { partial, yields }),
  grundy: op("T -> int", unknownGrundy, { partial }),
} as const;

/** What operators, conversions and the optimiser turn into. `T` in a comparison is never a list. */
const OPERATORS = {
  "+": op("int int -> int", ARITHMETIC["+"]),
  "-": op("int int -> int", ARITHMETIC["-"]),
  "*": op("int int -> int", ARITHMETIC["*"]),
  "%": op("int int -> int", ARITHMETIC["%"], { partial }),
  "**": op("int int -> int", ARITHMETIC["**"], { partial }),
  "^": op("int int -> int", ARITHMETIC["^"]),
  "&": op("int int -> int", ARITHMETIC["&"]),
  "|": op("int int -> int", ARITHMETIC["|"]),
  "<<": op("int int -> int", ARITHMETIC["<<"], { partial }),
  ">>": op("int int -> int", ARITHMETIC[">>"], { partial }),
  "==": op("T T -> bool", (a: Value, b: Value) => a === b),
  "!=": op("T T -> bool", (a: Value, b: Value) => a !== b),
  "<": op("T T -> bool", (a: Value, b: Value) => a < b),
  "<=": op("T T -> bool", (a: Value, b: Value) => a <= b),
  ">": op("T T -> bool", (a: Value, b: Value) => a > b),
  ">=": op("T T -> bool", (a: Value, b: Value) => a >= b),
  "!": op("bool -> bool", (truth: boolean) => !truth),
  "~": op("int -> int", (n: Integer) => subtract(-1, n)),
  negate: op("int -> int", negate),
  floorDiv: op("int int -> int", floorDiv, { partial }),
  ceilDiv: op("int int -> int", ceilDiv, { partial }),
  index: op("S int -> item", (list: List, index: Integer) => lists.itemAt(list, index), { partial }),
  toInt: op("bool -> int", Number),
  toInts: op("bool[] -> int[]", (list: List) => list.map(Number)),
  letters: op("text -> text[]", (text: string) => text.split("")),
  edges: op("int[][] -> int[]", edges.endsOf, { partial }),
  verticesOf: op("int[] int -> int[]", edges.verticesOf),
  placeOfVertex: op("int[] int -> int", edges.placeOfVertex, { partial }),
  /** The indices of a list, by item. */
  order: op("T[] -> int[]", lists.order),
  /** In a sorted list. */
  countBelow: op("T[] T -> int", (list: List, value: Value) => lists.rank(list, value, false)),
  countAtMost: op("T[] T -> int", (list: List, value: Value) => lists.rank(list, value, true)),
  countEqual: op(
    "T[] T -> int",
    (list: List, value: Value) => lists.rank(list, value, true) - lists.rank(list, value, false),
  ),
} as const;

export const OPERATIONS = { ...FUNCTIONS, ...OPERATORS } as const;
export type FunctionId = keyof typeof FUNCTIONS;
export type OperationId = keyof typeof OPERATIONS;

/** The functions that a name may mean. */
export const OVERLOADS = new Map<string, FunctionId[]>();
for (const [id, { name = id }] of Object.entries(FUNCTIONS)) {
  OVERLOADS.set(name, [...(OVERLOADS.get(name) ?? []), id as FunctionId]);
}

/** Whether `q.name` may be a field of the tuple `q`. */
export function mayBeField(name: string): boolean {
  return OVERLOADS.get(name)?.every((id) => FUNCTIONS[id].yields) ?? true;
}
