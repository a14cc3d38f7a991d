// Ways to draw positions. A law that fits only small cases fails on long lists, or on large or lopsided numbers,
// and search can afford each of those only when the rest is small.
import { sameData } from "../../rules/data.js";
import { lengthRange } from "../../rules/enumerate.js";
import { normalize } from "../../rules/positions.js";
import { type Random, randomPosition } from "../../rules/random.js";
import type { IntShape, Shape, TupleShape } from "../../rules/shapes.js";

export interface Style {
  /** What `scale` makes larger depends on the style. */
  draw(random: Random, scale: number): unknown;
  /** The largest scale worth searching. */
  readonly most: number;
}

export const LARGEST_SCALE = 12_000;
const FARTHEST = 1e9;
const LONGEST = 64;
/** Half of these leave a list as it was drawn. */
const WAYS = 16;

interface Plan {
  /** How far the number at a place of the shape lies above its least value. */
  number(place: number, least: number): number;
  length(): number;
}

/** How many places of the shape hold numbers. All items of a list are one place. */
function numberPlaces(shape: Shape): number {
  if (shape.kind === "tuple") return shape.fields.reduce((total, field) => total + numberPlaces(field), 0);
  return "item" in shape ? numberPlaces(shape.item) : Number(shape.kind === "int");
}

function hasLengths(shape: Shape): boolean {
  return shape.kind === "tuple" ? shape.fields.some(hasLengths) : shape.kind !== "int";
}

export function isOneNumber(shape: Shape): boolean {
  return numberPlaces(shape) === 1 && !hasLengths(shape);
}

function placed({ min, max = Infinity }: IntShape, distance: number, random: Random): number {
  const [low, high] = [Number(min), Number(max)];
  const origin = Math.max(low, Math.min(high, 0));
  const value = origin + (low < origin && (high === origin || random.below(2)) ? -distance : distance);
  return value < low || value > high
    ? random.between(Math.max(low, origin - distance), Math.min(high, origin + distance))
    : value;
}

/** Now and then gives the items an order that statements promise, or that laws turn on. */
function arranged<T>(items: T[], random: Random, way = random.below(WAYS), least = 0): T[] {
  if (way === 0) return items.map((item, at) => (2 * at < items.length ? item : items[items.length - 1 - at]));
  if (way === 1) return items.map((_, at) => items[at - (at % 2)]);
  if (way === 2) return items.map(() => items[0]);
  if (way > 7 || typeof items[0] !== "number") return items;
  const sorted = (items as number[]).toSorted((a, b) => a - b);
  if (way <= 4) return (way === 3 ? sorted : sorted.reverse()) as T[];
  const distinct = sorted.map((value, at) => (way === 5 ? least : value) + at);
  if (way === 7) return distinct as T[];
  return distinct.map(() => 0).map((_, at) => distinct.splice(random.below(items.length - at), 1)[0]) as T[];
}

function letters(alphabet: string, length: number, random: Random): string {
  const favourite = random.pick(alphabet);
  const [bias, stickiness] = [random.pick([0, 0, 0.5, 0.85]), random.pick([0, 0, 0.6])];
  let last = random.pick(alphabet);
  const next = (): string => {
    if (random.next() >= stickiness) last = random.next() < bias ? favourite : random.pick(alphabet);
    return last;
  };
  return arranged(Array.from({ length }, next), random).join("");
}

/** One field as a copy of another of its shape, a list perhaps backwards: ties are rare by chance. */
function withCopy({ fields }: TupleShape, values: unknown[], random: Random): unknown[] {
  const [from, to] = [random.below(fields.length), random.below(fields.length)];
  if (!sameData(fields[from], fields[to])) return values;
  const backwards = fields[from].kind === "list" && random.below(2) === 0;
  return values.with(to, backwards ? (values[from] as unknown[]).toReversed() : values[from]);
}

function drawn(whole: Shape, random: Random, plan: Plan): unknown {
  const shared = random.below(2) ? plan.length() : undefined;
  const way = random.below(2) ? random.below(WAYS) : undefined;
  const draw = (shape: Shape, place: number): unknown => {
    if (shape.kind === "int") return placed(shape, plan.number(place, Math.max(0, Number(shape.min))), random);
    if (shape.kind === "tuple") {
      let next = place;
      const values = shape.fields.map((field) => {
        next += numberPlaces(field);
        return draw(field, next - numberPlaces(field));
      });
      return random.below(8) === 0 ? withCopy(shape, values, random) : values;
    }
    const wanted = shared ?? plan.length();
    if (shape.kind === "grid") {
      const rows = random.between(1, Math.ceil(Math.sqrt(wanted)) + 1);
      const columns = Math.max(1, Math.round(wanted / rows));
      const [height, width] = random.below(2) ? [rows, columns] : [columns, rows];
      const cells = letters(shape.alphabet, height * width, random);
      return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
    }
    const length = lengthRange(shape, wanted)[1];
    if (shape.kind === "text") return letters(shape.alphabet, length, random);
    const items = Array.from({ length }, () => draw(shape.item, place));
    return arranged(items, random, way, shape.item.kind === "int" ? Math.max(0, Number(shape.item.min)) : 0);
  };
  return normalize(whole, draw(whole, 0));
}

