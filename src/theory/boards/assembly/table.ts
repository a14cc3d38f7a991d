// What is known of each region, by its whole key, so that one is never mistaken for another.
import { stride } from "./frame";
import { TABLE } from "./memory";

/** The key, then the entry above the stride that the key was made with. A free slot has no stride. */
const SLOT: usize = 20;
const STRIDE_BITS = 4;
const STRIDE_MASK = 15;

const ODD: u64 = ((<u64>0xd6e8feb8) << 32) | 0x6659fd93;
const OTHER_ODD: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

let mask: usize = 0;
export let size = 0;

/** Exported only so that the compiler keeps the loads of `prefetch`. */
export let touched = 0;

function home(key: v128): usize {
  const hash = <u64>i64x2.extract_lane(key, 0) * ODD + <u64>i64x2.extract_lane(key, 1) * OTHER_ODD;
  return <usize>(((hash ^ (hash >> 32)) * ODD) >> 32) & mask;
}

function find(table: usize, key: v128, frame: i32): usize {
  let slot = home(key);
  while (true) {
    const at = table + slot * SLOT;
    const tail = load<i32>(at, 16);
    if (tail === 0 || (!v128.any_true(v128.xor(v128.load(at), key)) && (tail & STRIDE_MASK) === frame)) return at;
    slot = (slot + 1) & mask;
  }
}

/** Fetches a key's slot into the cache. Many such fetches in a row overlap, while look-ups wait one by one. */
export function prefetch(key: v128): void {
  const at = TABLE + home(key) * SLOT;
  touched += load<i32>(at) + load<i32>(at, 36);
}

/** 0 for a key that is not there. */
export function entryOf(key: v128): i32 {
  return load<i32>(find(TABLE, key, <i32>stride), 16) >> STRIDE_BITS;
}

export function addToEntry(key: v128, bits: i32): void {
  const at = find(TABLE, key, <i32>stride);
  const tail = load<i32>(at, 16);
  if (tail === 0) size++;
  v128.store(at, key);
  store<i32>(at, tail | (bits << STRIDE_BITS) | <i32>stride, 16);
}

/** The memory that growing to `slots` needs: the new table is built after the old one, and then moved down. */
export function bytesFor(slots: usize): f64 {
  return <f64>TABLE + 1.5 * <f64>slots * <f64>SLOT;
}

/** Gives the table `slots` slots: a power of 2, twice as many as before. */
export function grow(slots: usize): void {
  const fresh = TABLE + (mask === 0 ? 0 : (mask + 1) * SLOT);
  mask = slots - 1;
  memory.fill(fresh, 0, slots * SLOT);
  for (let from = TABLE; from < fresh; from += SLOT) {
    const tail = load<i32>(from, 16);
    if (tail === 0) continue;
    const to = find(fresh, v128.load(from), tail & STRIDE_MASK);
    v128.store(to, v128.load(from));
    store<i32>(to, tail, 16);
  }
  memory.copy(TABLE, fresh, slots * SLOT);
}
