/** An exact integer: a number where it is safe, a bigint only past 2^53. So `===` compares two of them. */
export type Integer = number | bigint;

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** The one spelling of an integer as an `Integer`. */
export function narrow(value: bigint): Integer {
  return -SAFE <= value && value <= SAFE ? Number(value) : value;
}

export function add(a: Integer, b: Integer): Integer {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  return narrow(BigInt(a) + BigInt(b));
}

export function subtract(a: Integer, b: Integer): Integer {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a - b)) return a - b;
  return narrow(BigInt(a) - BigInt(b));
}

export function negate(a: Integer): Integer {
  return a === 0 ? 0 : -a;
}

export function clamp(value: Integer, low: Integer, high: Integer): Integer {
  return value < low ? low : value > high ? high : value;
}

/** The number of 1 bits in a 32-bit word. */
export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
