// Counterexample-guided search: fit a law to a sample, try to break it, and add what broke it to the sample.

import type { Law } from "../../lang/law.js";
import { conditional, type Expr, literal } from "../../lang/tree.js";
import type { Budget, Work } from "../../rules/limits.js";
import { Random } from "../../rules/random.js";
import { Features, readText } from "./features.js";
import { fitSample, type Level, type Rule } from "./fit.js";
import { choice, FALSE, TRUE } from "./logic.js";
import { findPeriod, periodicLaw } from "./periods.js";
import { chooseCounterexamples, drawSample, isModest, SAMPLE } from "./sample.js";
import { type Example, type Question, Survey } from "./survey.js";
import type { LazyExpr } from "./terms.js";
import { LawTester, type TesterOptions } from "./tester.js";
import { vocabularyOf } from "./vocabulary/vocabulary.js";

/** A level, with the time to spend on examples first, and how often to fit again. */
export interface Stage extends Level {
  readonly seconds: number;
  readonly rounds: number;
  /** A law may begin with this many rules that each settle some examples. The others are then fitted on their own. */
  readonly maxRules: number;
}

/** The examples that some rules leave open. */
interface Region {
  readonly rules: readonly Rule[];
  readonly counterexamples: Example[];
  has(example: Example): boolean;
}

/** A period's table, or a constant law, is tested as hard as a law of this cost: its exceptions may all be unseen. */
const DOUBTFUL = 30;
/** How many times as long as its table a sequence must be. Winners tell less than values, so they need more. */
const REPEATS = { values: 4, winners: 8 };
/** For each second of search: how many new examples are enough, and how few call for more time. */
const PLENTY = 10_000;
const FEW = 1500;

export class Synthesis {
  readonly survey: Survey;
  readonly tester: LawTester;
  /** Rules for part of the positions, from the last search of all of them. */
  partial: readonly Rule[] = [];
  /** The cost of the last law that was fitted. */
  cost = 0;
  private features: Features | undefined;
  private readonly budget: Budget;
  private readonly whole: Region = { rules: [], counterexamples: [], has: () => true };
  private seed = 0;

  /** Testing a law may use all of `budget`. Each stage of the search gets its own. */
  constructor(question: Question, budget: Budget, options: TesterOptions = {}) {
    this.survey = new Survey(question);
    this.tester = new LawTester(this.survey, budget, options);
    this.budget = budget;
  }

  /** Solves positions for `seconds`, and for up to four times as long where that gives few. */
  async gather(seconds: number, time: Budget): Promise<void> {
    const { survey, budget } = this;
    const before = survey.examples.length;
    const allowed = Math.min(seconds, time.secondsLeft / 8);
    await budget.run(survey.grow(allowed, PLENTY * seconds));
    await budget.run(survey.grow(3 * allowed, before + FEW * seconds - survey.examples.length));
  }

  /** Searches at one stage. It throws a LimitError when `time` is up. */
  async attempt(stage: Stage, time: Budget): Promise<Law | undefined> {
    time.check();
    await this.gather(stage.seconds, time);
    if (this.survey.examples.length === 0) return undefined;
    this.seed++;
    let region = this.whole;
    for (;;) {
      const { law, rules } = await this.search(region, stage, time);
      if (law || !rules) return law;
      const sound = await time.run(this.sound(rules, region));
      if (region === this.whole) {
        if (sound.length > 0) this.partial = sound;
        const periodic = await this.periodic(time);
        if (periodic) return periodic;
      }
      if (sound.length === 0 || region.rules.length >= stage.maxRules) return undefined;
      region = this.narrowed(region, sound[0]);
    }
  }

  /** The values of `key` from its least on, while they have no gap, if the answer depends on nothing else. */
  sequence(key: Expr): { first: number; values: number[] } | undefined {
    const read = this.tester.guess(key, true);
    const answers = new Map<number, number>();
    let first = Infinity;
    for (const { position, value } of this.survey.examples) {
      const place = read(position);
      if (place === undefined || place < 0 || (answers.get(place) ?? value) !== value) return undefined;
      answers.set(place, value);
      first = Math.min(first, place);
    }
    const values: number[] = [];
    while (answers.has(first + values.length)) values.push(answers.get(first + values.length) as number);
    return { first, values };
  }

