// The Grundy values of a heap game: worked out by a kernel until they are enough, or until a period is proved.
import { LimitError } from "../../rules/errors.js";
import type { HeapRules } from "../../rules/game.js";
import type { Integer } from "../../rules/integer.js";
import type { Budget } from "../../rules/limits.js";
import { counted, shorten } from "../../rules/print.js";
import { type CheckpointStore, Saver } from "./checkpoint.js";
import type { Kernel, ThreadPool } from "./kernel.js";
import { Pace } from "./pace.js";
import { type Period, provePeriod } from "./period.js";
import { ValueStore } from "./store.js";
import { SubtractionKernel } from "./subtraction.js";
import { type HeapSummary, totalsTo } from "./summary.js";

export interface HeapOptions {
  readonly threads?: ThreadPool | undefined;
  readonly checkpoint?: CheckpointStore | undefined;
}

/** A test for a period reads all the values, so it is made only when they have grown by this factor. */
const TEST_GROWTH = 1.25;
const FIRST_VALUES = 256;
/** For a heap that cannot fit in memory, a period is sought for this many kernel steps: under a second. */
const SEARCH_STEPS = 5e8;
/** A timeout of this many seconds or more says that the user will wait, so a period is sought until it ends. */
const PATIENT_TIMEOUT = 600;

/** The values of one heap game. They are kept, so each `extend` works only on what is new. */
export class HeapValues {
  /** The last heap that the checkpoint held, if there was one. */
  resumedFrom: number | undefined;
  private readonly heap: HeapRules;
  private readonly budget: Budget;
  private readonly store: ValueStore;
  private readonly threads: ThreadPool | undefined;
  private readonly saver: Saver | undefined;
  private readonly pace = new Pace();
  private cycle: Period | undefined;
  private testedAt = 0;
  /** Loaded when the first values are asked for. */
  private kernel: Promise<Kernel> | undefined;

  /** The memory is charged to `budget` until `dispose`. */
  constructor(heap: HeapRules, budget: Budget, { threads, checkpoint }: HeapOptions = {}) {
    this.heap = heap;
    this.budget = budget;
    this.threads = heap.kind !== "subtract" && threads && threads.size > 1 ? threads : undefined;
    this.store = new ValueStore(budget, this.threads !== undefined);
    this.saver = checkpoint && new Saver(checkpoint, heap);
  }

  /** The least period, or null while none is proved. */
  get period(): number | null {
    return this.cycle?.period ?? null;
  }

  /** The first heap from which the values are periodic, or null while no period is proved. */
  get preperiod(): number | null {
    return this.cycle?.preperiod ?? null;
  }

  /** How many values have been worked out, from G(0) on. */
  get count(): number {
    return this.store.count;
  }

  /** Whether `at(heap)` can answer. */
  covers(heap: Integer): boolean {
    return heap < this.store.count || this.cycle !== undefined;
  }

  /** G(heap), for a heap that `extend` has reached, or for any once a period is proved. */
  at(heap: Integer): number {
    const { values } = this.store;
    if (heap < values.length) return values[Number(heap)];
    if (!this.cycle) throw new RangeError(`G(${heap}) has not been worked out`);
    const { period, preperiod } = this.cycle;
    const phase =
      typeof heap === "number" ? (heap - preperiod) % period : Number((heap - BigInt(preperiod)) % BigInt(period));
    return values[preperiod + phase];
  }

  /** The exact figures of G(0) to G(to), where `at(to)` can answer. */
  summary(to: Integer): HeapSummary {
    return { last: this.at(to), ...totalsTo(to, this.store.values, this.cycle) };
  }

  /**
   * Works out the values up to G(to), or until a period is proved, and keeps to the time of `budget`.
   * If they cannot fit in memory, only a period can help: it is sought briefly, and then the heap is refused.
   * After a LimitError the values reached so far stay usable.
   */
  async extend(to: Integer, budget: Budget = this.budget): Promise<void> {
    const timeout = Math.round(budget.seconds + budget.secondsLeft);
    const patient = timeout >= PATIENT_TIMEOUT && timeout < Infinity;
    await this.work(Number(to) + 1, budget, (steps) => {
      if (to < this.store.limit) return;
      if (this.periodCannotFit || (steps > SEARCH_STEPS && !patient)) throw this.tooLarge(to);
    });
  }

