// Tests around the numbers that the rules hold. With "take at most 10^6", all that search sees is "take any number".

import { extentOfShape } from "../../explore/extent.js";
import { mapNumbers, numbersIn } from "../../explore/numbers.js";
import type { Sampler } from "../../explore/sampler.js";
import { cornerNumber, fullLength, patterned } from "../../explore/styles.js";
import { positionsBySize } from "../../rules/enumerate.js";
import type { Budget } from "../../rules/limits.js";
import { normalize } from "../../rules/positions.js";
import { shorten, toJson } from "../../rules/print.js";
import { formatWhole } from "../../rules/referee.js";
import type { Extent } from "../../rules/size.js";
import type { Constants } from "./constants.js";
import type { Claim } from "./look-ahead.js";
import type { Counterexample } from "./result.js";
import type { SpotCheck } from "./spot-check.js";
import type { Subject } from "./subject.js";

export interface ThresholdOptions {
  /** How far search has gone already. */
  readonly searched: Extent;
  readonly seconds: number;
}

/** The positions at which one number of the rules is tested. */
interface Threshold {
  readonly value: number;
  /** Search has not gone well past it, though the bounds allow that. */
  readonly isBeyond: boolean;
  /** If one of these cannot be tested, the user is told. */
  readonly needed: () => readonly unknown[];
  readonly further: () => readonly unknown[];
}

/** A cap of k on a move may first matter at a few times k. */
const MARGIN = 4;
const MAX_NUMBERS = 24;
const MAX_PLACES = 6;
const MAX_LENGTH = 1000;
/** How many values past a number are tried for the claim's rarer answer. */
const SCANNED = 5000;
/** The time for a number that search has passed, and for a position that is not needed. */
const BRIEF = { number: 0.05, position: 0.01 };

class Thresholds {
  private readonly sampler: Sampler;
  private readonly claim: Claim | undefined;
  /** Small positions, in which numbers are replaced. The smallest comes first. */
  private readonly bases: unknown[] = [];

  constructor(sampler: Sampler, claim: Claim | undefined) {
    this.sampler = sampler;
    this.claim = claim;
    let left = 200;
    for (const position of positionsBySize(sampler.shape)) {
      if (numbersIn(position).length > 0) this.bases.push(position);
      if (this.bases.length > 0 || left-- === 0) break;
    }
    for (const to of [3, 6, 12]) this.bases.push(sampler.position({ to, length: 3 }) ?? []);
  }

  aroundNumber(value: number, { to }: Extent): Threshold {
    const most = extentOfShape(this.sampler.shape).to;
    const k = Math.min(value, most);
    const near = [k + 1, k, k + 2, k - 1, 2 * k + 1, 2 * k + 2];
    const far = [2 * k, 3 * k, 3 * k + 3, 10 * k + 10, 100 * k + 100, k * k + k, -k - 1, -k, -2 * k - 2];
    return {
      value,
      isBeyond: value < most && Math.min(MARGIN * value, most) > to,
      needed: () => {
        // `valid` may refuse all that the smallest position turns into.
        const base = this.bases.find((own) => this.placed([own], near).length > 0) ?? [];
        return [...this.placed([base], near), ...this.withRarerAnswer(base, k)];
      },
      further: () => this.placed(this.bases, [...near, ...far]),
    };
  }

  aroundLength(value: number, { length }: Extent): Threshold {
    const { sampler } = this;
    const drawn = (to: number): unknown[] =>
      (value > MAX_LENGTH ? [] : [value + 1, value, value + 2, value - 1])
        .map((own) => sampler.position({ to, length: own }, patterned(cornerNumber, fullLength)))
        .filter((position) => position !== undefined);
    const isBeyond = value < extentOfShape(sampler.shape).length && value + 2 > length;
    return { value, isBeyond, needed: () => drawn(1), further: () => drawn(3) };
  }

