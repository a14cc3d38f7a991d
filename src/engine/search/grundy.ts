import type { Work } from "../../rules/limits.js";
import type { PartGraph } from "../parts.js";
import { CoupleSearch, EXACT } from "./couples.js";
import { GrundyValues, MexSearch, NEAR_GOAL, UNKNOWN } from "./grundy-values.js";
import { race } from "./race.js";

/** The mex of all options gets this many steps alone, so a small game is explored whole. */
const HEAD_START = 64;
/** Trying each value in turn pays only while the values are small. */
const SMALL_VALUES = 24;

/** Some parts together: the XOR of their values, and how many have none because they are one move from the goal. */
export interface NimSum {
  readonly xor: number;
  readonly nearGoal: number;
}

export function isWon({ xor, nearGoal }: NimSum): boolean {
  return nearGoal > 0 || xor !== 0;
}

/**
 * Sprague-Grundy: in impartial, normal, loop-free play without `again`, a sum is lost exactly when the Grundy values
 * of its parts XOR to 0. A search that meets a cycle or `again` throws TheoryFails.
 */
export class GrundySolver {
  /** Whether some value was found without looking at every option. */
  pruned = false;
  private readonly parts: PartGraph;
  private readonly values: GrundyValues;
  private readonly mex: MexSearch;
  private readonly couples: CoupleSearch;

  constructor(parts: PartGraph) {
    this.parts = parts;
    this.values = new GrundyValues(parts);
    this.mex = new MexSearch(parts, this.values);
    this.couples = new CoupleSearch(parts, this.values);
  }

  /** The sum of parts that are all solved already. */
  known(ids: readonly number[]): NimSum | undefined {
    this.values.makeRoom();
    let xor = 0;
    let nearGoal = 0;
    for (const id of ids) {
      const entry = this.values.known[id];
      if (entry === NEAR_GOAL) nearGoal++;
      else if (entry > 0) xor ^= entry - 1;
      else return undefined;
    }
    return { xor, nearGoal };
  }

  *sum(ids: readonly number[]): Work<NimSum> {
    for (const id of ids) if (this.entry(id) === UNKNOWN) yield* this.solve(id, EXACT);
    return this.known(ids) as NimSum;
  }

  /** Whether the mover wins. Of the largest part, it asks only whether its value is the XOR of the others. */
  *wins(ids: readonly number[]): Work<boolean> {
    if (ids.length === 0) return false;
    const last = ids.reduce((a, b) => (this.parts.ids.weight(b) > this.parts.ids.weight(a) ? b : a));
    const others = yield* this.sum(ids.toSpliced(ids.indexOf(last), 1));
    if (others.nearGoal > 0) return true;
    if (this.entry(last) === UNKNOWN) yield* this.solve(last, others.xor);
    return this.entry(last) !== others.xor + 1;
  }

  private entry(id: number): number {
    this.values.makeRoom();
    this.values.requireTheory(this.values.known[id]);
    return this.values.known[id];
  }

  private *tryValues(id: number, target: number): Work<void> {
    this.pruned = true;
    yield* this.couples.solve(id, target);
  }

  // Which search is the faster cannot be told beforehand, so they race, and each uses what the other has found.
  private solve(id: number, target: number): Work<void> {
    if (target === 0) return this.tryValues(id, target);
    return race(this.mex.solve(id), this.tryValues(id, target), (steps) => {
      if (steps < HEAD_START || this.values.largest > SMALL_VALUES) return 0;
      return this.parts.hasSplit && this.parts.rules.position.kind !== "int" ? 15 / 16 : 1 / 16;
    });
  }
}
