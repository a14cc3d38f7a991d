// How --max-memory, a cap on the whole command, is shared out. All sizes are in megabytes.
import { createRequire } from "node:module";
import { totalmem } from "node:os";
import type { ResourceLimits } from "node:worker_threads";

const MEGABYTE = 2 ** 20;
const YOUNG_GENERATION = 12;
/** The supervisor's own memory. The rest of its resident size is Node's code, which the child process shares. */
export const SUPERVISOR = 20;
/** Node with a worker and a rules file needs nearly this much, whatever the cap. */
const NODE_ITSELF = 110 + SUPERVISOR;
/** About how much runaway rules allocate between a look at their size and their end. */
const OVERSHOOT = 50;
export const WATCH_EVERY_MS = 8;

/** The supervisor holds the cap, so V8's own limit on the heap is put out of reach. */
export const WORKER_LIMITS: ResourceLimits = {
  maxOldGenerationSizeMb: 2 ** 20,
  maxYoungGenerationSizeMb: YOUNG_GENERATION,
};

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
  return Math.max(cap - residentMemory() - SUPERVISOR - YOUNG_GENERATION - Math.min(cap / 8, 64), cap / 8);
}

/**
 * The size at which the work is ended. The engine stops by itself at the cap; this is for all else. Even with the
 * overshoot, it stays within a third above the cap.
 */
export function killingMemory(cap: number): number {
  return Math.max(cap, Math.min(cap * 1.1, (4 / 3) * cap - OVERSHOOT), NODE_ITSELF);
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
