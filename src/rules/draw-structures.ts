// Random permutations, trees and graphs, of the kinds on which wrong solutions fail.
import { mostEdges } from "./graphs.js";
import { type Random, shuffled } from "./random.js";
import type { Structure } from "./shapes.js";

const upTo = (n: number): number[] => Array.from({ length: n }, (_, at) => at);

/** Each gives the parent of vertex `v`, which is a lower one, in a tree whose first `spine` vertices may form a path. */
const TREES: Readonly<Record<string, (v: number, spine: number, random: Random) => number>> = {
  path: (v) => v - 1,
  star: () => 0,
  caterpillar: (v, spine, random) => (v < spine ? v - 1 : random.below(spine)),
  broom: (v, spine) => Math.min(v, spine) - 1,
  spider: (v, spine) => (v % spine === 1 ? 0 : v - 1),
  binary: (v) => (v - 1) >> 1,
  shallow: (v, _, random) => random.below(v),
  deep: (v, _, random) => v - 1 - random.below(Math.min(v, 3)),
};

/** Aldous's method: once its vertices are shuffled, every labelled tree is as likely as any other. */
function uniformTree(n: number, random: Random): number[][] {
  return upTo(n - 1).map((at) => [Math.min(at, random.below(n)), at + 1]);
}

/** Edge i leads from a lower vertex to the vertex i + 1. */
export function treeOf(n: number, random: Random): number[][] {
  if (random.below(4) === 0) return uniformTree(n, random);
  const parentOf = random.pick(Object.values(TREES));
  const spine = random.between(2, Math.max(2, Math.ceil((2 * n) / 3)));
  return upTo(n - 1).map((at) => [parentOf(at + 1, spine, random), at + 1]);
}

/** `count` different edges. In an acyclic graph they go from a lower vertex to a higher. */
function graphOf(structure: Structure, n: number, count: number, random: Random): number[][] {
  const { directed, acyclic } = structure;
  const isForest = acyclic && !directed;
  // Random edges alone seldom make long paths, or leave a sparse graph connected.
  const hasTree = count > 0 && n <= 4 * count + 4 && (isForest || random.below(2) === 0);
  const tree = hasTree ? treeOf(n, random) : upTo(isForest ? count : 0).map((at) => [random.below(at + 1), at + 1]);
  const edges = new Map(
    shuffled(tree, random)
      .slice(0, count)
      .map((edge) => [String(edge), edge]),
  );
  const add = (u: number, v: number): void => {
    const edge = (directed && !acyclic) || u < v ? [u, v] : [v, u];
    if (u !== v && edges.size < count) edges.set(String(edge), edge);
  };
  if (edges.size < count && 2 * count > mostEdges(structure, n)) {
    for (const pair of shuffled(upTo(n * n), random)) add(Math.floor(pair / n), pair % n);
  }
  while (edges.size < count) add(random.below(n), random.below(n));
  return [...edges.values()];
}

function permutationOf(n: number, random: Random): number[] {
  const kind = random.pick(["random", "random", "random", "ascending", "descending", "rotated"]);
  if (kind === "random" || n === 0) return shuffled(upTo(n), random);
  const shift = kind === "rotated" ? random.below(n) : 0;
  const items = upTo(n).map((at) => (kind === "descending" ? n - 1 - at : (at + shift) % n));
  for (let swaps = random.below(3); swaps > 0; swaps--) {
    const [a, b] = [random.below(n), random.below(n)];
    [items[a], items[b]] = [items[b], items[a]];
  }
  return items;
}

/** A permutation's items, or `count` edges with no labels, in a random order and between vertices with random numbers. */
export function drawSkeleton(structure: Structure, n: number, count: number, random: Random): unknown[] {
  const { is, first, directed } = structure;
  if (is === "permutation") return permutationOf(n, random).map((item) => first + item);
  const edges = is === "tree" ? treeOf(n, random) : graphOf(structure, n, count, random);
  // Rules often start at the first vertex, so half of the time that stays the root. A graph of few edges is random as it is.
  const kept = random.below(2);
  const numbers = n > 4 * count + 4 ? [] : [...upTo(kept), ...shuffled(upTo(n).slice(kept), random)];
  return shuffled(edges, random).map((edge) =>
    (directed || random.below(2) === 0 ? edge : edge.toReversed()).map((end) => first + (numbers[end] ?? end)),
  );
}
