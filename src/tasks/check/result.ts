import type { AnswerMove } from "../../engine/answer.js";
import type { Answer, Measure } from "../../explore/oracle.js";
import type { Winner } from "../../rules/players.js";

/** A position at which a claim or a program fails. */
export interface Counterexample {
  readonly position: unknown;
  /** `position` on one line, for people. */
  readonly text: string;
  /** What the rules give; null where the claim only contradicts itself. */
  readonly expected: Answer | null;
  /** Null where a program gave no answer. */
  readonly claimed: Answer | null;
  /** What went wrong, in a sentence or two. */
  readonly reason: string;
  /** Whether every smaller position was tested, and passed. */
  readonly smallest: boolean;
  /** Alice's best move; where she loses anyway, the one that was tried. */
  readonly move?: AnswerMove;
  /** Bob's answer to `move`, where she loses. */
  readonly reply?: AnswerMove;
  /** Where the claim contradicts itself: the later positions whose claims are involved. */
  readonly options?: readonly unknown[];
  /** For a program: the exact input to run it on again. */
  readonly input?: string;
  /** For a program: whether it fails on `position` by itself, and not only after the other cases of `input`. */
  readonly alone?: boolean;
  /** For a program that gave no proper answer, or another output than the rules' `judge.answer`: how it failed. */
  readonly failure?: "crash" | "hang" | "too few answers" | "too many answers" | "unreadable answer" | "wrong answer";
  /** With a wrong answer: the right output for `input`, and the program's. */
  readonly outputs?: { readonly expected: string; readonly given: string };
  /** The end of what a program wrote to standard error. */
  readonly stderr?: string;
}

/** What the test of a claim against itself covered. */
export interface LargeCoverage {
  readonly tested: number;
  /** Positions with too many moves, or with an option that the claim does not speak of. */
  readonly skipped: number;
  /** The largest number in a position that was tested. */
  readonly largest: number;
  /** A position at which the claim is wrong unless it is a draw. */
  readonly doubted?: unknown;
}

export interface CheckResult {
  readonly holds: boolean;
  /** How many different positions were held against search on the rules. */
  readonly tested: number;
  readonly counterexample: Counterexample | null;
  readonly measure: Measure;
  /** Set where `winnerOnly` was asked of a scored game. */
  readonly winnerOnly?: true;
  /** Whether the positions are those of one part of a sum. */
  readonly part: boolean;
  /** How many of the tested positions each side wins. For Grundy values, Bob wins those of value 0. */
  readonly outcomes: Readonly<Record<Winner, number>>;
  /** The first `count` positions were all tested: they include every one of at most this `size`, but for relabellings of a tree or a graph. */
  readonly small: { readonly count: number; readonly size: number };
  /** Whether every position within the bounds was tested. */
  readonly complete: boolean;
  /** The largest number in a tested position, and the longest list, text or side. */
  readonly largest: number;
  readonly longest: number;
  /** Positions that were too costly to search. */
  readonly skipped: number;
  readonly large?: LargeCoverage;
  /** What is legal in the claim but likely a slip, and what looks wrong but could not be refuted. */
  readonly warnings: readonly string[];
}
