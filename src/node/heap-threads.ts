import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { InputError } from "../rules/errors.js";
import type { ThreadPool } from "../theory/heaps/kernel.js";
import { Field } from "../theory/heaps/layout.js";
import { instantiate } from "../theory/heaps/wasm.js";
import { addressSpace } from "./system-limits.js";

const MOST_THREADS = 256;
/** A block of heaps has about this many tasks, so further threads would find none. */
const MOST_USEFUL = 10;
/** A thread takes some 30 ms to start, and the first steps are several times slower than they count. */
const START_COST = 5e6;
/** Below this, the kernels' memory may leave too few addresses for another thread, and V8 then aborts the process. */
const ADDRESS_SPACE_MB = 10 * 1024;

// As text, a helper loads no file and starts sooner. If it fails, the main thread must not wait for its task.
const HELPER = `
const { module, memory, thread } = require("node:worker_threads").workerData;
const { help } = (${instantiate})(module, memory);
try {
  help(thread);
} catch {
  Atomics.store(new Int32Array(memory.buffer), ${Field.Failed}, 1);
}`;

function startHelpers(count: number, module: WebAssembly.Module, memory: WebAssembly.Memory): () => Promise<void> {
  const workers: Worker[] = [];
  // The main thread does whatever no helper claims, so one that the system cannot start is simply not missed.
  try {
    for (let thread = 1; thread <= count; thread++) {
      const worker = new Worker(HELPER, { eval: true, execArgv: [], workerData: { module, memory, thread } });
      workers.push(worker.on("error", () => {}));
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_INIT_FAILED") throw error;
  }
  return async () => {
    await Promise.all(workers.map((worker) => worker.terminate()));
  };
}

/** Up to `threads` threads for the heap kernels, the caller's among them: one for each core unless given. */
export function heapThreads(threads: number = Math.min(availableParallelism(), MOST_USEFUL)): ThreadPool {
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) {
    throw new InputError(`threads must be a whole number from 1 to ${MOST_THREADS}, not ${threads}`);
  }
  const size = addressSpace() < ADDRESS_SPACE_MB ? 1 : Math.min(threads, MOST_USEFUL);
  return { size, startCost: START_COST, start: (module, memory) => startHelpers(size - 1, module, memory) };
}