export function stylesOf(shape: Shape): Style[] {
  const places = numberPlaces(shape);
  const lists = hasLengths(shape);
  const styles: Style[] = [];
  type Part = (random: Random, scale: number, place: number) => number;
  const add = (most: number, number: Part, length: Part): void => {
    const draw = (random: Random, scale: number): unknown =>
      drawn(shape, random, { number: (place) => number(random, scale, place), length: () => length(random, scale, 0) });
    styles.push({ draw, most });
  };
  const even: Part = (random, scale) => random.below(scale);
  const spread = (random: Random, scale: number): number => Math.floor((scale + 1) ** random.next()) - random.below(2);
  const upTo = (most: number) => (random: Random) => random.between(1, most);
  const long: Part = (random, scale) =>
    random.between(Math.ceil(Math.min(scale, LONGEST) / 3), Math.min(scale, LONGEST));
  for (const width of !lists ? [] : places > 0 ? [2, 3, 5] : [1, 1])
    add(LONGEST, (random) => random.below(width), long);
  if (places === 0) return styles;
  if (lists) add(1000, even, (random, scale) => random.between(1, Math.min(LONGEST, 3 + Math.floor(Math.sqrt(scale)))));
  for (const length of lists ? [1, 2, 3, 5] : [1]) add(LARGEST_SCALE, even, () => length);
  add(LARGEST_SCALE, spread, upTo(4));
  // Where moves divide, or play is short, search reaches much further.
  add(FARTHEST, even, upTo(3));
  if (places === 1 && !lists) return styles;
  add(LARGEST_SCALE, (random, scale) => random.below(random.below(3) ? 3 : scale), upTo(7));
  for (let large = 0; large < Math.min(places, 6) && places > 1; large++) {
    const lopsided: Part = (random, scale, place) =>
      place === large ? random.below(scale) : spread(random, 3 + Math.sqrt(scale));
    add(LARGEST_SCALE, lopsided, upTo(3));
  }
  // Numbers close together, or with a common factor.
  const related = (random: Random, scale: number): unknown => {
    const [base, factor] = [random.below(scale), random.between(2, 2 + Math.floor(Math.sqrt(scale)))];
    const close = (): number => base + random.below(4);
    const multiple = (_: number, least: number): number => Math.max(0, factor * random.between(1, 6) - least);
    return drawn(shape, random, { number: random.below(3) ? close : multiple, length: () => random.between(1, 5) });
  };
  return [...styles, { draw: related, most: LARGEST_SCALE }];
}

/** A position a small change away. It may be out of bounds. */
export function nudged(shape: Shape, position: unknown, random: Random): unknown {
  const items = position as readonly unknown[];
  if (shape.kind === "int") {
    const n = position as number;
    return random.pick([n + 1, n - 1, n + 2, n - 2, 2 * n, 2 * n + 1, n + random.between(-12, 12)]);
  }
  const at = random.below(items.length);
  if (shape.kind === "tuple") return items.with(at, nudged(shape.fields[at], items[at], random));
  if (shape.kind === "grid") {
    const row = [...(items[at] as string)];
    return items.with(at, row.with(random.below(row.length), random.pick(shape.alphabet)).join(""));
  }
  const fresh = (): unknown =>
    shape.kind === "text" ? random.pick(shape.alphabet) : randomPosition(shape.item, random, { to: 6, length: 2 });
  const list = [...items];
  const way = list.length === 0 ? 0 : random.below(6);
  if (way === 0) list.splice(random.below(list.length + 1), 0, fresh());
  else if (way === 1) list.splice(at, 0, ...new Array(2).fill(random.below(2) ? fresh() : list[at]));
  else if (way === 2) list.splice(at, 1);
  else list[at] = shape.kind === "text" ? fresh() : nudged(shape.item, list[at], random);
  return shape.kind === "text" ? list.join("") : list;
}
