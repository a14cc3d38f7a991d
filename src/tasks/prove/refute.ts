// A failed step refutes nothing. Only the real rules do: by search, or by a law that contradicts itself on them.

import { Oracle } from "../../explore/oracle.js";
import { positionsBySize } from "../../rules/enumerate.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import { isHuge, normalize } from "../../rules/positions.js";
import { isAdmissible } from "../../rules/referee.js";
import { runCheck } from "../check/check.js";
import { answersOf, whereComputable } from "../check/law-claim.js";
import type { CheckOptions, LawTarget } from "../check/options.js";
import type { Counterexample } from "../check/result.js";
import { type Finding, SpotCheck } from "../check/spot-check.js";
import { lawSubject } from "../check/subject.js";
import { toPosition } from "./agreement.js";
import type { Conjecture, Failure } from "./induction.js";
import type { Point } from "./samples.js";
import type { Session } from "./session.js";
import { abs, atMost, between, plus } from "./terms/arithmetic.js";
import { and } from "./terms/logic.js";
import { int, type SmtTerm } from "./terms/term.js";

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const MAX_QUESTIONS = 16;
const MAX_POSITIONS = 4;
const FOLLOW_UP_SECONDS = 10;
/** How many small parts are set beside one whose value is in doubt. */
const COMPANIONS = 8;

const PLANS = {
  brief: { seconds: 1.5, small: { share: 1, most: 500 }, large: { share: 1, most: 0 }, random: false },
  thorough: { seconds: 3, small: { share: 0.4, most: 200_000 }, large: { share: 0.8, most: Infinity }, random: true },
};

/** Holds the law against search, as `check` does. */
export async function searchFor(
  game: AnyGame,
  claim: CheckOptions,
  budget: Budget,
  effort: keyof typeof PLANS,
): Promise<Counterexample | undefined> {
  const plan = PLANS[effort];
  budget.check();
  const timeout = Math.min(plan.seconds, budget.secondsLeft / 4);
  const whole = plan.random ? { ...plan, thresholds: { seconds: timeout } } : plan;
  try {
    return (await runCheck(game, { ...claim, timeout, large: plan.random }, whole)).counterexample ?? undefined;
  } catch (error) {
    // Search may settle nothing at all, as where play never ends.
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

function sizeOf(point: Point): bigint {
  return point.reduce((sum, value) => sum + (value < 0n ? -value : value), 0n);
}

/** A position of least size, from `least` up, where `violation` holds; or a small one, if that takes many questions. */
async function smallest(
  session: Session,
  violation: SmtTerm,
  variables: readonly SmtTerm[],
  least: bigint,
): Promise<Point | undefined> {
  const size = plus(...variables.map(abs));
  const safe = and(...variables.map((term) => atMost(abs(term), int(SAFE))));
  let [low, high] = [least, SAFE * BigInt(variables.length)];
  let best: Point | undefined;
  for (let asked = 0; asked < MAX_QUESTIONS && low <= high; asked++) {
    // The solver's answers tend to lie near the least, so every other question asks for anything smaller at all.
    const top = asked % 2 === 0 && best ? (low + high) / 2n : high;
    const answer = await session.ask(and(violation, safe, between(int(low), size, int(top))), variables);
    if (answer.kind === "unknown") break;
    if (answer.kind === "unsat") low = top + 1n;
    else [best, high] = [answer.values, sizeOf(answer.values) - 1n];
  }
  return best;
}

/** What the real rules said where a step failed. */
export interface FollowUp {
  readonly point: Point;
  /** "outside": no user may ask about it. */
  readonly finding: Finding | "outside";
}

/** The positions of `game` that would show a law to be wrong about `position`, which in a sum is one part. */
function suspects(game: AnyGame, position: unknown): unknown[] {
  if (!game.part) return [position];
  // A wrong Grundy value may give the right winner alone, but not beside every other part.
  const found = [[position]];
  for (const part of positionsBySize(game.part.position)) if (found.push([part, position]) > COMPANIONS) break;
  return found;
}

async function follow(
  target: LawTarget,
  position: unknown,
  mayDraw: boolean,
  budget: Budget,
): Promise<FollowUp["finding"]> {
  const { game, measure, drawLaw } = target;
  const positions = suspects(game, position).filter((own) => isAdmissible(game, own));
  if (positions.length === 0) return "outside";
  if (isHuge(position)) return "untested";
  const claim = whereComputable(answersOf(target, budget, { steps: 0, check: () => budget.check() }));
  const oracle = new Oracle(game, budget, { measure });
  const spot = new SpotCheck(lawSubject(drawLaw !== undefined, claim), oracle, budget, mayDraw);
  const until = budget.seconds + Math.min(FOLLOW_UP_SECONDS, 0.7 * budget.secondsLeft);
  try {
    for (const suspect of positions) {
      const finding = await spot.at(normalize(game.position, suspect), until - budget.seconds);
      if (finding !== "agrees") return finding;
    }
    return "agrees";
  } finally {
    oracle.dispose();
  }
}

/** Asks the real rules about `target` at the smallest positions where the proof of `conjecture` fails. */
export async function followUp(
  target: LawTarget,
  conjecture: Conjecture,
  failure: Failure,
  session: Session,
): Promise<FollowUp | undefined> {
  const { variables, violation, playEnds, point: hint } = failure;
  if (!hint) return undefined;
  const at = async (point: Point): Promise<FollowUp> => ({
    point,
    finding: await follow(target, toPosition(conjecture.game.position, point), !playEnds, session.budget),
  });
  let least = 0n;
  for (let tried = 0; tried < MAX_POSITIONS; tried++) {
    const point = await smallest(session, violation, variables, least);
    if (!point) break;
    const result = await at(point);
    // A larger position would be no easier to ask about.
    if (result.finding !== "agrees" && result.finding !== "outside") return result;
    least = sizeOf(point) + 1n;
  }
  return at(hint);
}
