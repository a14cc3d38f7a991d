// Shapes that are lists and tuples with a promise. All that ignores bounds, such as keys and compiled rules, sees only those.
import { RulesError } from "./errors.js";
import { mostEdges } from "./graphs.js";
import {
  boundsIn,
  EACH,
  type IntShape,
  type Lengths,
  type ListShape,
  requireKnownKeys,
  requireShape,
  type Shape,
  SIDES,
  type Sides,
  type Structure,
} from "./shapes.js";

/** An edge, with its label where the shape gives it one. */
export type Edge<Label = never> = [Label] extends [never]
  ? readonly [u: number, v: number]
  : readonly [u: number, v: number, label: Label];

interface Numbering {
  /** The number of the first vertex or item: 1 unless given. */
  readonly first?: 0 | 1;
}

interface TreeOptions<Label> extends Numbering {
  /** The fewest vertices: 1 unless given. */
  readonly minSize?: number;
  readonly maxSize?: number;
  /** The shape of an edge's label. */
  readonly edge?: Shape<Label>;
}

interface GraphOptions<Label> extends TreeOptions<Label> {
  readonly maxEdges?: number;
  readonly directed?: boolean;
  /** No cycle: a forest, or with `directed` a DAG. */
  readonly acyclic?: boolean;
}

/** A graph that could have more edges than this, and gives no `maxEdges`, counts as having no bound on them. */
const DENSEST = 1_000_000;

function firstOf({ first = 1 }: Numbering, where: string): number {
  if (first !== 0 && first !== 1) throw new RulesError(`${where}: first must be 0 or 1`);
  return first;
}

function vertexAmong(first: number, most: number | undefined): IntShape {
  return {
    kind: "int",
    min: first,
    max: most === undefined ? undefined : first + Math.max(most, 1) - 1,
    role: "vertex",
  };
}

function edgesOf(end: IntShape, label: Shape | undefined, lengths: Lengths, where: string): ListShape {
  if (label !== undefined) requireShape(label, `${where}: edge`);
  const fields = label ? [end, end, label] : [end, end];
  const item: Shape = { kind: "tuple", names: ["u", "v", "label"].slice(0, fields.length), fields };
  return { kind: "list", item, noun: "edge", ...lengths };
}

/** The numbers 1 to n, each once, in any order. */
export function permutation(options: Partial<Lengths> & Numbering = {}): Shape<readonly number[]> {
  requireKnownKeys(options, ["minLength", "maxLength", "first"], "permutation()");
  const [lengths, first] = [boundsIn(options, "Length", "permutation()"), firstOf(options, "permutation()")];
  const structure: Structure = { is: "permutation", first, directed: false, acyclic: false };
  return { kind: "list", item: vertexAmong(first, lengths.maxLength), ...lengths, structure };
}

/** Equally long lists of `item`. */
export function matrix<P>(item: Shape<P>, options: Sides = {}): Shape<readonly (readonly P[])[]> {
  requireShape(item, "the item of matrix()");
  requireKnownKeys(options, SIDES, "matrix()");
  return {
    kind: "list",
    item: { kind: "list", item, ...boundsIn(options, "Columns", "matrix()") },
    noun: "row",
    ...boundsIn(options, "Rows", "matrix()"),
    ties: [[{ path: [EACH], measure: "length", times: 1, plus: 0 }]],
  };
}

/** A tree on the vertices 1 to n, as its n - 1 edges. */
export function tree<Label = never>(options: TreeOptions<Label> = {}): Shape<readonly Edge<NoInfer<Label>>[]> {
  requireKnownKeys(options, ["minSize", "maxSize", "edge", "first"], "tree()");
  const [{ minLength, maxLength }, first] = [boundsIn(options, "Size", "tree()"), firstOf(options, "tree()")];
  if (minLength === 0) throw new RulesError("tree(): minSize must be 1 or more, since it counts the vertices");
  const lengths = { minLength: minLength - 1, maxLength: maxLength && maxLength - 1 };
  const structure: Structure = { is: "tree", first, directed: false, acyclic: true };
  return { ...edgesOf(vertexAmong(first, maxLength), options.edge, lengths, "tree()"), structure };
}

/** A graph on the vertices 1 to n, as `[n, edges]`. It has no loop, and no edge twice. */
export function graph<Label = never>(
  options: GraphOptions<Label> = {},
): Shape<readonly [n: number, edges: readonly Edge<NoInfer<Label>>[]]> {
  requireKnownKeys(options, ["minSize", "maxSize", "maxEdges", "directed", "acyclic", "edge", "first"], "graph()");
  const [{ minLength, maxLength }, first] = [boundsIn(options, "Size", "graph()"), firstOf(options, "graph()")];
  const { directed = false, acyclic = false } = options;
  if (typeof directed !== "boolean" || typeof acyclic !== "boolean") {
    throw new RulesError("graph(): directed and acyclic must be true or false");
  }
  const structure: Structure = { is: "graph", first, directed, acyclic };
  const possible = mostEdges(structure, maxLength ?? Infinity);
  const { maxEdges = possible <= DENSEST ? possible : undefined } = options;
  if (maxEdges !== undefined && !(Number.isSafeInteger(maxEdges) && maxEdges >= 0)) {
    throw new RulesError("graph(): maxEdges must be a whole number, 0 or more");
  }
  const edges = edgesOf(vertexAmong(first, maxLength), options.edge, { minLength: 0, maxLength: maxEdges }, "graph()");
  const n: IntShape = { kind: "int", min: minLength, max: maxLength, role: "length" };
  return { kind: "tuple", names: ["n", "edges"], fields: [n, edges], structure };
}

/** A vertex of the tree or graph in the same tuple, numbered as that is. */
export function vertex(options: Numbering = {}): Shape<number> {
  requireKnownKeys(options, ["first"], "vertex()");
  return { kind: "int", min: firstOf(options, "vertex()"), max: undefined, role: "free vertex" };
}
