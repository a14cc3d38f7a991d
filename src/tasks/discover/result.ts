import type { AnyGame } from "../../rules/game.js";
import type { Limits } from "../../rules/limits.js";
import type { WinnerOnly } from "../../rules/winner-only.js";
import type { Counterexample } from "../check/result.js";

type ProofStatus = "proved" | "refuted" | "unknown";

/** Tries to prove a law for every position; with `drawClaim`, also that play is otherwise drawn exactly there. */
export type Prover = (
  game: AnyGame,
  law: string,
  options: Limits & { readonly drawClaim?: string | undefined },
) => Promise<{
  readonly status: ProofStatus;
  /** What the proof rests on, to follow "proved by". */
  readonly basis?: string;
  /** Whether the proof leaves room for draws. Unless given, it is taken to show that play ends. */
  readonly mayDraw?: boolean;
  /** Of the two laws together. A prover that leaves it out has not proved `drawClaim`. */
  readonly drawStatus?: ProofStatus;
  readonly counterexample?: Counterexample | null;
  /** A place where the proof failed, and the rules could not be asked. */
  readonly warning?: string;
}>;

export interface DiscoverOptions extends Limits, WinnerOnly {
  /** In seconds: 30 unless given. The search ends sooner when a law has survived its tests. */
  readonly timeout?: number | undefined;
  /** Is given a few seconds to prove the law. */
  readonly prover?: Prover | undefined;
}

/** A law for part of the positions. It agrees with search on `tested` of them. */
export interface PartialLaw {
  /** A condition in the law language. */
  readonly where: string;
  /** Whether Alice wins there; in a scored game, her lead. */
  readonly answer: boolean | number;
  readonly tested: number;
}

/** What search showed of a game for which no law was found. */
export interface Findings {
  /** The first positions that Alice does not win; none in a scored game. */
  readonly lost: readonly unknown[];
  /** The first positions that she wins, where those are the rarer ones. */
  readonly won?: readonly unknown[];
  /** The first leads in a scored game, or the first Grundy values of a sum's parts. */
  readonly values?: readonly { readonly position: unknown; readonly value: number }[];
  readonly partial: readonly PartialLaw[];
  /** The answers, or the values of a part, repeat from `from` to `to`. A `to` of null means for ever, by a theorem. */
  readonly period?: { readonly period: number; readonly from: number; readonly to: number | null };
}

export interface DiscoverResult {
  /** When Alice wins, or her lead, in the law language; null if none was found in the time. */
  readonly law: string | null;
  /** "proved" holds for every position. "tested" agrees with search on `tested` positions. */
  readonly status: "proved" | "tested" | "none";
  /** How many positions were solved by search, in a sum counting single parts too. */
  readonly tested: number;
  /** The largest number in those positions, and the longest list, text or side of a grid. */
  readonly largest: number;
  readonly longest: number;
  /** How many of them are draws. Where there are any, a law that is false does not mean that Bob wins. */
  readonly draws: number;
  /** Where there are draws: when a position that Alice does not win is drawn, if a law for that was found too. */
  readonly drawLaw?: string;
  /** As `status`, for `drawLaw`. `status` itself speaks only of when Alice wins. */
  readonly drawStatus?: "proved" | "tested";
  /** The game is scored, and the law says only when Alice is ahead. */
  readonly winnerOnly?: true;
  /** The law as a sentence. */
  readonly words?: string;
  /** What a proof rests on, to follow "proved by". */
  readonly proof?: string;
  /** How many positions beyond search the law agrees with itself on, one move later, and their largest number. */
  readonly large?: { readonly tested: number; readonly largest: number };
  /** Reasons to doubt a tested law, or the draws; without a law, those that fitted search and failed beyond it. */
  readonly warnings: readonly string[];
  /** Where there is no law. */
  readonly findings?: Findings;
}
