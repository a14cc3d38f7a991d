// What passes between the main thread, which owns the streams and the limits, and the thread that does the work.
import type { Progress } from "../rules/limits.js";

/** One run of a command, as plain data. */
export interface Job {
  readonly command: string;
  readonly game: string | undefined;
  readonly args: readonly string[];
  readonly flags: Readonly<Record<string, unknown>>;
  /** In seconds; Infinity for none. */
  readonly timeout: number;
  /** In megabytes, for the whole process. */
  readonly maxMemory: number;
  /** Undefined when standard output is no terminal. */
  readonly columns: number | undefined;
  readonly colour: boolean;
  readonly inputIsTerminal: boolean;
}

/** How a job ended. */
export interface Outcome {
  readonly code: number;
  readonly error?: string;
}

/** What a job asks of the main thread. */
export interface Host {
  write(text: string): void;
  note(text: string): void;
  progress(progress: Progress): void;
  /** The work begins. `hasRules` says whether it calls a rules file, whose arrays may grow without end. */
  loaded(hasRules: boolean): void;
  ownChild(pid: number, owned: boolean): void;
  drain(): Promise<void>;
  /** The next piece of standard input, or undefined at its end. */
  read(): Promise<Uint8Array | undefined>;
  /** A line of input is about to be answered. */
  nextAnswer(): void;
  /** Resolves at Ctrl-C, which then no longer ends the process. */
  interrupted(): Promise<void>;
}

/** From the worker. A call with an `id` is answered with a `Reply`. */
export type Message =
  | { readonly kind: "call"; readonly method: keyof Host; readonly args: unknown[]; readonly id?: number }
  | { readonly kind: "alive" }
  | { readonly kind: "end"; readonly outcome: Outcome };

export interface Reply {
  readonly id: number;
  readonly value: unknown;
}

/** The exit code of a process that Ctrl-C ended. */
export const INTERRUPTED = 130;
