// Positions to try guesses on before the solver is asked. Nothing is concluded from them except that a guess is wrong.

import { positionsBySize } from "../../rules/enumerate.js";
import { Random } from "../../rules/random.js";
import type { Shape } from "../../rules/shapes.js";
import { admissible, type Model, type Option, type RuleHazard } from "./model.js";
import { absolute, type SmtTerm, subterms } from "./terms/term.js";
import { unlessTooLong, Valuation } from "./terms/valuation.js";

export type Point = readonly bigint[];

const SMALLEST = 60;
const SCATTERED = 90;
const MAX_SCANNED = 3000;
const MAX_REACHED = 60;
const SEED = 1;

export function valuationAt(model: Model, point: Point): Valuation {
  return new Valuation(model.variables, point);
}

/** Whether `formula` holds at `point`; undefined if finding out takes long. */
export function holdsAt(model: Model, formula: SmtTerm, point: Point): boolean | undefined {
  return unlessTooLong(() => valuationAt(model, point).holds(formula));
}

/** Where `options` lead from `point`; undefined if there are too many. */
export function targets(model: Model, options: readonly Option[], point: Point): Point[] | undefined {
  const here = valuationAt(model, point);
  return unlessTooLong(() =>
    options.flatMap(({ counters, guard, to }) =>
      [...here.across(counters)].filter((round) => round.holds(guard)).map((round) => to.map(round.of)),
    ),
  );
}

/** The first of `hazards` that is met at `point`. Loops too long to follow count as one of kind `long`. */
export function hazardAt(model: Model, hazards: readonly RuleHazard[], point: Point): RuleHazard | undefined {
  const here = valuationAt(model, point);
  const plainFirst = hazards.toSorted((a, b) => a.counters.length - b.counters.length);
  for (const hazard of plainFirst) {
    const met = unlessTooLong(() =>
      [...here.fresh().across(hazard.counters)].some((round) => round.holds(hazard.when)),
    );
    if (met !== false) return met ? hazard : { ...hazard, kind: "long" };
  }
  return undefined;
}

export function distinct(points: Iterable<Point>): Point[] {
  return [...new Map([...points].map((point) => [point.join(), point])).values()];
}

/** The sizes of the numbers that `terms` speak of, ascending. */
export function constantsIn(terms: readonly SmtTerm[]): bigint[] {
  const values = subterms(...terms).flatMap((term) => [term.value, ...term.weights].map(absolute));
  return [...new Set(values)].sort((a, b) => (a < b ? -1 : 1));
}

export function termsOf({ bounds, valid, goal, sides }: Model): SmtTerm[] {
  const ofSides = [sides.alice, sides.bob].flatMap(({ over, options }) => [
    over,
    ...options.flatMap(({ guard, to }) => [guard, ...to]),
  ]);
  return [bounds, valid, goal, ...ofSides];
}

export function toPoint(position: unknown): Point {
  return [position].flat().map((value) => BigInt(value as number));
}

/** Small positions that a user may ask about: the very smallest, and others scattered as far as the rules' numbers go. */
export function smallPoints(model: Model, shape: Shape): Point[] {
  const allowed = admissible(model);
  const smallest: Point[] = [];
  let first: Point | undefined;
  let scanned = 0;
  for (const position of positionsBySize(shape)) {
    const point = toPoint(position);
    first ??= point;
    if (holdsAt(model, allowed, point)) smallest.push(point);
    if (smallest.length === SMALLEST || ++scanned === MAX_SCANNED) break;
  }
  const modest = constantsIn(termsOf(model)).filter((value) => value <= 150n);
  const reach = 24 + 3 * Number(modest.at(-1) ?? 0n);
  const random = new Random(SEED);
  const scattered = Array.from({ length: 4 * SCATTERED }, () => {
    const spread = random.pick([6, reach >> 1, reach]);
    return (first ?? []).map((value) => value + BigInt(random.between(-spread >> 2, spread)));
  }).filter((point) => holdsAt(model, allowed, point));
  return distinct([...smallest, ...scattered.slice(0, SCATTERED)]);
}

export interface Step {
  readonly from: Point;
  readonly to: Point;
}

export interface Samples {
  /** `start`, and some positions that play reaches from there and that a user may not ask about. */
  readonly points: readonly Point[];
  readonly steps: readonly Step[];
}

export function explore(model: Model, rounds: readonly Option[], start: readonly Point[]): Samples {
  const allowed = admissible(model);
  const points = [...start];
  const seen = new Set(points.map(String));
  const steps: Step[] = [];
  const random = new Random(SEED);
  for (const from of points) {
    const next = distinct(targets(model, rounds, from) ?? []);
    const kept = next.length <= 12 ? next : Array.from({ length: 12 }, () => random.pick(next));
    steps.push(...kept.map((to) => ({ from, to })));
    for (const to of next) {
      if (points.length >= start.length + MAX_REACHED || seen.has(String(to))) continue;
      seen.add(String(to));
      if (!holdsAt(model, allowed, to)) points.push(to);
    }
  }
  return { points, steps };
}

/** Positions of every size up to `largest`, within the bounds or not, many of them next to a number in `terms`. */
export function farPoints(model: Model, terms: readonly SmtTerm[], largest: bigint, count: number): Point[] {
  const random = new Random(SEED);
  const landmarks = [...constantsIn(terms), 1n << 31n, 1n << 32n, largest - 3n].filter((value) => value < largest - 2n);
  const coordinate = (): bigint => {
    const kind = random.below(8);
    if (kind < 2) return BigInt(random.between(-3, 30));
    if (kind < 5) return random.pick(landmarks) + BigInt(random.between(-2, 2));
    return BigInt(Math.floor(Number(largest) ** random.next())) * (random.below(8) === 0 ? -1n : 1n);
  };
  return distinct(Array.from({ length: count }, () => model.variables.map(coordinate)));
}
