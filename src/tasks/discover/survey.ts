// Gathers solved positions: all the smallest, and from each source the largest that search can afford. Work is counted,
// in microseconds of a usual machine, and never timed. So the same rules give the same examples everywhere.

import { extentOf, wider } from "../../explore/extent.js";
import { Mender } from "../../explore/mender.js";
import { nearby } from "../../explore/mutations.js";
import { largestNumber } from "../../explore/numbers.js";
import { COSTLY, type Oracle } from "../../explore/oracle.js";
import { isBeyondRules } from "../../explore/reach.js";
import { omitsRelabellings, positionsBySize } from "../../rules/enumerate.js";

import type { Work } from "../../rules/limits.js";
import { normalize } from "../../rules/positions.js";
import { Random } from "../../rules/random.js";
import type { Shape } from "../../rules/shapes.js";
import type { Extent } from "../../rules/size.js";
import { sizeOf } from "../../rules/size.js";
import { isOneNumber, LARGEST_SCALE, type Source, sourcesOf } from "./sources.js";

/** A position with its answer: a number, or 1 and 0 for true and false. */
export interface Example {
  readonly position: unknown;
  readonly value: number;
}

/** A law's answer at a position, as an example would hold it: undefined where it has none, NaN where it is not asked. */
export type Guess = (position: unknown) => number | undefined;

export function isWrong(guess: Guess, { position, value }: Example): boolean {
  const guessed = guess(position);
  return guessed !== value && !Number.isNaN(guessed);
}

/** The first `most` of `examples`, starting at `from`, that `guess` is wrong about. */
export function* failuresOf(guess: Guess, examples: readonly Example[], from: number, most: number): Work<Example[]> {
  const failures: Example[] = [];
  for (let at = from; at < examples.length && failures.length < most; at++) {
    if (isWrong(guess, examples[at])) failures.push(examples[at]);
    if (at % 256 === 0) yield;
  }
  return failures;
}

export function* isRightOn(guess: Guess, examples: readonly Example[]): Work<boolean> {
  return (yield* failuresOf(guess, examples, 0, 1)).length === 0;
}

/** What a law is sought for. */
export interface Question {
  readonly shape: Shape;
  readonly numeric: boolean;
  /** Where the answers come from, if they take search. */
  readonly oracle?: Oracle | undefined;
  admits(position: unknown): boolean;
  /** The answer by search, or undefined where the law need not speak. */
  answer(position: unknown): Work<number | undefined>;
  /** Some positions one move away. */
  options?(position: unknown): readonly unknown[];
  /** A position one move away that search has already found lost. */
  reply?(position: unknown): unknown;
}

/** A source with how far it has grown. */
interface Growing extends Source {
  scale: number;
  /** Its work, divided by its share. */
  spent: number;
  readonly share: number;
}

const SMALL = 30;
const MOST_EXAMPLES = 150_000;
/** The smallest positions are asked in order up to this many. */
const MOST_IN_ORDER = 50_000;
/** A source's positions grow while they take less work than this. */
const AFFORDABLE = 1500;
const PATIENCE = 25_000;
/** What a question counts as at least, so that easy sources do not flood the examples. */
const QUESTION = 120;
/** The work of drawing or listing a position, and of each character that it has as text. */
const DRAW = 12;
const CHARACTER = 2;
const MENDING = 60;

export class Survey {
  readonly question: Question;
  readonly examples: Example[] = [];
  /** The examples with the answer 0, and the others. */
  readonly classes: readonly [Example[], Example[]] = [[], []];
  /** A law's guess, by which to aim at the rarer answer. */
  guess: Guess | undefined;
  /** Every position of the shape has been solved. */
  complete = false;
  private readonly random = new Random(1);
  private readonly known = new Map<string, number | undefined>();
  /** The work beside search. */
  private handling = 0;
  private readonly mender: Mender;
  private readonly sources: Growing[];
  private readonly smallest: Growing;
  private readonly inOrder: Iterator<unknown>;
  /** The smallest position not yet solved, how many came before it, and how often it was tried. */
  private waiting: { position: unknown; rank: number; tries: number } | undefined;
  private solvedBelow = 0;
  private skipped = false;
  /** Examples that took search, and those one move on from them. */
  private readonly deep: Example[] = [];
  private options: readonly unknown[] = [];
  /** The examples that broke laws which were right on nearly all others. */
  private readonly exceptions: Example[] = [];

