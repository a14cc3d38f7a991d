// Functions of one or two integers. Those about digits and bits look at |n|.
import { add, type Integer, narrow, negate, subtract } from "../rules/integer.js";
import { abs, bitAnd, bitLength, floorDiv, multiply, remainder, shiftLeft } from "./arithmetic.js";
import { Fault, tooLarge } from "./errors.js";

/** For functions that take about one step for each bit. */
const MAX_STEPPED_BITS = 4096;

export function gcd(a: Integer, b: Integer): Integer {
  let left = a;
  let right = b;
  while (right !== 0) {
    const rest = remainder(left, right);
    left = right;
    right = rest;
  }
  return abs(left);
}

/** The quotients of Euclid's algorithm, which are the continued fraction of |a| / |b|. */
export function quotients(a: Integer, b: Integer): Integer[] {
  const found: Integer[] = [];
  for (let left = abs(a), right = abs(b); right !== 0; [left, right] = [right, remainder(left, right)]) {
    if (bitLength(right) > MAX_STEPPED_BITS) throw tooLarge(`this takes numbers of up to ${MAX_STEPPED_BITS} bits`);
    found.push(floorDiv(left, right));
  }
  return found;
}

export function lcm(a: Integer, b: Integer): Integer {
  return a === 0 || b === 0 ? 0 : abs(multiply(floorDiv(a, gcd(a, b)), b));
}

function onesInWord(word: number): number {
  let ones = 0;
  for (let rest = word | 0; rest !== 0; rest &= rest - 1) ones++;
  return ones;
}

export function popcount(n: Integer): number {
  const size = abs(n);
  if (typeof size === "number") return onesInWord(size) + onesInWord(size / 2 ** 32);
  return size.toString(2).replaceAll("0", "").length;
}

export function lowBit(n: Integer): Integer {
  return bitAnd(n, negate(n));
}

export function highBit(n: Integer): Integer {
  return n === 0 ? 0 : shiftLeft(1, bitLength(n) - 1);
}

export function trailingZeros(n: Integer): number {
  return n === 0 ? 0 : bitLength(lowBit(n)) - 1;
}

export function isPowerOfTwo(n: Integer): boolean {
  return n > 0 && lowBit(n) === n;
}

/** The digits of |n|, the most significant first. 0 has one digit. */
export function digits(n: Integer, base: Integer = 10): Integer[] {
  if (base < 2) throw new Fault("a base must be at least 2");
  if (typeof n === "bigint" && base <= 36) {
    return Array.from(abs(n).toString(Number(base)), (digit) => Number.parseInt(digit, 36));
  }
  const found: Integer[] = [];
  for (let rest = abs(n); rest !== 0 || found.length === 0; rest = floorDiv(rest, base)) {
    found.push(remainder(rest, base));
  }
  return found.reverse();
}

export function isqrt(n: Integer): Integer {
  if (n < 0) throw new Fault("this takes the root of a negative number");
  if (n < 2 ** 52) return Math.floor(Math.sqrt(n as number));
  const square = BigInt(n);
  // Newton's steps fall towards the root from any start above it.
  let root = 1n << BigInt((bitLength(n) >> 1) + 1);
  for (let next = (root + square / root) / 2n; next < root; next = (root + square / root) / 2n) root = next;
  return narrow(root);
}

export function isSquare(n: Integer): boolean {
  if (n < 0) return false;
  const root = isqrt(n);
  return multiply(root, root) === n;
}

/** floor(n * sqrt(radicand)). */
export function floorRoot(n: Integer, radicand: Integer): Integer {
  if (radicand < 0) throw new Fault("this takes the root of a negative number");
  const square = multiply(multiply(n, n), radicand);
  return n >= 0 || square === 0 ? isqrt(square) : subtract(-1, isqrt(subtract(square, 1)));
}

/** floor(n * phi), where phi = (1 + sqrt(5)) / 2. */
export function floorPhi(n: Integer): Integer {
  return floorDiv(add(n, floorRoot(n, 5)), 2);
}

const fibonacci: Integer[] = [1, 2];

/** The Fibonacci numbers, none of them neighbours, that sum to |n| (Zeckendorf's theorem), the largest first. */
export function zeckendorf(n: Integer): Integer[] {
  let rest = abs(n);
  if (bitLength(rest) > MAX_STEPPED_BITS) throw tooLarge(`this takes numbers of up to ${MAX_STEPPED_BITS} bits`);
  let index = 1;
  for (; fibonacci[index] < rest; index++) fibonacci[index + 1] ??= add(fibonacci[index], fibonacci[index - 1]);
  const terms: Integer[] = [];
  for (; rest !== 0; index--) {
    if (fibonacci[index] > rest) continue;
    terms.push(fibonacci[index]);
    rest = subtract(rest, fibonacci[index]);
  }
  return terms;
}
