import { isConstant, LARGE_DATA } from "./data.js";
import { InputError } from "./errors.js";
import { type Integer, narrow } from "./integer.js";
import { brokenPromise, Misfit, nounOf } from "./misfit.js";
import { counted, inspect, shorten } from "./print.js";
import { type GridShape, type IntShape, isList, type Lengths, type Shape } from "./shapes.js";
import { sortIntegers } from "./sort.js";

/** The order of a multiset: numbers ascending, strings by code unit, arrays item by item. */
export function compare(a: unknown, b: unknown): number {
  if (a === b) return 0;
  if (!Array.isArray(a) || !Array.isArray(b))
    return (a as number) < (b as number) ? -1 : (a as number) > (b as number) ? 1 : 0;
  for (let index = 0; index < a.length && index < b.length; index++) {
    const order = compare(a[index], b[index]);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

/** The items of `a` that are left after those of `b` are taken out. Both are ascending by `order`. */
export function without(a: readonly unknown[], b: readonly unknown[], order: typeof compare): unknown[] {
  let at = 0;
  return a.filter((item) => {
    while (at < b.length && order(b[at], item) < 0) at++;
    if (at === b.length || order(b[at], item) > 0) return true;
    at++;
    return false;
  });
}

/** A copy of a well-formed position, with every multiset sorted. */
export function normalize<P>(shape: Shape, position: P): P {
  const items = position as readonly unknown[];
  switch (shape.kind) {
    case "int":
    case "text":
      return position;
    case "grid":
      return items.slice() as P;
    case "tuple":
      return shape.fields.map((field, index) => normalize(field, items[index])) as P;
    default: {
      const sorted = shape.kind === "multiset";
      if (shape.item.kind === "int") return (sorted ? sortIntegers(items as readonly Integer[]) : items.slice()) as P;
      const copy = items.map((item) => normalize(shape.item, item));
      return (sorted ? copy.sort(compare) : copy) as P;
    }
  }
}

/** Whether a position holds an integer past 2^53, which the rules cannot be given. */
export function isHuge(position: unknown): boolean {
  if (!Array.isArray(position)) return typeof position === "bigint";
  return (position.length < LARGE_DATA || !isConstant(position)) && position.some(isHuge);
}

function fitInt(shape: IntShape, value: unknown, bounds: boolean): Integer | Misfit {
  let exact: Integer;
  if (Number.isSafeInteger(value)) exact = (value as number) || 0;
  else if (typeof value === "bigint") exact = narrow(value);
  else if (Number.isInteger(value)) return new Misfit(`is ${value}, past 2^53, where only a bigint is exact`);
  else return new Misfit(`is ${inspect(value)}, not a whole number`);
  if (!bounds) return exact;
  if (exact < shape.min) {
    const hint = shape.role === "vertex" && exact === 0 ? ". To count from 0, give the shape `first: 0`" : "";
    return new Misfit(`is ${shorten(String(exact))}, but must be at least ${shape.min}${hint}`);
  }
  if (shape.max !== undefined && exact > shape.max) {
    return new Misfit(`is ${shorten(String(exact))}, but must be at most ${shape.max}`);
  }
  return exact;
}

function fitLength({ minLength, maxLength = Infinity }: Lengths, length: number, noun: string): Misfit | undefined {
  if (length < minLength) return new Misfit(`has ${counted(length, noun)}, but needs at least ${minLength}`);
  if (length > maxLength) return new Misfit(`has ${counted(length, noun)}, but may have at most ${maxLength}`);
  return undefined;
}

function fitWord(alphabet: string, value: unknown): Misfit | undefined {
  if (typeof value !== "string") return new Misfit(`is ${inspect(value)}, not a string`);
  for (let index = 0; index < value.length; index++) {
    if (!alphabet.includes(value[index])) {
      return new Misfit(`has ${inspect(value[index])} at place ${index + 1}, but the letters are ${inspect(alphabet)}`);
    }
  }
  return undefined;
}

function fitRow(alphabet: string, rows: readonly string[], index: number): string | Misfit {
  const row = rows[index];
  const misfit = fitWord(alphabet, row);
  if (misfit || row.length === rows[0].length) return misfit ?? row;
  return new Misfit(`has ${counted(row.length, "cell")}, but row 1 has ${rows[0].length}`);
}

function fitSides(shape: GridShape, rows: readonly string[]): Misfit | undefined {
  if (!rows[0] && shape.answersEmpty) return undefined;
  return fitLength(shape, rows.length, "row") ?? fitLength(shape.columns, rows[0].length, "column");
}

/** Whether all are small whole numbers in the bounds. On long lists this loop is ten times as quick as `fitShape`. */
function arePlainNumbers({ min, max = Infinity }: IntShape, items: readonly unknown[]): boolean {
  const [least, most] = [Number(min), Number(max)];
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (typeof item !== "number" || (item | 0) !== item || item < least || item > most) return false;
    if (item === 0 && Object.is(item, -0)) return false;
  }
  return true;
}

/** Without `copies`, the result may be `value` itself. */
function fitShape(shape: Shape, value: unknown, bounds: boolean, copies = true): unknown {
  if (shape.kind === "int") return fitInt(shape, value, bounds);
  if (shape.kind === "text") {
    const misfit = fitWord(shape.alphabet, value);
    if (misfit || !bounds || (value === "" && shape.answersEmpty)) return misfit ?? value;
    return fitLength(shape, (value as string).length, "letter") ?? brokenPromise(shape, value) ?? value;
  }
  if (!Array.isArray(value)) return new Misfit(`is ${inspect(value)}, not an array`);
  if (shape.kind === "tuple") {
    if (value.length !== shape.fields.length) {
      return new Misfit(
        `has ${counted(value.length, "item")}, but needs ${shape.names.length}: ${shape.names.join(", ")}`,
      );
    }
  } else if (shape.kind !== "grid") {
    const misfit = bounds && fitLength(shape, value.length, nounOf(shape));
    if (misfit) return misfit;
    if (!copies && shape.item.kind === "int" && !shape.structure && !shape.ties && arePlainNumbers(shape.item, value))
      return value;
  }
  const copy: unknown[] = value.slice();
  for (let index = 0; index < value.length; index++) {
    const item =
      shape.kind === "grid"
        ? fitRow(shape.alphabet, value, index)
        : fitShape(shape.kind === "tuple" ? shape.fields[index] : shape.item, value[index], bounds, copies);
    if (typeof item === "object" && item instanceof Misfit) {
      item.path.unshift(index);
      return item;
    }
    copy[index] = item;
  }
  if (!bounds) return copy;
  const misfit = shape.kind === "grid" ? fitSides(shape, value) : undefined;
  return misfit ?? ((shape.structure || shape.ties) && brokenPromise(shape, copy)) ?? copy;
}

/** Why `conform` would refuse `value`, if it would. */
export function misfitOf(shape: Shape, value: unknown, bounds = true): Misfit | undefined {
  const result = fitShape(shape, value, bounds, false);
  return result instanceof Misfit ? result : undefined;
}

/**
 * A copy of `value` as a position of `shape`, in the order given, or an InputError with the cause and the place.
 * Without `bounds`, only its form is checked: a move may leave the bounds, and break the shape's promises.
 */
export function conform<P>(shape: Shape, value: P, bounds = true): P {
  const result = fitShape(shape, value, bounds);
  if (result instanceof Misfit) throw new InputError(result.message(shape));
  return result as P;
}

/** Whether `position` holds a board with no cells, or an empty string that its bounds leave out. */
function hasEmptyPiece(shape: Shape, position: unknown): boolean {
  const items = position as readonly unknown[];
  if (shape.kind === "grid") return !items[0];
  if (shape.kind === "text") return position === "" && shape.minLength > 0;
  if (shape.kind === "tuple") return shape.fields.some((field, at) => hasEmptyPiece(field, items[at]));
  return isList(shape) && shape.item.kind !== "int" && items.some((item) => hasEmptyPiece(shape.item, item));
}

/** Whether `value` is a position of `shape`, within its bounds. An empty board or row is answered, but is outside them. */
export function inBounds(shape: Shape, value: unknown): boolean {
  return !(misfitOf(shape, value) || hasEmptyPiece(shape, value));
}
