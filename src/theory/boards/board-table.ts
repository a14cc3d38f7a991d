import type { Board } from "../../rules/boards.js";
import { LimitError } from "../../rules/errors.js";
import type { SolutionLimits } from "../../rules/solution.js";
import { MAX_WIDTH } from "./lines.js";

/** The most bits of a board that a key holds. */
export const KEY_BITS = 128;
/** How many numbers a saved key takes. */
export const KEY = 5;
/** Where the mirror images start in `BoardKey.lines`. */
export const MIRRORED = 64;
const FIRST_SLOTS = 1024;
const WIDTH_BITS = 5;
const WIDTH_MASK = 2 ** WIDTH_BITS - 1;

/**
 * A whole board, so that a table never mistakes one for another: its width, and its lines end to end in four
 * words, `a` the lowest. Mirror images have the same key.
 */
export class BoardKey {
  width = 0;
  a = 0;
  b = 0;
  c = 0;
  d = 0;
  /** Before `choose`, write each line here at its index, and its mirror image `MIRRORED` further on. */
  readonly lines = new Int32Array(2 * MIRRORED);

  /** Packs the least of the four mirror images of `count` lines. */
  choose(count: number, width: number): void {
    const last = count - 1;
    const [start, other] = [this.lesserEnd(0, last), this.lesserEnd(MIRRORED, MIRRORED + last)];
    const step = start === 0 ? 1 : -1;
    const otherStep = other === MIRRORED ? 1 : -1;
    const order = this.compare(start, step, other, otherStep, count);
    if (order <= 0) this.pack(start, step, count, width);
    else this.pack(other, otherStep, count, width);
  }

  /** Writes the lines into `out` from `at` on, and counts them. */
  unpack(out: Int32Array, at: number): number {
    const { width } = this;
    const mask = (1 << width) - 1;
    let { a, b, c, d } = this;
    let count = 0;
    while ((a | b | c | d) !== 0) {
      out[at + count++] = a & mask;
      a = (a >>> width) | (b << (32 - width));
      b = (b >>> width) | (c << (32 - width));
      c = (c >>> width) | (d << (32 - width));
      d >>>= width;
    }
    return count;
  }

  save(out: Int32Array, at: number): void {
    out[at] = this.a;
    out[at + 1] = this.b;
    out[at + 2] = this.c;
    out[at + 3] = this.d;
    out[at + 4] = this.width;
  }

  load(saved: Int32Array, at: number): void {
    this.a = saved[at];
    this.b = saved[at + 1];
    this.c = saved[at + 2];
    this.d = saved[at + 3];
    this.width = saved[at + 4] & WIDTH_MASK;
  }

  private lesserEnd(first: number, last: number): number {
    const { lines } = this;
    for (let up = first, down = last; up < down; up++, down--) {
      if (lines[up] !== lines[down]) return lines[up] < lines[down] ? first : last;
    }
    return first;
  }

  private compare(a: number, aStep: number, b: number, bStep: number, count: number): number {
    for (let index = 0; index < count; index++) {
      const order = this.lines[a + index * aStep] - this.lines[b + index * bStep];
      if (order !== 0) return order;
    }
    return 0;
  }

  private pack(start: number, step: number, count: number, width: number): void {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let index = count - 1; index >= 0; index--) {
      d = (d << width) | (c >>> (32 - width));
      c = (c << width) | (b >>> (32 - width));
      b = (b << width) | (a >>> (32 - width));
      a = (a << width) | this.lines[start + index * step];
    }
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.width = width;
  }
}

/** Whether a board has a key however it lies, given how many bits a cell takes. */
export function hasKey(board: Board, bits: 1 | 2): boolean {
  const [rows, columns] = [board.length, board[0]?.length ?? 0];
  return rows <= MAX_WIDTH && columns <= MAX_WIDTH && rows * columns * bits <= KEY_BITS;
}

/** A number below 2^25 for each key, 0 until it is set. Nothing is ever forgotten. */
export class BoardTable {
  size = 0;
  private readonly limits: SolutionLimits;
  /** Each slot is a saved key, with the entry above its width. A free slot has no width. */
  private slots = new Int32Array(KEY * FIRST_SLOTS);
  private mask = FIRST_SLOTS - 1;

  constructor(limits: SolutionLimits) {
    this.limits = limits;
    limits.reserve(this.slots.byteLength);
  }

  get(key: BoardKey): number {
    return this.slots[this.find(key) + 4] >> WIDTH_BITS;
  }

  set(key: BoardKey, entry: number): void {
    if (this.size > 0.7 * this.mask) this.grow();
    const at = this.find(key);
    if (this.slots[at + 4] === 0) this.size++;
    key.save(this.slots, at);
    this.slots[at + 4] |= entry << WIDTH_BITS;
  }

  private find({ a, b, c, d, width }: BoardKey): number {
    const { slots, mask } = this;
    let hash = Math.imul(a, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15) ^ b, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15) ^ c, 0xc2b2ae35);
    hash = Math.imul(hash ^ (hash >>> 15) ^ d ^ (width << 20), 0x27d4eb2f);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = slot * KEY;
      const tail = slots[at + 4];
      if (tail === 0) return at;
      if (slots[at] !== a || slots[at + 1] !== b || slots[at + 2] !== c || slots[at + 3] !== d) continue;
      if ((tail & WIDTH_MASK) === width) return at;
    }
  }

  private grow(): void {
    const old = this.slots;
    if (2 * old.length >= 2 ** 31) throw new LimitError("memory", "the table of boards is full. Try a smaller board.");
    this.limits.reserve(2 * old.byteLength);
    this.slots = new Int32Array(2 * old.length);
    this.mask = 2 * this.mask + 1;
    const key = new BoardKey();
    for (let from = 0; from < old.length; from += KEY) {
      if (old[from + 4] === 0) continue;
      key.load(old, from);
      const to = this.find(key);
      key.save(this.slots, to);
      this.slots[to + 4] = old[from + 4];
    }
    this.limits.release(old.byteLength);
  }
}
