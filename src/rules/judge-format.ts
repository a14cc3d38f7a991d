import type { Integer } from "./integer.js";
import type { Winner } from "./players.js";
import type { Exact, Loose, Shape } from "./shapes.js";

/**
 * How one case is written.
 *
 * - `standard`: the fields in order, each list after its length, text as one word, a grid as its two sizes and its rows.
 * - `lengths-first`: a tuple's numbers and the lengths of its lists on one line, as in `N M`; then the other fields.
 * - `braces`: TopCoder's arguments. A list of numbers is `{1,2,3}`, and a list of tuples is one such array a field.
 */
export type JudgeLayout = "standard" | "lengths-first" | "braces";

/** What the statement calls a list, for messages such as `table b of case 2 has 1 pile, but M is 2`. */
export interface ListNames {
  readonly list?: string;
  readonly item?: string;
  readonly length?: string;
}

/** A judge's input, read from left to right. Whatever is missing or wrong is refused with its line and its case. */
export interface JudgeInput {
  /** The next whole number. */
  int(name?: string): Integer;
  /** The next number, as a count of things that follow. One that the rest of the input cannot hold is refused. */
  count(name?: string): number;
  /** The next word, up to white space. */
  word(name?: string): string;
  /** The next value of `shape`, in the standard layout. */
  read<T>(shape: Shape<T>, name?: string): Exact<T>;
  /** The next `length` values of the shape `item`. */
  list<T>(item: Shape<T>, length: number, names?: ListNames): Exact<T>[];
  /** Passes over `mark` if it comes next, and says whether it did. */
  skip(mark: string): boolean;
  /** Refuses the input at the place reached. */
  refuse(cause: string): never;
}

/** How a judge's input is read and written, and the answer's words. What is left out is as in the standard judge. */
export interface JudgeFormat<P = unknown> {
  /** `standard` unless given. Emitted programs can read a layout, but not follow a `read`. */
  readonly layout?: JudgeLayout;
  /** Whether the number of cases comes first: it does, except in the `braces` layout. If not, cases run to the end. */
  readonly counted?: boolean;
  /** The statement's names for the lists, by field. */
  readonly names?: Readonly<Record<string, ListNames>>;
  /** Reads one case that no layout describes. */
  read?(input: JudgeInput): Loose<Exact<P>>;
  /** The text of one case, as `read` takes it. */
  write?(position: Exact<P>): string;
  /** `Alice`, `Bob` and `Draw` unless given. A scored game prints Alice's lead, unless it has words. */
  readonly words?: Readonly<Partial<Record<Winner, string>>>;
}
