// Where no law is given: what a contestant might guess from a table of small positions. No answer ever rests on a guess.
import type { Oracle } from "../../explore/oracle.js";
import type { Expr } from "../../lang/tree.js";
import type { Budget } from "../../rules/limits.js";
import { Random } from "../../rules/random.js";
import { asksLead } from "../../rules/winner-only.js";
import { Features } from "../discover/features.js";
import { fitSample } from "../discover/fit.js";
import { outcomes } from "../discover/questions.js";
import { chooseCounterexamples, drawSample, isModest } from "../discover/sample.js";
import { simplified } from "../discover/simplify.js";
import { stageAt } from "../discover/stages.js";
import { type Example, isWrong, Survey } from "../discover/survey.js";
import { LawTester } from "../discover/tester.js";
import { traitsOf } from "../discover/traits.js";

/** As `Survey` counts it. It solves a few hundred positions. */
const WORK = 100_000;
const ROUNDS = 5;
const COSTLIEST = 30;

export interface Guesses {
  /** The first that fits all the positions solved; failing that, the one that fits the most. */
  readonly best: Expr | undefined;
  /** Those that fit a sample of them, and fail elsewhere. */
  readonly wrong: readonly Expr[];
}

/** The first stage of `discover`, without its tests. Work is counted, so the same rules give the same guesses. */
export async function guessLaw(oracle: Oracle, budget: Budget): Promise<Guesses> {
  const survey = new Survey(outcomes(oracle, asksLead(oracle.game) ? "lead" : "alice"));
  await budget.run(survey.grow(WORK));
  const examples = survey.examples.filter(isModest);
  if (examples.length === 0) return { best: undefined, wrong: [] };
  const [features, tester] = [new Features(await budget.run(traitsOf(survey))), new LawTester(survey, budget, {})];
  const [{ numeric }, random] = [survey.question, new Random(1)];
  const counterexamples: Example[] = [];
  const misses = new Map<Expr, number>();
  for (let round = 0; round < ROUNDS; round++) {
    const sample = drawSample(examples, counterexamples, numeric, random);
    const { laws } = await budget.run(fitSample(features, sample, numeric, { ...stageAt(0), limit: COSTLIEST }));
    if (laws.length === 0) break;
    for (const law of laws) {
      const expr = simplified(law.expr());
      const guess = tester.guess(expr);
      const failures = examples.filter((example) => isWrong(guess, example));
      if (failures.length === 0) return { best: expr, wrong: [...misses.keys()] };
      misses.set(expr, failures.length);
      counterexamples.push(...chooseCounterexamples(failures, random));
    }
  }
  const wrong = [...misses].sort(([, a], [, b]) => a - b).map(([expr]) => expr);
  return { best: wrong[0], wrong };
}
