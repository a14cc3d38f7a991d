// A tree or a graph as it is drawn. After a move it may be any list of edges, so nothing here relies on its promises.
import { sameData } from "../../../src/rules/data.js";
import { partsOf } from "../../../src/rules/graphs.js";
import { EACH, isTreeOrGraph, type Shape, type Structure, structureOf, tiesOf } from "../../../src/rules/shapes.js";
import { shapeAt, sizesIn } from "../../../src/rules/ties.js";

const MAX_VERTICES = 100;
const MAX_EDGES = 300;

export interface Link {
  /** The same in every position that has this edge, wherever it stands in the list. */
  readonly key: string;
  readonly u: number;
  readonly v: number;
  readonly label: unknown;
}

export interface Network {
  /** Ascending. A tree has those that an edge or a field names. */
  readonly vertices: readonly number[];
  readonly links: ReadonlyMap<string, Link>;
  /** By vertex, the names of the `vertex()` fields that stand on it. */
  readonly marks: ReadonlyMap<number, readonly string[]>;
}

type Edges = readonly (readonly [number, number, unknown?])[];

/** The tree or graph that a shape is, or that the `vertex()` fields of a tuple refer to. */
export function networkShapeIn(shape: Shape): { readonly own: Shape; readonly field?: number } | undefined {
  if (isTreeOrGraph(shape)) return { own: shape };
  if (shape.kind !== "tuple" || !tiesOf(shape).some((tie) => tie.some(({ measure }) => measure === "vertex")))
    return undefined;
  const field = shape.fields.findIndex(isTreeOrGraph);
  return field < 0 ? undefined : { own: shape.fields[field], field };
}

/** Whether a tree or a graph is small enough to draw. */
export function isDrawable(shape: Shape, value: unknown): boolean {
  const structure = structureOf(shape) as Structure;
  const [n, edges] = partsOf(structure, value);
  const ends = new Set((edges as Edges).flatMap((edge) => edge.slice(0, 2)));
  if (edges.length > MAX_EDGES || ends.size > MAX_VERTICES || ![...ends].every(Number.isSafeInteger)) return false;
  return structure.is === "tree" || (typeof n === "number" && n <= MAX_VERTICES);
}

function linksOf(edges: Edges, directed: boolean): Map<string, Link> {
  const links = new Map<string, Link>();
  const copies = new Map<string, number>();
  for (const [from, to, label] of edges) {
    const [u, v] = directed || from <= to ? [from, to] : [to, from];
    const ends = `${u},${v}`;
    const copy = copies.get(ends) ?? 0;
    copies.set(ends, copy + 1);
    links.set(`${ends},${copy}`, { key: `${ends},${copy}`, u, v, label });
  }
  return links;
}

/** The names of the tuples' fields along `path`, as in `coins.at`. */
function nameAt(shape: Shape, path: readonly number[]): string {
  const names = path.flatMap((step, depth) => {
    const outer = shapeAt(shape, path.slice(0, depth));
    return step !== EACH && outer.kind === "tuple" ? [outer.names[step]] : [];
  });
  return names.join(".");
}

function marksOf(shape: Shape, value: unknown): Map<number, string[]> {
  const marks = new Map<number, string[]>();
  for (const size of tiesOf(shape).flat()) {
    for (const [vertex] of size.measure === "vertex" ? sizesIn(value, size) : []) {
      marks.set(vertex, [...(marks.get(vertex) ?? []), nameAt(shape, size.path)]);
    }
  }
  return marks;
}

/** The network in a value of a shape for which `networkShapeIn` finds one. Undefined if it is too large to draw. */
export function networkOf(shape: Shape, value: unknown): Network | undefined {
  const { own, field } = networkShapeIn(shape) as NonNullable<ReturnType<typeof networkShapeIn>>;
  const whole = field === undefined ? value : (value as readonly unknown[])[field];
  if (!isDrawable(own, whole)) return undefined;
  const structure = structureOf(own) as Structure;
  const [n, edges] = partsOf(structure, whole);
  const links = linksOf(edges as Edges, structure.directed);
  const marks = marksOf(shape, value);
  // Rules may use a number below the first vertex for a piece that is off the tree.
  const named =
    structure.is === "tree"
      ? [...marks.keys()].filter((vertex) => vertex >= structure.first)
      : Array.from({ length: n }, (_, index) => structure.first + index);
  const vertices = new Set([...named, ...Array.from(links.values(), ({ u, v }) => [u, v]).flat()]);
  return { vertices: [...vertices].sort((a, b) => a - b), links, marks };
}

/** The edges that go, come or change their label, and the vertices that go, come, or gain or lose a mark. */
export function differences(from: Network, to: Network): { links: string[]; vertices: number[] } {
  const differs = (key: string): boolean =>
    from.links.has(key) !== to.links.has(key) || !sameData(from.links.get(key)?.label, to.links.get(key)?.label);
  const [before, after] = [new Set(from.vertices), new Set(to.vertices)];
  return {
    links: [...new Set([...from.links.keys(), ...to.links.keys()])].filter(differs),
    vertices: [...new Set([...before, ...after])].filter(
      (vertex) => before.has(vertex) !== after.has(vertex) || !sameData(from.marks.get(vertex), to.marks.get(vertex)),
    ),
  };
}

/** Where a change to an edge or a vertex is filed, below the path of its network. */
export const linkPath = (path: string, key: string): string => `${path}/edge/${key}`;
export const vertexPath = (path: string, vertex: number): string => `${path}/vertex/${vertex}`;
