// How --max-memory, a cap on the whole process, is shared out. All sizes are in megabytes.
import { createRequire } from "node:module";
import { totalmem } from "node:os";
import type { ResourceLimits } from "node:worker_threads";

const MEGABYTE = 2 ** 20;
const YOUNG_GENERATION = 12;
/** Node with a worker and a rules file needs nearly this much, whatever the cap. */
const NODE_ITSELF = 110;
/** About how much runaway rules allocate between one decision of the main thread and its effect. */
const OVERSHOOT = 25;
/** V8 aborts the process when an array or a table outgrows this. */
export const LARGEST_ARRAY = 1024;

export function residentMemory(): number {
  return process.memoryUsage.rss() / MEGABYTE;
}

/** Half of the machine's or the container's memory, up to 4 GB. */
export function defaultMemory(): number {
  const bytes = Math.min(totalmem(), process.constrainedMemory?.() || Infinity);
  return Math.min(Math.floor(bytes / 2 / MEGABYTE), 4096);
}

/** What is left for the engine's tables, once the game is loaded. Some is set aside for what malloc keeps of old ones. */
export function tableMemory(cap: number): number {
  return Math.max(cap - residentMemory() - YOUNG_GENERATION - Math.min(cap / 8, 64), cap / 8);
}

/** The size at which the process is ended. The engine stops by itself at the cap; this is for all else. */
export function killingMemory(cap: number): number {
  return Math.max(cap, Math.min(cap * 1.1, lastMemory(cap) - OVERSHOOT), NODE_ITSELF);
}

/** The size at which the process no longer waits for a worker that has been told to end: a third above the cap is the most. */
export function lastMemory(cap: number): number {
  return (4 / 3) * cap - OVERSHOOT;
}

/** V8 may abort the process when a large object meets its heap limit, so that limit is kept out of reach. */
export function workerLimits(cap: number): ResourceLimits {
  return {
    maxOldGenerationSizeMb: Math.min(killingMemory(cap) + 2 * LARGEST_ARRAY, 2 ** 20),
    maxYoungGenerationSizeMb: YOUNG_GENERATION,
  };
}

let collector: (() => void) | undefined;

export function collectGarbage(): void {
  if (!collector) {
    const require = createRequire(import.meta.url);
    require("node:v8").setFlagsFromString("--expose-gc");
    collector = require("node:vm").runInNewContext("gc") as () => void;
  }
  collector();
}

/** V8 knows nothing of the cap, and keeps outgrown tables for long. Near the cap, the result frees them when called. */
export function tidier(cap: number): () => void {
  let tidied = 0;
  return () => {
    const size = residentMemory();
    if (size > cap / 2 && size > tidied + cap / 32) {
      collectGarbage();
      tidied = size;
    } else tidied = Math.min(tidied, size);
  };
}
