// The positions that tests may hold, and ways to draw them. Unlike `randomPosition`, it reaches past 2^53.
import { lengthRange } from "../../rules/enumerate.js";
import { add, type Integer, narrow, negate } from "../../rules/integer.js";
import type { Random } from "../../rules/random.js";
import { type IntShape, isList, type Lengths, type Shape } from "../../rules/shapes.js";

/** How a position is drawn: each number, length and letter is chosen from its range. */
export interface Style {
  number(low: Integer, high: Integer): Integer;
  length(low: number, high: number): number;
  letter(alphabet: string): string;
}

/** The sides of a grid have no bounds of their own. */
const ANY_SIDE: Lengths = { minLength: 1, maxLength: undefined };

function clamp(value: Integer, low: Integer, high: Integer): Integer {
  if (value < low) return low;
  return value > high ? high : value;
}

export class Space {
  readonly to: Integer;
  readonly length: number;
  readonly random: Random;

  constructor(to: Integer, length: number, random: Random) {
    this.to = to;
    this.length = length;
    this.random = random;
  }

  range({ min, max = Infinity }: IntShape): [low: Integer, high: Integer] {
    const floor = negate(this.to);
    return [min > floor ? min : floor, max < this.to ? max : this.to];
  }

  lengths(shape: Lengths): [low: number, high: number] {
    return lengthRange(shape, this.length);
  }

  /** Whether a well-formed position is no larger than was asked for. */
  holds(shape: Shape, position: unknown): boolean {
    if (shape.kind === "int") return (position as Integer) <= this.to && -(position as number) <= this.to;
    const items = position as readonly string[];
    if (shape.kind === "tuple") return shape.fields.every((field, at) => this.holds(field, items[at]));
    if (shape.kind === "grid") return Math.max(items.length, items[0]?.length ?? 0) <= this.lengths(ANY_SIDE)[1];
    if (items.length > this.lengths(shape)[1]) return false;
    return shape.kind === "text" || items.every((item) => this.holds(shape.item, item));
  }

  /** How many numbers and letters the largest position has. */
  weight(shape: Shape): number {
    if (shape.kind === "int") return 1;
    if (shape.kind === "tuple") return shape.fields.reduce((sum, field) => sum + this.weight(field), 0);
    if (shape.kind === "grid") return this.length ** 2;
    return this.lengths(shape)[1] * (isList(shape) ? this.weight(shape.item) : 1);
  }

  draw(shape: Shape, style: Style): unknown {
    const word = (alphabet: string, length: number): string =>
      Array.from({ length }, () => style.letter(alphabet)).join("");
    switch (shape.kind) {
      case "int":
        return style.number(...this.range(shape));
      case "tuple":
        return shape.fields.map((field) => this.draw(field, style));
      case "text":
        return word(shape.alphabet, style.length(...this.lengths(shape)));
      case "grid": {
        const width = style.length(...this.lengths(ANY_SIDE));
        return Array.from({ length: style.length(...this.lengths(ANY_SIDE)) }, () => word(shape.alphabet, width));
      }
      default:
        return Array.from({ length: style.length(...this.lengths(shape)) }, () => this.draw(shape.item, style));
    }
  }

  between(low: Integer, high: Integer): Integer {
    if (typeof low === "number" && typeof high === "number" && low <= high && high - low < 2 ** 48)
      return this.random.between(low, high);
    const span = BigInt(high) - BigInt(low) + 1n;
    let bits = 0n;
    for (let left = span << 32n; left > 0n; left >>= 32n) bits = (bits << 32n) | BigInt(this.random.below(2 ** 32));
    return span > 0n ? add(low, narrow(bits % span)) : low;
  }

  uniform(): Style {
    const { random } = this;
    return {
      number: (low, high) => this.between(low, high),
      length: (low, high) => random.between(low, high),
      letter: (alphabet) => random.pick(alphabet),
    };
  }

  /** Numbers and lengths of a random order of magnitude, so that a large `to` leaves room for small and middling tests. */
  scaled(): Style {
    const share = this.random.next();
    const cap = (limit: Integer): Integer => {
      const bits = BigInt(limit).toString(2).length;
      return narrow(BigInt(limit) >> BigInt(Math.floor(share * Math.max(0, bits - 2))));
    };
    const [to, length] = [cap(this.to), cap(this.length) as number];
    return {
      ...this.uniform(),
      number: (low, high) => this.between(clamp(negate(to), low, high), clamp(to, low, high)),
      length: (low, high) => this.random.between(low, Math.max(low, Math.min(high, length))),
    };
  }

  /** Every length at its most, and numbers that reach the top of their range. */
  large(): Style {
    const nearTop = this.random.below(2) === 0;
    return {
      ...this.uniform(),
      number: (low, high) => {
        const from = nearTop ? narrow(BigInt(high) - (BigInt(high) - BigInt(low)) / 8n) : low;
        return this.random.below(2 * this.length) === 0 ? high : this.between(from, high);
      },
      length: (_, high) => high,
    };
  }

  /** Everything at its most. */
  largest(): Style {
    return { number: (_, high) => high, length: (_, high) => high, letter: (alphabet) => alphabet[0] };
  }

  /** Every number and length at an end of its range, or next to it. Often they are all the same. */
  extreme(): Style {
    const { random } = this;
    const fixed = random.below(3) === 0 ? random.below(5) : undefined;
    const letter = random.below(2) === 0 ? random.next() : undefined;
    return {
      number: (low, high) => {
        const end = [low, high, add(low, 1), add(high, -1), 0][fixed ?? random.below(5)];
        return end < low || end > high ? low : end;
      },
      length: (low, high) => Math.min(high, random.pick([low, low + 1, high])),
      letter: (alphabet) => alphabet[Math.floor((letter ?? random.next()) * alphabet.length)],
    };
  }
}
