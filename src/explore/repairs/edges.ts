// Promises that a plain list is a tree or a graph: as parents, or as edges whose two ends come first.
import { drawSkeleton, treeOf } from "../../rules/draw-structures.js";
import { type Edges, edgeKeys, firstCycle, mostEdges } from "../../rules/graphs.js";
import {
  type IntShape,
  isList,
  type ListShape,
  type Shape,
  type Structure,
  type TupleShape,
} from "../../rules/shapes.js";
import { roomFrom } from "./items.js";
import { type Items, mapAt, type Repair } from "./repair.js";

/** Vertices count from the least number of their field, and no statement counts them from further out than this. */
function isVertex(shape: Shape | undefined): shape is IntShape & { min: number } {
  return shape?.kind === "int" && shape.min >= -1 && shape.min <= 1;
}

/**
 * Item i is the parent of the vertex `first + i + 1`, and so a lower one. With `root`, the list starts at the root,
 * which has the least number in place of a parent, and the vertices count from `root` above that.
 */
function parents(vertex: IntShape & { min: number }, path: readonly number[], root?: number): Repair<Items> {
  const [first, skipped] = [vertex.min + (root ?? 0), Number(root !== undefined)];
  const parentIn = (item: unknown): number => (path.length > 0 ? (item as number[])[0] : (item as number));
  return {
    stage: "trees",
    holds: (items) =>
      items.every((item, at) =>
        at < skipped
          ? parentIn(item) === vertex.min
          : first <= parentIn(item) && parentIn(item) <= first + at - skipped,
      ),
    mend(items, random) {
      const edges = treeOf(items.length + 1 - skipped, random);
      const parentAt = (at: number): number =>
        at < skipped ? vertex.min : first + Math.min(edges[at - skipped][0], roomFrom(first, vertex) - 1);
      return items.map((item, at) => mapAt(item, path, () => parentAt(at)));
    },
  };
}

function isKept({ first, directed, acyclic }: Structure, n: number, edges: Edges): boolean {
  return (
    edges.every(([u, v]) => u !== v && Math.min(Number(u), Number(v)) >= first && u < first + n && v < first + n) &&
    new Set(edgeKeys(edges, directed)).size === edges.length &&
    !(acyclic && firstCycle(edges, directed) >= 0)
  );
}

/** The ends of `skeleton`, with what follows the ends in `edges`. */
function labelled(skeleton: Items, edges: Edges): Edges {
  return skeleton.map((ends, at) => [...(ends as [number, number]), ...edges[at].slice(2)]);
}

/** The least vertex of a list of edges, and how many vertices its bounds allow. */
function verticesOf(shape: Shape): { first: number; room: number } | undefined {
  const [u, v] = isList(shape) && shape.item.kind === "tuple" ? shape.item.fields : [];
  if (!isVertex(u) || u.min < 0 || v?.kind !== "int") return undefined;
  return { first: u.min, room: Math.min(roomFrom(u.min, u), roomFrom(u.min, v)) };
}

function tree(first: number, room: number): Repair<Edges> {
  const structure: Structure = { is: "tree", first, directed: false, acyclic: true };
  return {
    stage: "trees",
    holds: (edges) => isKept(structure, edges.length + 1, edges),
    mend(edges, random) {
      const n = Math.max(1, Math.min(edges.length + 1, room));
      return labelled(drawSkeleton(structure, n, n - 1, random), edges);
    },
  };
}

/** A simple graph, a simple directed one, and an acyclic one, each as the pair of its vertex count and its edges. */
function graphs(first: number, fewest: number, room: number): Repair<readonly [number, Edges]>[] {
  const kinds = [
    { directed: true, acyclic: true },
    { directed: false, acyclic: false },
    { directed: true, acyclic: false },
  ];
  return kinds.map((kind) => {
    const structure: Structure = { is: "graph", first, ...kind };
    return {
      stage: "graphs",
      holds: ([n, edges]) => isKept(structure, Number(n), edges),
      mend([, edges], random) {
        // The drawn count of vertices has nothing to do with the edges, so it gives way.
        let dense = Math.max(fewest, 1);
        while (dense < room && mostEdges(structure, dense) < edges.length) dense++;
        const n = random.between(dense, Math.max(dense, Math.min(edges.length + 2, room)));
        const count = Math.min(edges.length, mostEdges(structure, n));
        return [n, labelled(drawSkeleton(structure, n, count, random), edges)];
      },
    };
  });
}

const LOWER_END_FIRST: Repair<Edges> = {
  stage: "graphs",
  holds: (edges) => edges.every(([u, v]) => u <= v),
  mend: (edges) => edges.map(([u, v, ...label]) => (u <= v ? [u, v, ...label] : [v, u, ...label])),
};

export function* edgeRepairs(shape: ListShape): Generator<Repair> {
  const [parent, path] = shape.item.kind === "tuple" ? [shape.item.fields[0], [0]] : [shape.item, []];
  if (isVertex(parent)) for (const root of [undefined, 0, 1]) yield parents(parent, path, root);
  const vertices = verticesOf(shape);
  if (!vertices) return;
  yield tree(vertices.first, vertices.room);
  for (const { stage, holds, mend } of graphs(vertices.first, 1, vertices.room)) {
    yield {
      stage,
      holds: (edges) => holds([Infinity, edges as Edges]),
      mend: (edges, random) => mend([Infinity, edges as Edges], random)[1],
    };
  }
  yield LOWER_END_FIRST;
}

/** Graphs whose count of vertices is another field. */
export function* countedGraphRepairs({ fields }: TupleShape): Generator<Repair<Items>> {
  for (const [at, field] of fields.entries()) {
    const vertices = verticesOf(field);
    for (const [other, count] of fields.entries()) {
      if (!vertices || count.kind !== "int") continue;
      const graphIn = (items: Items): [number, Edges] => [items[other] as number, items[at] as Edges];
      const room = Math.min(vertices.room, roomFrom(1, count));
      for (const { stage, holds, mend } of graphs(vertices.first, Number(count.min), room)) {
        yield {
          stage,
          holds: (items) => holds(graphIn(items)),
          mend(items, random) {
            const [n, edges] = mend(graphIn(items), random);
            return items.with(other, n).with(at, edges);
          },
        };
      }
    }
  }
}