  /** The ways to put a number into `base`: at each place alone, and at all of them. */
  private placings(base: unknown): ((value: number) => unknown)[] {
    const count = numbersIn(base).length;
    const alone = Array.from(
      { length: Math.min(count, MAX_PLACES) },
      (_, place) =>
        (value: number): unknown =>
          mapNumbers(base, (n, at) => (at === place ? value : n)),
    );
    return count > 1 ? [...alone, (value): unknown => mapNumbers(base, () => value)] : alone;
  }

  private allowed(positions: readonly unknown[]): unknown[] {
    const { sampler } = this;
    return positions.filter((own) => sampler.allows(own)).map((own) => normalize(sampler.shape, own));
  }

  private placed(bases: readonly unknown[], values: readonly number[]): unknown[] {
    const placings = bases.flatMap((base) => this.placings(base));
    return this.allowed(values.filter(Number.isSafeInteger).flatMap((value) => placings.map((place) => place(value))));
  }

  /** A law that calls few positions lost is right by chance at most others. */
  private withRarerAnswer(base: unknown, from: number): unknown[] {
    const { claim } = this;
    const placings = this.placings(base);
    const count = Math.min(SCANNED / placings.length, (MARGIN - 1) * from, Number.MAX_SAFE_INTEGER - from);
    return placings.flatMap((place) => {
      const positions = this.allowed(Array.from({ length: claim ? count : 0 }, (_, step) => place(from + step)));
      const answers = positions.map((position) => claim?.(position));
      const [won, lost] = ["alice", "bob"].map((answer) => positions.filter((_, at) => answers[at] === answer));
      return (won.length < lost.length ? won : lost).slice(0, 3);
    });
  }
}

/** A counterexample near one of the rules' numbers; or else a warning for each that could not be tested. */
export async function testThresholds(
  { numbers, lengths }: Constants,
  sampler: Sampler,
  { claim, noun }: Subject,
  spot: SpotCheck,
  budget: Budget,
  { searched, seconds }: ThresholdOptions,
): Promise<Counterexample | string[]> {
  if (numbers.length + lengths.length === 0) return [];
  const own = new Thresholds(sampler, claim);
  const hasNumbers = extentOfShape(sampler.shape).to > 0;
  const all = [
    ...(hasNumbers ? numbers : []).slice(-MAX_NUMBERS).map((value) => own.aroundNumber(value, searched)),
    ...(hasNumbers ? lengths : [...lengths, ...numbers])
      .slice(-MAX_NUMBERS)
      .map((value) => own.aroundLength(value, searched)),
  ];
  const end = budget.seconds + seconds;
  const seen = new Set<string>();
  const warnings: string[] = [];
  for (const [index, { value, isBeyond, needed, further }] of all.entries()) {
    const sharing = all.slice(index).filter((other) => other.isBeyond).length;
    const until = budget.seconds + (isBeyond ? (end - budget.seconds) / sharing : BRIEF.number);
    const first = needed();
    const untested: unknown[] = [];
    for (const [rank, position] of [...first, ...further()].entries()) {
      if (seen.size === seen.add(toJson(position)).size) continue;
      const [isNeeded, left] = [rank < first.length, until - budget.seconds];
      // After one position has proved too costly, the others are only glanced at.
      const patient = isNeeded && untested.length === 0;
      const finding = left > 0 ? await spot.at(position, patient ? left : Math.min(left, BRIEF.position)) : "untested";
      if (typeof finding === "object") return finding;
      if (finding === "untested" && isNeeded) untested.push(position);
    }
    if (!isBeyond || (first.length > 0 && untested.length === 0)) continue;
    const where = first.length > 0 ? `at ${shorten(formatWhole(sampler.game, untested[0]), 60)}` : "around it";
    const number = value.toLocaleString("en");
    warnings.push(
      `the rules hold the number ${number}, where play may change, and the ${noun} could not be tested ${where}`,
    );
  }
  return warnings;
}
