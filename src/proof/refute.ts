// A failed step refutes nothing. Only the real rules do: by search, or by a law that contradicts itself on them.
import { runCheck } from "../laws/check/check.js";
import { consistency } from "../laws/check/consistency.js";
import { explainContradiction, explainMismatch } from "../laws/check/explain.js";
import { lawSubject } from "../laws/check/large.js";
import { answersOf, whereComputable } from "../laws/check/law-claim.js";
import { Oracle } from "../laws/check/oracle.js";
import type { Counterexample } from "../laws/check/result.js";
import { agrees } from "../laws/check/subject.js";
import { LimitError } from "../rules/errors.js";
import type { AnyGame } from "../rules/game.js";
import type { Budget, Limits } from "../rules/limits.js";
import { canList, magnitude } from "../rules/listing.js";
import { isHuge } from "../rules/positions.js";
import { isAdmissible } from "../rules/referee.js";
import { toPosition } from "./agreement.js";
import type { Failure, Goal } from "./induction.js";
import type { Session } from "./prover.js";
import type { Point } from "./samples.js";
import { abs, atMost, between, plus } from "./terms/arithmetic.js";
import { and } from "./terms/logic.js";
import { int, type Term } from "./terms/term.js";

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const MAX_QUESTIONS = 16;
const MAX_POSITIONS = 4;
const SEARCHABLE = 200_000;
const SEARCH_SECONDS = 1;

const PLANS = {
  brief: { seconds: 1.5, small: { share: 1, most: 500 }, large: { share: 1, most: 0 }, random: false },
  thorough: { seconds: 3, small: { share: 0.4, most: 200_000 }, large: { share: 0.8, most: Infinity }, random: true },
};

/** Holds the law against search, as `check` does. */
export async function searchFor(
  game: AnyGame,
  claim: { readonly claim: string; readonly grundy: boolean } & Limits,
  budget: Budget,
  effort: keyof typeof PLANS,
): Promise<Counterexample | undefined> {
  const plan = PLANS[effort];
  budget.check();
  const timeout = Math.min(plan.seconds, budget.secondsLeft / 4);
  try {
    return (await runCheck(game, { ...claim, timeout, large: plan.random }, plan)).counterexample ?? undefined;
  } catch (error) {
    // Search may settle nothing at all, as where play never ends.
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

function sizeOf(point: Point): bigint {
  return point.reduce((sum, value) => sum + (value < 0n ? -value : value), 0n);
}

/** A position of least size, from `least` up, where `breach` holds; or a small one, if that takes many questions. */
async function smallest(
  session: Session,
  breach: Term,
  variables: readonly Term[],
  least: bigint,
): Promise<Point | undefined> {
  const size = plus(...variables.map(abs));
  const safe = and(...variables.map((term) => atMost(abs(term), int(SAFE))));
  let [low, high] = [least, SAFE * BigInt(variables.length)];
  let best: Point | undefined;
  for (let asked = 0; asked < MAX_QUESTIONS && low <= high; asked++) {
    // The solver's answers tend to lie near the least, so every other question asks for anything smaller at all.
    const top = asked % 2 === 0 && best ? (low + high) / 2n : high;
    const finding = await session.ask(and(breach, safe, between(int(low), size, int(top))), variables);
    if (finding.kind === "unsettled") break;
    if (finding.kind === "impossible") low = top + 1n;
    else [best, high] = [finding.values, sizeOf(finding.values) - 1n];
  }
  return best;
}

async function confirm(
  { game, law, grundy }: Goal,
  point: Point,
  mayDraw: boolean,
  budget: Budget,
): Promise<Counterexample | undefined> {
  const position = toPosition(game.position, point);
  const players = game.kind === "impartial" ? (["alice"] as const) : (["alice", "bob"] as const);
  if (isHuge(position) || !isAdmissible(game, position)) return undefined;
  if (!players.every((player) => canList(game.rules, [position], player))) return undefined;
  const measure = grundy ? "grundy" : "winner";
  const claim = whereComputable(answersOf(game, law, measure, budget, { steps: 0, check: () => budget.check() }));
  const subject = lawSubject(claim);
  const found = consistency(game, claim, position, { grundy, mayDraw });
  const contradiction = found.kind === "contradiction" ? found : undefined;
  if (magnitude(position) <= SEARCHABLE) {
    const oracle = new Oracle(game, measure, budget);
    try {
      for (const suspect of [position, ...(contradiction?.options.slice(0, 20) ?? [])]) {
        const [expected, claimed] = [await oracle.truth(suspect, SEARCH_SECONDS), claim(suspect)];
        if (typeof expected === "symbol") break;
        if (claimed === undefined || agrees(subject, claimed, expected)) continue;
        return await explainMismatch(game, measure, oracle, subject, {
          position: suspect,
          expected,
          claimed,
          smallest: false,
        });
      }
    } finally {
      oracle.dispose();
    }
  }
  return contradiction && explainContradiction(game, subject, contradiction);
}

/** A counterexample on the real rules, looked for where the induction failed. */
export async function refute(goal: Goal, failure: Failure, session: Session): Promise<Counterexample | undefined> {
  const { variables, breach, playEnds, point: hint } = failure;
  if (!hint) return undefined;
  let least = 0n;
  for (let tried = 0; tried < MAX_POSITIONS; tried++) {
    const point = await smallest(session, breach, variables, least);
    if (!point) break;
    const found = await confirm(goal, point, !playEnds, session.budget);
    if (found) return found;
    least = sizeOf(point) + 1n;
  }
  return confirm(goal, hint, !playEnds, session.budget);
}
