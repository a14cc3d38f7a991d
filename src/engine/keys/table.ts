import type { KeyReader, KeyWriter } from "./bits.js";
import { type Memory, tooLarge } from "./memory.js";

/** An id must leave room for the mover and a flag in 31 bits. */
const MAX_KEYS = 2 ** 29;

const MAX_LOAD = 0.6;

function mix(a: number, b: number): number {
  const hash = Math.imul(a ^ Math.imul(b ^ (b >>> 15), 0x85ebca6b), 0x9e3779b1);
  return Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
}

/**
 * Gives each distinct key an id, counting from 0, by open addressing. Keys are compared whole.
 * A key under 64 bits is stored in place. A longer one is stored as an odd hash and its place in `long`.
 */
export class KeyTable {
  size = 0;
  private readonly memory: Memory;
  /** Three words a slot: an id plus 1, or 0 where free, and its key again, so that a look-up reads one cache line. */
  private slots: Int32Array;
  private hashed = 0;
  private shift = 32 - 8;
  private keys: Int32Array = new Int32Array(0);
  /** For each long key: its count of full words, those words, and the last. */
  private long: Int32Array = new Int32Array(0);
  private longUsed = 0;

  constructor(memory: Memory) {
    this.memory = memory;
    this.slots = memory.allocate(Int32Array, 3 * 2 ** (32 - this.shift));
  }

  intern(key: KeyWriter): number {
    if (key.count > 1) return this.internLong(key);
    return key.count === 0 ? this.internShort(key.last, 0) : this.internShort(key.words[0], key.last);
  }

  /** `low` is even. */
  internShort(low: number, high: number): number {
    const { slots } = this;
    for (let at = 3 * (mix(low, high) >>> this.shift); ; at = at + 3 === slots.length ? 0 : at + 3) {
      if (slots[at] === 0) return this.insert(at, low, high);
      if (slots[at + 1] === low && slots[at + 2] === high) return slots[at] - 1;
    }
  }

  /**
   * Interns `count` short keys, given as pairs of words, and writes their ids from `first` on.
   * The first loop has no branch, so the processor waits for all its cache misses at once.
   */
  internBatch(batch: Int32Array, count: number, ids: Int32Array, first: number): void {
    const { slots, shift } = this;
    for (let index = 0; index < count; index++) {
      const low = batch[2 * index];
      const high = batch[2 * index + 1];
      const slot = 3 * (mix(low, high) >>> shift);
      const differs = (slots[slot + 1] ^ low) | (slots[slot + 2] ^ high);
      ids[first + index] = (slots[slot] - 1) | ((differs | ((0 - differs) | 0)) >> 31);
    }
    for (let index = 0; index < count; index++) {
      if (ids[first + index] < 0) ids[first + index] = this.internShort(batch[2 * index], batch[2 * index + 1]);
    }
  }

  /** Gives an id to a short key that the caller will find again by its own means. */
  append(low: number, high: number): number {
    const id = this.size;
    if (id === MAX_KEYS) throw tooLarge();
    if (2 * id + 2 > this.keys.length) this.keys = this.memory.grow(this.keys, 2 * id + 2);
    this.keys[2 * id] = low;
    this.keys[2 * id + 1] = high;
    return this.size++;
  }

  /** Whether `key` is the key of `id`. */
  matches(id: number, key: KeyWriter): boolean {
    const low = this.keys[2 * id];
    const high = this.keys[2 * id + 1];
    if (key.count === 0) return low === key.last && high === 0;
    if (key.count === 1) return low === key.words[0] && high === key.last;
    const { long } = this;
    if ((low & 1) === 0 || long[high] !== key.count) return false;
    for (let index = 0; index < key.count; index++) if (long[high + 1 + index] !== key.words[index]) return false;
    return long[high + 1 + key.count] === key.last;
  }

  /** One of the two words of a short key. */
  word(id: number, index: 0 | 1): number {
    return this.keys[2 * id + index];
  }

  open(id: number, reader: KeyReader): KeyReader {
    return this.keys[2 * id] & 1 ? reader.open(this.long, this.keys[2 * id + 1] + 1) : reader.open(this.keys, 2 * id);
  }

  /** About how many bits the key has. */
  bits(id: number): number {
    const low = this.keys[2 * id];
    const high = this.keys[2 * id + 1];
    if (low & 1) return 32 * (this.long[high] + 1);
    return high === 0 ? 32 - Math.clz32(low) : 64 - Math.clz32(high);
  }

  private internLong(key: KeyWriter): number {
    let hash = key.last;
    for (let index = 0; index < key.count; index++) hash = mix(hash, key.words[index]);
    hash |= 1;
    const { slots } = this;
    let slot = 3 * (mix(hash, 0) >>> this.shift);
    for (; slots[slot] !== 0; slot = slot + 3 === slots.length ? 0 : slot + 3) {
      if (slots[slot + 1] === hash && this.matches(slots[slot] - 1, key)) return slots[slot] - 1;
    }
    const at = this.longUsed;
    this.long = this.memory.grow(this.long, at + key.count + 2);
    this.long[at] = key.count;
    for (let index = 0; index < key.count; index++) this.long[at + 1 + index] = key.words[index];
    this.long[at + 1 + key.count] = key.last;
    this.longUsed += key.count + 2;
    return this.insert(slot, hash, at);
  }

  // A table that runs out of memory while it widens is still whole, and has free slots to end a probe.
  private insert(slot: number, low: number, high: number): number {
    const { slots } = this;
    const wider =
      3 * this.hashed > MAX_LOAD * slots.length ? this.memory.allocate(Int32Array, 2 * slots.length) : undefined;
    const id = this.append(low, high);
    slots[slot] = id + 1;
    slots[slot + 1] = low;
    slots[slot + 2] = high;
    this.hashed++;
    if (wider) this.rehash(wider);
    return id;
  }

  private rehash(slots: Int32Array): void {
    const old = this.slots;
    const shift = --this.shift;
    for (let from = 0; from < old.length; from += 3) {
      if (old[from] === 0) continue;
      const low = old[from + 1];
      let at = 3 * (mix(low, low & 1 ? 0 : old[from + 2]) >>> shift);
      while (slots[at] !== 0) at = at + 3 === slots.length ? 0 : at + 3;
      slots[at] = old[from];
      slots[at + 1] = low;
      slots[at + 2] = old[from + 2];
    }
    this.memory.free(old);
    this.slots = slots;
  }
}
