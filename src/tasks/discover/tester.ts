// Tries to break a law: on all examples so far, on fresh and larger ones, and far beyond search.

import { LawError, tooLarge } from "../../lang/errors.js";
import { compileLaw, type Surroundings } from "../../lang/evaluate.js";
import { type Law, makeLaw } from "../../lang/law.js";
import type { Expr } from "../../lang/tree.js";
import { BOOL, INT } from "../../lang/types.js";
import { type Budget, unlessTimeIsUp, type Work } from "../../rules/limits.js";
import { usesGrundy } from "../check/law-claim.js";
import { recurs } from "./recursion.js";
import { MOST_EXCEPTIONS, Rival } from "./rivals.js";
import { entropyOf, isModest } from "./sample.js";
import { simplified } from "./simplify.js";
import { isOneNumber, isWithinSearch } from "./sources.js";
import { type Example, failuresOf, type Guess, isRightOn, isWrong, type Survey } from "./survey.js";
import { omissions, polished } from "./variations.js";

/** Tests a law where search cannot. If it fails, gives the positions involved, which may be none. */
export type Challenge = (law: Law, guess: Guess) => Work<readonly unknown[] | undefined>;

export interface TesterOptions {
  readonly grundy?: Surroundings["grundy"];
  readonly challenge?: Challenge | undefined;
  /** Gives the same law in a plainer form, if there is one. */
  readonly plainer?: (law: Expr) => Work<Expr>;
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
/** As a last resort, a short law needs only this many examples for each unit of its cost, and a constant one this many in all. */
const LAST_RESORT = { each: 2, constant: 40 };
const SHORT = 10;
/** A constant law, or a period's table, is tested as hard as a law of this cost: its exceptions may all be unseen. */
export const DOUBTFUL = 30;
/** The work of search for a position where a law contradicted itself, and between two looks at the fresh examples. */
const SUSPECT_WORK = 250_000;
const ROUND_WORK = 150_000;
/** A law is not asked where its recursion takes more than this many times 2^14 steps. */
const MOST_CHECKS = 16;
/** How many of the latest near misses a law is compared with. */
const RIVALS = 12;
const MOST_FITTED = 30;

export class LawTester {
  /** More search has been tried, and brought few examples. */
  isLastResort = false;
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
    let checks = 0;
    const check = (): void => {
      if (++checks > MOST_CHECKS) throw tooLarge("this takes too long");
    };
    const run = compileLaw(law, {
      grundy: this.options.grundy,
      result: numeric ? INT : BOOL,
      check: recurs(law.expr) ? check : undefined,
    });
    // Counting the primes to 10^9 takes as long as a thousand other answers, and search has thousands of such examples.
    const slow = /\bprimeCount\(/.test(law.text);
    return (position) => {
      if (slow && !isModest({ position })) return Number.NaN;
      try {
        checks = 0;
        const value = run(position);
        return typeof value === "bigint" ? Number.NaN : Number(value);
      } catch (error) {
        if (error instanceof LawError) return checks > MOST_CHECKS ? Number.NaN : undefined;
        throw error;
      }
    };
  }

