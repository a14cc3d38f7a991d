import { ask, callMoves } from "../../rules/guard.js";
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

/** Values below this have a bit each. */
const BITS = 31;
const MOST_COUNTED = 255;
/** In the order of options, each value that a part is known not to have makes up for this many moves. */
const RULED_OUT_BONUS = 3;

/**
 * Lemoine and Viennot's search: a part has Grundy value k exactly when the part plus a Nim heap of k is lost. One
 * option of value k refutes that, so most options are never valued. If there is none, the lower values are tried.
 * With k = 0 it is the outcome search that stops at the first winning move.
 */
export class CoupleSearch extends DepthFirst {
  private readonly values: GrundyValues;
  /** By part: it has options of every value below this. */
  private atLeast: Int32Array = new Int32Array(0);
  /** By part: a bit for each small value that one of its options has, and that it therefore has not. */
  private ruledOut: Int32Array = new Int32Array(0);
  /** By part on the stack: it is left once its value is known not to be this. */
  private targets: Int32Array = new Int32Array(0);
  /** By board: how many moves it has, plus 1. */
  private mobility: Uint8Array = new Uint8Array(0);

  constructor(parts: PartGraph, values: GrundyValues) {
    super(parts);
    this.values = values;
  }

  /** Finds the value of an unknown part, unless it turns out not to be `target`. */
  *solve(part: number, target: number): Work<void> {
    this.makeRoom();
    if (this.isNot(part, target)) return;
    this.targets[part] = target;
    yield* this.search(part);
  }

  protected list(part: number): boolean {
    const start = this.options.top;
    if (this.values.settle(part, this.parts.expand(part, "alice", this.options))) return true;
    this.makeRoom();
    if (this.useKnownOptions(part, start)) return true;
    if (this.parts.hasSplit) this.smallestFirst(start);
    return false;
  }

  protected scan(part: number, start: number): number {
    const { items, top } = this.options;
    if (this.values.known[part] !== UNKNOWN) return SOLVED;
    for (;;) {
      const tried = this.targets[part] < BITS ? this.targets[part] : this.atLeast[part];
      let finding = DIFFERENT;
      while (this.cursor < top) {
        finding = this.compare(items, this.cursor, tried);
        if (finding !== DIFFERENT) break;
        this.cursor = optionEnd(items, this.cursor);
      }
      if (finding >= 0) return finding;
      if (finding === EQUAL) {
        if (this.useKnownOptions(part, start)) return SOLVED;
      } else if (tried === this.atLeast[part]) {
        this.values.store(part, tried);
        return SOLVED;
      } else this.targets[part] = EXACT;
      this.cursor = start;
    }
  }

  protected override abandon(part: number, failure: TheoryFails): void {
    this.values.giveUp(part, failure);
  }

  private makeRoom(): void {
    const { memory, size } = this.parts;
    if (this.targets.length >= size && this.atLeast.length >= size && this.ruledOut.length >= size) return;
    this.atLeast = memory.grow(this.atLeast, size);
    this.ruledOut = memory.grow(this.ruledOut, size);
    this.targets = memory.grow(this.targets, size);
  }

  private isNot(part: number, value: number): boolean {
    return this.atLeast[part] > value || (value < BITS && ((this.ruledOut[part] >> value) & 1) === 1);
  }

  /** Uses the options whose values are known already. True if they rule out the part's target. */
  private useKnownOptions(part: number, start: number): boolean {
    const { items, top } = this.options;
    this.atLeast[part] = Math.max(this.atLeast[part], this.values.mex(items, start, top));
    const { known } = this.values;
    for (let at = start; at < top; at = optionEnd(items, at)) {
      let value = 0;
      for (let index = partsStart(items, at), end = optionEnd(items, at); index < end && value >= 0; index++) {
        value = known[items[index]] > 0 ? value ^ (known[items[index]] - 1) : -1;
      }
      if (value >= 0 && value < BITS) this.ruledOut[part] |= 1 << value;
    }
    return this.isNot(part, this.targets[part]);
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
    if (unknown === 1 && this.isNot(smallest, wanted)) return DIFFERENT;
    this.targets[smallest] = unknown === 1 ? wanted : EXACT;
    return smallest;
  }

  /** Roughly how hard a part is. A board's size tells little, as it counts the walls too. */
  private weight(part: number): number {
    const { parts } = this;
    if (parts.rules.position.kind !== "grid") return parts.ids.weight(part);
    if (part >= this.mobility.length) this.mobility = parts.memory.grow(this.mobility, parts.size);
    if (this.mobility[part] === 0) {
      const state = parts.state(part);
      let count = 1;
      ask("moves", state, () => {
        for (const _ of callMoves(parts.rules, state, "alice")) if (++count === MOST_COUNTED) break;
      });
      this.mobility[part] = count;
      // A move that is only counted costs about a quarter of one that is listed.
      parts.effort += count >> 2;
    }
    let weight = this.mobility[part];
    for (let bits = this.ruledOut[part]; bits !== 0; bits &= bits - 1) weight -= RULED_OUT_BONUS;
    return weight;
  }

  /** An option that falls into small parts is the cheapest to decide. */
  private smallestFirst(start: number): void {
    const { items, top } = this.options;
    const listed = items.slice(start, top);
    const order: { readonly at: number; readonly weight: number }[] = [];
    for (let at = 0; at < listed.length; at = optionEnd(listed, at)) {
      let weight = 0;
      for (let index = partsStart(listed, at); index < optionEnd(listed, at); index++) {
        if (this.values.known[listed[index]] === UNKNOWN) weight = Math.max(weight, this.weight(listed[index]));
      }
      order.push({ at, weight });
    }
    let to = start;
    for (const { at } of order.sort((a, b) => a.weight - b.weight)) {
      for (let index = at; index < optionEnd(listed, at); index++) items[to++] = listed[index];
    }
  }
}
