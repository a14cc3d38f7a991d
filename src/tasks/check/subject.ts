import type { Answer, Measure } from "../../explore/oracle.js";
import type { Winner } from "../../rules/players.js";
import type { Claim } from "./look-ahead.js";
import type { Counterexample } from "./result.js";

/** A program gave no proper answer. */
export type Failure = Required<Pick<Counterexample, "position" | "reason" | "failure" | "input" | "stderr" | "alone">> &
  Pick<Counterexample, "outputs">;

/** Undefined where a law is too costly to compute. */
export type Reply = Answer | Failure | undefined;

export function isFailure(reply: Reply): reply is Failure {
  return typeof reply === "object";
}

/** An answer as a clause: "Alice wins". */
export function inWords(answer: Answer, measure: Measure, namesDraws = true): string {
  if (typeof answer !== "string")
    return measure === "grundy" ? `the Grundy value is ${answer}` : `Alice's lead is ${answer}`;
  return answer === "alice"
    ? "Alice wins"
    : answer === "draw"
      ? "it is a draw"
      : namesDraws
        ? "Bob wins"
        : "Alice does not win";
}

/** What is being checked: a law, or a program. */
export interface Subject {
  /** For messages: "claim" or "program". */
  readonly noun: string;
  /** Whether it tells a draw from Bob's win. */
  readonly namesDraws: boolean;
  /** How a program prints each result. Two that it prints alike count as the same. */
  readonly words?: Readonly<Record<Winner, string>> | undefined;
  /** How many positions it would like next. */
  readonly batch: number;
  /** A law, which can be asked about any position at no cost. */
  readonly claim?: Claim | undefined;
  /**
   * A reply for each position in turn. They stop after a failure, and may stop early once the time is up.
   * With `strict`, a value that is too costly to compute is an error.
   */
  ask(positions: readonly unknown[], strict?: boolean): Iterable<Reply> | AsyncIterable<Reply>;
  /** The input that asks a program about these positions, or as many as it takes at once. */
  inputFor?(positions: readonly unknown[]): string;
  /** How to see again the answer that it last gave at `position`. */
  reproduce?(position: unknown, claimed: Answer): Promise<{ input: string; stderr: string; alone: boolean }>;
}

export function lawSubject(namesDraws: boolean, claim: Claim, strictly: Claim = claim): Subject {
  const ask = (positions: readonly unknown[], strict = false): (Answer | undefined)[] =>
    positions.map((position) => (strict ? strictly : claim)(position));
  return { noun: "claim", namesDraws, batch: 1, claim, ask };
}

export function agrees({ namesDraws, words }: Subject, claimed: Answer, expected: Answer): boolean {
  if (words && typeof claimed === "string" && typeof expected === "string") return words[claimed] === words[expected];
  return claimed === expected || (!namesDraws && claimed === "bob" && expected === "draw");
}