  /**
   * The more a law costs, the likelier it fits by chance, and the more fresh positions it must survive.
   * A law that was made from other examples than these is `settled`: a part that these do not need may still be needed.
   */
  async test(candidate: Expr, cost: number, settled = false): Promise<TestResult> {
    const { survey, budget, options } = this;
    const result = await budget.run(this.againstSearch(candidate, cost, settled));
    // A table's entries would have to be searched for.
    if (!result.law || usesGrundy(result.law)) return result;
    const plain =
      settled || !options.plainer ? undefined : await unlessTimeIsUp(budget.run(options.plainer(result.law.expr)));
    const other = plain && makeLaw(plain, survey.question.shape);
    const law = other && !this.contradictory.has(other.text) ? other : result.law;
    const guess = this.guess(law.expr);
    const suspects =
      options.challenge && !survey.complete && (await unlessTimeIsUp(budget.run(options.challenge(law, guess))));
    if (!suspects) return { law };
    // A contradiction does not say which position is wrong, so only what search confirms is learnt from.
    this.refuse(law);
    const from = survey.examples.length;
    for (const position of suspects) {
      const affordable = isWithinSearch(position) && survey.question.admits(position);
      if (affordable && !(await budget.run(survey.ask(position, SUSPECT_WORK)))) break;
    }
    return { failures: await budget.run(this.failures(guess, from)) };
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

  private *againstSearch(candidate: Expr, cost: number, settled: boolean): Work<TestResult> {
    const { survey } = this;
    const first = this.guess(candidate);
    let failures = yield* this.failures(first, 0);
    if (failures.length < MOST_EXCEPTIONS && this.fitted.length < MOST_FITTED)
      this.fitted.push({ expr: candidate, cost });
    if (failures.length > 0) return this.broken(first, cost, failures);
    const simple = simplified(candidate);
    const law = makeLaw(
      settled
        ? simple
        : yield* polished(simple, survey.question.shape, (expr) => isRightOn(this.guess(expr), survey.examples)),
      survey.question.shape,
    );
    if (this.contradictory.has(law.text)) return { failures };
    const guess = this.guess(law.expr);
    survey.guess = usesGrundy(law) ? undefined : guess;
    const before = survey.examples.length;
    const fresh = (): number => survey.examples.length - before;
    // For so many rounds it is given many fresh examples, and for three times as many the fewest that will do.
    const rounds = Math.ceil(2.5 + Math.min(cost, 2 * DOUBTFUL) / 4);
    let rivals = yield* this.rivalsOf(settled ? [] : this.rivalsFor(law.expr, cost), cost);
    for (let round = 0; round < 3 * rounds && !survey.complete; round++) {
      if (fresh() >= FRESH * cost * (round < rounds ? 12 : 1) && rivals.length === 0) break;
      const from = survey.examples.length;
      yield* survey.grow(ROUND_WORK, 4000);
      failures = yield* this.failures(guess, from);
      if (failures.length > 0) return this.broken(guess, cost, failures);
      rivals = yield* this.rivalsOf(rivals, cost);
    }
    if (survey.complete) return { law };
    if (!this.isConvincing(law.expr, cost, fresh())) return { failures, premature: true };
    return rivals.length > 0 ? { failures } : { law };
  }

  private broken(guess: Guess, cost: number, failures: readonly Example[]): TestResult {
    if (failures.length < MOST_EXCEPTIONS) {
      this.survey.lookNear(failures);
      this.nearMisses = [...this.nearMisses.slice(1 - RIVALS), new Rival(this.survey, guess, cost)];
    }
    return { failures };
  }

  /**
   * The near misses so far, and the law without each of its parts. One number has no gaps for exceptions to hide in, so
   * there only a law that is long enough to memorise them has rivals.
   */
  private rivalsFor(expr: Expr, cost: number): Rival[] {
    const { survey } = this;
    if (isOneNumber(survey.question.shape)) return cost > DOUBTFUL ? [...this.nearMisses] : [];
    return [...this.nearMisses, ...omissions(expr).map((shorter) => new Rival(survey, this.guess(shorter), cost - 1))];
  }

  private *rivalsOf(others: readonly Rival[], cost: number): Work<Rival[]> {
    const left: Rival[] = [];
    for (const other of others) if (yield* other.rivals(cost)) left.push(other);
    return left;
  }

  /** Where search is slow, the earlier examples have to serve: all but a sample of them were not fitted either. */
  private isConvincing(law: Expr, cost: number, fresh: number): boolean {
    const { examples, question } = this.survey;
    if (fresh >= cost && examples.length >= (FRESH / 3) * cost) return true;
    // One number has few positions within reach, but if their answers vary, each tells much.
    if (isOneNumber(question.shape) && entropyOf(examples) >= BITS * cost) return true;
    if (!this.isLastResort) return false;
    if (law.kind === "literal") return examples.length >= LAST_RESORT.constant;
    return cost <= SHORT && examples.length >= LAST_RESORT.each * cost && entropyOf(examples) >= 1.5 * cost;
  }

  private failures(guess: Guess, from: number): Work<Example[]> {
    return failuresOf(guess, this.survey.examples, from, MOST_FAILURES);
  }
}
