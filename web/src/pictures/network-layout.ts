// Where the vertices of a tree or a graph stand. One unit is about the length of an edge.
import type { Structure } from "../../../src/rules/shapes.js";
import type { Network } from "./network.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export type Places = ReadonlyMap<number, Point>;

const STRESS_ROUNDS = 150;
/** No two vertices of a graph stand closer than this. */
const LEAST_GAP = 0.9;

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Each vertex's neighbours, ascending, so that the order of the edges does not change the picture. */
function adjacency({ vertices, links }: Network): (vertex: number) => readonly number[] {
  const adjacent = new Map(vertices.map((vertex) => [vertex, [] as number[]]));
  for (const { u, v } of links.values()) {
    adjacent.get(u)?.push(v);
    adjacent.get(v)?.push(u);
  }
  for (const others of adjacent.values()) others.sort((a, b) => a - b);
  return (vertex) => adjacent.get(vertex) ?? [];
}

/** Breadth-first search: the depth and the parent of each vertex that `root` reaches, nearest first. */
function reached(root: number, next: (vertex: number) => readonly number[]): Map<number, [number, number?]> {
  const found = new Map<number, [depth: number, parent?: number]>([[root, [0]]]);
  for (const [vertex, [depth]] of found) {
    for (const other of next(vertex)) if (!found.has(other)) found.set(other, [depth + 1, vertex]);
  }
  return found;
}

/** Some vertices with their places: a subtree, or a component. */
type Piece = readonly (readonly [vertex: number, place: Point])[];

const shifted = (tree: Piece, right: number, down: number): Piece =>
  tree.map(([vertex, { x, y }]) => [vertex, { x: x + right, y: y + down }]);

/** From left to right, each as close to those before it as its levels allow. Each has its root first, at x = 0. */
function sideBySide(trees: readonly Piece[]): Piece[] {
  const rightmost: number[] = [];
  return trees.map((tree, index) => {
    const push = index === 0 ? 0 : Math.max(...tree.map(([, { x, y }]) => (rightmost[y] ?? -Infinity) + 1 - x));
    const placed = shifted(tree, push, 0);
    for (const [, { x, y }] of placed) rightmost[y] = Math.max(rightmost[y] ?? -Infinity, x);
    return placed;
  });
}

/** Reingold and Tilford's tidy drawing of a spanning forest. It hangs from a field called `root`, or the lowest vertex. */
function tidy(network: Network): Places {
  const next = adjacency(network);
  const roots = network.vertices.filter((vertex) => network.marks.get(vertex)?.includes("root"));
  const seen = new Set<number>();
  const trees: Piece[] = [];
  for (const root of [...roots, ...network.vertices]) {
    if (seen.has(root)) continue;
    const found = reached(root, next);
    const below = (vertex: number): Piece => {
      seen.add(vertex);
      const children = [...new Set(next(vertex))].filter((other) => found.get(other)?.[1] === vertex);
      const placed = sideBySide(children.map(below));
      const middle = (placed.at(-1)?.[0][1].x ?? 0) / 2;
      return [[vertex, { x: 0, y: 0 }], ...shifted(placed.flat(), -middle, 1)];
    };
    trees.push(below(root));
  }
  return new Map(sideBySide(trees).flat());
}

/** Layers by the longest path, so that every arrow points down. Undefined if there is a cycle. */
function layered({ vertices, links }: Network): Places | undefined {
  const sources = new Map(vertices.map((vertex) => [vertex, [] as number[]]));
  for (const { u, v } of links.values()) sources.get(v)?.push(u);
  const places = new Map<number, Point>();
  const from = (vertex: number): number[] => sources.get(vertex) ?? [];
  for (let y = 0; places.size < vertices.length; y++) {
    const layer = vertices.filter((vertex) => !places.has(vertex) && from(vertex).every((u) => places.has(u)));
    if (layer.length === 0) return undefined;
    // A vertex that stands below the mean of its sources makes few crossings.
    const pull = (vertex: number): number => (y === 0 ? 0 : mean(from(vertex).map((u) => places.get(u)?.x ?? 0)));
    layer.sort((a, b) => pull(a) - pull(b));
    for (const [index, vertex] of layer.entries()) places.set(vertex, { x: 1.3 * (index - (layer.length - 1) / 2), y });
  }
  return places;
}

/** Stress majorisation, from a circle: distances in the picture come close to those in the connected graph. */
function byStress(vertices: readonly number[], next: (vertex: number) => readonly number[]): Piece {
  const wanted = vertices.map((vertex) => {
    const found = reached(vertex, next);
    return vertices.map((other) => found.get(other)?.[0] ?? 0);
  });
  const radius = Math.max(...wanted.flat());
  const points = vertices.map((_, index): Point => {
    const angle = (2 * Math.PI * index) / vertices.length;
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
  for (let round = 0; round < STRESS_ROUNDS && points.length > 1; round++) {
    for (const [index, point] of points.entries()) {
      let [x, y, weights] = [0, 0, 0];
      for (const [at, other] of points.entries()) {
        if (at === index) continue;
        const weight = 1 / (wanted[index][at] * wanted[index][at]);
        const stretch = wanted[index][at] / (distance(point, other) || 1);
        x += weight * (other.x + stretch * (point.x - other.x));
        y += weight * (other.y + stretch * (point.y - other.y));
        weights += weight;
      }
      points[index] = { x: x / weights, y: y / weights };
    }
  }
  const closest = Math.min(
    ...points.flatMap((point, at) => points.slice(0, at).map((other) => distance(point, other))),
  );
  const scale = Math.max(1.3, LEAST_GAP / (closest || 1));
  return points.map(({ x, y }, index) => [vertices[index], { x: x * scale, y: y * scale }]);
}

/** The components of any graph, each drawn alone, and set in rows like words. */
function byComponents(network: Network): Places {
  const next = adjacency(network);
  const places = new Map<number, Point>();
  const rowWidth = Math.max(4, 1.5 * Math.sqrt(network.vertices.length));
  let [left, top, bottom] = [0, 0, 0];
  for (const vertex of network.vertices) {
    if (places.has(vertex)) continue;
    const piece = byStress([...reached(vertex, next).keys()], next);
    const [xs, ys] = [piece.map(([, { x }]) => x), piece.map(([, { y }]) => y)];
    const width = Math.max(...xs) - Math.min(...xs);
    if (left > 0 && left + width > rowWidth) [left, top] = [0, bottom + 1];
    for (const [member, place] of shifted(piece, left - Math.min(...xs), top - Math.min(...ys))) {
      places.set(member, place);
      bottom = Math.max(bottom, place.y);
    }
    left += width + 1;
  }
  return places;
}

function isTreeLike({ is, acyclic, directed }: Structure): boolean {
  return is === "tree" || (acyclic && !directed);
}

/**
 * The places for the last of `networks`, which are the positions of one play. An earlier layout is kept while it has
 * every vertex, and in a tree every edge, so that vertices stand still from move to move.
 */
export function placesOf(structure: Structure, networks: readonly Network[]): Places {
  const holds = (base: Network, { vertices, links }: Network): boolean =>
    vertices.every((vertex) => base.vertices.includes(vertex)) &&
    (structure.is !== "tree" || [...links.keys()].every((key) => base.links.has(key)));
  const base = networks.reduce((kept, network) => (holds(kept, network) ? kept : network));
  if (isTreeLike(structure)) return tidy(base);
  return (structure.directed && layered(base)) || byComponents(base);
}
