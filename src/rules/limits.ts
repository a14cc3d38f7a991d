import { InputError, LimitError } from "./errors.js";

export interface Progress {
  /** How many of `unit` are finished, out of `total` where that is known. */
  readonly done: number;
  readonly total?: number | undefined;
  readonly unit: string;
  readonly seconds: number;
  readonly secondsLeft?: number | undefined;
}

/** Limits are cooperative: long work looks at them, and yields to the event loop, now and then. */
export interface Limits {
  /** In seconds. No limit unless given. */
  readonly timeout?: number | undefined;
  /** In megabytes, for the tables of a search. 2048 unless given. */
  readonly maxMemory?: number | undefined;
  /** @internal The user's cap, where `maxMemory` is the tables' share of it. A message names this. */
  readonly wholeMemory?: number | undefined;
  /** False runs the rules as written, even where they can be compiled. */
  readonly compile?: boolean | undefined;
  /** Rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Told of what is legal but likely a slip, as soon as it is known. */
  readonly onWarning?: ((warning: string) => void) | undefined;
}

/** What a job hands on to a smaller one, which gets a time of its own. */
export function handedOn({ signal, maxMemory, wholeMemory, compile }: Limits): Limits {
  return { signal, maxMemory, wholeMemory, compile };
}

/** Long work, which yields about once a millisecond so that it can be paused, raced or dropped. */
export type Work<T> = Generator<void, T, void>;

const MEGABYTE = 2 ** 20;
const PAUSE_EVERY_MS = 40;

function positive(value: number | undefined, name: string, fallback: number): number {
  if (value === undefined) return fallback;
  if (typeof value !== "number" || !(value > 0)) throw new InputError(`${name} must be a number above 0, not ${value}`);
  return value;
}

/** Lets the event loop go round once. A timer would too, but the shortest takes 15 ms on Windows and 4 ms in a browser. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    // A new channel each time: Node takes up to 1,000 messages from one port before it looks at timers or signals.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      // An open port would keep the process alive.
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/** The time and memory that one piece of work may still use. */
export class Budget {
  /** What to try when a limit is reached, besides raising it. */
  advice = "a smaller position";
  private readonly limits: Limits;
  private readonly timeout: number;
  private readonly started = performance.now();
  private lastPause = this.started;
  private memory: { readonly cap: number; used: number };
  private reached: Pick<Progress, "done" | "total" | "unit" | "secondsLeft"> = { done: 0, unit: "positions" };

  constructor(limits: Limits = {}) {
    this.limits = limits;
    this.timeout = positive(limits.timeout, "timeout", Infinity);
    this.memory = { cap: positive(limits.maxMemory, "maxMemory", 2048) * MEGABYTE, used: 0 };
  }

  /** A budget for one stage: at most `seconds` of the time that is left, and the same memory. */
  within(seconds: number): Budget {
    const stage = new Budget({ ...this.limits, timeout: Math.max(Math.min(seconds, this.secondsLeft), 1e-9) });
    stage.memory = this.memory;
    stage.advice = this.advice;
    stage.lastPause = this.lastPause;
    return stage;
  }

  get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }

  get secondsLeft(): number {
    return this.timeout - this.seconds;
  }

  get compiles(): boolean {
    return this.limits.compile !== false;
  }

  get isAborted(): boolean {
    return this.limits.signal?.aborted === true;
  }

  get bytesLeft(): number {
    return this.memory.cap - this.memory.used;
  }

  /** Whether it is time to `pause`. It reads the clock, so ask once in many steps. */
  get due(): boolean {
    return performance.now() - this.lastPause > PAUSE_EVERY_MS;
  }

  /** Notes how far the work is, for progress and for the message at a limit. */
  report(done: number, unit: string, total?: number, secondsLeft?: number): void {
    this.reached = { done, unit, total, secondsLeft };
  }

  /** Passes on the warning that `look` finds. It is not called where nobody listens. */
  warn(look: () => string | undefined): void {
    const { onWarning } = this.limits;
    const warning = onWarning && look();
    if (warning) onWarning(warning);
  }

  /** Throws if the time is up or the work was aborted. */
  check(): void {
    this.limits.signal?.throwIfAborted();
    if (this.secondsLeft < 0) {
      throw this.stopped("time", `no answer within ${Number(this.timeout.toPrecision(3))} s`, "a longer --timeout");
    }
  }

  /** Reports progress, lets the event loop run, and checks the limits. */
  async pause(): Promise<void> {
    this.limits.onProgress?.({ ...this.reached, seconds: this.seconds });
    await nextTurn();
    this.lastPause = performance.now();
    this.check();
  }

  /** Runs `work` to its end within the limits. */
  async run<T>(work: Work<T>): Promise<T> {
    try {
      for (;;) {
        if (this.due) await this.pause();
        else this.check();
        const step = work.next();
        if (step.done) return step.value;
      }
    } finally {
      work.return(undefined as T);
    }
  }

  /** Claims memory before it is allocated, or throws. */
  reserve(bytes: number): void {
    if (bytes > this.bytesLeft) {
      const cap = this.limits.wholeMemory ?? Math.round(this.memory.cap / MEGABYTE);
      throw this.stopped("memory", `no answer within ${cap} MB of memory`, "a larger --max-memory");
    }
    this.memory.used += bytes;
  }

  release(bytes: number): void {
    this.memory.used -= bytes;
  }

  private stopped(limit: "time" | "memory", cause: string, raise: string): LimitError {
    const { done, unit } = this.reached;
    return new LimitError(
      limit,
      `${cause}, after ${done.toLocaleString("en")} ${unit}. Try ${raise}, or ${this.advice}.`,
    );
  }
}

/** What `work` gives; or `instead`, if it yields when `isOver`. It is dropped then. */
export function* until<T, U>(work: Work<T>, isOver: () => boolean, instead: U): Work<T | U> {
  try {
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      if (isOver()) return instead;
      yield;
    }
  } finally {
    work.return(undefined as T);
  }
}

/** `work`, dropped if it yields more than `steps` times. Unlike a timeout, this is the same on every machine. */
export function bounded<T>(work: Work<T>, steps: number): Work<T | undefined> {
  return until(work, () => steps-- <= 0, undefined);
}

/** Runs `work` to its end without a pause, for a caller that cannot wait. */
export function runNow<T>(work: Work<T>): T {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}

/** What `work` gives, or undefined if it runs out of time. */
export async function unlessTimeIsUp<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof LimitError && error.limit === "time") return undefined;
    throw error;
  }
}
