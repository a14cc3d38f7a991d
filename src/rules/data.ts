import { InputError } from "./errors.js";
import { inspect } from "./print.js";

/** Data of at least this many values is worth naming once instead of repeating in every key. */
export const LARGE_DATA = 32;
export const MAX_DATA_DEPTH = 500;

const constants = new WeakSet<object>();

/** Whether `value` is a large, frozen piece of a `start` state or of a case. Its identity then stands for its contents. */
export function isConstant(value: object): boolean {
  return constants.has(value);
}

export function isPlainObject(value: object): value is Record<string, unknown> {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** A deep copy of a state that `start` made, or an InputError if it holds what a key cannot. */
export function copyData(value: unknown, depth = 0): unknown {
  if (depth > MAX_DATA_DEPTH) throw new InputError(`it holds itself, or is nested more than ${MAX_DATA_DEPTH} deep`);
  if (typeof value === "number") {
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER || Math.abs(value) === Infinity) return value || 0;
    throw new InputError(
      Number.isNaN(value) ? "it holds NaN" : `it holds ${value}, past 2^53, where numbers are not exact`,
    );
  }
  if (value === null || value === undefined || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "object") {
    if (constants.has(value)) return value;
    if (Array.isArray(value)) return Array.from(value, (item) => copyData(item, depth + 1));
    if (isPlainObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, copyData(field, depth + 1)]));
    }
  }
  const found = typeof value === "bigint" ? "a bigint" : inspect(value);
  throw new InputError(
    `it holds ${found}; a state is made of numbers, strings, booleans, null, arrays and plain objects`,
  );
}

export function freezeDeep<T>(value: T): T {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    for (const field of Object.values(Object.freeze(value))) freezeDeep(field);
  }
  return value;
}

/** Freezes the large pieces inside `state`, such as a graph, so that all later states can share them. */
export function shareLargeData(state: unknown): void {
  const visit = (value: unknown): number => {
    if (typeof value !== "object" || value === null) return 1;
    let size = 1;
    for (const field of Object.values(value)) size += visit(field);
    if (size >= LARGE_DATA && value !== state) constants.add(freezeDeep(value));
    return size;
  };
  visit(state);
}

/** Whether two states are equal. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    return (
      Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, at) => sameData(item, b[at]))
    );
  }
  return sameData(Object.entries(a), Object.entries(b));
}
