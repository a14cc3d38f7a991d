import type { Kernel } from "./kernel.js";
import { runsOf } from "./runs.js";
import { Scratch } from "./scratch.js";
import type { ValueStore } from "./store.js";

/** A window costs about as much as this many lone takes. */
const SHORTEST_RUN = 8;

/** The kernel of a subtraction game. Its cost for a heap grows with the lone takes and the runs, not their lengths. */
export class SubtractionKernel implements Kernel {
  steps = 0;
  private readonly store: ValueStore;
  private readonly lone: number[] = [];
  /** The first and the last take of each run. */
  private readonly runs: number[] = [];
  /** The addresses of the kernel's arrays. They are kept, as filling the windows again costs a step for each take. */
  private layout: { readonly lone: number; readonly runs: number; readonly arrays: number } | undefined;

  /** `takes` are ascending, without repeats. */
  constructor(store: ValueStore, takes: readonly number[]) {
    this.store = store;
    for (const [first, last] of runsOf(takes, SHORTEST_RUN)) {
      if (first === last) this.lone.push(first);
      else this.runs.push(first, last);
    }
  }

  fill(count: number): void {
    const { store, lone, runs } = this;
    const { count: from, range, width } = store;
    const fresh = this.layout?.lone !== store.scratch;
    if (!this.layout || fresh) {
      const scratch = new Scratch(store);
      this.layout = { lone: scratch.copy(lone), runs: scratch.copy(runs), arrays: scratch.take(16 * (range + 1)) };
    }
    const at = this.layout;
    store.count = store.kernels.subtraction(
      width,
      from,
      count,
      range,
      at.lone,
      lone.length,
      at.runs,
      runs.length / 2,
      at.arrays,
      fresh,
    );
    this.steps += (store.count - from) * (20 + lone.length + (SHORTEST_RUN * runs.length) / 2);
    if (store.count === count) return;
    this.layout = undefined;
    store.doubleRange();
  }

  async endThreads(): Promise<void> {}
}
