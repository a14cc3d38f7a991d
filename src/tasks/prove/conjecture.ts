// What every method of proof is given, and what it gives.
import type { Law } from "../../lang/law.js";
import type { AnyGame } from "../../rules/game.js";
import type { Counterexample } from "../check/result.js";
import type { Layout, Point, Position } from "./layout.js";
import type { Obstacle } from "./obstacle.js";
import type { Obligation } from "./session.js";
import type { SmtTerm } from "./terms/term.js";

export interface Conjecture {
  readonly game: AnyGame;
  readonly law: Law;
  readonly grundy: boolean;
  /** The law says when Bob does not win. */
  readonly drawsWon?: boolean;
  /** Only positions whose lists have at most this many items are asked about. */
  readonly length?: number | undefined;
}

/** The laws of a game that a proof needs besides the one that it is about. `name` stands for the game. */
export type FindLaws = (
  name: string,
  game: AnyGame,
) => Promise<{ readonly law: Law; readonly drawLaw?: Law } | undefined>;

export interface Effort {
  /** More time goes into a proof for people. */
  readonly readable: boolean;
  readonly findLaws?: FindLaws | undefined;
}

export interface Proof {
  readonly kind: "proof";
  /** To follow "proved by". */
  readonly basis: string;
  /** Each step is a line, and the lines that belong to it. */
  readonly steps: readonly (readonly string[])[];
  /** Lines to follow the steps. */
  readonly notes?: readonly string[];
  readonly obligations: readonly Obligation[];
  /** It has not shown that play always ends, so there may be draws. */
  readonly mayGoOn?: boolean;
  /** It holds only for the lists that the conjecture's `length` admits. */
  readonly isShort?: boolean;
}

/** A step did not go through. That alone refutes nothing. */
export interface Failure {
  readonly kind: "failure";
  readonly layout: Layout;
  readonly variables: Position;
  /** Where the law, as it stands, breaks that step. */
  readonly violation: SmtTerm;
  /** Where the solver saw it fail, if it did not just give up. */
  readonly point: Point | undefined;
  readonly playEnds: boolean;
  /** Why the game's `valid` did not narrow the positions. */
  readonly validLeftOut?: Obstacle | undefined;
  /** What the step was, if it could be false and the law still true. */
  readonly step?: string;
  /** The positions of the game that would show the law to be wrong about `position`, which is one of the layout. */
  readonly suspects?: (position: unknown) => unknown[];
}

/** Search has found that the law is wrong about one of `suspects`. */
export interface Mismatch {
  readonly kind: "mismatch";
  readonly suspects: readonly unknown[];
}

export interface Proved {
  readonly status: "proved";
  /** That of the law, and perhaps one for the draws, under a heading. */
  readonly proofs: readonly (Proof & { readonly heading?: string })[];
  readonly sumLaw?: string | undefined;
}

export interface Unknown {
  readonly status: "unknown";
  readonly obstacle: Obstacle;
  /** A step failed, so the law may well be false. */
  readonly suspect: boolean;
  /** It failed at a position where the rules could not be asked. */
  readonly untested?: boolean;
}

export type Attempt = Proved | Unknown | { readonly status: "refuted"; readonly counterexample: Counterexample };
