import type { Integer } from "./integer.js";
import type { Budget } from "./limits.js";
import type { Option } from "./options.js";
import type { Player, Winner } from "./players.js";
import type { Exact, Loose } from "./shapes.js";

/** A move as a solution gives it: to the whole next position, also in a sum. */
export type SolutionMove<P> = Option<Loose<Exact<P>>>;

/** What a solution knows of one position. All but the winner is worked out only when it is asked for. */
export interface Verdict<P = unknown> {
  readonly winner: Winner;
  /** Alice's lead, in a scored game. */
  readonly score?: Integer | undefined;
  /** The Grundy value. Give a function where it costs more than the winner. */
  readonly grundy?: Integer | (() => Integer | undefined | Promise<Integer | undefined>) | undefined;
  /** Why, in a sentence or a few lines. */
  readonly reason?: string | (() => string);
  /** The mover's winning moves (best moves when scored or drawn). Left out, each option is tried. */
  readonly moves?: () => Iterable<SolutionMove<P>> | AsyncIterable<SolutionMove<P>>;
  /** Set when `moves` may not give all such moves. */
  readonly movesCut?: true;
  /** For a mover who loses: a move that holds out long, or undefined when there is no move. */
  readonly resist?: () => SolutionMove<P> | undefined;
  /** Set when the first of `moves` is known to be the quickest, and `resist` to hold out longest. */
  readonly bestLine?: true;
  /** The legal move that leads to `to`, or undefined. It lets people play where there are too many moves to list. */
  reach?(to: Exact<P>): SolutionMove<P> | undefined;
  /** Set when the verdict rests on a law that was tested, not proved. */
  readonly status?: "tested";
}

/** What long work in a solution needs to keep to the limits. */
export type SolutionLimits = Pick<Budget, "check" | "due" | "pause" | "report" | "reserve" | "release">;

/**
 * A fast solver. It gets the position with multisets sorted, and also the positions that play reaches outside the
 * shape's bounds. It returns undefined to leave a position to search.
 */
export type Solution<P = unknown> = (
  position: Exact<P>,
  player: Player,
  limits: SolutionLimits,
) => Verdict<P> | undefined | Promise<Verdict<P> | undefined>;
