// Positions to try guesses on before the solver is asked. Nothing is concluded from them except that a guess is wrong.

import { restricted } from "../../../explore/extent.js";
import { positionsBySize } from "../../../rules/enumerate.js";
import { formatPosition } from "../../../rules/print.js";
import { Random } from "../../../rules/random.js";
import type { Layout, Point } from "../layout.js";
import { admissible, changedMove, type Model, type Move, type Option, type RuleHazard } from "../model.js";
import { rangesWhere } from "../terms/ranges.js";
import { absolute, int, type SmtTerm, subterms } from "../terms/term.js";
import { unlessTooLong, Valuation } from "../terms/valuation.js";

const SMALLEST = 60;
const SCATTERED = 90;
const MAX_SCANNED = 3000;
const MAX_REACHED = 60;
/** Lists need more samples, as each set of lengths is a case of its own. */
const MAX_FACTOR = 3;
const SEED = 1;

export function valuationAt(model: Model, point: Point): Valuation {
  return new Valuation(model.variables, point);
}

/** Whether `formula` holds at `point`; undefined if finding out takes long. */
export function holdsAt(model: Model, formula: SmtTerm, point: Point): boolean | undefined {
  return unlessTooLong(() => valuationAt(model, point).holds(formula));
}

/** What `read` makes of each move that `options` give at `point`; undefined if there are too many. */
function acrossMoves<T>(
  model: Model,
  options: readonly Option[],
  point: Point,
  read: (move: Move, round: Valuation) => T,
): T[] | undefined {
  const here = valuationAt(model, point);
  return unlessTooLong(() =>
    options.flatMap((option) =>
      [...here.across(option.counters)]
        .filter((round) => round.holds(option.guard))
        .map((round) => read(option, round)),
    ),
  );
}

export function targets(model: Model, options: readonly Option[], point: Point): Point[] | undefined {
  return acrossMoves(model, options, point, ({ to }, round) => round.all(to));
}

/** The moves at `point`, in constants. */
export function movesAt(model: Model, options: readonly Option[], point: Point): Move[] | undefined {
  return acrossMoves(model, options, point, (move, round) => changedMove(move, (term) => int(round.of(term))));
}

export function showPoint(layout: Layout, point: Point): string {
  return formatPosition(layout.shape, layout.positionAt(point));
}

/** The first of `hazards` that is met at `point`. Loops too long to follow count as one of kind `long`. */
export function hazardAt(model: Model, hazards: readonly RuleHazard[], point: Point): RuleHazard | undefined {
  const here = valuationAt(model, point);
  // Many hazards are in the same loop, which is then run once.
  const loops = new Map<string, RuleHazard[]>();
  for (const hazard of hazards.toSorted((a, b) => a.counters.length - b.counters.length)) {
    const key = String(hazard.counters.map(({ variable }) => variable.id));
    loops.set(key, [...(loops.get(key) ?? []), hazard]);
  }
  for (const own of loops.values()) {
    const met = unlessTooLong(() => {
      for (const round of here.fresh().across(own[0].counters)) {
        const found = own.find(({ when }) => round.holds(when));
        if (found) return found;
      }
      return null;
    });
    if (met !== null) return met ?? { ...own[0], kind: "long" };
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

/** `numbers` as a position: the lists get lengths that `random` picks, and the multisets are sorted. */
function arranged({ layout, variables }: Model, numbers: Point, random: Random): Point {
  const { arrangements } = layout;
  if (arrangements.length === 1) return numbers;
  // The longest lists have the most to show.
  const { data } = arrangements[Math.max(random.below(arrangements.length), random.below(arrangements.length))];
  const own = new Valuation(variables, numbers).all(layout.flatten(data) as SmtTerm[]);
  return [...own, ...numbers.slice(own.length)];
}

/** Small positions that a user may ask about: the very smallest, and others scattered as far as the rules' numbers go. */
export function smallPoints(model: Model): Point[] {
  const { layout } = model;
  const allowed = admissible(model);
  const smallest: Point[] = [];
  const more = Math.min(layout.arrangements.length, MAX_FACTOR);
  let scanned = 0;
  for (const position of positionsBySize(restricted(layout.shape, { length: layout.length }))) {
    const point = layout.pointOf(position);
    if (point && holdsAt(model, allowed, point)) smallest.push(point);
    if (smallest.length === more * SMALLEST || ++scanned === MAX_SCANNED) break;
  }
  const modest = constantsIn(termsOf(model)).filter((value) => value <= 150n);
  const depth = Math.max(1, ...model.sides.alice.options.map(({ counters }) => counters.length));
  // A position has about this size to the power of `depth` moves.
  const reach = Math.ceil((24 + 3 * Number(modest.at(-1) ?? 0n)) / depth ** 1.5);
  const random = new Random(SEED);
  const ranges = rangesWhere(allowed);
  const near = (origin: bigint, at: number, spread: number): bigint => {
    const [low, high] = ranges.get(layout.variables[at]) ?? [];
    const isNarrow = low !== undefined && high !== undefined && high - low <= spread;
    return isNarrow
      ? low + BigInt(random.below(Number(high - low) + 1))
      : origin + BigInt(random.between(more > 1 ? 0 : -spread >> 2, spread));
  };
  const scattered = Array.from({ length: 4 * more * SCATTERED }, () => {
    const spread = random.pick(more > 1 ? [3, 6, reach >> 1] : [Math.min(6, reach), reach >> 1, reach]);
    return arranged(
      model,
      layout.origins.map((origin, at) => near(origin, at, spread)),
      random,
    );
  }).filter((point) => holdsAt(model, allowed, point));
  return distinct([...smallest, ...scattered.slice(0, more * SCATTERED)]);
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
  return distinct(Array.from({ length: count }, () => arranged(model, model.variables.map(coordinate), random)));
}
