// A failed step refutes nothing. Only the real rules do: by search, or by a law that contradicts itself on them.

import { Oracle } from "../../explore/oracle.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import { isHuge, normalize } from "../../rules/positions.js";
import { formatPosition } from "../../rules/print.js";
import { isAdmissible } from "../../rules/referee.js";
import { runCheck } from "../check/check.js";
import { answersOf, whereComputable } from "../check/law-claim.js";
import type { CheckOptions, LawTarget } from "../check/options.js";
import type { Counterexample } from "../check/result.js";
import { type Finding, SpotCheck } from "../check/spot-check.js";
import { lawSubject } from "../check/subject.js";
import type { Attempt, Failure, Mismatch } from "./conjecture.js";
import { showPoint } from "./induction/samples.js";
import type { Point } from "./layout.js";
import { Obstacle } from "./obstacle.js";
import type { Session } from "./session.js";
import { abs, atMost, between, plus } from "./terms/arithmetic.js";
import { and } from "./terms/logic.js";
import { absolute, int, type SmtTerm } from "./terms/term.js";

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const MAX_QUESTIONS = 16;
const MAX_POSITIONS = 4;
/** A position of at most this size is asked about as it is, before a smaller one is sought. */
const SMALL = 30n;
const FOLLOW_UP_SECONDS = 10;

const FOLLOWED_UP = {
  agrees: "but the rules agree with the law there",
  outside: "which play reaches but no user may ask about",
  untested:
    "and the rules could not be asked there: it is beyond search, or has too many moves. The law may be false there",
};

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
  return point.reduce((sum, value) => sum + absolute(value), 0n);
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
    const answer = await session.askForHint(and(violation, safe, between(int(low), size, int(top))), variables);
    if (answer.kind === "unknown") break;
    if (answer.kind === "unsat") low = top + 1n;
    else [best, high] = [answer.values, sizeOf(answer.values) - 1n];
  }
  return best;
}

/** What the real rules say of `suspects`. "outside": no user may ask about any. */
async function follow(
  target: LawTarget,
  suspects: readonly unknown[],
  mayDraw: boolean,
  budget: Budget,
): Promise<Finding | "outside"> {
  const { game, measure, drawLaw } = target;
  const positions = suspects.filter((own) => isAdmissible(game, own));
  if (positions.length === 0) return "outside";
  if (isHuge(positions)) return "untested";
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

/** Asks the real rules about `target` at the smallest positions where a proof fails. */
export async function followUp(target: LawTarget, failure: Failure | Mismatch, session: Session): Promise<Attempt> {
  const { budget } = session;
  if (failure.kind === "mismatch") {
    const finding = await follow(target, failure.suspects, true, budget);
    if (typeof finding === "object") return { status: "refuted", counterexample: finding };
    const place = formatPosition(target.game.position, failure.suspects[0]);
    return {
      status: "unknown",
      obstacle: new Obstacle(`search gives another value at ${place} than the proof needs`),
      suspect: true,
    };
  }
  const { layout, variables, violation, playEnds, point: hint, validLeftOut, step = "a step of the proof" } = failure;
  if (!hint) return { status: "unknown", obstacle: new Obstacle(`Z3 could not settle ${step}`), suspect: false };
  const at = async (point: Point): Promise<[Point, Finding | "outside"]> => {
    const position = layout.positionAt(point);
    return [point, await follow(target, failure.suspects?.(position) ?? [position], !playEnds, budget)];
  };
  let asked = sizeOf(hint) <= SMALL ? await at(hint) : undefined;
  if (typeof asked?.[1] !== "object") asked = undefined;
  for (let [tried, least] = [0, 0n]; tried < MAX_POSITIONS && !asked; tried++) {
    const point = await smallest(session, violation, variables, least);
    if (!point) break;
    const result = await at(point);
    // A larger position would be no easier to ask about.
    if (result[1] !== "agrees" && result[1] !== "outside") asked = result;
    least = sizeOf(point) + 1n;
  }
  const [point, finding] = asked ?? (await at(hint));
  if (typeof finding === "object") return { status: "refuted", counterexample: finding };
  const failed = `${step} did not go through at ${showPoint(layout, point)}, ${FOLLOWED_UP[finding]}`;
  const obstacle = new Obstacle(
    validLeftOut ? `${failed}. \`valid\` was left out, because ${validLeftOut.message}` : failed,
    validLeftOut?.place,
  );
  return { status: "unknown", obstacle, suspect: true, untested: finding === "untested" };
}
