// What is wrong with a value as a position, and what a shape promises beyond the bounds of each number and length.
import { type Edges, edgeKeys, firstCycle, partsOf } from "./graphs.js";
import { counted } from "./print.js";
import { type ListShape, type Shape, type Structure, structureOf, type Tie, type TiedSize, tiesOf } from "./shapes.js";
import { shapeAt, sizesIn, valueOfTie } from "./ties.js";

/** The place is built on the way out, so a good value pays nothing for it. */
export class Misfit {
  readonly cause: string;
  /** The place of each field and item on the way to the fault, from the outside in. */
  readonly path: number[];

  constructor(cause: string, path: readonly number[] = []) {
    this.cause = cause;
    this.path = [...path];
  }

  /** As in `v of edge 3 is 9, but the vertices are 1 to 5`. */
  message(shape: Shape): string {
    return `${placeName(shape, this.path) || "the position"} ${this.cause}`;
  }
}

export function nounOf(shape: Shape): string {
  return shape.kind === "grid" ? "row" : shape.kind === "text" ? "letter" : ((shape as ListShape).noun ?? "item");
}

function placeName(shape: Shape, [step, ...rest]: readonly number[]): string {
  if (step === undefined) return "";
  const inner = shape.kind === "tuple" ? shape.fields[step] : ((shape as ListShape).item ?? shape);
  // An edge of a graph needs no "of edges".
  const isPlain = structureOf(shape) && shape.kind === "tuple" && rest.length > 0;
  const own = shape.kind === "tuple" ? shape.names[step] : `${nounOf(shape)} ${step + 1}`;
  return [placeName(inner, rest), !isPlain && own].filter(Boolean).join(" of ");
}

function noVertex(value: number, first: number, last: number, path: readonly number[]): Misfit {
  return new Misfit(
    `is ${value}, but ${last < first ? "there is no vertex" : `the vertices are ${first} to ${last}`}`,
    path,
  );
}

/** The place of the first key that came before, and that earlier place. */
function firstRepeat(keys: readonly unknown[]): [again: number, before: number] | undefined {
  const seen = new Set<unknown>();
  const again = keys.findIndex((key) => seen.size === seen.add(key).size);
  return again < 0 ? undefined : [again, keys.indexOf(keys[again])];
}

function permutationMisfit(items: readonly number[], first: number): Misfit | undefined {
  const last = first + items.length - 1;
  const large = items.findIndex((item) => item > last);
  if (large >= 0) return new Misfit(`is ${items[large]}, but this is a permutation of ${first} to ${last}`, [large]);
  const repeat = firstRepeat(items);
  return (
    repeat &&
    new Misfit(`is ${items[repeat[0]]}, as item ${repeat[1] + 1} is, but a permutation has each number once`, [
      repeat[0],
    ])
  );
}

function structureMisfit(structure: Structure, position: unknown): Misfit | undefined {
  const { is, first, directed, acyclic } = structure;
  const [n, items] = partsOf(structure, position);
  if (is === "permutation") return permutationMisfit(items as number[], first);
  const [edges, last] = [items as Edges, first + Number(n) - 1];
  const place = (edge: number): number[] => (is === "graph" ? [1, edge] : [edge]);
  const outside = edges.findIndex(([u, v]) => u > last || v > last);
  const cycle = acyclic ? firstCycle(edges, directed) : -1;
  if (outside >= 0) {
    const end = Number(edges[outside][0] <= last);
    const { cause, path } = noVertex(edges[outside][end] as number, first, last, [...place(outside), end]);
    return new Misfit(is === "tree" ? `${cause} in a tree of ${counted(edges.length, "edge")}` : cause, path);
  }
  if (is === "tree" && cycle < 0) return undefined;
  const loop = edges.findIndex(([u, v]) => u === v);
  if (loop >= 0) return new Misfit(`joins vertex ${edges[loop][0]} to itself`, place(loop));
  const repeat = firstRepeat(edgeKeys(edges, directed));
  if (repeat) return new Misfit(`repeats edge ${repeat[1] + 1}`, place(repeat[0]));
  return cycle < 0 ? undefined : new Misfit("closes a cycle", place(cycle));
}

/** As in `has 3 items`. */
function stated(shape: Shape, { path, measure }: TiedSize, value: number): string {
  if (measure === "number") return `is ${value}`;
  return `has ${counted(value, measure === "width" ? "column" : nounOf(shapeAt(shape, path)))}`;
}

function tieMisfit(shape: Shape, tie: Tie, position: unknown): Misfit | undefined {
  const x = valueOfTie(position, tie) ?? 0;
  let earlier: { readonly words: string; readonly value: number } | undefined;
  for (const size of tie) {
    const { times, plus } = size;
    const wanted = times * x + plus;
    for (const [value, path] of sizesIn(position, size)) {
      if (size.measure === "vertex") {
        if (value > wanted)
          return noVertex(value, Number((shapeAt(shape, size.path) as { min: number }).min), wanted, path);
      } else if (!Number.isInteger(x)) {
        const form = `a multiple of ${times}${plus === 0 ? "" : plus < 0 ? `, less ${-plus}` : `, plus ${plus}`}`;
        return new Misfit(`${stated(shape, size, value)}, but the judge's format needs ${form}`, path);
      } else if (value !== wanted) {
        const need = earlier?.value === wanted ? "" : `, so it needs ${wanted}`;
        return new Misfit(
          `${stated(shape, size, value)}, but ${earlier ? earlier.words + need : `needs ${wanted}`}`,
          path,
        );
      } else earlier ??= { words: `${placeName(shape, path) || "it"} ${stated(shape, size, value)}`, value };
    }
  }
  return undefined;
}

/** The promise of `shape` itself that a position breaks, though each of its fields and items is in bounds. */
export function brokenPromise(shape: Shape, position: unknown): Misfit | undefined {
  const structure = structureOf(shape);
  let misfit = structure && structureMisfit(structure, position);
  for (const tie of tiesOf(shape)) misfit ??= tieMisfit(shape, tie, position);
  return misfit;
}
