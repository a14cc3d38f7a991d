import { InputError, LimitError } from "../../rules/errors.js";
import { type AnyGame, requireGame } from "../../rules/game.js";
import { Budget, handedOn, type Limits } from "../../rules/limits.js";
import { asAsked, type WinnerOnly } from "../../rules/winner-only.js";
import { kindWarnings, type LawTarget, requireDrawSense, targetOf } from "../check/options.js";
import type { Counterexample } from "../check/result.js";
import type { Prover } from "../discover/result.js";
import { type Attempt, attempt, attemptDraws } from "./attempt.js";
import { Obstacle } from "./model.js";
import { searchFor } from "./refute.js";
import { Session, type StartZ3, toSmtFile } from "./session.js";
import { lineOfRule } from "./translate/module.js";

export interface ProveOptions extends WinnerOnly, Limits {
  /** A law: when Alice wins. Without it, one is discovered first. */
  readonly claim?: string | undefined;
  /** With `claim`, a second law: when a position that Alice does not win is drawn. "proved" then covers both. */
  readonly drawClaim?: string | undefined;
  /** The claim is the Grundy value; for a sum, that of one part. */
  readonly grundy?: boolean | undefined;
  /** Also give the proof's obligations as SMT-LIB. */
  readonly smt?: boolean | undefined;
  /** In seconds: 60 unless given. When they are up, the status is "unknown". */
  readonly timeout?: number | undefined;
}

export interface ProveResult {
  readonly status: "proved" | "refuted" | "unknown";
  /** Null if none was given and none was found. */
  readonly law: string | null;
  /** The law for draws, if one was given. The status speaks of both laws. */
  readonly drawLaw?: string;
  /** Whether the law gives the Grundy value. */
  readonly grundy: boolean;
  /** Set where `winnerOnly` was asked of a scored game: the law says when Alice is ahead. */
  readonly winnerOnly?: true;
  /** Whether the law speaks of one part of a sum. */
  readonly part: boolean;
  readonly counterexample: Counterexample | null;
  /** When proved: the argument for people, line by line. */
  readonly proof?: readonly string[];
  /** When a Grundy value is proved: when Alice wins a sum of such parts. */
  readonly sumLaw?: string;
  /** When proved, and asked for: a script whose every `(check-sat)` gives `unsat`. */
  readonly smt?: string;
  /** When unknown: what stopped the proof. It starts with `file:line` where that lies in the rules. */
  readonly reason?: string;
  /** When unknown: that line of the rules' file. */
  readonly line?: number;
  /** What is legal in the claim, but likely a slip. */
  readonly warnings: readonly string[];
}

const DEFAULT_SECONDS = 60;
const QUICK_SECONDS = 4;

/** `work` with a session that is closed after it. A limit that is reached is one more obstacle. */
async function withSession(
  start: StartZ3,
  budget: Budget,
  work: (session: Session) => Promise<Attempt>,
): Promise<Attempt> {
  const session = new Session(start, budget);
  try {
    return await work(session);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { status: "unknown", obstacle: new Obstacle(error.message.replace(/\.$/, "")), suspect: false };
  } finally {
    await session.close();
  }
}

async function placed(game: AnyGame, { message, place }: Obstacle): Promise<Pick<ProveResult, "reason" | "line">> {
  const line = place.line ?? (place.rule ? await lineOfRule(game, place.rule) : undefined);
  const file = game.source?.path.split(/[\\/]/).at(-1);
  return line && file ? { reason: `${file}:${line}: ${message}.`, line } : { reason: `${message}.` };
}

async function discovered(game: AnyGame, limits: ProveOptions, budget: Budget): Promise<string | undefined> {
  const { discover } = await import("../discover/discover.js");
  const { law } = await discover(game, {
    ...handedOn(limits),
    onProgress: limits.onProgress,
    winnerOnly: limits.winnerOnly === true,
    timeout: budget.secondsLeft / 2,
  });
  return law ?? undefined;
}

