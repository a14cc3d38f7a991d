import type { HeapRules } from "../../rules/game.js";
import { runsOf } from "./runs.js";
import type { ValueArray, Width } from "./store.js";

/** Makes room for `count` saved values of `width` bytes, and has `read` write them there, lowest byte first. */
export type Restore = (count: number, width: Width, read: (bytes: Uint8Array) => Promise<void>) => Promise<void>;

/** Where the values of one game are kept between runs. */
export interface CheckpointStore {
  /** Calls `restore` if values were saved. Throws an InputError if they are damaged or another game's. */
  load(game: string, restore: Restore): Promise<void>;
  save(game: string, values: ValueArray): Promise<void>;
}

/** The one name of a heap game, however it was spelt: `octal:0.77`, `subtract:1-3,7`, `grundy`. */
function heapName(heap: HeapRules): string {
  if (heap.kind === "grundy") return "grundy";
  if (heap.kind === "octal") return `octal:${heap.digits[0]}.${heap.digits.slice(1).join("")}`;
  const runs = Array.from(runsOf(heap.takes), ([first, last]) => (first === last ? first : `${first}-${last}`));
  return `subtract:${runs}`;
}

const LEAST_GAP_MS = 1000;
/** Saving takes at most about one part in this many of a run. */
const GAP_PER_SAVE = 50;

/** Decides when to save. */
export class Saver {
  private readonly store: CheckpointStore;
  private readonly game: string;
  private savedCount = 0;
  private next = performance.now() + LEAST_GAP_MS;

  constructor(store: CheckpointStore, heap: HeapRules) {
    this.store = store;
    this.game = heapName(heap);
  }

  get due(): boolean {
    return performance.now() >= this.next;
  }

  /** Restores the saved values, and gives how many there are. */
  async load(restore: Restore): Promise<number> {
    await this.store.load(this.game, async (count, width, read) => {
      await restore(count, width, read);
      this.savedCount = count;
    });
    return this.savedCount;
  }

  /** Saves the values, unless they are saved already. */
  async save(values: ValueArray): Promise<void> {
    if (values.length <= this.savedCount) return;
    const started = performance.now();
    await this.store.save(this.game, values);
    this.savedCount = values.length;
    const now = performance.now();
    this.next = now + Math.max(LEAST_GAP_MS, GAP_PER_SAVE * (now - started));
  }
}
