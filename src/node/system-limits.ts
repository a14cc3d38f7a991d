// Limits on memory that were set before the process started. Sizes are in megabytes.
import { readFileSync } from "node:fs";

/** V8 reserves 10 GB of addresses for each WebAssembly memory, and a run may hold several. */
const AMPLE_ADDRESS_SPACE = 64 * 1024;
/** With less than this, Node may fail to start a worker. */
const LEAST_ADDRESS_SPACE = 2000;

/** Node's `--max-old-space-size`, or Infinity. */
export function heapLimit(): number {
  const options = [process.env.NODE_OPTIONS, ...process.execArgv].join(" ");
  return Number([...options.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1]) || Infinity;
}

/** The limit of `ulimit -v`, or Infinity. */
export function addressSpace(): number {
  try {
    const bytes = /^Max address space +(\d+)/m.exec(readFileSync("/proc/self/limits", "latin1"))?.[1];
    return Number(bytes) / 2 ** 20 || Infinity;
  } catch {
    // Only Linux has that file.
    return Infinity;
  }
}

/** Whether there are addresses enough for a worker, but for WebAssembly only under `--disable-wasm-trap-handler`. */
export function lacksAddressSpace(): boolean {
  const megabytes = addressSpace();
  return megabytes >= LEAST_ADDRESS_SPACE && megabytes < AMPLE_ADDRESS_SPACE;
}
