// What a file in commands/ declares, and what its `run` is given.
import type { Game } from "../rules/game.js";
import type { Limits } from "../rules/limits.js";
import type { Flags, FlagValues } from "./flags.js";
import type { Style } from "./terminal.js";

/** What every command can do. Control characters in all that it prints are made visible, so users' text stays text. */
export interface Context<F extends Flags = Flags> {
  /** The arguments after GAME. */
  readonly args: readonly string[];
  /** By camel-case name: `--winner-only` is `winnerOnly`. */
  readonly flags: FlagValues<F> & { readonly json: boolean; readonly timeout?: number };
  /** To pass to the library. */
  readonly limits: Limits;
  /** Colours for `print`. They do nothing in a pipe or under NO_COLOR. */
  readonly style: Style;
  /** The terminal's width, or undefined when standard output is no terminal. */
  readonly columns: number | undefined;
  readonly inputIsTerminal: boolean;
  /** Writes `text` and a line break to standard output. */
  print(text?: string): void;
  /** Writes `text` to standard output exactly as it is. */
  write(text: string): void;
  /** Prints `result` as JSON under --json, and `text()` otherwise. */
  report(result: object, text: () => string): void;
  /** Writes a line to standard error. */
  note(text: string): void;
  /** Resolves once all output has been taken. Await it between the pieces of a very large output. */
  drain(): Promise<void>;
  /** The bytes of a file, or of standard input when `file` is undefined or `-`. */
  readBytes(file?: string): Promise<Uint8Array>;
  /** The lines of standard input, as they arrive. */
  lines(): AsyncGenerator<string, void>;
  /** From now on Ctrl-C aborts this signal, and the command ends when `run` does. Otherwise it ends at once. */
  catchInterrupt(): AbortSignal;
  /** Has the process group that `pid` leads killed however the command ends. Call the result when it is gone. */
  ownChild(pid: number): () => void;
}

export interface GameContext<F extends Flags = Flags> extends Context<F> {
  /** With --sum and --misere applied. */
  readonly game: Game;
  /** GAME as it was typed, with --sum and --misere: for a message that suggests another command. */
  readonly gameWords: readonly string[];
}

/** The exit code; nothing stands for 0. A WhowinsError may be thrown instead. */
// biome-ignore lint/suspicious/noConfusingVoidType: most commands return nothing
export type Exit = 0 | 1 | 2 | 3 | void;

interface Declaration<F extends Flags> {
  /** Help for each argument after GAME, by its form: `<file>`, `[file]`, `<position...>`. */
  readonly arguments?: Readonly<Record<string, string>>;
  readonly flags?: F;
  /** Command lines for the help, without `whowins`. */
  readonly examples?: readonly string[];
  /** Whether it takes --json. True unless given. */
  readonly json?: boolean;
  /** The default of --timeout in seconds, which may be Infinity. 300 unless given. */
  readonly timeout?: number;
  /**
   * What --timeout means. A `limit` (the default) ends the command. A `budget` is time to use up, after which the
   * command gives its own result. `law` is such a budget for one stage of the work.
   * With `each answer`, the time starts again whenever a line of input is asked for.
   */
  readonly clock?: "limit" | "budget" | "law" | "each answer";
}

export interface GameCommand<F extends Flags = Flags> extends Declaration<F> {
  /** Whether these flags leave all the work to a built-in `solution`, which needs no child process. */
  bySolution?(flags: FlagValues<F>): boolean;
  run(context: GameContext<F>): Exit | Promise<Exit>;
}

export interface PlainCommand<F extends Flags = Flags> extends Declaration<F> {
  /** It takes --timeout and --max-memory, and runs in a child process. */
  readonly searches?: boolean;
  run(context: Context<F>): Exit | Promise<Exit>;
}

export type Command =
  | (GameCommand & { readonly takesGame: true; readonly searches: true })
  | (PlainCommand & { readonly takesGame: false });

/** A command whose first argument is GAME. It also takes --sum, --misere, --timeout and --max-memory. */
export function gameCommand<const F extends Flags = Record<never, never>>(command: GameCommand<F>): Command {
  return { ...(command as unknown as GameCommand), takesGame: true, searches: true };
}

/** A command that takes no game. */
export function plainCommand<const F extends Flags = Record<never, never>>(command: PlainCommand<F>): Command {
  return { ...(command as unknown as PlainCommand), takesGame: false };
}
