// The hard limits, for work that does not keep to the cooperative ones: rules that hang or allocate without end.

import { addressSpace, heapLimit } from "../node/system-limits.js";
import type { Progress } from "../rules/limits.js";
import type { Command } from "./command.js";
import type { Job, Outcome } from "./job.js";
import { killingMemory } from "./memory.js";
import { describeProgress } from "./progress.js";

/** Past the timeout, work is ended once it has not yielded for `silent` seconds, or is `overdue` by that many. */
const GRACE = {
  limit: { silent: 0.5, overdue: 2 },
  budget: { silent: 2, overdue: 15 },
  law: { silent: 30, overdue: 60 },
  "each answer": { silent: 0, overdue: 0 },
} as const;

/** Without a --timeout, work that has not yielded for this many seconds is taken to be stuck. */
const STUCK = 30;
const SUSPENDED = 2;

const now = (): number => performance.now() / 1000;

export class Watchdog {
  progress: Progress | undefined;
  private readonly job: Job;
  private readonly grace: (typeof GRACE)[keyof typeof GRACE];
  private loading = true;
  private started = now();
  private heard = now();
  private lastLook = now();
  private waits = 0;
  private waitingSince = 0;

  constructor(job: Job, command: Command) {
    this.job = job;
    this.grace = GRACE[command.clock ?? "limit"];
  }

  /** The time spent on work, which leaves out waiting for input or for a reader. */
  get seconds(): number {
    return (this.waiting ? this.waitingSince : now()) - this.started;
  }

  get waiting(): boolean {
    return this.waits > 0;
  }

  alive(): void {
    this.heard = now();
  }

  /** The rules are loaded, or the next answer is begun. */
  restart(): void {
    this.loading = false;
    this.progress = undefined;
    this.started = this.heard = this.waitingSince = now();
  }

  async whileWaiting<T>(wait: Promise<T>): Promise<T> {
    if (this.waits++ === 0) this.waitingSince = now();
    const result = await wait;
    if (--this.waits === 0) this.started += now() - this.waitingSince;
    this.alive();
    return result;
  }

  /** Why the work must end now, if it must. */
  objection(megabytes: number): string | undefined {
    const { timeout, maxMemory, flags } = this.job;
    this.skipSuspension();
    if (megabytes > killingMemory(maxMemory)) {
      return `no answer within ${maxMemory} MB of memory${this.reached()}. Try a larger --max-memory or a smaller position, and look for rules that allocate without end.`;
    }
    if (this.waiting) return undefined;
    const silent = now() - this.heard;
    const overdue = this.seconds - timeout;
    const suspects = this.loading ? "an endless loop" : "an endless loop, or a position with very many moves";
    const advice = `The rules may have ${suspects}. If not, try a longer --timeout.`;
    if (flags.timeout === undefined && (this.loading ? this.seconds : silent) > STUCK)
      return `no progress for ${STUCK} s${this.reached()}. ${advice}`;
    if (overdue < 0 || (silent < this.grace.silent && overdue < this.grace.overdue)) return undefined;
    const stuck = this.loading || silent >= GRACE.limit.silent;
    return `no answer within ${timeout} s${this.reached()}. ${stuck ? advice : "Try a longer --timeout, or a smaller position."}`;
  }

  /** The outcome of a job whose worker died. `cause` is a signal's name with V8's report, or the worker's error. */
  explain(cause: string): Outcome {
    const limit = (what: string, advice: string): Outcome => ({
      code: 3,
      error: `${what}${this.reached()}. ${advice}`,
    });
    if (/invalid (array length|table size|size error)/i.test(cause)) {
      const advice = "Try a smaller position, or yield the moves one at a time.";
      return limit("an array or a table grew larger than JavaScript allows", advice);
    }
    if (/heap out of memory/.test(cause) && heapLimit() < Infinity) {
      const advice = "Raise or remove that option, which NODE_OPTIONS may hold, or try a smaller position.";
      return limit(`no answer within the ${heapLimit()} MB of Node's --max-old-space-size`, advice);
    }
    if (/^SIGKILL|out of memory|\bOOM\b|bad_alloc/.test(cause)) {
      const advice = addressSpace() < Infinity ? "Raise `ulimit -v`, or try" : "Try";
      return limit("the system ended the work, most likely for lack of memory", `${advice} a smaller position.`);
    }
    return { code: 70, error: `internal error: the worker died: ${cause}` };
  }

  /** A long gap between two looks means Ctrl-Z, sleep or a blocked write, and says nothing about the work. */
  private skipSuspension(): void {
    const gap = now() - this.lastLook;
    this.lastLook += gap;
    if (gap < SUSPENDED || this.waiting) return;
    this.started = Math.min(this.started + gap, this.lastLook);
    this.alive();
  }

  private reached(): string {
    if (this.loading) return ", while loading the rules";
    return this.progress?.done ? `, after ${describeProgress(this.progress)}` : ", at the first positions";
  }
}
