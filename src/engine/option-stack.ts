import type { Memory } from "./keys/memory.js";

/** The same side moves next. */
export const AGAIN = 1;
/** The move reaches the goal. Its record holds no parts. */
export const GOAL = 2;

/**
 * Options as numbers. The usual one, a move to one part, is that part's id. Any other is a record:
 * a negative header, then the ids of its parts.
 */
export class OptionStack {
  items: Int32Array = new Int32Array(0);
  /** In a scored game, at the place of each option's first number: its points. */
  points: Float64Array = new Float64Array(0);
  top = 0;
  private readonly memory: Memory;
  private readonly scored: boolean;

  constructor(memory: Memory, scored = false) {
    this.memory = memory;
    this.scored = scored;
  }

  push(item: number, points = 0): void {
    if (this.top === this.items.length) this.grow(this.top + 1);
    if (this.scored) this.points[this.top] = points;
    this.items[this.top++] = item;
  }

  /** Makes room for `count` numbers, which the caller writes, and gives the place of the first. */
  extend(count: number, points: Float64Array): number {
    const first = this.top;
    if (first + count > this.items.length) this.grow(first + count);
    if (this.scored) for (let index = 0; index < count; index++) this.points[first + index] = points[index];
    this.top += count;
    return first;
  }

  private grow(length: number): void {
    const items = this.memory.grow(this.items, length);
    if (this.scored) this.points = this.memory.grow(this.points, items.length);
    this.items = items;
  }
}

export function header(parts: number, flags: number): number {
  return ~((parts << 2) | flags);
}

/** `AGAIN` and `GOAL` of the option that starts with `item`. */
export function flagsOf(item: number): number {
  return item >= 0 ? 0 : ~item & 3;
}

/** Where the parts of the option at `at` begin. */
export function partsStart(items: Int32Array, at: number): number {
  return items[at] >= 0 ? at : at + 1;
}

/** Where the parts of the option at `at` end, and the next option begins. */
export function optionEnd(items: Int32Array, at: number): number {
  return items[at] >= 0 ? at + 1 : at + 1 + (~items[at] >> 2);
}
