// Counterexample-guided search: fit a law to a sample, try to break it, and add what broke it to the sample.

import type { Law } from "../../lang/law.js";
import { conditional, type Expr, literal } from "../../lang/tree.js";
import type { Budget, Work } from "../../rules/limits.js";
import { Random } from "../../rules/random.js";
import { Features, readText } from "./features.js";
import { fitSample, type Level, type Rule } from "./fit.js";
import { choice, FALSE, TRUE } from "./logic.js";
import { findPeriod, periodicLaw } from "./periods.js";
import { drawSample, isModest, lessons, SAMPLE } from "./sample.js";
import { type Example, type Subject, Survey } from "./survey.js";
import type { Phrase } from "./terms.js";
import { Trial, type TrialOptions } from "./trial.js";
import { vocabularyOf } from "./vocabulary/vocabulary.js";

/** A level, with the time to spend on examples first, and how often to fit again. */
export interface Stage extends Level {
  readonly seconds: number;
  readonly rounds: number;
  /** How many rules may be set aside before the rest is searched on its own. */
  readonly peels: number;
}

/** The examples that some rules leave open. */
interface Region {
  readonly rules: readonly Rule[];
  readonly troubles: Example[];
  has(example: Example): boolean;
}

/** What a table counts as in a trial, and a constant, for which all the exceptions may have been missed. */
const DOUBTFUL = 30;
/** How many times as long as its table a sequence must be. Winners tell less than values, so they need more. */
const REPEATS = { values: 4, winners: 8 };
/** Examples a second. */
const PLENTY = 10_000;
const FEW = 1500;

export class Hunt {
  readonly survey: Survey;
  readonly trial: Trial;
  /** Rules for part of the positions, from the last search of all of them. */
  partial: readonly Rule[] = [];
  /** The cost of the last law that was fitted. */
  cost = 0;
  private features: Features | undefined;
  private readonly budget: Budget;
  private readonly whole: Region = { rules: [], troubles: [], has: () => true };
  private seed = 0;

  /** A trial may use all of `budget`. Each stage of the search gets its own. */
  constructor(subject: Subject, budget: Budget, options: TrialOptions = {}) {
    this.survey = new Survey(subject);
    this.trial = new Trial(this.survey, budget, options);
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
      if (sound.length === 0 || region.rules.length >= stage.peels) return undefined;
      region = this.narrowed(region, sound[0]);
    }
  }

  /** The values of `key` from its least on, while they have no gap, if the answer depends on nothing else. */
  sequence(key: Expr): { first: number; values: number[] } | undefined {
    const read = this.trial.guess(key, true);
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
    const { shape, numeric } = this.survey.subject;
    for (const { text } of vocabularyOf(shape).words.filter(({ cost }) => cost <= 3)) {
      time.check();
      const key = readText(text, shape);
      const sequence = this.sequence(key);
      const period = sequence && findPeriod(sequence.values, numeric, numeric ? REPEATS.values : REPEATS.winners);
      if (!period) continue;
      const expr = periodicLaw(key, sequence.first, sequence.values, period, numeric);
      const { law } = await this.trial.judge(expr, DOUBTFUL);
      this.cost = 0;
      if (law) return law;
    }
    return undefined;
  }

  /** A law, or rules for part of the region, or neither where only more examples can help. */
  private async search(region: Region, stage: Stage, time: Budget): Promise<{ law?: Law; rules?: readonly Rule[] }> {
    const { numeric } = this.survey.subject;
    const spent = region.rules.reduce((cost, { test }) => cost + test.cost + 2, 0);
    const level = { ...stage, limit: stage.limit - Math.floor(spent / 2) };
    const bytes = 4 * SAMPLE * (stage.terms + 10 * stage.itemTerms);
    if (bytes > this.budget.bytesLeft) return { rules: [] };
    for (let round = 1; ; round++) {
      const examples = this.survey.examples.filter((example) => isModest(example) && region.has(example));
      if (examples.length === 0) return { rules: [] };
      const random = new Random(this.seed);
      const sample = drawSample(examples, region.troubles, numeric, random);
      this.features ??= new Features(this.survey.shapeSeen);
      const { laws, rules } = await time.run(fitSample(this.features, sample, numeric, level));
      let learnt = false;
      for (const found of laws) {
        const cost = spent + found.cost;
        this.cost = cost;
        const verdict = await this.trial.judge(this.joined(region, found), cost <= 1 ? DOUBTFUL : cost);
        if (verdict.law) return { law: verdict.law };
        if (verdict.premature) return {};
        // A failure outside the region breaks one of the rules that were set aside.
        if (!verdict.failures.every((example) => region.has(example))) return { rules: [] };
        const modest = verdict.failures.filter(isModest);
        region.troubles.push(...lessons(modest, random));
        learnt ||= modest.length > 0;
      }
      if (!learnt || round >= stage.rounds) return { rules };
    }
  }

  private joined({ rules }: Region, rest: Phrase): Expr {
    const withRule = (other: Phrase, { test, value }: Rule): Phrase =>
      this.survey.subject.numeric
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
      const holds = this.trial.guess(rule.test.expr(), false);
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
    const holds = this.trial.guess(rule.test.expr(), false);
    const has = (example: Example): boolean => region.has(example) && holds(example.position) === 0;
    return { rules: [...region.rules, rule], troubles: region.troubles.filter(has), has };
  }
}
