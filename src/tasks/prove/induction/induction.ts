// The whole induction for one model: which positions, that play ends, and that the law obeys the recursion.
import type { Player } from "../../../rules/players.js";
import type { Failure } from "../conjecture.js";
import type { Point } from "../layout.js";
import { admissible, type Model, type RuleHazard, rounds } from "../model.js";
import { NoPositions, Obstacle } from "../obstacle.js";
import type { Obligation, Session } from "../session.js";
import { dividesByUnknown } from "../terms/facts.js";
import { and, not, or } from "../terms/logic.js";
import { FALSE, type SmtTerm, subterms } from "../terms/term.js";
import type { Claim } from "../translate/law.js";
import type { Context, WithObligations } from "./context.js";
import { excludeHazards, meets } from "./hazards.js";
import { findInvariant, type Invariant } from "./invariant.js";
import { findMeasure, type Rank, rankGuesses } from "./measure.js";
import {
  extensions,
  mexRecursion,
  nearGoalRecursion,
  outcomeRecursion,
  type Progress,
  type Recursion,
} from "./recursion.js";
import { explore, hazardAt, holdsAt, showPoint } from "./samples.js";
import { byLengths, bySmallField, type Split, within } from "./splits.js";
import { findStrategy, type Requirement, type StrategyMove } from "./strategy.js";

/** Where play can go round, so many ranks are tried on the samples, and so many of those on Z3. */
const RANKS = { guessed: 40, asked: 2 };

export interface Problem {
  readonly model: Model;
  /** Small positions that a user may ask about. */
  readonly points: readonly Point[];
  /** Without a value, the law leaves the Grundy value to search, which needs only that play ends. */
  readonly claim: Omit<Claim, "value"> & { readonly value: SmtTerm | undefined };
  readonly grundy: boolean;
  /** With `grundy`: the parts that the law takes to have a move to the goal. */
  readonly near?: SmtTerm | undefined;
  /** The terms that a good move is likely to be made of. */
  readonly hints: readonly SmtTerm[];
  /** The side whose wins the law gives, if it is allowed that play goes round. */
  readonly winner?: Player | undefined;
}

/** How a side moves within `split`: by one of `moves`. Without those, Z3 showed only that a good move exists. */
export interface Plan {
  readonly requirement: Requirement;
  readonly split: Split;
  readonly moves: readonly StrategyMove[] | undefined;
  readonly samples: readonly Point[];
}

/** What holds of the rules, whatever the law. */
export interface Groundwork {
  readonly context: Context;
  readonly invariant: Invariant;
  readonly exactTo: bigint;
  /** Undefined if play may not end. */
  readonly ranks: readonly Rank[] | undefined;
}

export interface Induction extends Groundwork {
  readonly kind: "induction";
  readonly problem: Problem;
  /** Outside the positions that a user may ask about, the rules gave the values, not the law. */
  readonly extended: boolean;
  readonly progress?: Progress | undefined;
  /** For each requirement, in the order of the recursion. */
  readonly plans: readonly (readonly Plan[])[];
}

type Scripts = Pick<Obligation, "scripts">;
type Stalled = { readonly point: Point | undefined };

/** XOR, products and divisions of unknowns are plain arithmetic once a small field has a value. */
function isHard(formula: SmtTerm): boolean {
  return subterms(formula).some((part) => part.op === "xor" || part.op === "product" || dividesByUnknown(part));
}

/** Runs `prove` in each case. One that is hard, or that Z3 cannot settle, is split on a small field. */
async function inEveryCase<T extends object>(
  { model }: Context,
  region: SmtTerm,
  formula: SmtTerm,
  prove: (split: Split) => Promise<T | Stalled>,
): Promise<T[] | Stalled> {
  const results: T[] = [];
  const open = byLengths(model.layout);
  for (let split = open.shift(); split; split = open.shift()) {
    const parts = bySmallField(split, model.layout.variables, region, formula);
    const result = parts && isHard(within(split, formula)) ? { point: undefined } : await prove(split);
    if (!("point" in result)) results.push(result);
    else if (parts && !result.point) open.unshift(...parts);
    else return result;
  }
  return results;
}

async function proveSteps(
  context: Context,
  { region }: Invariant,
  { checks, requirements, violation }: Recursion,
  hints: readonly SmtTerm[],
): Promise<WithObligations<Pick<Induction, "plans">> | Stalled> {
  const { model, session } = context;
  const obligations: Obligation[] = [];
  const plans: Plan[][] = [];
  for (const { title, violation: fails } of checks.filter((check) => check.violation !== FALSE)) {
    const results = await inEveryCase<Scripts>(context, region, fails, async (split) => {
      const question = within(split, fails);
      const answer = await session.ask(question, model.variables);
      return answer.kind === "unsat"
        ? { scripts: question === FALSE ? [] : answer.scripts }
        : { point: answer.kind === "sat" ? answer.values : undefined };
    });
    if ("point" in results) return results;
    obligations.push({ title, scripts: results.flatMap(({ scripts }) => scripts) });
  }
  for (const requirement of requirements) {
    const results = await inEveryCase<Plan & Scripts>(context, region, violation, async (split) => {
      if (requirement.violation(FALSE, split) === FALSE)
        return { requirement, split, moves: [], samples: [], scripts: [] };
      const strategy = await findStrategy(session, requirement, split, hints);
      if (strategy.kind === "met") return { ...strategy, requirement, split };
      const { values } = strategy;
      return { point: values && model.variables.map((term) => values[requirement.wanted.lastIndexOf(term)]) };
    });
    if ("point" in results) return results;
    plans.push(results);
    obligations.push({ title: requirement.title, scripts: results.flatMap(({ scripts }) => scripts) });
  }
  return { plans, obligations };
}

