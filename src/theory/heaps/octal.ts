import type { HeapRules } from "../../rules/game.js";
import { Helpers } from "./helpers.js";
import type { Kernel, ThreadPool } from "./kernel.js";
import { Field } from "./layout.js";
import { SievePlan, type SieveSetup } from "./sieve-plan.js";
import { ValueCounts } from "./sparse-space.js";
import type { ValueStore } from "./store.js";

/** The sieve needs heaps of more than twice the largest `Near`, and the definition is as quick below this. */
const FIRST_SIEVED = 2304;

/** The kernel of an octal game, or of Grundy's game. */
export class OctalKernel implements Kernel {
  steps = 0;
  private readonly store: ValueStore;
  /** How many takes may leave two heaps. */
  private readonly splitCount: number;
  private readonly setup: SieveSetup;
  private readonly helpers: Helpers | undefined;
  private plan: SievePlan | undefined;
  private previous: SievePlan | undefined;
  /** Where scratch space began when the plan was made. */
  private planned = 0;

  constructor(store: ValueStore, heap: Exclude<HeapRules, { kind: "subtract" }>, threads: ThreadPool | undefined) {
    const digits = heap.kind === "octal" ? heap.digits : [4];
    const takesWith = (bit: number): number[] => [...digits.keys()].filter((take) => digits[take] & bit);
    const [singles, splits] = [takesWith(2), takesWith(4)];
    this.store = store;
    const unequal = heap.kind === "grundy";
    this.splitCount = splits.length;
    this.setup = {
      valueCounts: new ValueCounts(splits, unequal),
      largestSplit: Math.max(...splits),
      threads: threads?.size ?? 1,
    };
    this.helpers = threads && new Helpers(store, threads);
    store.set(Field.Unequal, unequal ? 1 : 0);
    store.set(Field.LargestTake, digits.length - 1);
    store.set(Field.SingleCount, singles.length);
    store.set(Field.SplitCount, splits.length);
    store.fields.set(digits, Field.Digits);
    store.fields.set(singles, Field.Singles);
    store.fields.set(splits, Field.Splits);
  }

  fill(count: number): void {
    const { store } = this;
    if (store.scratch !== this.planned) this.dropPlan();
    if (!this.plan) {
      store.set(Field.Width, store.width);
      store.set(Field.Range, store.range);
    }
    if (this.splitCount === 0 || store.width === 4) this.byDefinition(count);
    else if (store.count < FIRST_SIEVED) this.byDefinition(Math.min(count, FIRST_SIEVED));
    else this.bySieve(count);
  }

  async endThreads(): Promise<void> {
    await this.helpers?.stop();
  }

  private byDefinition(count: number): void {
    const { store } = this;
    const from = store.count;
    store.integers(store.scratch, store.range + 1).fill(0);
    store.count = store.kernels.definition(from, count, store.scratch);
    const options = store.get(Field.LargestTake) + (this.splitCount * from) / 2;
    this.steps += (store.count - from) * (20 + options);
    if (store.count < count) store.doubleRange();
  }

  private bySieve(count: number): void {
    const { store, helpers } = this;
    const from = store.count;
    this.plan ??= new SievePlan(store, this.setup, this.previous);
    this.planned = store.scratch;
    if (this.plan.shared) helpers?.startAfter(this.steps);
    const reached = store.kernels.sieve(from, count);
    store.count = Math.abs(reached);
    this.steps += (store.count - from) * this.plan.cost;
    if (reached < count || store.get(Field.RareCount) === store.get(Field.RareRoom)) this.dropPlan();
    if (reached < 0) store.doubleRange();
  }

  /** No helper may still be at work in scratch space that is about to be used for something else. */
  private dropPlan(): void {
    if (!this.plan) return;
    this.store.kernels.finishTasks();
    this.plan.close();
    this.previous = this.plan;
    this.plan = undefined;
  }
}