  private async periodic(time: Budget): Promise<Law | undefined> {
    const { shape, numeric } = this.survey.question;
    for (const { text } of vocabularyOf(shape).words.filter(({ cost }) => cost <= 3)) {
      time.check();
      const key = readText(text, shape);
      const sequence = this.sequence(key);
      const period = sequence && findPeriod(sequence.values, numeric, numeric ? REPEATS.values : REPEATS.winners);
      if (!period) continue;
      const expr = periodicLaw(key, sequence.first, sequence.values, period, numeric);
      const { law } = await this.tester.test(expr, DOUBTFUL);
      this.cost = 0;
      if (law) return law;
    }
    return undefined;
  }

  /** A law, or rules for part of the region, or neither where only more examples can help. */
  private async search(region: Region, stage: Stage, time: Budget): Promise<{ law?: Law; rules?: readonly Rule[] }> {
    const { numeric } = this.survey.question;
    const spent = region.rules.reduce((cost, { test }) => cost + test.cost + 2, 0);
    const level = { ...stage, limit: stage.limit - Math.floor(spent / 2) };
    const bytes = 4 * SAMPLE * (stage.terms + 10 * stage.itemTerms);
    if (bytes > this.budget.bytesLeft) return { rules: [] };
    for (let round = 1; ; round++) {
      const examples = this.survey.examples.filter((example) => isModest(example) && region.has(example));
      if (examples.length === 0) return { rules: [] };
      const random = new Random(this.seed);
      const sample = drawSample(examples, region.counterexamples, numeric, random);
      this.features ??= new Features(this.survey.shapeSeen);
      const { laws, rules } = await time.run(fitSample(this.features, sample, numeric, level));
      let learnt = false;
      for (const found of laws) {
        const cost = spent + found.cost;
        this.cost = cost;
        const result = await this.tester.test(this.joined(region, found), cost <= 1 ? DOUBTFUL : cost);
        if (result.law) return { law: result.law };
        if (result.premature) return {};
        // A failure outside the region breaks one of the rules that were set aside.
        if (!result.failures.every((example) => region.has(example))) return { rules: [] };
        const modest = result.failures.filter(isModest);
        region.counterexamples.push(...chooseCounterexamples(modest, random));
        learnt ||= modest.length > 0;
      }
      if (!learnt || round >= stage.rounds) return { rules };
    }
  }

  private joined({ rules }: Region, rest: LazyExpr): Expr {
    const withRule = (other: LazyExpr, { test, value }: Rule): LazyExpr =>
      this.survey.question.numeric
        ? { cost: 0, expr: () => conditional(test.expr(), literal(value), other.expr()) }
        : choice(test, value ? TRUE : FALSE, other);
    return rules.reduceRight(withRule, rest).expr();
  }

  /** The first few of `rules` that hold on every example of the region, and on enough of them to mean something. */
  private *sound(rules: readonly Rule[], region: Region): Work<Rule[]> {
    const examples = this.survey.examples.filter((example) => region.has(example));
    const sound: Rule[] = [];
    const covered = new Set<Example>();
    for (const rule of rules.slice(0, 24)) {
      const holds = this.tester.guess(rule.test.expr(), false);
      const own: Example[] = [];
      const broken = examples.some((example) => {
        const applies = holds(example.position);
        if (applies === 1) own.push(example);
        return applies === undefined || (applies === 1 && example.value !== rule.value);
      });
      yield;
      if (broken || own.filter((example) => !covered.has(example)).length < 2 * rule.test.cost) continue;
      for (const example of own) covered.add(example);
      if (sound.push(rule) === 3) break;
    }
    return sound;
  }

  private narrowed(region: Region, rule: Rule): Region {
    const holds = this.tester.guess(rule.test.expr(), false);
    const has = (example: Example): boolean => region.has(example) && holds(example.position) === 0;
    return { rules: [...region.rules, rule], counterexamples: region.counterexamples.filter(has), has };
  }
}
