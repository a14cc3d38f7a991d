// Tries to break a law: on all examples so far, on fresh and larger ones, and far beyond search.

import { largestNumber } from "../../explore/numbers.js";
import { LawError } from "../../lang/errors.js";
import { compileLaw, type Surroundings } from "../../lang/evaluate.js";
import { type Law, makeLaw } from "../../lang/law.js";
import type { Expr } from "../../lang/tree.js";
import { BOOL, INT } from "../../lang/types.js";
import type { Budget, Work } from "../../rules/limits.js";
import { MOST_EXCEPTIONS, Rival } from "./rivals.js";
import { isModest } from "./sample.js";
import { simplified } from "./simplify.js";
import { isOneNumber, LARGEST_SCALE } from "./sources.js";
import { type Example, type Guess, isWrong, type Survey } from "./survey.js";
import { omissions, variations } from "./variations.js";

/** Tests a law for `seconds` where search cannot. If it fails, gives the positions involved, which may be none. */
export type Challenge = (law: Law, seconds: number) => Promise<readonly unknown[] | undefined>;

export interface TesterOptions {
  readonly grundy?: Surroundings["grundy"];
  readonly challenge?: Challenge | undefined;
}

/**
 * A law that survived, or the examples that broke it: none if it only contradicted itself or lacked support.
 * It is `premature` if there are too few examples to believe any law of its cost.
 */
export type TestResult =
  | { readonly law: Law }
  | { readonly law?: undefined; readonly failures: readonly Example[]; readonly premature?: true };

const MOST_FAILURES = 400;
/** For each unit of its cost, a law should be right on this many positions that were solved after it was made. */
const FRESH = 60;
/** Or, for each unit of its cost, it should explain this many bits of answers. */
const BITS = 7;
/** Once half the time has brought no more, a short law of one number needs only this many for each unit of its cost. */
const LAST_RESORT = 5;
const SHORT = 8;
const SUSPECT_MS = 250;
/** How many of the latest near misses a law is compared with. */
const RIVALS = 12;
const MOST_FITTED = 30;

/** How many bits it takes to write down the answers. */
function entropyOf(examples: readonly Example[]): number {
  const counts = new Map<number, number>();
  for (const { value } of examples) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts.values()].reduce((bits, count) => bits + count * Math.log2(examples.length / count), 0);
}

export class LawTester {
  private readonly survey: Survey;
  private readonly budget: Budget;
  private readonly options: TesterOptions;
  private readonly contradictory = new Set<string>();
  private nearMisses: readonly Rival[] = [];
  /** The first laws that fitted all examples of their time, or all but a few. */
  private readonly fitted: { readonly expr: Expr; readonly cost: number }[] = [];

  constructor(survey: Survey, budget: Budget, options: TesterOptions) {
    this.survey = survey;
    this.budget = budget;
    this.options = options;
  }

