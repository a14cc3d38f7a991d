// All permutations, trees and graphs of one size, without the labels of their edges.
import { type Edges, firstCycle, listIn, mostEdges } from "./graphs.js";
import type { IntShape, Shape, Structure } from "./shapes.js";
import { lengthRange, numberRange } from "./size.js";

/** The fewest and the most vertices, or items of a permutation, within `length`. */
export function orderRange(shape: Shape, { is }: Structure, length: number): [low: number, high: number] {
  if (shape.kind === "tuple") return numberRange(shape.fields[0] as IntShape, { to: 0, length });
  const [low, high] = lengthRange(listIn(shape), length);
  return is === "tree" ? [low + 1, high + 1] : [low, high];
}

/** The fewest and the most edges on `n` vertices. */
export function edgeRange(shape: Shape, structure: Structure, n: number, length: number): [low: number, high: number] {
  const most = mostEdges(structure, n);
  if (structure.is !== "graph") return [most, most];
  const [low, high] = lengthRange(listIn(shape), Math.max(length, n));
  return [low, Math.min(high, most)];
}

function* permutations(n: number, first: number): Generator<number[]> {
  const items = Array.from({ length: n }, (_, at) => first + at);
  for (;;) {
    yield items.slice();
    const rise = items.findLastIndex((item, at) => item < items[at + 1]);
    if (rise < 0) return;
    const larger = items.findLastIndex((item) => item > items[rise]);
    [items[rise], items[larger]] = [items[larger], items[rise]];
    items.push(...items.splice(rise + 1).reverse());
  }
}

/**
 * Each rooted tree once, by the method of Beyer and Hedetniemi: the depths of its vertices in preorder, from the path
 * down to the star. Rules often make the first vertex a root, so trees that differ only in that are told apart.
 */
function* rootedTrees(n: number, first: number): Generator<number[][]> {
  const depths = Array.from({ length: n }, (_, at) => at);
  for (;;) {
    const lastAt = [0];
    yield depths.slice(1).map((depth, at) => {
      lastAt[depth] = at + 1;
      return [first + lastAt[depth - 1], first + at + 1];
    });
    const deep = depths.findLastIndex((depth) => depth > 1);
    if (deep < 0) return;
    const parent = depths.lastIndexOf(depths[deep] - 1, deep);
    for (let at = deep; at < n; at++) depths[at] = depths[at - deep + parent];
  }
}

/** Each way to add edges to `chosen`, in ascending order, until there are `count`. `from` numbers the first pair to try. */
function* edgeSets(structure: Structure, n: number, count: number, chosen: Edges, from: number): Generator<Edges> {
  const { first, directed, acyclic } = structure;
  if (chosen.length === count) return yield chosen;
  for (let pair = from; pair <= n * n - (count - chosen.length); pair++) {
    const [u, v] = [first + Math.floor(pair / n), first + (pair % n)];
    if (directed ? u === v : u >= v) continue;
    const more: Edges = [...chosen, [u, v]];
    if (!acyclic || firstCycle(more, directed) < 0) yield* edgeSets(structure, n, count, more, pair + 1);
  }
}

export function skeletons(structure: Structure, n: number, edges: number): Iterable<readonly unknown[]> {
  if (structure.is === "graph") return edgeSets(structure, n, edges, [], 0);
  return (structure.is === "tree" ? rootedTrees : permutations)(n, structure.first);
}

/** C(a + b, a): the multisets of at most `b` items from `a`. */
export function choose(a: number, b: number): number {
  let ways = 1;
  for (let k = 1; k <= Math.min(a, b) && ways < Infinity; k++) ways = Math.round((ways * (Math.max(a, b) + k)) / k);
  return ways;
}

/** Otter's recurrence, over the sizes of the subtrees at the root. */
function countRootedTrees(n: number): number {
  const [counts, weights] = [[0, 1], [0]];
  for (let size = 1; size < n; size++) {
    if (counts[size] === Infinity) return Infinity;
    weights.push(counts.reduce((sum, count, part) => (part > 0 && size % part === 0 ? sum + part * count : sum), 0));
    counts.push(
      Math.round(weights.reduce((sum, weight, k) => (k > 0 ? sum + weight * counts[size + 1 - k] : 0)) / size),
    );
  }
  return counts[n];
}

/** How many `skeletons` gives. For an acyclic graph it is only a bound, as it counts those with cycles too. */
export function countSkeletons(structure: Structure, n: number, edges: number): number {
  if (structure.is === "tree") return countRootedTrees(n);
  if (structure.is === "graph") return choose(mostEdges({ ...structure, acyclic: false }, n) - edges, edges);
  let ways = 1;
  for (let k = 2; k <= n && ways < Infinity; k++) ways *= k;
  return ways;
}
