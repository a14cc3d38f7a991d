// The sieve by bit planes. Plane v has a bit for each heap whose value is v. The split of a rest into a part p and
// rest - p has the value t just when plane t xor G(p) has bit rest - p, so 64 bytes of it answer for a block of rests.
import { BLOCK, Field, ROW } from "../layout";
import { get, item, pointer } from "./values";

/** Sets the bit of `heap` in the plane of its value. */
export function addToPlanes(heap: i32, value: i32): void {
  const byte = pointer(Field.Planes) + <usize>(value * get(Field.PlaneStride) + (heap >> 3));
  store<u8>(byte, <u8>(<i32>load<u8>(byte) | (1 << (heap & 7))));
}

/** Each plane grows into the bytes that the next no longer needs, so a block's bits are cleared before they are set. */
export function clearPlanes(start: i32): void {
  const stride = pointer(Field.PlaneStride);
  const zero = i32x4.splat(0);
  let bytes = pointer(Field.Planes) + <usize>(start >> 3);
  for (let planes = get(Field.Range); planes > 0; planes--, bytes += stride) {
    v128.store(bytes, zero);
    v128.store(bytes, zero, 16);
    v128.store(bytes, zero, 32);
    v128.store(bytes, zero, 48);
  }
}

/** `low` shifted right by a bit, with the lowest bit of `high` coming in. */
function shifted(low: v128, high: v128): v128 {
  return v128.or(i64x2.shr_u(low, 1), i64x2.shl(i64x2.shuffle(low, high, 1, 2), 63));
}

/**
 * ORs into the 512 bits at `bits` the rests that have a split of value `target` with a part in `list`.
 * A part 8q - s is listed as its value and q, 16 bits each. The list starts with the ends of its eight groups, from
 * s = 7 down, so that all loads are of whole bytes and the sum is shifted once a group, as in Horner's rule.
 */
export function probe(list: usize, target: i32, planes: usize, bits: usize): void {
  const stride = get(Field.PlaneStride);
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let entry = list + 32;
  for (let group = 0; group < 8; group++) {
    a = shifted(a, b);
    b = shifted(b, c);
    c = shifted(c, d);
    d = shifted(d, d);
    for (const end = <usize>item(list, group); entry < end; entry += 4) {
      const bytes = planes + <usize>((<i32>load<u16>(entry) ^ target) * stride) - <usize>load<u16>(entry, 2);
      a = v128.or(a, v128.load(bytes));
      b = v128.or(b, v128.load(bytes, 16));
      c = v128.or(c, v128.load(bytes, 32));
      d = v128.or(d, v128.load(bytes, 48));
    }
  }
  v128.store(bits, v128.or(a, v128.load(bits)));
  v128.store(bits, v128.or(b, v128.load(bits, 16)), 16);
  v128.store(bits, v128.or(c, v128.load(bits, 32)), 32);
  v128.store(bits, v128.or(d, v128.load(bits, 48)), 48);
}

/** One step of transposing 16 matrices of 32 by 32 bits, side by side in rows of 64 bytes: swaps squares of `side`. */
function swapSquares(bits: usize, side: i32, lowHalves: i32): void {
  const mask = i32x4.splat(lowHalves);
  const apart = <usize>side * 64;
  for (let square = bits; square < bits + 2048; square += 2 * apart) {
    for (let at = square; at < square + apart; at += 16) {
      const upper = v128.load(at);
      const lower = v128.load(at + apart);
      const change = v128.and(v128.xor(i32x4.shr_u(upper, side), lower), mask);
      v128.store(at, v128.xor(upper, i32x4.shl(change, side)));
      v128.store(at + apart, v128.xor(lower, change));
    }
  }
}

/** Sieves the posted block for the 32 values of one word, and writes that word for each rest. */
export function probeWord(word: i32, bits: usize): void {
  const planes = pointer(Field.Planes) + <usize>(get(Field.PostedStart) >> 3);
  const lists = pointer(Field.ProbeLists);
  memory.fill(bits, 0, 2048);
  for (let pair = <usize>item(lists, word); pair < <usize>item(lists, word + 1); pair += 8) {
    const target = item(pair, 1);
    probe(<usize>item(pair, 0), target, planes, bits + <usize>(target & 31) * 64);
  }
  inline.always(swapSquares(bits, 16, 0x0000ffff));
  inline.always(swapSquares(bits, 8, 0x00ff00ff));
  inline.always(swapSquares(bits, 4, 0x0f0f0f0f));
  inline.always(swapSquares(bits, 2, 0x33333333));
  inline.always(swapSquares(bits, 1, 0x55555555));
  const row = pointer(Field.ProbeRows) + <usize>word * ROW;
  for (let rest: usize = 0; rest < <usize>BLOCK; rest += 4) {
    const source = bits + (rest & 31) * 64 + (rest >> 5) * 4;
    let words = v128.load32_zero(source);
    words = v128.load32_lane(source, words, 1, 64);
    words = v128.load32_lane(source, words, 2, 128);
    v128.store(row + rest * 4, v128.load32_lane(source, words, 3, 192));
  }
}
