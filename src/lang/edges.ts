// The functions of laws on trees. Edges come as one list of their ends, so edge i joins `ends[2i]` and `ends[2i + 1]`.
// A vertex's place is its index among the ascending vertices.
import type { Integer } from "../rules/integer.js";
import { shorten } from "../rules/print.js";
import { sortIntegers } from "../rules/sort.js";
import { Fault } from "./errors.js";
import { itemAt, type Numbers, rank } from "./lists.js";

interface RootedTree {
  readonly vertices: Numbers;
  /** The places in breadth-first order, so each comes after its parent. */
  readonly downwards: readonly number[];
  /** By place. The root is its own parent. */
  readonly parents: readonly number[];
}

export function endsOf(edges: readonly Numbers[]): Numbers {
  const ends: Integer[] = [];
  for (const edge of edges) ends.push(itemAt(edge, 0) as Integer, itemAt(edge, 1) as Integer);
  return ends;
}

export function verticesOf(ends: Numbers, root: Integer): Numbers {
  return sortIntegers([...ends, root]).filter((vertex, index, all) => vertex !== all[index - 1]);
}

function noVertex(vertex: Integer): Fault {
  return new Fault(`${shorten(String(vertex), 30)} is not a vertex of these edges`);
}

export function placeOfVertex(vertices: Numbers, vertex: Integer): number {
  // Vertices are mostly numbered without gaps, and then no search is needed.
  const guess = Number(vertex) - Number(vertices[0]);
  const place = vertices[guess] === vertex ? guess : rank(vertices, vertex, false);
  if (vertices[place] !== vertex) throw noVertex(vertex);
  return place;
}

function rooted(ends: Numbers, root: Integer): RootedTree {
  if (ends.length > 0 && !ends.includes(root)) throw noVertex(root);
  const vertices = verticesOf(ends, root);
  const places = ends.map((vertex) => placeOfVertex(vertices, vertex));
  const neighbours = vertices.map((): number[] => []);
  for (let end = 0; end < places.length; end++) neighbours[places[end]].push(places[end ^ 1]);
  const downwards = [placeOfVertex(vertices, root)];
  const parents = vertices.map((_, place) => (place === downwards[0] ? place : -1));
  for (const place of downwards) {
    for (const next of neighbours[place]) {
      if (parents[next] >= 0) continue;
      parents[next] = place;
      downwards.push(next);
    }
  }
  if (downwards.length < vertices.length) throw new Fault("these edges are not a tree, as they are not connected");
  if (ends.length > 2 * (vertices.length - 1)) throw new Fault("these edges are not a tree, as they have a cycle");
  return { vertices, downwards, parents };
}

/** The root's value. `combine` gets the values of a vertex's children, by ascending child. */
export function foldTree(
  ends: Numbers,
  root: Integer,
  combine: (children: Numbers, vertex: Integer) => Integer,
): Integer {
  const { vertices, downwards, parents } = rooted(ends, root);
  const children = vertices.map((): number[] => []);
  for (const [place, parent] of parents.entries()) if (parent !== place) children[parent].push(place);
  const values = vertices.map((): Integer => 0);
  for (const place of downwards.toReversed()) {
    const below = children[place].map((child) => values[child]);
    values[place] = combine(below, vertices[place]);
  }
  return values[downwards[0]];
}

export function depths(ends: Numbers, root: Integer): number[] {
  const { downwards, parents } = rooted(ends, root);
  const found = parents.map(() => 0);
  for (const place of downwards.slice(1)) found[place] = found[parents[place]] + 1;
  return found;
}

export function subtreeSizes(ends: Numbers, root: Integer): number[] {
  const { downwards, parents } = rooted(ends, root);
  const sizes = parents.map(() => 1);
  for (const place of downwards.slice(1).reverse()) sizes[parents[place]] += sizes[place];
  return sizes;
}

export function distance(ends: Numbers, from: Integer, to: Integer): number {
  return depths(ends, from)[placeOfVertex(verticesOf(ends, from), to)];
}

/** A vertex that is farthest from any other is an end of a longest path. */
export function diameter(ends: Numbers): number {
  if (ends.length === 0) return 0;
  const { vertices, downwards } = rooted(ends, ends[0]);
  return depths(ends, vertices[downwards[downwards.length - 1]]).reduce((a, b) => Math.max(a, b));
}
