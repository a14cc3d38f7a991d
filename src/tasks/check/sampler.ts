import { type Extent, lengthRange } from "../../rules/enumerate.js";
import type { AnyGame } from "../../rules/game.js";
import { inBounds, normalize } from "../../rules/positions.js";
import type { Random } from "../../rules/random.js";
import { isAdmissible } from "../../rules/referee.js";
import type { IntShape, ListShape, Shape } from "../../rules/shapes.js";
import { mapNumbers, numbersIn } from "./extent.js";

/**
 * How the numbers of one position are drawn. Uniform numbers almost never meet a law's special cases, so `mixed` has
 * numbers of all sizes, `related` has ties and near ties, `corner` has only the least and the greatest, and
 * `high` has only numbers near the greatest.
 */
export type Style = "uniform" | "mixed" | "related" | "corner" | "high";

const STYLES: readonly Style[] = ["uniform", "uniform", "mixed", "mixed", "related", "related"];
const TRIES = 30;

export interface SamplerOptions {
  /** The game's shape with tighter bounds. */
  readonly shape?: Shape | undefined;
  /** Numbers to come close to, such as the constants of a law. */
  readonly landmarks?: readonly number[] | undefined;
}

/** Seeded random positions that a user may ask about. They are normalised. */
export class Sampler {
  readonly game: AnyGame;
  readonly shape: Shape;
  readonly random: Random;
  private readonly landmarks: readonly number[];
  private drawn: number[] = [];

  constructor(game: AnyGame, random: Random, options: SamplerOptions = {}) {
    this.game = game;
    this.shape = options.shape ?? game.position;
    this.random = random;
    this.landmarks = options.landmarks ?? [];
  }

  allows(position: unknown): boolean {
    return inBounds(this.shape, position) && isAdmissible(this.game, position);
  }

  /** A position whose numbers lie within `extent.to` of the least allowed. Undefined if `valid` refuses every try. */
  position(extent: Extent, style?: Style): unknown {
    return this.firstAllowed(() => {
      this.drawn = [];
      return this.draw(this.shape, extent, style ?? this.random.pick(STYLES));
    });
  }

  /** `position` with one number changed a little, or to be like another. */
  near(position: unknown): unknown {
    const numbers = numbersIn(position);
    if (numbers.length === 0) return undefined;
    return this.firstAllowed(() => {
      let place = this.random.below(numbers.length);
      const like = this.random.below(3) === 0 ? this.random.pick(numbers) : numbers[place];
      return mapNumbers(position, (n) => (place-- === 0 ? like + this.random.between(-3, 3) : n));
    });
  }

  private firstAllowed(make: () => unknown): unknown {
    for (let tries = 0; tries < TRIES; tries++) {
      const position = make();
      if (this.allows(position)) return normalize(this.shape, position);
    }
    return undefined;
  }

  private draw(shape: Shape, extent: Extent, style: Style): unknown {
    const { random } = this;
    const length = (low: number, high: number): number =>
      style === "corner" ? high : random.between(random.pick([low, Math.max(low, high >> 1)]), high);
    switch (shape.kind) {
      case "int": {
        const number = this.number(shape, extent.to, style);
        this.drawn.push(number);
        return number;
      }
      case "tuple":
        return shape.fields.map((field) => this.draw(field, extent, style));
      case "text":
        return this.word(shape.alphabet, length(...lengthRange(shape, extent.length)), style);
      case "grid": {
        const [rows, columns] = [length(1, extent.length || 1), length(1, extent.length || 1)];
        const cells = this.word(shape.alphabet, rows * columns, style);
        return Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
      }
      default:
        return this.list(shape, length(...lengthRange(shape, extent.length)), extent, style);
    }
  }

  private word(alphabet: string, length: number, style: Style): string {
    const { random } = this;
    const usual = random.pick(alphabet);
    const bias = style === "uniform" ? 0 : random.next();
    const letters = Array.from({ length }, () => (random.next() < bias ? usual : random.pick(alphabet)));
    const mirrored = style === "related" && random.below(3) === 0;
    return letters.map((letter, at) => (mirrored && 2 * at >= length ? letters[length - 1 - at] : letter)).join("");
  }

  private list({ kind, item }: ListShape, length: number, extent: Extent, style: Style): unknown[] {
    const { random } = this;
    const items = Array.from({ length }, () => this.draw(item, extent, style));
    if (style === "related" && random.below(3) === 0) {
      for (let at = 1; at < length; at += 2) items[at] = items[at - 1];
    }
    // Statements often promise a sorted list, or a permutation, which chance alone would not give.
    if (kind !== "list" || item.kind !== "int" || random.below(2) === 0) return items;
    const ascending = (items as number[]).toSorted((a, b) => a - b);
    const ranks = (): number[] => Array.from(items.keys()).sort((a, b) => Number(items[a]) - Number(items[b]));
    const form = random.below(3);
    return form === 0 ? ascending : form === 1 ? ascending.reverse() : ranks().map((rank) => rank + Number(item.min));
  }

  private number({ min, max = Infinity }: IntShape, to: number, style: Style): number {
    const { random } = this;
    const origin = Math.max(Number(min), Math.min(Number(max), 0));
    const low = Math.max(Number(min), origin - to, Number.MIN_SAFE_INTEGER);
    const high = Math.min(Number(max), origin + to, Number.MAX_SAFE_INTEGER);
    if (style === "corner") return random.pick([high, high, low, Math.min(high, origin + 1)]);
    if (style === "high") return random.between(high - Math.floor((high - low) / 8), high);
    const special = style === "uniform" ? undefined : this.special(style, origin, to);
    return special !== undefined && low <= special && special <= high ? special || 0 : random.between(low, high);
  }

  private special(style: Style, origin: number, to: number): number | undefined {
    const { random, drawn, landmarks } = this;
    const nudge = random.pick([0, 0, 0, 1, -1, 2, -2]);
    if (style === "related" && drawn.length > 0 && random.below(4) > 0) {
      const other = random.pick(drawn);
      const total = drawn.reduce((sum, n) => sum + n, 0);
      const xor = Number(drawn.reduce((bits, n) => bits ^ BigInt(n), 0n));
      return random.pick([other, other, other, 2 * other, Math.floor(other / 2), total, xor]) + nudge;
    }
    const kind = random.below(6);
    if (kind === 0 && landmarks.length > 0) return random.pick(landmarks) + nudge;
    if (kind === 1) return random.pick([1, 1, 3]) * 2 ** random.below(Math.log2(to + 1)) + nudge;
    if (kind === 2) return origin + random.below(4);
    return kind === 3 ? undefined : origin + Math.floor((to + 1) ** random.next());
  }
}
