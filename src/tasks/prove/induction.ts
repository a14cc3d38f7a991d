// The whole proof of one law for one game: which positions, that play ends, and that the law obeys the recursion.
import type { Law } from "../../lang/law.js";
import type { AnyGame } from "../../rules/game.js";
import { requireAgreement, showPoint } from "./agreement.js";
import { type Case, findCases } from "./cases.js";
import { type Claim, translateClaim } from "./claim.js";
import type { Context, WithObligations } from "./context.js";
import { excludeHazards, refuseSampledFaults } from "./hazards.js";
import { findInvariant, type Invariant } from "./invariant.js";
import { findMeasure, type Rank } from "./measure.js";
import { admissible, type Model, Obstacle, type Position, rounds, withDrawsWon } from "./model.js";
import { extensions, mexRecursion, outcomeRecursion, type Recursion } from "./recursion.js";
import { explore, farPoints, holdsAt, type Point, smallPoints, termsOf } from "./samples.js";
import type { Obligation, Session } from "./session.js";
import { findStrategy, type StrategyMove } from "./strategy.js";
import { and, not } from "./terms/logic.js";
import { FALSE, type SmtTerm } from "./terms/term.js";
import { translate } from "./translate/translate.js";

const FAR_POINTS = 400;

/** What is to be proved, of a game that is no sum. */
export interface Conjecture {
  readonly game: AnyGame;
  readonly law: Law;
  readonly grundy: boolean;
  /** The law says when Bob does not win. */
  readonly drawsWon?: boolean;
}

/** How a side moves: by `cases`, or else by one of `moves`. With neither, Z3 showed only that a good move exists. */
export interface Plan {
  readonly cases?: readonly Case[] | undefined;
  readonly moves?: readonly StrategyMove[] | undefined;
}

export interface Induction {
  readonly kind: "induction";
  readonly model: Model;
  readonly claim: SmtTerm;
  readonly invariant: Invariant;
  /** Outside the positions that a user may ask about, the rules gave the values, not the law. */
  readonly extended: boolean;
  readonly ranks: readonly Rank[];
  readonly exactTo: bigint;
  /** Alice's, then in a partizan game Bob's. */
  readonly plans: readonly Plan[];
}

/** A step of the induction did not go through. That alone refutes nothing. */
export interface Failure {
  readonly kind: "failure";
  readonly variables: Position;
  /** Why the game's `valid` did not narrow the positions. */
  readonly validLeftOut?: Obstacle | undefined;
  /** Where the law, as it stands, breaks the recursion. */
  readonly violation: SmtTerm;
  /** Where the solver saw it fail, if it did not just give up. */
  readonly point: Point | undefined;
  readonly playEnds: boolean;
}

type Steps = WithObligations<{ readonly plans: readonly Plan[] }> | { readonly point: Point | undefined };

async function proveSteps(context: Context, { checks, requirements }: Recursion, readable: boolean): Promise<Steps> {
  const { model, session } = context;
  const obligations: Obligation[] = [];
  const plans: Plan[] = [];
  for (const { title, violation } of checks.filter((check) => check.violation !== FALSE)) {
    const answer = await session.ask(violation, model.variables);
    if (answer.kind !== "unsat") return { point: answer.kind === "sat" ? answer.values : undefined };
    obligations.push({ title, script: answer.script });
  }
  for (const { title, requirement } of requirements) {
    const strategy = await findStrategy(context, requirement);
    if (strategy.kind !== "met") {
      const { values } = strategy;
      return { point: values && model.variables.map((term) => values[requirement.wanted.indexOf(term)]) };
    }
    const { moves, samples } = strategy;
    const spare = session.budget.secondsLeft > 2 * session.budget.seconds;
    const found =
      readable && spare && moves && moves.length > 1
        ? await findCases(context, requirement, moves, samples)
        : undefined;
    plans.push({ moves, cases: found?.cases });
    obligations.push({ title, script: (found ?? strategy).script });
  }
  return { plans, obligations };
}

