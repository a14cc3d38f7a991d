import type { Work } from "../../rules/limits.js";
import { optionEnd, partsStart } from "../option-stack.js";
import type { PartGraph, TheoryFails } from "../parts.js";
import { DepthFirst, SOLVED } from "./depth-first.js";
import { type GrundyValues, NEAR_GOAL, UNKNOWN } from "./grundy-values.js";

/** As a target: go on until the value is known. */
export const EXACT = 2 ** 31 - 1;
// What an option says of the value that is being tried, besides a part to solve first.
const EQUAL = -2;
const DIFFERENT = -3;

/**
 * Lemoine and Viennot's search: a part has Grundy value k exactly when the part plus a Nim heap of k is lost. It tries
 * k = 0, 1, … and leaves each at the first option whose value is k, so most options are never valued.
 * With k = 0 alone it is the outcome search that stops at the first winning move.
 */
export class CoupleSearch extends DepthFirst {
  private readonly values: GrundyValues;
  /** By part: it has options of every value below this. */
  private atLeast: Int32Array = new Int32Array(0);
  /** By part on the stack: it is left once its value is known to be above this. */
  private targets: Int32Array = new Int32Array(0);

  constructor(parts: PartGraph, values: GrundyValues) {
    super(parts);
    this.values = values;
  }

  /** Finds the value of an unknown part, unless it turns out to be above `target`. */
  *solve(part: number, target: number): Work<void> {
    this.cover();
    if (this.atLeast[part] > target) return;
    this.targets[part] = target;
    yield* this.search(part);
  }

  protected list(part: number): boolean {
    const start = this.options.top;
    if (this.values.settle(part, this.parts.expand(part, "alice", this.options))) return true;
    this.cover();
    if (this.raise(part, start)) return true;
    if (this.parts.hasSplit) this.smallestFirst(start);
    return false;
  }

  protected scan(part: number, start: number): number {
    const { items, top } = this.options;
    if (this.values.known[part] !== UNKNOWN) return SOLVED;
    while (this.cursor < top) {
      const finding = this.compare(items, this.cursor, this.atLeast[part]);
      if (finding >= 0) return finding;
      if (finding === DIFFERENT) this.cursor = optionEnd(items, this.cursor);
      else {
        this.atLeast[part]++;
        if (this.raise(part, start)) return SOLVED;
        this.cursor = start;
      }
    }
    this.values.store(part, this.atLeast[part]);
    return SOLVED;
  }

  protected override abandon(part: number, failure: TheoryFails): void {
    this.values.giveUp(part, failure);
  }

  private cover(): void {
    const { memory, size } = this.parts;
    if (this.targets.length >= size && this.atLeast.length >= size) return;
    this.atLeast = memory.grow(this.atLeast, size);
    this.targets = memory.grow(this.targets, size);
  }

  /** Uses the options whose values are known already. True if the part is then past its target. */
  private raise(part: number, start: number): boolean {
    const { items, top } = this.options;
    this.atLeast[part] = Math.max(this.atLeast[part], this.values.mex(items, start, top));
    return this.atLeast[part] > this.targets[part];
  }

  /** Whether the option at `at` has `value`. All its parts but the largest need their own values first. */
  private compare(items: Int32Array, at: number, value: number): number {
    const { known } = this.values;
    let wanted = value;
    let unknown = 0;
    let smallest = -1;
    for (let index = partsStart(items, at), end = optionEnd(items, at); index < end; index++) {
      const part = items[index];
      this.values.requireTheory(known[part]);
      if (known[part] === NEAR_GOAL) return DIFFERENT;
      if (known[part] !== UNKNOWN) wanted ^= known[part] - 1;
      else if (unknown++ === 0 || this.parts.ids.weight(part) < this.parts.ids.weight(smallest)) smallest = part;
    }
    if (unknown === 0) return wanted === 0 ? EQUAL : DIFFERENT;
    if (unknown === 1 && this.atLeast[smallest] > wanted) return DIFFERENT;
    this.targets[smallest] = unknown === 1 ? wanted : EXACT;
    return smallest;
  }

  /** An option that falls into small parts is the cheapest to decide. */
  private smallestFirst(start: number): void {
    const { items, top } = this.options;
    const listed = items.slice(start, top);
    const order: { readonly at: number; readonly weight: number }[] = [];
    for (let at = 0; at < listed.length; at = optionEnd(listed, at)) {
      let weight = 0;
      for (let index = partsStart(listed, at); index < optionEnd(listed, at); index++) {
        if (this.values.known[listed[index]] === UNKNOWN)
          weight = Math.max(weight, this.parts.ids.weight(listed[index]));
      }
      order.push({ at, weight });
    }
    let to = start;
    for (const { at } of order.sort((a, b) => a.weight - b.weight)) {
      for (let index = at; index < optionEnd(listed, at); index++) items[to++] = listed[index];
    }
  }
}
