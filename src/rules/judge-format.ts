import type { Integer } from "./integer.js";
import type { Player, Winner } from "./players.js";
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

/**
 * What `judge.answer` may ask about any position. Bounds and `valid` are not held against it, and `first` is Alice
 * unless given. Past 2^53 a number is a bigint, here and in the position that `answer` gets.
 */
export interface Ask<P = unknown> {
  /** Whether Alice wins. */
  wins(position: Loose<P>, first?: Player): boolean;
  winner(position: Loose<P>, first?: Player): Winner;
  /** Alice's lead, in a scored game. */
  lead(position: Loose<P>, first?: Player): number;
  grundy(position: Loose<P>): number;
  /**
   * Where each move leads that keeps the mover's win; in a scored game, each best move. They come in the order of
   * `moves`, with repeats. In a sum they come part by part, and what a part becomes stands in its place.
   */
  winningMoves(position: Loose<P>, first?: Player): P[];
}

type Word = Integer | string | boolean;

/** A case's output: one word, a line of them, or several lines. */
export type Output = Word | readonly (Word | readonly Word[])[];

/** How a judge's input is read and written, and the answer's words. What is left out is as in the standard judge. */
export interface JudgeFormat<P = unknown> {
  /** One case as the statement describes it, such as `"n k\na[n]"`. */
  readonly format?: string;
  /** `standard` unless given. Emitted programs can read a format or a layout, but not follow a `read`. */
  readonly layout?: JudgeLayout;
  /** Whether the number of cases comes first: it does, except in the `braces` layout. If not, cases run to the end. */
  readonly counted?: boolean;
  /** An input is one case, with no count before it. */
  readonly single?: boolean;
  /** No count comes first, and cases run up to these words, such as `"0 0"`. */
  readonly until?: string;
  /** The statement's names for the lists, by field. */
  readonly names?: Readonly<Record<string, ListNames>>;
  /** Reads one case that no format describes. */
  read?(input: JudgeInput): Loose<Exact<P>>;
  /** The text of one case, as `read` takes it. */
  write?(position: Exact<P>): string;
  /** `Alice`, `Bob` and `Draw` unless given. A scored game prints Alice's lead, unless it has words. */
  readonly words?: Readonly<Partial<Record<Winner, string>>>;
  /** A case's output, where that is more than the winner or the lead. A multiset or a sum is in the input's order. */
  answer?(position: P, ask: Ask<P>): Output;
}