  /**
   * Goes on until a period is proved, and says whether one was before the time or the memory of `budget` ran out, or
   * the kernel had taken about `steps`. Where those end it, it has come as far on every machine.
   */
  async findPeriod(budget: Budget = this.budget, steps = Infinity): Promise<boolean> {
    try {
      for (let total = FIRST_VALUES; !this.cycle && ((await this.kernel)?.steps ?? 0) < steps; total *= TEST_GROWTH) {
        await this.work(Math.ceil(total), budget, () => {
          if (this.periodCannotFit) throw this.tooLarge(this.store.limit);
        });
        if (this.store.count > this.testedAt) this.testPeriod();
      }
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
    }
    return this.cycle !== undefined;
  }

  dispose(): void {
    this.store.dispose();
  }

  /** Whether no period can be proved in the memory there is. */
  private get periodCannotFit(): boolean {
    return this.heap.kind === "grundy" || this.store.count >= this.store.limit;
  }

  /** Works toward `total` values. `guard` is called before each slice, and throws to give up. */
  private async work(total: number, budget: Budget, guard: (steps: number) => void): Promise<void> {
    const { store, saver, pace } = this;
    const first = !this.kernel;
    this.kernel ??= this.start();
    const kernel = await this.kernel;
    try {
      while (store.count < total && !this.cycle) {
        guard(kernel.steps);
        const from = store.count;
        const fits = total <= store.limit;
        budget.report(from, "heaps", fits ? total : undefined, fits ? pace.secondsUntil(total) : undefined);
        if (budget.due) await budget.pause();
        else budget.check();
        this.fillSlice(kernel, total);
        if (store.count >= TEST_GROWTH * this.testedAt) this.testPeriod();
        if (saver?.due) await saver.save(store.values);
      }
      // The last values may complete a proof. But many small extensions, as in a batch, must not each pay for a test.
      if (first && store.count > this.testedAt) this.testPeriod();
    } finally {
      await kernel.endThreads();
      await saver?.save(store.values);
    }
  }

  private fillSlice(kernel: Kernel, total: number): void {
    const { store, pace } = this;
    const from = store.count;
    const started = performance.now();
    store.makeRoom(from + 1);
    kernel.fill(Math.min(total, from + pace.slice, store.capacity));
    pace.record(from, store.count, performance.now() - started);
  }

  private testPeriod(): void {
    this.testedAt = this.store.count;
    this.cycle ??= provePeriod(this.heap, this.store.values);
  }

  /** Resumes from the checkpoint, if there is one, and makes the kernel. */
  private async start(): Promise<Kernel> {
    const { heap, store } = this;
    if (await this.saver?.load((...saved) => store.restore(...saved))) {
      this.resumedFrom = store.count - 1;
      this.testPeriod();
    }
    if (heap.kind === "subtract") return new SubtractionKernel(store, heap.takes);
    return new (await import("./octal.js")).OctalKernel(store, heap, this.threads);
  }

  private tooLarge(to: Integer): LimitError {
    const { count, limit } = this.store;
    const noPeriod =
      this.heap.kind === "grundy"
        ? "no theorem gives Grundy's game a period"
        : `the first ${counted(count, "value")} prove no period`;
    const further = this.periodCannotFit
      ? ""
      : `, or --timeout ${PATIENT_TIMEOUT} or more to seek a period for that long`;
    return new LimitError(
      "memory",
      `the values up to heap ${shorten(String(to), 40)} do not fit in memory, which holds ${counted(limit, "heap")}, ` +
        `and ${noPeriod}. Try a smaller heap or a larger --max-memory${further}.`,
    );
  }
}

/** The values of a heap game up to G(to), or all of them if those prove a period. */
export async function heapValues(
  heap: HeapRules,
  to: Integer,
  budget: Budget,
  options: HeapOptions = {},
): Promise<HeapValues> {
  const values = new HeapValues(heap, budget, options);
  try {
    await values.extend(to);
    return values;
  } catch (error) {
    values.dispose();
    throw error;
  }
}
