// Ways to choose the numbers, lengths and letters of a position. Uniform ones almost never meet a law's special cases.

import { sameData } from "../rules/data.js";
import { type Choices, type Space, type Style, uniform } from "../rules/draw.js";
import { add, clamp, type Integer, narrow, negate } from "../rules/integer.js";
import { shuffled } from "../rules/random.js";
import { randomArrangement } from "./arrangements.js";

export type Numbers = (space: Space) => Choices["number"];
export type Lengths = (space: Space) => Choices["length"];

export const anyLength: Lengths = (space) => uniform(space).length;
export const fullLength: Lengths = () => (_, high) => high;
export const longLength: Lengths =
  ({ random }) =>
  (low, high) =>
    random.between(Math.max(low, Math.ceil(high / 3)), high);

export const anyNumber: Numbers = (space) => uniform(space).number;

/** In the top eighth of the range. */
export const highNumber: Numbers =
  ({ random }) =>
  (low, high) =>
    random.integer(narrow(BigInt(high) - (BigInt(high) - BigInt(low)) / 8n), high);

/** The least or the greatest. */
export const cornerNumber: Numbers =
  ({ random }) =>
  (low, high) =>
    random.pick([high, high, low, clamp(add(clamp(0, low, high), 1), low, high)]);

/** The numbers that `propose` gives, and uniform ones where it gives none in range. `origin` is the one nearest 0. */
function proposed(space: Space, propose: (origin: number, field: string) => number | undefined): Choices["number"] {
  return (low, high, field) => {
    const value = propose(Number(clamp(0, low, high)), field);
    return value !== undefined && low <= value && value <= high ? value || 0 : space.random.integer(low, high);
  };
}

/** Numbers at a `distance` from the one nearest 0, on either side where the range has two. */
export function atDistance(space: Space, distance: (origin: number, field: string) => number): Choices["number"] {
  return (low, high, field) => {
    const sign = low < 0 && (high <= 0 || space.random.below(2) === 0) ? -1 : 1;
    return proposed(space, (origin) => origin + sign * distance(origin, field))(low, high, field);
  };
}

/** From 0 to `most`, with each order of magnitude as likely as any other. */
export function logUniform({ random }: Space, most: Integer): number {
  return Math.floor((Number(most) + 1) ** random.next()) - random.below(2);
}

/** Numbers of all sizes: tiny, or beside a landmark or a power of two. With `ties`, often beside an earlier one. */
export function mixedNumber(landmarks: readonly number[], ties: boolean): Numbers {
  return (space) => {
    const { random, to } = space;
    const drawn: number[] = [];
    let [total, xor] = [0, 0n];
    const choose = proposed(space, (origin) => {
      const nudge = random.pick([0, 0, 0, 1, -1, 2, -2]);
      if (drawn.length > 0 && random.below(4) > 0) {
        const other = random.pick(drawn);
        return random.pick([other, other, other, 2 * other, Math.floor(other / 2), total, Number(xor)]) + nudge;
      }
      const kind = random.below(6);
      if (kind === 0 && landmarks.length > 0) return random.pick(landmarks) + nudge;
      if (kind === 1) return random.pick([1, 1, 3]) * 2 ** random.below(Math.log2(Number(to) + 1)) + nudge;
      if (kind === 2) return origin + random.below(4);
      return kind === 3 ? undefined : origin + logUniform(space, to);
    });
    if (!ties) return choose;
    return (...range) => {
      const value = choose(...range);
      drawn.push(Number(value));
      [total, xor] = [total + Number(value), xor ^ BigInt(value)];
      return value;
    };
  };
}

/** Often with a pattern: lists of one length or in some order, a field that copies another, runs of one letter. */
export function patterned(numbers: Numbers, lengths: Lengths): Style {
  return (space) => {
    const { random } = space;
    const length = lengths(space);
    const oneLength = random.below(2) === 0;
    const oneArrangement = random.below(2) === 0 ? randomArrangement(random) : undefined;
    let lastLength: number | undefined;
    return {
      number: numbers(space),
      length(low, high) {
        if (!oneLength || lastLength === undefined || lastLength < low || lastLength > high)
          lastLength = length(low, high);
        return lastLength;
      },
      letters(alphabet, count) {
        const favourite = random.pick(alphabet);
        const [bias, stickiness] = [random.pick([0, 0, 0.5, 0.85]), random.pick([0, 0, 0.6])];
        let last = random.pick(alphabet);
        const next = (): string => {
          if (random.next() >= stickiness) last = random.next() < bias ? favourite : random.pick(alphabet);
          return last;
        };
        return randomArrangement(random)(Array.from({ length: count }, next), 0, random).join("");
      },
      arrange(shape, items) {
        if (shape.kind !== "tuple") {
          const least = shape.item.kind === "int" ? Math.max(0, Number(shape.item.min)) : 0;
          return (oneArrangement ?? randomArrangement(random))(items, least, random);
        }
        if (items.length < 2 || random.below(10) > 0) return items;
        const [from, to] = shuffled([...items.keys()], random);
        if (!sameData(shape.fields[from], shape.fields[to])) return items;
        const backwards = shape.fields[from].kind === "list" && random.below(2) === 0;
        return items.with(to, backwards ? (items[from] as unknown[]).toReversed() : items[from]);
      },
    };
  };
}

/** Numbers and lengths of one random order of magnitude, so that a large `to` leaves room for small positions. */
export const scaled: Style = (space) => {
  const { random } = space;
  const share = random.next();
  const cap = (limit: Integer): Integer => {
    const bits = BigInt(limit).toString(2).length;
    return narrow(BigInt(limit) >> BigInt(Math.floor(share * Math.max(0, bits - 2))));
  };
  const [to, length] = [cap(space.to), cap(space.length)];
  return {
    ...uniform(space),
    number: (low, high) => random.integer(clamp(negate(to), low, high), clamp(to, low, high)),
    length: (low, high) => random.between(low, clamp(length, low, high) as number),
  };
};

/** Every length at its most, and numbers that reach the top of their range. */
export const large: Style = (space) => {
  const { random } = space;
  const number = (random.below(2) === 0 ? highNumber : anyNumber)(space);
  return {
    ...uniform(space),
    number: (low, high, field) => (random.below(2 * space.length) === 0 ? high : number(low, high, field)),
    length: fullLength(space),
  };
};

/** Everything at its most. */
export const largest: Style = (space) => ({
  number: (_, high) => high,
  length: fullLength(space),
  letters: (alphabet, count) => alphabet[0].repeat(count),
});

/** Every number and length at an end of its range, or next to it. Often they are all the same. */
export const extreme: Style = (space) => {
  const { random } = space;
  const fixed = random.below(3) === 0 ? random.below(5) : undefined;
  const letter = random.below(2) === 0 ? random.next() : undefined;
  return {
    number: (low, high) => {
      const end = [low, high, add(low, 1), add(high, -1), 0][fixed ?? random.below(5)];
      return end < low || end > high ? low : end;
    },
    length: (low, high) => Math.min(high, random.pick([low, low + 1, high])),
    letters: (alphabet, count) =>
      letter === undefined
        ? uniform(space).letters(alphabet, count)
        : alphabet[Math.floor(letter * alphabet.length)].repeat(count),
  };
};
