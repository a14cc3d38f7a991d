import { InputError } from "../rules/errors.js";
import type { Integer } from "../rules/integer.js";
import type { Limits } from "../rules/limits.js";
import type { Player, Winner } from "../rules/players.js";
import { inspect } from "../rules/print.js";

/** What to find out about a position. */
export interface Question {
  /** Who moves first: Alice unless given. */
  readonly first?: Player | undefined;
  /** How many winning moves to give: 20 unless given. 0 looks for none. */
  readonly moves?: number | undefined;
  /** Skip the moves, and any value that the winner does not need. */
  readonly winnerOnly?: boolean | undefined;
  /** Also give the value of every move. */
  readonly allMoves?: boolean | undefined;
  /** Also give a best line of play. */
  readonly line?: boolean | undefined;
}

export function requireQuestion({ first, moves }: Question): void {
  if (first !== undefined && first !== "alice" && first !== "bob") {
    throw new InputError(`first must be "alice" or "bob", not ${inspect(first)}`);
  }
  if (moves !== undefined && moves !== Infinity && !(Number.isInteger(moves) && moves >= 0)) {
    throw new InputError(`moves must be a whole number, 0 or more, not ${inspect(moves)}`);
  }
}

export interface SolveOptions extends Question, Limits {
  /** Ignore the game's `solution`. */
  readonly search?: boolean | undefined;
}

export type Method =
  | "solution"
  | "law"
  | "heap kernel"
  | "Grundy values"
  | "canonical forms"
  | "outcome search"
  | "retrograde analysis"
  | "score minimax";

export interface AnswerMove {
  /** The whole next position: in a sum, all its parts; after a lone split, `{ parts }`; with `start`, the state. */
  readonly to: unknown;
  readonly label: string;
  /** `to` on one line, for people. */
  readonly text: string;
  readonly points?: Integer;
  readonly again?: true;
  /** In `moves` and `allMoves`: in how many equal parts of a sum it can be made, if in more than one. */
  readonly equalParts?: number;
}

/** A move with the result of best play after it. `score` counts the move's own points. */
export interface ValuedMove extends AnswerMove {
  readonly winner: Winner;
  readonly grundy?: Integer;
  readonly score?: Integer;
}

export interface LineMove extends AnswerMove {
  readonly player: Player;
}

/** A move from a lost position, and the answer that wins. There is none where play is then over, or the loser moves again. */
export interface Refutation {
  readonly move: AnswerMove;
  readonly reply?: AnswerMove;
}

export interface SolveResult {
  /** The position as it was read. */
  readonly position: unknown;
  /** `position` on one line, for people. */
  readonly text: string;
  readonly first: Player;
  readonly winner: Winner;
  readonly grundy?: Integer;
  /** Alice's lead. */
  readonly score?: Integer;
  /** The first mover's winning moves; the best moves when the game is scored or drawn. */
  readonly moves: readonly AnswerMove[];
  /** There are, or may be, more such moves than those given. */
  readonly movesCut?: true;
  /** Where the first mover loses and has at most 8 moves: each of them. It is left out if that needs a long search. */
  readonly refutations?: readonly Refutation[];
  readonly reason: string;
  readonly method: Method;
  /** Whether the search ran compiled rules. */
  readonly compiled: boolean;
  /** Set when the answer rests on a law that was tested, not proved. */
  readonly status?: "tested";
  readonly allMoves?: readonly ValuedMove[];
  readonly allMovesCut?: true;
  readonly line?: readonly LineMove[];
  /** The line was too long to give whole. */
  readonly lineCut?: true;
  /** How the line ends, in a sentence: who is stuck, who reached the goal, or that it repeats or was cut. */
  readonly lineEnd?: string;
}
