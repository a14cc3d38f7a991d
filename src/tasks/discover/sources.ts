// Where examples come from. A law that fits only small cases fails on long lists, or on large or lopsided numbers,
// and search can afford each of those only when the rest is small.

import { extentOfShape } from "../../explore/extent.js";
import { numberFields } from "../../explore/fields.js";
import { largestNumber } from "../../explore/numbers.js";
import {
  anyLength,
  anyNumber,
  atDistance,
  fullLength,
  type Lengths,
  logUniform,
  longLength,
  type Numbers,
  patterned,
} from "../../explore/styles.js";
import { drawPosition, type Style } from "../../rules/draw.js";
import { normalize } from "../../rules/positions.js";
import type { Random } from "../../rules/random.js";
import type { Shape } from "../../rules/shapes.js";
import type { Extent } from "../../rules/size.js";

export interface Source {
  /** What `scale` makes larger depends on the source. */
  draw(random: Random, scale: number): unknown;
  /** The largest scale worth searching. */
  readonly most: number;
}

export const LARGEST_SCALE = 12_000;
export const FARTHEST = 1e9;
const LONGEST = 64;

/** The field that holds each number of the shape. All items of a list count as one. */
function fieldNames(shape: Shape): string[] {
  return numberFields(shape, []).flatMap(({ names, shape: own }) => (own.role ? [] : (names.at(-1) ?? "")));
}

export function isOneNumber(shape: Shape): boolean {
  return fieldNames(shape).length === 1 && extentOfShape(shape).length === 0;
}

/** Whether search is worth a try at a position where a law is in doubt. */
export function isWithinSearch(position: unknown): boolean {
  return largestNumber(position) <= 4 * LARGEST_SCALE;
}

const spread: Numbers = (space) => atDistance(space, () => logUniform(space, space.to));

const mostlyTiny: Numbers = (space) =>
  atDistance(space, () => space.random.below(space.random.below(3) ? 3 : Number(space.to) + 1));

function largeOnlyIn(large: string): Numbers {
  return (space) => {
    const small = atDistance(space, () => logUniform(space, 3 + Math.sqrt(Number(space.to))));
    return (low, high, field) => (field === large ? anyNumber(space) : small)(low, high, field);
  };
}

/** Close together, or with a common factor. */
const related: Numbers = (space) => {
  const { random } = space;
  const to = Number(space.to);
  if (random.below(3) > 0) {
    const base = random.below(to - 2);
    return atDistance(space, () => base + random.below(4));
  }
  const factor = random.between(2, Math.floor(Math.min(2 + Math.sqrt(to), to / 6)));
  return atDistance(space, (origin) => Math.max(0, factor * random.between(1, 6) - origin));
};

/** With a few digits, of which the last are often 0. */
const round: Numbers = (space) =>
  atDistance(space, (origin) => {
    const number = Math.max(logUniform(space, space.to), space.random.below(Math.ceil(Number(space.to) / 8) + 1));
    const unit = 10 ** space.random.below(String(number).length);
    return Math.max(0, number - (number % unit) - origin);
  });

/** Search on a board costs by its cells, so a length counts those, and not a side. */
function byCells(style: Style): Style {
  return (space) => {
    const { random } = space;
    const choices = style(space);
    const sides = (most: number): [number, number] => {
      const cells = choices.length(1, most);
      const one = random.between(1, Math.ceil(Math.sqrt(cells)) + 1);
      const other = Math.max(1, Math.round(cells / one));
      return random.below(2) ? [one, other] : [other, one];
    };
    return { ...choices, sides };
  };
}

export function sourcesOf(shape: Shape): Source[] {
  const fields = fieldNames(shape);
  const lists = extentOfShape(shape).length > 0;
  const sources: Source[] = [];
  const add = (most: number, numbers: Numbers, lengths: Lengths, extentAt: (scale: number) => Extent): void => {
    const style = byCells(patterned(numbers, lengths));
    const draw: Source["draw"] = (random, scale) =>
      normalize(shape, drawPosition(shape, { ...extentAt(scale), random }, style));
    sources.push({ draw, most });
  };
  const upTo = (length: number) => (scale: number) => ({ to: scale - 1, length });
  for (const to of !lists ? [] : fields.length > 0 ? [1, 2, 4] : [0, 0])
    add(LONGEST, anyNumber, longLength, (scale) => ({ to, length: Math.min(scale, LONGEST) }));
  if (fields.length === 0) return sources;
  if (lists) add(1000, anyNumber, anyLength, (scale) => upTo(Math.min(LONGEST, 3 + Math.floor(scale ** 0.5)))(scale));
  for (const length of lists ? [1, 2, 3, 5] : [1]) add(LARGEST_SCALE, anyNumber, fullLength, upTo(length));
  add(LARGEST_SCALE, spread, anyLength, upTo(4));
  // Where moves divide, or play is short, search reaches much further.
  add(FARTHEST, anyNumber, anyLength, upTo(3));
  if (isOneNumber(shape)) return sources;
  add(LARGEST_SCALE, mostlyTiny, anyLength, upTo(7));
  if (lists) add(36, round, anyLength, (scale) => ({ to: scale ** 3, length: 4 }));
  for (const field of fields.length > 1 ? fields.slice(0, 6) : [])
    add(LARGEST_SCALE, largeOnlyIn(field), anyLength, upTo(3));
  add(LARGEST_SCALE, related, anyLength, (scale) => ({ to: scale + 12, length: 5 }));
  return sources;
}
