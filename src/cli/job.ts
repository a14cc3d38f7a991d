// What passes between the supervisor, which owns the streams and the limits, and the worker, which does the job.
import type { Progress } from "../rules/limits.js";

/** One run of a command, as plain data. */
export interface Job {
  readonly command: string;
  readonly game: string | undefined;
  readonly args: readonly string[];
  readonly flags: Readonly<Record<string, unknown>>;
  /** In seconds; Infinity for none. */
  readonly timeout: number;
  /** In megabytes, for the whole command. */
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

/** What a job asks of the supervisor. */
export interface Host {
  write(text: string): void;
  note(text: string): void;
  progress(progress: Progress): void;
  /** The game is loaded, and the work begins. */
  loaded(): void;
  ownChild(pid: number, owned: boolean): void;
  drain(): Promise<void>;
  /** The next piece of standard input, or undefined at its end. */
  read(): Promise<Uint8Array | undefined>;
  /** A line of input is about to be answered. */
  nextAnswer(): void;
  /** Resolves at Ctrl-C, which then no longer ends the process. */
  interrupted(): Promise<void>;
}

/** To the supervisor. A call with an `id` is answered with a `Reply`. */
export type Message =
  | { readonly kind: "call"; readonly method: keyof Host; readonly args: unknown[]; readonly id?: number }
  | { readonly kind: "alive" }
  | { readonly kind: "size"; readonly megabytes: number }
  | { readonly kind: "gone"; readonly cause: string }
  | { readonly kind: "end"; readonly outcome: Outcome };

export interface Reply {
  readonly id: number;
  readonly value: unknown;
}

/** The signals that end the command. */
export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The exit code of a process that Ctrl-C ended. */
export const INTERRUPTED = 130;
