// The line of an edge: straight where it can be, and otherwise bent around the vertices in its way. All is in pixels.
import { distance, type Point } from "./network-layout.js";

export const RADIUS = 15;
const CLEARANCE = RADIUS + 7;
const ARROW = 9;
/** How far the middle of a curve may stand to the side, in the order of trying. */
const BENDS = [0, 28, -28, 44, -44, 64, -64, 88, -88];
const SAMPLES = 24;

export interface Curve {
  /** SVG paths: the line, and the head of its arrow. */
  readonly line: string;
  readonly head: string;
  /** Where its label stands. It is also as far to the side as the curve goes. */
  readonly middle: Point;
  /** Where it leaves the circle of one vertex, and meets that of the other. */
  readonly ends: readonly [Point, Point];
}

const pair = ({ x, y }: Point): string => `${x.toFixed(1)},${y.toFixed(1)}`;

function toward(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The point that is `by` to the side of `at`, across the direction from `from` to `to`. */
function beside(at: Point, from: Point, to: Point, by: number): Point {
  const share = by / (distance(from, to) || 1);
  return { x: at.x - (to.y - from.y) * share, y: at.y + (to.x - from.x) * share };
}

function headAt(tip: Point, from: Point): string {
  const base = toward(tip, from, ARROW);
  return `M${pair(tip)}L${pair(beside(base, from, tip, ARROW / 2))}L${pair(beside(base, from, tip, -ARROW / 2))}Z`;
}

/** A point of the quadratic Bézier curve from `a` to `b`. */
function along(a: Point, control: Point, b: Point, t: number): Point {
  const mix = (p: number, q: number, r: number): number => (1 - t) * (1 - t) * p + 2 * t * (1 - t) * q + t * t * r;
  return { x: mix(a.x, control.x, b.x), y: mix(a.y, control.y, b.y) };
}

function loopAt({ x, y }: Point, lane: number): Curve {
  const reach = 3 * RADIUS + 12 * lane;
  const [start, end] = [-8, 8].map((down) => ({ x: x + RADIUS - 2, y: y + down }));
  const [out, back] = [-24, 24].map((down) => ({ x: x + reach, y: y + down }));
  const middle = { x: (start.x + 3 * out.x) / 4, y };
  return {
    line: `M${pair(start)}C${pair(out)} ${pair(back)} ${pair(end)}`,
    head: headAt(end, back),
    middle,
    ends: [start, end],
  };
}

/**
 * The curve from `a` to `b` that keeps clear of `vertices`, or comes nearest to that. An edge that shares its ends with
 * others has a `lane` from 1 up, and bends to its own right, so that opposite arrows lie apart.
 */
export function curveOf(a: Point, b: Point, vertices: readonly Point[], lane = 0): Curve {
  if (a === b) return loopAt(a, lane);
  const half = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  const others = vertices.filter((vertex) => vertex !== a && vertex !== b);
  const room = (control: Point): number => {
    let least = CLEARANCE;
    for (let step = 1; step < SAMPLES; step++) {
      const point = along(a, control, b, step / SAMPLES);
      for (const other of others) least = Math.min(least, distance(point, other));
    }
    return least;
  };
  const bends = lane === 0 ? BENDS : BENDS.filter((bend) => bend >= 0).map((bend) => bend + 12 * lane);
  let best = { control: half, room: -1 };
  for (const bend of bends) {
    const control = beside(half, a, b, 2 * bend);
    const found = room(control);
    if (found > best.room) best = { control, room: found };
    if (found === CLEARANCE) break;
  }
  const { control } = best;
  const [start, end] = [toward(a, control, RADIUS), toward(b, control, RADIUS + 1)];
  return {
    line: `M${pair(start)}Q${pair(control)} ${pair(end)}`,
    head: headAt(end, control),
    middle: along(start, control, end, 0.5),
    ends: [start, end],
  };
}

/** The sides of a vertex, best first, each with the least angle to an edge at which a word there does not hide it. */
const SIDES = [
  { x: 0, y: -1, angle: 60 },
  { x: 1, y: 0, angle: 35 },
  { x: -1, y: 0, angle: 35 },
  { x: 0, y: 1, angle: 60 },
];

/** The direction from `vertex` in which a word hides none of `curves`, or comes nearest to that. */
export function freeSide(vertex: Point, curves: readonly Curve[]): Point {
  const ends = curves.flatMap(({ ends }) => ends).filter((end) => distance(end, vertex) < CLEARANCE);
  const lacks = SIDES.map(({ x, y, angle }) => {
    const cosines = ends.map((end) => ((end.x - vertex.x) * x + (end.y - vertex.y) * y) / distance(end, vertex));
    return Math.max(0, angle - (Math.acos(Math.min(1, Math.max(-1, ...cosines))) * 180) / Math.PI);
  });
  return SIDES[lacks.indexOf(Math.min(...lacks))];
}
