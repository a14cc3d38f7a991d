import { LimitError } from "../../rules/errors.js";

const EXACT = 2n ** 53n;
export const MAX_BITS = 2 ** 22;

/** Refuses a result of that size before it is made. */
export function requireBits(bits: number): void {
  if (bits > MAX_BITS) throw new LimitError("size", "the result is too large: a number may have 2^22 bits");
}

/** A dyadic fraction of any size, `numerator / 2 ** exponent`, in lowest terms. These are the short numbers. */
export class Dyadic {
  static readonly ZERO: Dyadic = new Dyadic(0n);
  readonly numerator: bigint;
  readonly exponent: number;
  /** The same number where a double holds it exactly, else NaN. Most of comparing games is comparing these. */
  private readonly double: number;

  constructor(numerator: bigint, exponent = 0) {
    const twos = numerator === 0n ? exponent : exponent === 0 ? 0 : Math.min(exponent, twosIn(numerator));
    this.numerator = numerator >> BigInt(twos);
    this.exponent = exponent - twos;
    const fits = -EXACT < this.numerator && this.numerator < EXACT && this.exponent < 1000;
    this.double = fits ? Number(this.numerator) / 2 ** this.exponent : Number.NaN;
  }

  /** `numerator / denominator`, if that is dyadic. The denominator is above 0. */
  static ratio(numerator: bigint, denominator: bigint): Dyadic | undefined {
    const exponent = twosIn(denominator);
    const odd = denominator >> BigInt(exponent);
    return numerator % odd === 0n ? new Dyadic(numerator / odd, exponent) : undefined;
  }

  /** About how many bits the longer of the numerator and the denominator has. */
  get bits(): number {
    return Math.max(this.numerator.toString(2).length, this.exponent);
  }

  plus(other: Dyadic): Dyadic {
    const exponent = Math.max(this.exponent, other.exponent);
    return new Dyadic(this.scaled(exponent) + other.scaled(exponent), exponent);
  }

  minus(other: Dyadic): Dyadic {
    return this.plus(other.negated());
  }

  negated(): Dyadic {
    return new Dyadic(-this.numerator, this.exponent);
  }

  halved(): Dyadic {
    return new Dyadic(this.numerator, this.exponent + 1);
  }

  /** Negative, 0 or positive as this is below, equal to or above `other`. */
  compare(other: Dyadic): number {
    if (this.double < other.double) return -1;
    if (this.double > other.double) return 1;
    if (this.double === other.double) return 0;
    const exponent = Math.max(this.exponent, other.exponent);
    const difference = this.scaled(exponent) - other.scaled(exponent);
    return difference < 0n ? -1 : difference > 0n ? 1 : 0;
  }

  /** The floor of this times `2 ** exponent`. */
  scaled(exponent: number): bigint {
    return this.numerator << BigInt(exponent - this.exponent);
  }

  toString(): string {
    return this.exponent === 0 ? String(this.numerator) : `${this.numerator}/${1n << BigInt(this.exponent)}`;
  }
}

function twosIn(value: bigint): number {
  return (value & -value).toString(2).length - 1;
}

/** One end of an interval, and whether it belongs to it. */
export interface End {
  readonly at: Dyadic;
  readonly closed: boolean;
}

function leastAbove({ at, closed }: End, exponent: number): bigint {
  return at.scaled(exponent) + (closed && at.exponent <= exponent ? 0n : 1n);
}

function greatestBelow({ at, closed }: End, exponent: number): bigint {
  return -leastAbove({ at: at.negated(), closed }, exponent);
}

/** The number born first in an interval that is not empty: the integer nearest 0, or else the least denominator. */
export function simplestBetween(low: End | undefined, high: End | undefined): Dyadic {
  const first = low && leastAbove(low, 0);
  const last = high && greatestBelow(high, 0);
  if (!low || !high || (first as bigint) <= (last as bigint)) {
    return new Dyadic(first !== undefined && first > 0n ? first : last !== undefined && last < 0n ? last : 0n);
  }
  let tooCoarse = 0;
  let fine = Math.max(low.at.exponent, high.at.exponent) + 1;
  while (fine - tooCoarse > 1) {
    const exponent = (tooCoarse + fine) >>> 1;
    if (leastAbove(low, exponent) <= greatestBelow(high, exponent)) fine = exponent;
    else tooCoarse = exponent;
  }
  return new Dyadic(leastAbove(low, fine), fine);
}
