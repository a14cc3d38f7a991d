/** Works out the values of one game in a `ValueStore`. */
export interface Kernel {
  /** The work done so far, in steps of about a nanosecond. Unlike a clock, it does not depend on the machine's load. */
  readonly steps: number;
  /** Adds at least one value or widens the range, and stops at `count` values or sooner. There is room for them. */
  fill(count: number): void;
  /** Ends any threads. The kernel stays usable. */
  endThreads(): Promise<void>;
}

/** Starts threads that call `help` of assembly/tasks.ts on the kernels' shared memory. */
export interface ThreadPool {
  /** How many threads work, the caller's among them. */
  readonly size: number;
  /** Helpers are started only after this many steps, so that a short run does not pay for them. */
  readonly startCost: number;
  /** Starts `size - 1` helpers, and returns a function that ends them. */
  start(module: WebAssembly.Module, memory: WebAssembly.Memory): () => Promise<void>;
}
