import type { Budget, Work } from "../../rules/limits.js";

const FIRST_DEPTH = 60;
/** A second attempt may go deeper, or every call near the point where the first one stopped would be postponed too. */
const SECOND_DEPTH = 240;
const TICKS_A_STEP = 20_000;

/** Thrown through a recursion that must stop for now. `task` is the call at which it stopped. */
export class Postponed {
  readonly task: () => unknown;

  constructor(task: () => unknown) {
    this.task = task;
  }
}

/**
 * Lets functions that remember their results recurse as the textbook does, yet at any depth and with pauses.
 * A call that is too deep or overdue throws `Postponed`. It is then run by itself, and its callers start again
 * and find its result remembered. Such a function reads:
 *
 *     if (known) return known;
 *     if (!trampoline.enter()) throw new Postponed(() => thisCall());
 *     …recurse, and remember the result…
 *     trampoline.leave();
 */
export class Trampoline {
  private readonly budget: Budget;
  private depthLeft = 0;
  private ticks = 0;
  private due = TICKS_A_STEP;
  private nextCheck = 0;
  /** When this attempt began, until it has finished its first call. Up to then it only repeats earlier work. */
  private repeatingSince = -1;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** The result of `task`, which may be started many times. */
  *run<T>(task: () => T): Work<T> {
    const pending: (() => unknown)[] = [task];
    for (let depth = FIRST_DEPTH; ; ) {
      if (this.ticks > this.due) {
        this.due = this.ticks + TICKS_A_STEP;
        yield;
      }
      this.depthLeft = depth;
      this.repeatingSince = this.ticks;
      try {
        const result = pending[pending.length - 1]();
        pending.pop();
        if (pending.length === 0) return result as T;
        depth = SECOND_DEPTH;
      } catch (signal) {
        if (!(signal instanceof Postponed)) throw signal;
        pending.push(signal.task);
        depth = FIRST_DEPTH;
      }
    }
  }

  /** Counts one small piece of work. */
  tick(): void {
    if (++this.ticks < this.nextCheck) return;
    this.nextCheck = this.ticks + 4 * TICKS_A_STEP;
    this.budget.check();
  }

  /** Whether a call whose result is not remembered may go ahead. */
  enter(): boolean {
    this.ticks += 4;
    return --this.depthLeft > 0 && (this.ticks <= this.due || this.repeatingSince >= 0);
  }

  leave(): void {
    this.depthLeft++;
    if (this.repeatingSince < 0) return;
    // New work gets at least as long as was spent on repeating, so starting again at most doubles the cost.
    this.due = Math.max(this.due, 2 * this.ticks - this.repeatingSince);
    this.repeatingSince = -1;
  }
}
