// Lists of edges: their neighbours, their cycles, and the view that permutations, trees and graphs share.
import type { IntShape, ListShape, Shape, Structure, TupleShape } from "./shapes.js";

/** An edge's two ends come first. */
export type Edges = readonly (readonly [number, number, ...unknown[]])[];

/**
 * Each vertex's neighbours, indexed by vertex, in the order of `edges`. With `directed`, those that its edges lead to.
 * It has a place for each of 0 to n, so it serves vertices from 0 and from 1.
 */
export function neighbours(
  n: number,
  edges: readonly (readonly unknown[])[],
  { directed = false }: { readonly directed?: boolean } = {},
): number[][] {
  // The compiler reads this text, so it may call nothing else of ours.
  const adjacent = Array.from({ length: n + 1 }, (): number[] => []);
  for (const [u, v] of edges as Edges) {
    adjacent[u].push(v);
    if (!directed) adjacent[v].push(u);
  }
  return adjacent;
}

/** The most edges that `n` vertices can have; for a permutation, its items. */
export function mostEdges({ is, directed, acyclic }: Structure, n: number): number {
  if (is === "permutation" || n === 0) return n;
  if (acyclic && !directed) return n - 1;
  return (n * (n - 1)) / (directed && !acyclic ? 1 : 2);
}

/** The list within a permutation, a tree or a graph. */
export function listIn(shape: Shape): ListShape {
  return (shape.kind === "tuple" ? shape.fields[1] : shape) as ListShape;
}

/** The shape of an edge's label, if it has one. */
export function labelIn(shape: Shape): Shape | undefined {
  return (listIn(shape).item as TupleShape | (IntShape & { fields?: undefined })).fields?.[2];
}

/** How many vertices a position has, and its edges. A permutation has n items. */
export function partsOf({ is }: Structure, position: unknown): [n: number, items: readonly unknown[]] {
  const items = position as readonly unknown[];
  return is === "graph" ? [items[0] as number, items[1] as unknown[]] : [items.length + Number(is === "tree"), items];
}

export function wholeOf({ is }: Structure, n: number, items: readonly unknown[]): unknown {
  return is === "graph" ? [n, items] : items;
}

/** The same edges between vertices that count from 0 with no gaps, since a graph's own may be too many for an array. */
function compacted(edges: Edges): [n: number, edges: Edges] {
  const top = edges.reduce((most, [u, v]) => Math.max(most, Number(u), Number(v)), 0);
  if (top <= 4 * edges.length + 64) return [top + 1, edges];
  const ids = new Map<number, number>();
  const id = (vertex: number): number => ids.get(vertex) ?? ids.set(vertex, ids.size).size - 1;
  const small = edges.map(([u, v]) => [id(u), id(v)] as const);
  return [ids.size, small];
}

/** Kahn's algorithm: with no cycle, taking away vertices that no edge enters uses up every edge. */
function hasDirectedCycle(n: number, edges: Edges): boolean {
  const adjacent = neighbours(n, edges, { directed: true });
  const entering = new Array<number>(n).fill(0);
  for (const [, v] of edges) entering[v]++;
  const free = [...entering.keys()].filter((vertex) => entering[vertex] === 0);
  for (const u of free) for (const v of adjacent[u]) if (--entering[v] === 0) free.push(v);
  return free.length < n;
}

/** The place of the first edge that closes a cycle, or -1. */
export function firstCycle(given: Edges, directed: boolean): number {
  const [n, edges] = compacted(given);
  if (directed) {
    if (!hasDirectedCycle(n, edges)) return -1;
    let [low, high] = [0, edges.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = hasDirectedCycle(n, edges.slice(0, middle + 1)) ? [low, middle] : [middle + 1, high];
    }
    return low;
  }
  const parent = Array.from({ length: n }, (_, vertex) => vertex);
  const rootOf = (vertex: number): number => {
    let at = vertex;
    for (; parent[at] !== at; at = parent[at]) parent[at] = parent[parent[at]];
    return at;
  };
  return edges.findIndex(([u, v]) => {
    const [a, b] = [rootOf(u), rootOf(v)];
    parent[a] = b;
    return a === b;
  });
}

/** A number for each edge, which is the same for two edges exactly when they join the same vertices. */
export function edgeKeys(given: Edges, directed: boolean): number[] {
  const [n, edges] = compacted(given);
  return edges.map(([u, v]) => (directed || u < v ? u * n + v : v * n + u));
}