/**
 * Proves a law for every position, from the text of the rules. "proved" rests on an induction that Z3 has checked,
 * "refuted" on the real rules, and everything else is "unknown", with the reason.
 */
export async function prove(rules: AnyGame, given: ProveOptions | undefined, start: StartZ3): Promise<ProveResult> {
  requireGame(rules, "prove");
  const options = given ?? {};
  const game = asAsked(rules, options);
  const grundy = options.grundy === true;
  const budget = new Budget({ ...options, timeout: options.timeout ?? DEFAULT_SECONDS });
  budget.advice = "a plainer law";
  if (options.claim === undefined && grundy) {
    throw new InputError("--grundy needs --claim. Without a claim, the law of a sum is found with that of its parts.");
  }
  requireDrawSense(game, options);
  const { drawClaim } = options;
  const claim = options.claim ?? (await discovered(rules, options, budget));
  if (claim === undefined) {
    const reason = "no law was found to prove. Give one with --claim, or see what `discover` finds in more time.";
    return { status: "unknown", law: null, grundy, part: false, counterexample: null, reason, warnings: [] };
  }
  const target = targetOf(game, { claim, drawClaim, grundy }) as LawTarget;
  const warnings = [...target.law.warnings, ...kindWarnings(game, target.law), ...(target.drawLaw?.warnings ?? [])];
  const question = { claim, drawClaim, grundy, ...handedOn(options) };

  const outcome = await withSession(start, budget, async (session) => {
    let counterexample = await searchFor(game, question, budget, "brief");
    if (counterexample) return { status: "refuted", counterexample };
    const wins = await attempt(game, target, session, true);
    const result = wins.status === "proved" ? await attemptDraws(game, target, wins, session, true) : wins;
    if (result.status === "unknown" && result.suspect)
      counterexample = await searchFor(game, question, budget, "thorough");
    return counterexample ? { status: "refuted", counterexample } : result;
  });

  const laws = {
    law: claim,
    ...(drawClaim !== undefined && { drawLaw: drawClaim }),
    ...(game.winnerOnly && { winnerOnly: true as const }),
  };
  const common = { status: outcome.status, ...laws, grundy, part: target.game !== game, counterexample: null };
  if (outcome.status === "refuted") return { ...common, counterexample: outcome.counterexample, warnings };
  if (outcome.status === "unknown") return { ...common, ...(await placed(game, outcome.obstacle)), warnings };
  const { proof, sumLaw, obligations } = outcome;
  const heading = [
    `The obligations of a proof that ${grundy ? "the Grundy value is" : "Alice wins exactly when"} ${claim}.`,
    ...(drawClaim === undefined ? [] : [`Otherwise it is a draw exactly when ${drawClaim}.`]),
    "Each block asserts that its statement fails, so each must be unsat.",
  ];
  const smt = options.smt ? { smt: toSmtFile(heading, obligations) } : {};
  return { ...common, proof, ...(sumLaw && { sumLaw }), ...smt, warnings };
}

/** A prover for a law that has been tested already. Z3 is started only for rules and laws that proofs cover. */
export function quickProver(start: StartZ3): Prover {
  return async (game, claim, options) => {
    const budget = new Budget({ ...options, timeout: options.timeout ?? QUICK_SECONDS });
    const { drawClaim } = options;
    const target = targetOf(game, { claim, drawClaim }) as LawTarget;
    let winsProved = false;
    const outcome = await withSession(start, budget, async (session) => {
      const wins = await attempt(game, target, session, false);
      winsProved = wins.status === "proved";
      return wins.status === "proved" ? attemptDraws(game, target, wins, session, false) : wins;
    });
    return {
      status: winsProved ? "proved" : outcome.status,
      ...(drawClaim !== undefined && { drawStatus: outcome.status }),
      counterexample: outcome.status === "refuted" ? outcome.counterexample : null,
      ...(outcome.status === "unknown" && outcome.untested && { warning: outcome.obstacle.message }),
    };
  };
}
