import type { SolutionLimits } from "../../rules/solution.js";
import { BoardKey, BoardTable } from "./board-table.js";

/** From a search that stopped to let others run. All that it has settled is in the table, so it simply starts again. */
export const PAUSED = -1;

/** A recursive search with a table, which keeps to the limits. A board is too small to overflow the stack. */
export abstract class BoardSearch {
  protected readonly key = new BoardKey();
  protected readonly table: BoardTable;
  private readonly limits: SolutionLimits;
  private visits = 0;
  private sizeAtPause = -1;

  constructor(limits: SolutionLimits) {
    this.limits = limits;
    this.table = new BoardTable(limits);
  }

  /** Calls `attempt` until it does not pause. */
  protected async finish(attempt: () => number): Promise<number> {
    for (;;) {
      if (this.limits.due) await this.limits.pause();
      this.sizeAtPause = this.table.size;
      const result = attempt();
      this.limits.report(this.table.size, "positions");
      if (result !== PAUSED) return result;
    }
  }

  /** Ask at each position that is searched. It says no until the table has grown, so each attempt gets further. */
  protected mustPause(): boolean {
    if ((++this.visits & 255) !== 0) return false;
    this.limits.report(this.table.size, "positions");
    this.limits.check();
    return this.limits.due && this.table.size > this.sizeAtPause;
  }
}

/** One search for each set of limits, so that all questions under them share a table, which goes when they do. */
export function perLimits<S>(Search: new (limits: SolutionLimits) => S): (limits: SolutionLimits) => S {
  const searches = new WeakMap<SolutionLimits, S>();
  return (limits) => {
    if (!searches.has(limits)) searches.set(limits, new Search(limits));
    return searches.get(limits) as S;
  };
}

/** Moves the record with the least first number, among those of `size` numbers from `at` to `end`, to `at`. */
export function bringBest(records: Int32Array, at: number, end: number, size: number): void {
  let best = at;
  for (let other = at + size; other < end; other += size) if (records[other] < records[best]) best = other;
  for (let field = 0; field < size; field++) {
    const kept = records[at + field];
    records[at + field] = records[best + field];
    records[best + field] = kept;
  }
}
