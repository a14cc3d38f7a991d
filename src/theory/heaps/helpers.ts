import type { ThreadPool } from "./kernel.js";
import { Field } from "./layout.js";
import type { ValueStore } from "./store.js";

/** The threads that help to sieve. */
export class Helpers {
  private readonly store: ValueStore;
  private readonly pool: ThreadPool;
  private join: (() => Promise<void>) | undefined;

  constructor(store: ValueStore, pool: ThreadPool) {
    this.store = store;
    this.pool = pool;
  }

  /** Starts the threads if `steps` of work have shown that they are worth it. */
  startAfter(steps: number): void {
    if (this.join || steps < this.pool.startCost) return;
    Atomics.store(this.store.fields, Field.Dismissed, 0);
    this.join = this.pool.start(this.store.module, this.store.memory);
  }

  async stop(): Promise<void> {
    const { join } = this;
    if (!join) return;
    this.join = undefined;
    this.store.kernels.finishTasks();
    Atomics.store(this.store.fields, Field.Dismissed, 1);
    Atomics.notify(this.store.fields, Field.Posted);
    await join();
  }
}