/** Refuses a law that has no value, or no formula, at a position where `domain` holds. */
export async function requireValue(
  model: Model,
  domain: SmtTerm,
  points: readonly Point[],
  hazards: readonly RuleHazard[],
  session: Session,
): Promise<Obligation[]> {
  const refusal = (point: Point | undefined): Obstacle => {
    const { message } = ((point && hazardAt(model, hazards, point)) || hazards[0]).obstacle;
    const place = point ? ` at ${showPoint(model.layout, point)}` : "";
    return new Obstacle(
      message.startsWith("it uses") ? `the law ${message.slice(3)}` : `the law may have no value${place}: ${message}`,
    );
  };
  const sampled = points.find((point) => hazardAt(model, hazards, point)?.kind === "fault");
  if (sampled) throw refusal(sampled);
  if (hazards.length === 0) return [];
  const answer = await session.ask(and(domain, meets(hazards)), model.variables);
  if (answer.kind === "unsat") return [{ title: "The law has a value at every position.", scripts: answer.scripts }];
  throw refusal(answer.kind === "sat" ? answer.values : undefined);
}

/** Throws an Obstacle if there is no position to ask about, or if play leaves what the formulas model. */
export async function layGroundwork(
  model: Model,
  points: readonly Point[],
  session: Session,
): Promise<WithObligations<Groundwork>> {
  if (points.length === 0) {
    const answer = await session.ask(admissible(model), model.variables);
    if (answer.kind !== "sat" || !holdsAt(model, admissible(model), answer.values)) {
      throw new NoPositions();
    }
  }
  const steps = rounds(model);
  const context = { model, rounds: steps, samples: explore(model, steps, points), session };
  const invariant = await findInvariant(context);
  const exactness = await excludeHazards(context, invariant.covered);
  const measure = await findMeasure(context, invariant.covered);
  const obligations = [invariant, exactness, measure].flatMap((stage) => stage?.obligations ?? []);
  return { context, invariant, exactTo: exactness.exactTo, ranks: measure?.ranks, obligations };
}

export const ENDLESS = "no measure was found that every move lowers, so play may never end";

function joined(recursions: readonly Recursion[]): Recursion {
  const violation = or(...recursions.map((own) => own.violation));
  return {
    checks: recursions.flatMap((own) => own.checks),
    requirements: recursions.flatMap((own) => own.requirements),
    violation,
  };
}

export async function proveByInduction(
  problem: Problem,
  session: Session,
): Promise<WithObligations<Induction> | Failure> {
  const { model, claim, grundy, near = FALSE, hints, points, winner } = problem;
  const meaning = await requireValue(model, admissible(model), points, claim.hazards, session);
  const groundwork = await layGroundwork(model, points, session);
  const { context, invariant, ranks } = groundwork;
  const { covered } = invariant;
  // Where play may go round, a position that is not won need not be lost. So a round is a move of each side.
  const inRounds = ranks || !winner ? context : { ...context, model: { ...model, partizan: true } };
  const recursionOf = (value: SmtTerm | undefined): Recursion => {
    if (!grundy) return outcomeRecursion(inRounds, covered, value as SmtTerm);
    const toGoal = model.goal === FALSE && near === FALSE ? [] : [nearGoalRecursion(context, covered, near)];
    return joined([...toGoal, ...(value ? [mexRecursion(context, covered, value, near)] : [])]);
  };
  const fits = ({ violation }: Recursion): boolean =>
    context.samples.points.every((point) => !holdsAt(model, violation, point));
  const ways = claim.value
    ? extensions(model, claim.value, grundy).slice(0, invariant.wider ? undefined : 1)
    : [() => undefined];
  let [point, last]: [Point?, Recursion?] = [];
  for (const [at, way] of ways.entries()) {
    const value = way();
    last = recursionOf(value);
    if (at < ways.length - 1 ? !fits(last) : at > 0 && point && !fits(last)) continue;
    const progresses =
      ranks || !winner || !value
        ? []
        : rankGuesses(model)
            .slice(0, RANKS.guessed)
            .map((rank) => ({ player: winner, rank }));
    const tries: [Recursion, Progress?][] = [];
    for (const progress of fits(last) ? progresses : []) {
      const own = outcomeRecursion(inRounds, covered, value as SmtTerm, progress);
      if (fits(own) && tries.push([own, progress]) === RANKS.asked) break;
      if (session.budget.due) await session.budget.pause();
    }
    for (const [recursion, progress] of [...tries, [last] as const]) {
      const steps = await proveSteps(context, invariant, recursion, hints);
      if ("point" in steps) {
        point = steps.point;
        continue;
      }
      if (!ranks && !progress) throw new Obstacle(`the law obeys the recursion, but ${ENDLESS}`, { rule: "moves" });
      const obligations = [...meaning, ...groundwork.obligations, ...steps.obligations];
      return { ...groundwork, kind: "induction", problem, extended: at > 0, progress, plans: steps.plans, obligations };
    }
  }
  const violation = and(admissible(model), not(meets(claim.hazards)), (last as Recursion).violation);
  const { layout, variables, validLeftOut } = model;
  return { kind: "failure", layout, variables, validLeftOut, violation, point, playEnds: ranks !== undefined };
}
