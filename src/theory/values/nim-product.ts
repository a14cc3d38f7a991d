import { LimitError } from "../../rules/errors.js";

const MAX_BITS = 4096;
const BYTE = 8n;
/** Products of two bytes, as they are met. */
const small: bigint[] = [];

/** For a and b below 2^bits, with `bits` a power of 2. For F = 2^(bits/2), F⊗x is F·x if x < F, and F⊗F is F ⊕ F/2. */
function product(a: bigint, b: bigint, bits: bigint): bigint {
  if (a < 2n || b < 2n) return a * b;
  const key = bits === BYTE ? Number((a << BYTE) | b) : undefined;
  if (key !== undefined && small[key] !== undefined) return small[key];
  const half = bits / 2n;
  const mask = (1n << half) - 1n;
  const lows = product(a & mask, b & mask, half);
  const highs = product(a >> half, b >> half, half);
  const mixed = product((a & mask) ^ (a >> half), (b & mask) ^ (b >> half), half);
  const result = ((mixed ^ lows) << half) ^ lows ^ product(highs, 1n << (half - 1n), half);
  if (key !== undefined) small[key] = result;
  return result;
}

/** The product in the field of nimbers (Conway, On Numbers and Games, chapter 6), by Karatsuba's halving. */
export function nimProduct(a: bigint, b: bigint): bigint {
  if (a < 2n || b < 2n) return a * b;
  let bits = BYTE;
  while ((a | b) >> bits > 0n) bits *= 2n;
  if (bits > MAX_BITS) throw new LimitError("size", `a nim product takes nimbers below *2^${MAX_BITS}`);
  return product(a, b, bits);
}