  constructor(question: Question) {
    this.question = question;
    this.mender = new Mender(question.shape, question.admits, this.random);
    const scaled = sourcesOf(question.shape);
    const source = (share: number, own: Source): Growing => ({ ...own, share, scale: 4, spent: 0 });
    const unscaled = (share: number, draw: () => unknown): Growing => source(share * scaled.length, { draw, most: 4 });
    this.inOrder = positionsBySize(question.shape);
    this.advance(0);
    this.smallest = unscaled(isOneNumber(question.shape) ? 6 : 0.25, () => this.waiting?.position);
    this.sources = [
      this.smallest,
      ...scaled.map(({ draw, most }) => source(1, { draw: (...args) => this.aimed(() => draw(...args)), most })),
      unscaled(0.25, () => this.aimed(() => this.near(this.classes[this.rarer]))),
      unscaled(0.4, () => this.near(this.exceptions)),
      unscaled(question.options ? 0.4 : 0.001, () => this.oneMoveOn()),
    ];
  }

  /** The largest number in an example, and the longest list, text or side. */
  get extent(): Extent {
    const { shape } = this.question;
    return this.examples.reduce((all, { position }) => wider(all, extentOf(shape, position)), { to: 0, length: 0 });
  }

  get rarer(): 0 | 1 {
    return this.classes[0].length <= this.classes[1].length ? 0 : 1;
  }

  /** Has part of the search go to positions like these. */
  lookNear(exceptions: readonly Example[]): void {
    this.exceptions.push(...exceptions.filter((example) => !this.exceptions.includes(example)));
  }

  /** Whether every position up to well past its size has been solved, so that others like it would have shown. */
  isSurrounded({ position }: Example): boolean {
    const { shape } = this.question;
    // With one number there are few positions of each size, and exceptions often lie a factor apart.
    return (isOneNumber(shape) ? 8 : 1.5) * sizeOf(shape, position) < this.solvedBelow;
  }

  /** Searches until it has done `work`, or there are `count` more examples. */
  *grow(work: number, count = Infinity): Work<void> {
    const most = Math.min(MOST_EXAMPLES, this.examples.length + count);
    for (let left = work; !this.complete && left > 0 && this.examples.length < most; ) {
      const source = this.sources.reduce((least, other) => (other.spent < least.spent ? other : least));
      const started = this.work;
      const position = this.draw(source);
      const admitted = position !== undefined && this.question.admits(position);
      const before = this.examples.length;
      const solved = admitted && (yield* this.ask(position, PATIENCE));
      const taken = this.work - started;
      left -= Math.max(taken + QUESTION / 4, QUESTION / 2);
      source.spent += Math.max(taken, QUESTION) / source.share;
      if (source === this.smallest) this.settle(solved || !admitted);
      else if (admitted) {
        const growth = !solved ? 0.8 : taken > 4 * AFFORDABLE ? 0.93 : taken > AFFORDABLE ? 1 : 1.04;
        source.scale = Math.min(source.most, Math.max(3, source.scale * growth));
        if (this.examples.length > before && taken > 2 * QUESTION) this.deep.push(this.examples[before]);
      }
      yield;
    }
  }

  /** Solves one position within `patience` of work, and says whether it could. */
  *ask(position: unknown, patience: number): Work<boolean> {
    const { question } = this;
    const key = JSON.stringify(position);
    this.handling += CHARACTER * key.length;
    if (this.known.has(key)) return true;
    try {
      const answer = question.answer(position);
      const value = yield* question.oracle?.withinEffort(patience, answer) ?? answer;
      if (value === undefined) this.known.set(key, undefined);
      else if (value !== COSTLY) this.add({ position, value }, key);
      return value !== COSTLY;
    } catch (error) {
      // Rules that fail on a small position are wrong. On a large one, they may only have run out of stack or digits.
      if (isBeyondRules(error) && sizeOf(question.shape, position) > SMALL) return false;
      throw error;
    }
  }

