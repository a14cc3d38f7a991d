// Marked with Symbol.for, so that no position is mistaken for one, even across two copies of the package.
export const SPLIT: unique symbol = Symbol.for("whowins.split");
export const MOVE: unique symbol = Symbol.for("whowins.move");

export interface Split<S> {
  readonly [SPLIT]: true;
  readonly parts: readonly S[];
}

export interface MoveDetails {
  /** Shown to people. */
  readonly label?: string | undefined;
  /** In a scored game, what the mover gains: a whole number. */
  readonly points?: number | undefined;
  /** The same side moves next. */
  readonly again?: boolean | undefined;
}

export interface Move<S> {
  readonly [MOVE]: true;
  readonly to: S | Split<S>;
  readonly details: MoveDetails;
}

/** One item of `moves`. */
export type Option<S> = S | Split<S> | Move<S>;

const NO_DETAILS: MoveDetails = {};

/** The position falls into independent parts. `split()` leaves nothing. */
export function split<S = never>(...parts: S[]): Split<S> {
  return { [SPLIT]: true, parts };
}

/** A move with a label, points, or another turn for the same side. */
export function move<S>(to: S | Split<S>, details: MoveDetails = NO_DETAILS): Move<S> {
  return { [MOVE]: true, to, details };
}

export function isSplit(item: unknown): item is Split<unknown> {
  return typeof item === "object" && item !== null && (item as Split<unknown>)[SPLIT] === true;
}

export function isMove(item: unknown): item is Move<unknown> {
  return typeof item === "object" && item !== null && (item as Move<unknown>)[MOVE] === true;
}
