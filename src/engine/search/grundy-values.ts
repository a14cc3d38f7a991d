import type { Work } from "../../rules/limits.js";
import { AGAIN, GOAL } from "../option-stack.js";
import { type PartGraph, TheoryFails } from "../parts.js";
import { DepthFirst, SOLVED } from "./depth-first.js";

// What is known of a part: its Grundy value plus 1, or one of these.
export const UNKNOWN = 0;
/** One move from the goal. It wins at once, so it has no value, and a move to it is as bad as no move. */
export const NEAR_GOAL = -1;
const REACHES_CYCLE = -2;
const REACHES_AGAIN = -3;

/** The Grundy values found so far, shared by the two searches that find them. */
export class GrundyValues {
  known: Int32Array = new Int32Array(0);
  largest = 0;
  private readonly parts: PartGraph;
  private seen: Int32Array = new Int32Array(0);
  private stamp = 0;

  constructor(parts: PartGraph) {
    this.parts = parts;
  }

  /** Grows `known` to hold every part that has an id. */
  makeRoom(): void {
    if (this.known.length < this.parts.size) this.known = this.parts.memory.grow(this.known, this.parts.size);
  }

  store(part: number, value: number): void {
    this.known[part] = value + 1;
    if (value > this.largest) this.largest = value;
  }

  /** Takes in the flags of a part's options. True if the part is settled by them. */
  settle(part: number, flags: number): boolean {
    this.makeRoom();
    if (flags & GOAL) this.known[part] = NEAR_GOAL;
    else if (flags & AGAIN) throw new TheoryFails("again");
    return (flags & GOAL) !== 0;
  }

  giveUp(part: number, { obstacle }: TheoryFails): void {
    if (this.known[part] === UNKNOWN) this.known[part] = obstacle === "cycle" ? REACHES_CYCLE : REACHES_AGAIN;
  }

  /** Throws if `entry` marks a part that has no Grundy value. */
  requireTheory(entry: number): void {
    if (entry < NEAR_GOAL) throw new TheoryFails(entry === REACHES_CYCLE ? "cycle" : "again");
  }

  /** The least value that no option has, among the options whose parts are all known. */
  mex(items: Int32Array, start: number, end: number): number {
    const count = end - start;
    if (this.seen.length <= count) this.seen = this.parts.memory.grow(this.seen, count + 1);
    if (this.stamp === 2 ** 31 - 1) {
      this.seen.fill(0);
      this.stamp = 0;
    }
    const { known, seen } = this;
    const stamp = ++this.stamp;
    for (let at = start; at < end; ) {
      const item = items[at++];
      let value = item >= 0 ? known[item] - 1 : 0;
      for (let left = item >= 0 ? 0 : ~item >> 2; left > 0; left--) {
        const entry = known[items[at++]];
        value = entry > 0 && value >= 0 ? value ^ (entry - 1) : -1;
      }
      if (value >= 0 && value <= count) seen[value] = stamp;
    }
    let value = 0;
    while (seen[value] === stamp) value++;
    return value;
  }
}

/** The Grundy value as the mex of all options, with the parts of an option valued apart and XORed. */
export class MexSearch extends DepthFirst {
  private readonly values: GrundyValues;

  constructor(parts: PartGraph, values: GrundyValues) {
    super(parts);
    this.values = values;
  }

  solve(part: number): Work<void> {
    return this.search(part);
  }

  protected list(part: number): boolean {
    return this.values.settle(part, this.parts.expand(part, "alice", this.options));
  }

  protected scan(part: number, start: number): number {
    const { values } = this;
    const { known } = values;
    const { items, top } = this.options;
    for (let at = this.cursor; at < top; at++) {
      const item = items[at];
      if (item < 0 || known[item] > 0) continue;
      values.requireTheory(known[item]);
      if (known[item] === NEAR_GOAL) continue;
      this.cursor = at;
      return item;
    }
    values.store(part, values.mex(items, start, top));
    return SOLVED;
  }

  protected override abandon(part: number, failure: TheoryFails): void {
    this.values.giveUp(part, failure);
  }
}
