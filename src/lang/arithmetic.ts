// Exact arithmetic, which stays on plain numbers while they are safe. No result is -0.
import { add, type Integer, narrow, subtract } from "../rules/integer.js";
import { Fault, tooLarge } from "./errors.js";
import type { ArithmeticOperator } from "./tree.js";

/** The most bits that a product, a power or a shift may have. */
export const MAX_BITS = 2 ** 20;

const MAX_PLACES = BigInt(MAX_BITS);
const WORD = 2 ** 32;
const POWERS_OF_TWO = Array.from({ length: 54 }, (_, exponent) => Number(1n << BigInt(exponent)));

export function abs(n: Integer): Integer {
  return n < 0 ? -n : n;
}

/** The number of binary digits of |n|. */
export function bitLength(n: Integer): number {
  const size = abs(n);
  if (typeof size === "number") return size < WORD ? 32 - Math.clz32(size) : 64 - Math.clz32(size / WORD);
  const hex = size.toString(16);
  return 4 * (hex.length - 1) + bitLength(Number.parseInt(hex[0], 16));
}

function tooManyBits(what: string): Fault {
  return tooLarge(`this ${what} is too large to compute: it has more than ${MAX_BITS.toLocaleString("en")} bits`);
}

/** Firefox and Safari hold no bigint of more than MAX_BITS bits, and throw where one would be made. */
function withinEngine(what: string, compute: () => bigint): bigint {
  try {
    return compute();
  } catch {
    throw tooManyBits(what);
  }
}

export function multiply(a: Integer, b: Integer): Integer {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) return a * b || 0;
  const product = withinEngine("product", () => BigInt(a) * BigInt(b));
  if ((product < 0n ? -product : product) >> MAX_PLACES > 0n) throw tooManyBits("product");
  return narrow(product);
}

/** As in JavaScript and C++, the remainder has the sign of `a`. */
export function remainder(a: Integer, b: Integer): Integer {
  if (b === 0) throw new Fault("this divides by 0");
  return typeof a === "number" && typeof b === "number" ? a % b || 0 : narrow(BigInt(a) % BigInt(b));
}

export function floorDiv(a: Integer, b: Integer): Integer {
  const rest = remainder(a, b);
  const borrow = rest !== 0 && rest < 0 !== b < 0 ? 1 : 0;
  if (typeof a === "number" && typeof b === "number") return (a - (rest as number)) / b - borrow || 0;
  return narrow(BigInt(a) / BigInt(b) - BigInt(borrow));
}

export function ceilDiv(a: Integer, b: Integer): Integer {
  return add(floorDiv(a, b), remainder(a, b) === 0 ? 0 : 1);
}

export function power(base: Integer, exponent: Integer): Integer {
  if (exponent < 0) throw new Fault("this power has a negative exponent");
  if (base === 0 || base === 1) return exponent === 0 ? 1 : base;
  if (base === -1) return remainder(exponent, 2) === 0 ? 1 : -1;
  const times = Number(exponent);
  if ((bitLength(base) - 1) * times >= MAX_BITS) throw tooManyBits("power");
  if (times > 64) return narrow(withinEngine("power", () => BigInt(base) ** BigInt(times)));
  let result: Integer = 1;
  for (let done = 0; done < times; done++) result = multiply(result, base);
  return result;
}

export function shiftLeft(n: Integer, places: Integer): Integer {
  if (places < 0) throw new Fault("this shifts by a negative count");
  if (places <= 52) return multiply(n, POWERS_OF_TWO[places as number]);
  if (n === 0) return 0;
  if (bitLength(n) + Number(places) > MAX_BITS) throw tooManyBits("shift");
  return narrow(withinEngine("shift", () => BigInt(n) << BigInt(places)));
}

export function shiftRight(n: Integer, places: Integer): Integer {
  if (places < 0) throw new Fault("this shifts by a negative count");
  if (typeof n === "number") return Math.floor(n / POWERS_OF_TWO[Math.min(Number(places), 53)]);
  return narrow(n >> BigInt(Math.min(Number(places), bitLength(n))));
}

/** The bits above the low 32, in two's complement. */
function high(n: number): number {
  return Math.floor(n / WORD);
}

function fromHalves(upper: number, lower: number): Integer {
  const n = upper * WORD + (lower >>> 0);
  return Number.isSafeInteger(n) ? n : BigInt(n);
}

export function bitXor(a: Integer, b: Integer): Integer {
  if (typeof a !== "number" || typeof b !== "number") return narrow(BigInt(a) ^ BigInt(b));
  return (a | 0) === a && (b | 0) === b ? a ^ b : fromHalves(high(a) ^ high(b), a ^ b);
}

export function bitAnd(a: Integer, b: Integer): Integer {
  if (typeof a !== "number" || typeof b !== "number") return narrow(BigInt(a) & BigInt(b));
  return (a | 0) === a && (b | 0) === b ? a & b : fromHalves(high(a) & high(b), a & b);
}

export function bitOr(a: Integer, b: Integer): Integer {
  if (typeof a !== "number" || typeof b !== "number") return narrow(BigInt(a) | BigInt(b));
  return (a | 0) === a && (b | 0) === b ? a | b : fromHalves(high(a) | high(b), a | b);
}

/** Each throws a `Fault` where it has no value. */
export const ARITHMETIC: Readonly<Record<ArithmeticOperator, (a: Integer, b: Integer) => Integer>> = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "%": remainder,
  "**": power,
  "^": bitXor,
  "&": bitAnd,
  "|": bitOr,
  "<<": shiftLeft,
  ">>": shiftRight,
};
