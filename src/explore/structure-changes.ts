// Changes that keep the promises of a shape: a tree stays a tree, and lengths that are tied stay so.
import { type Edges, neighbours, partsOf, wholeOf } from "../rules/graphs.js";
import type { Random } from "../rules/random.js";
import {
  EACH,
  type IntShape,
  type Shape,
  type Structure,
  structureOf,
  type Tie,
  type TiedSize,
} from "../rules/shapes.js";
import { shapeAt } from "../rules/ties.js";

type Items = readonly unknown[];

/** A permutation with two items swapped, or a tree or a graph with one end of an edge moved. It may no longer be one. */
export function rearranged(structure: Structure, position: unknown, random: Random): unknown {
  const [n, items] = partsOf(structure, position);
  if (items.length === 0) return undefined;
  const [at, other] = [random.below(items.length), random.below(n)];
  if (structure.is === "permutation") return items.with(at, items[other]).with(other, items[at]);
  return wholeOf(structure, n, items.with(at, (items[at] as Items).with(random.below(2), structure.first + other)));
}

/** In a tree, a vertex that goes is merged with the nearest one towards a vertex that stays. */
function contracted(edges: Edges, n: number, first: number, isGone: (vertex: number) => boolean): Edges {
  const adjacent = neighbours(n, edges);
  const root = Array.from({ length: n }, (_, at) => first + at).find((vertex) => !isGone(vertex));
  const merged = new Map(root === undefined ? [] : [[root, root]]);
  for (const [u, into] of merged) for (const v of adjacent[u]) if (!merged.has(v)) merged.set(v, isGone(v) ? into : v);
  return edges
    .map(([u, v, ...label]) => [merged.get(u) as number, merged.get(v) as number, ...label] as const)
    .filter(([u, v]) => u !== v);
}

/** Without `run` vertices, or items of a permutation, from the place `at` on. The others are numbered again. */
export function withoutVertices(structure: Structure, position: unknown, at: number, run: number): unknown {
  const { is, first } = structure;
  const [n, items] = partsOf(structure, position);
  if (is === "permutation") {
    const kept = (items as number[]).toSpliced(at, run);
    const ranks = new Map(kept.toSorted((a, b) => a - b).map((item, rank) => [item, first + rank]));
    return kept.map((item) => ranks.get(item));
  }
  const isGone = (vertex: number): boolean => vertex >= first + at && vertex < first + at + run;
  const renumbered = (vertex: number): number => (vertex < first + at ? vertex : vertex - run);
  const edges = items as Edges;
  const kept = is === "tree" ? contracted(edges, n, first, isGone) : edges.filter(([u, v]) => !isGone(u) && !isGone(v));
  return wholeOf(
    structure,
    n - run,
    kept.map(([u, v, ...label]) => [renumbered(u), renumbered(v), ...label]),
  );
}

function cut(shape: Shape, value: unknown, size: TiedSize, depth: number, at: number, run: number): unknown {
  const [structure, step, items] = [structureOf(shape), size.path[depth], value as Items];
  if (structure && step === (structure.is === "graph" ? 0 : undefined))
    return withoutVertices(structure, value, at, run);
  if (step !== undefined) {
    const inner = (item: unknown): unknown => cut(shapeAt(shape, [step]), item, size, depth + 1, at, run);
    return step === EACH ? items.map(inner) : items.with(step, inner(items[step]));
  }
  const without = (own: Items): Items => {
    const from = Math.min(at, own.length - run);
    return own.slice(0, from).concat(own.slice(from + run));
  };
  if (size.measure === "length") return without(items);
  if (size.measure === "width") return (items as Items[]).map(without);
  const [number, first] = [value as number, Number((shape as IntShape).min)];
  return size.measure === "number"
    ? number - run
    : number < first + at
      ? number
      : Math.max(number - run, at + first - 1, first);
}

/** With the x of `tie` less by `run`: each of its lists loses the items from the place `at` on. */
export function withoutRun(shape: Shape, position: unknown, tie: Tie, at: number, run: number): unknown {
  return tie.reduce((value, size) => cut(shape, value, size, 0, size.times * at, size.times * run), position);
}