  /** The answer at a normalised position, unless it has none, is not admitted or is too costly. */
  *valueAt(position: unknown): Work<number | undefined> {
    const solved = this.question.admits(position) && (yield* this.ask(position, PATIENCE));
    return solved ? this.known.get(JSON.stringify(position)) : undefined;
  }

  /** Takes in a position that was solved elsewhere. */
  add(example: Example, key = JSON.stringify(example.position)): void {
    if (this.known.has(key)) return;
    this.known.set(key, example.value);
    this.examples.push(example);
    this.classes[Number(example.value !== 0)].push(example);
  }

  private get work(): number {
    return this.handling + (this.question.oracle?.effort ?? 0);
  }

  private draw(source: Growing): unknown {
    try {
      return source.draw(this.random, Math.round(source.scale));
    } catch (error) {
      if (isBeyondRules(error)) return undefined;
      throw error;
    }
  }

  /** The smallest positions should have no gaps, so a hard one gets several tries, each building on the last. */
  private settle(done: boolean): void {
    const { waiting } = this;
    if (!waiting || (!done && ++waiting.tries < 8)) return;
    this.skipped ||= !done;
    this.advance(waiting.rank + 1);
  }

  private advance(rank: number): void {
    const next = this.inOrder.next();
    this.waiting = next.done || rank > MOST_IN_ORDER ? undefined : { position: next.value, rank, tries: 0 };
    if (this.waiting && !this.skipped) this.solvedBelow = sizeOf(this.question.shape, next.value);
    this.complete = next.done === true && !this.skipped && !omitsRelabellings(this.question.shape);
  }

  /** An admissible draw. Half of the time it is one for which the guess is the rarer answer. */
  private aimed(draw: () => unknown): unknown {
    const aim = !this.question.numeric && this.random.below(2) === 0 ? this.guess : undefined;
    let found: unknown;
    for (let tries = 0; tries < 12; tries++) {
      const drawn = draw();
      this.handling += DRAW;
      const isAdmitted = drawn !== undefined && this.question.admits(drawn);
      // Chance gives more variety than mending, so it has the first tries.
      const position = isAdmitted || drawn === undefined ? drawn : tries >= 2 ? this.mended(drawn) : undefined;
      if (position === undefined) continue;
      found = position;
      if (!aim || aim(position) === this.rarer) break;
    }
    return found;
  }

  private mended(position: unknown): unknown {
    this.handling += MENDING;
    return this.mender.mend(position);
  }

  private recent(examples: readonly Example[]): Example | undefined {
    return examples[Math.floor(examples.length * Math.sqrt(this.random.next()))];
  }

  private near(examples: readonly Example[]): unknown {
    const { shape } = this.question;
    let position = this.recent(examples)?.position;
    if (position === undefined) return undefined;
    for (let changes = this.random.between(1, 2); changes > 0; changes--)
      position = nearby(shape, position, this.random);
    return largestNumber(position) > LARGEST_SCALE ? undefined : normalize(shape, position);
  }

  /** Every won position has a move to a lost one, and search has been there already. */
  private oneMoveOn(): unknown {
    if (this.options.length === 0 || this.random.below(4) === 0) {
      const from = this.recent(this.deep.length > 0 ? this.deep : this.examples);
      const reply = from?.value && this.rarer === 0 ? this.question.reply?.(from.position) : undefined;
      if (reply !== undefined && this.random.below(4) > 0) return reply;
      this.options = (from && this.question.options?.(from.position)) ?? [];
      this.handling += (DRAW * this.options.length) / 4;
    }
    return this.aimed(() => this.random.pick(this.options));
  }
}