/** Refuses a law that would hold for want of positions, or that has no value at one. */
async function requireMeaning({ model, session, samples, shape }: Context, { fails }: Claim): Promise<Obligation[]> {
  if (samples.points.length === 0) {
    const answer = await session.ask(admissible(model), model.variables);
    if (answer.kind !== "sat" || !holdsAt(model, admissible(model), answer.values)) {
      throw new Obstacle("no position was found that is in bounds, `valid` and no goal, so there is nothing to prove");
    }
  }
  if (fails === FALSE) return [];
  const answer = await session.ask(and(admissible(model), fails), model.variables);
  if (answer.kind === "unsat") return [{ title: "The law has a value at every position.", script: answer.script }];
  const place = answer.kind === "sat" ? ` at ${showPoint(shape, answer.values)}` : "";
  throw new Obstacle(`the law may have no value${place}: it divides by 0, or reads past the end of a list`);
}

/** Everything that needs no solver. Throws an Obstacle if the rules or the law are outside what proofs cover. */
async function prepare({ game, law, grundy, drawsWon }: Conjecture, session: Session): Promise<[Context, Claim]> {
  if (grundy && game.rules.goal) throw new Obstacle("proofs of Grundy values do not cover `goal`", { rule: "goal" });
  const model = await translate(game, (running) => session.variablesAround(running));
  const claim = translateClaim(law, model.variables, grundy);
  const steps = rounds(model);
  const samples = explore(model, steps, smallPoints(model, game.position));
  const context = { model, shape: game.position, rounds: steps, samples, session };
  refuseSampledFaults(context);
  const far = farPoints(model, termsOf(model), 1n << 51n, FAR_POINTS).filter((point) =>
    holdsAt(model, model.bounds, point),
  );
  await session.budget.run(requireAgreement(game, model, [...samples.points, ...far]));
  return [drawsWon ? { ...context, model: withDrawsWon(model) } : context, claim];
}

/** With `readable`, more time goes into plain cases for the winning moves. */
export async function proveByInduction(
  conjecture: Conjecture,
  session: Session,
  readable: boolean,
): Promise<WithObligations<Induction> | Failure> {
  const [context, claim] = await prepare(conjecture, session);
  const { model } = context;
  const meaning = await requireMeaning(context, claim);
  const invariant = await findInvariant(context);
  const { covered } = invariant;
  const exactness = await excludeHazards(context, covered);
  const measure = await findMeasure(context, covered);

  const recursion = conjecture.grundy ? mexRecursion : outcomeRecursion;
  const ways = extensions(model, claim.value, conjecture.grundy).slice(0, invariant.wider ? undefined : 1);
  const recursions = ways.map((way) => recursion(context, covered, way, claim.value));
  const fits = ({ violation }: Recursion): boolean =>
    context.samples.points.every((point) => !holdsAt(model, violation, point));
  const likely = recursions.length > 1 ? recursions.filter(fits) : [];
  let point: Point | undefined;
  for (const attempt of likely.length > 0 ? likely : recursions.slice(-1)) {
    const steps = await proveSteps(context, attempt, readable && measure !== undefined);
    if ("point" in steps) {
      point = steps.point;
      continue;
    }
    if (!measure) {
      const reason =
        "the law obeys the recursion, but no measure was found that every move lowers, so play may never end";
      throw new Obstacle(reason, { rule: "moves" });
    }
    return {
      kind: "induction",
      model,
      claim: claim.value,
      invariant,
      extended: attempt !== recursions[0],
      ranks: measure.ranks,
      exactTo: exactness.exactTo,
      plans: steps.plans,
      obligations: [meaning, ...[invariant, exactness, measure, steps].map((stage) => stage.obligations)].flat(),
    };
  }
  const violation = and(admissible(model), not(claim.fails), recursions[recursions.length - 1].violation);
  const { variables, validLeftOut } = model;
  return { kind: "failure", variables, validLeftOut, violation, point, playEnds: measure !== undefined };
}