  /** The value of `expr` as an example would hold it, or undefined where it has none. */
  guess(expr: Expr, numeric = this.survey.question.numeric): Guess {
    const law = makeLaw(expr, this.survey.question.shape);
    const run = compileLaw(law, { grundy: this.options.grundy, result: numeric ? INT : BOOL });
    // Counting the primes to 10^9 takes as long as a thousand other answers, and search has thousands of such examples.
    const slow = /\bprimeCount\(/.test(law.text);
    return (position) => {
      if (slow && !isModest({ position })) return Number.NaN;
      try {
        return Number(run(position));
      } catch (error) {
        if (error instanceof LawError) return undefined;
        throw error;
      }
    };
  }

  /**
   * The more a law costs, the likelier it fits by chance, and the more fresh positions it must survive.
   * A law that was made from other examples than these is `settled`: a part that these do not need may still be needed.
   */
  async test(candidate: Expr, cost: number, settled = false): Promise<TestResult> {
    const { survey, budget } = this;
    const first = this.guess(candidate);
    let failures = await budget.run(this.failures(first, 0, MOST_FAILURES));
    if (failures.length < MOST_EXCEPTIONS && this.fitted.length < MOST_FITTED)
      this.fitted.push({ expr: candidate, cost });
    if (failures.length > 0) return this.broken(first, cost, failures);
    const simple = simplified(candidate);
    const law = makeLaw(settled ? simple : await budget.run(this.polished(simple)), survey.question.shape);
    if (this.contradictory.has(law.text)) return { failures };
    const guess = this.guess(law.expr);
    // A table's entries would have to be searched for, which defeats aiming.
    const tabled = /\bgrundy\(/.test(law.text);
    survey.guess = tabled ? undefined : guess;
    const before = survey.examples.length;
    const fresh = (): number => survey.examples.length - before;
    const seconds = 0.4 + 0.04 * cost;
    const time = budget.within(Math.min(3 * seconds, 0.6 * budget.secondsLeft));
    const enough = (): boolean => fresh() >= FRESH * cost * (time.seconds < seconds ? 12 : 1);
    let rivals = await budget.run(this.rivalsOf(settled ? [] : this.rivalsFor(law.expr, cost), cost));
    while (!survey.complete && time.secondsLeft > 0 && !(enough() && rivals.length === 0)) {
      const from = survey.examples.length;
      await budget.run(survey.grow(Math.min(0.15, time.secondsLeft), 4000));
      failures = await budget.run(this.failures(guess, from, MOST_FAILURES));
      if (failures.length > 0) return this.broken(guess, cost, failures);
      rivals = await budget.run(this.rivalsOf(rivals, cost));
    }
    if (!survey.complete && !this.isConvincing(cost, fresh())) return { failures, premature: true };
    if (!survey.complete && rivals.length > 0) return { failures };
    if (survey.complete || tabled) return { law };
    const suspects = await this.options.challenge?.(
      law,
      Math.max(0.01, Math.min(0.7 * seconds, 0.4 * budget.secondsLeft)),
    );
    if (!suspects) return { law };
    // A contradiction does not say which position is wrong, so only what search confirms is learnt from.
    this.refuse(law);
    const from = survey.examples.length;
    for (const position of suspects) {
      const affordable = largestNumber(position) <= 4 * LARGEST_SCALE && survey.question.admits(position);
      if (affordable && !(await budget.run(survey.ask(position, SUSPECT_MS)))) break;
    }
    return { failures: await budget.run(this.failures(guess, from, MOST_FAILURES)) };
  }

  /** The earlier laws below `cost` that are wrong on only a few examples, cheapest first. */
  nearlyRight(cost: number): { law: Law; failures: Example[] }[] {
    return this.fitted
      .filter((earlier) => earlier.cost < cost)
      .toSorted((a, b) => a.cost - b.cost)
      .map(({ expr }) => {
        const law = makeLaw(simplified(expr), this.survey.question.shape);
        const guess = this.guess(law.expr);
        return { law, failures: this.survey.examples.filter((example) => isWrong(guess, example)) };
      })
      .filter(({ failures }) => failures.length > 0 && failures.length < MOST_EXCEPTIONS);
  }

  /** `law` is wrong somewhere, and is not to be tried again. */
  refuse(law: Law): void {
    this.contradictory.add(law.text);
  }

  private broken(guess: Guess, cost: number, failures: readonly Example[]): TestResult {
    if (failures.length < MOST_EXCEPTIONS) {
      this.survey.lookNear(failures);
      this.nearMisses = [...this.nearMisses.slice(1 - RIVALS), new Rival(this.survey, guess, cost)];
    }
    return { failures };
  }

  /** The near misses so far, and the law without each of its parts. One number has no gaps for exceptions to hide in. */
  private rivalsFor(expr: Expr, cost: number): Rival[] {
    const { survey } = this;
    if (isOneNumber(survey.question.shape)) return [];
    return [...this.nearMisses, ...omissions(expr).map((shorter) => new Rival(survey, this.guess(shorter), cost - 1))];
  }

  private *rivalsOf(others: readonly Rival[], cost: number): Work<Rival[]> {
    const left: Rival[] = [];
    for (const other of others) if (yield* other.rivals(cost)) left.push(other);
    return left;
  }

  /** Where search is slow, the earlier examples have to serve: all but a sample of them were not fitted either. */
  private isConvincing(cost: number, fresh: number): boolean {
    const { examples, question } = this.survey;
    if (fresh >= cost && examples.length >= (FRESH / 3) * cost) return true;
    if (!isOneNumber(question.shape)) return false;
    // One number has few positions within reach, but if their answers vary, each tells much.
    if (entropyOf(examples) >= BITS * cost) return true;
    const late = this.budget.seconds > this.budget.secondsLeft;
    return late && cost <= SHORT && examples.length >= LAST_RESORT * cost;
  }

  private *failures(guess: Guess, from: number, most: number): Work<Example[]> {
    const { examples } = this.survey;
    const failures: Example[] = [];
    for (let at = from; at < examples.length && failures.length < most; at++) {
      if (isWrong(guess, examples[at])) failures.push(examples[at]);
      if (at % 256 === 0) yield;
    }
    return failures;
  }

  /** `expr` without the parts that no example needs, and in its most readable spelling. */
  private *polished(expr: Expr): Work<Expr> {
    for (const variation of variations(expr)) {
      const failures = yield* this.failures(this.guess(variation), 0, 1);
      if (failures.length === 0) return yield* this.polished(simplified(variation));
    }
    return expr;
  }
}
