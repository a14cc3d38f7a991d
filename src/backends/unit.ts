// What an emitter is given to write out, in terms that are the same for every language.

import type { Judging } from "../io/judge/layout.js";
import { apply, constant, reference, type Scope, type Term, type Variable } from "../lang/terms.js";
import { fieldsOf, INT, type Type, typeOfShape } from "../lang/types.js";
import type { Shape } from "../rules/shapes.js";
import { type Range, spanning, union } from "./ranges.js";

/** The Grundy values of the parts of a sum. */
export interface Table {
  /** -1 where a part has none. */
  readonly values: readonly number[];
  /** From a part to its place among the values, or -1. */
  readonly place: Scope;
  /** The sorted parts, where no formula gives the place. */
  readonly parts?: { readonly variable: Variable; readonly term: Term };
  /** What the code says of a part that has no value in the table. */
  readonly missing: string;
  /** A sentence, if the table stops short of the shape's bounds. */
  readonly shortfall?: string;
}

/** One law, to be written as one function. */
export interface Routine {
  readonly scope: Scope;
  /** For each parameter of `scope`, how to sort its multisets, if it has any. */
  readonly sorting: readonly (Term | undefined)[];
}

export interface Unit extends Routine {
  readonly comment: readonly string[];
  readonly shape: Shape;
  /** When a position that Alice does not win is drawn. */
  readonly draw: Routine | undefined;
  readonly table: Table | undefined;
  /** For a whole program. With `single`, there is one case and no count. */
  readonly judging: Judging;
  readonly single: boolean;
}

export function field(tuple: Term, index: number): Term {
  return apply("field", (fieldsOf(tuple.type) as Type[])[index], [tuple, constant(index)]);
}

/** `term` with its multisets sorted; undefined if it has none. */
export function sortingOf(shape: Shape, term: Term): Term | undefined {
  if (shape.kind === "tuple") {
    const fields = shape.fields.map((inner, index) => sortingOf(inner, field(term, index)));
    const all = fields.map((sorted, index) => sorted ?? field(term, index));
    return fields.some(Boolean) ? apply("array", term.type, all) : undefined;
  }
  if (shape.kind !== "list" && shape.kind !== "multiset") return undefined;
  const params = [
    { name: "item", type: typeOfShape(shape.item) },
    { name: "index", type: INT },
  ];
  const body = sortingOf(shape.item, reference(params[0]));
  const items = body && apply("map", term.type, [term, { kind: "arrow", params, shared: [], body, type: body.type }]);
  return shape.kind === "multiset" ? apply("sorted", term.type, [items ?? term]) : items;
}

/** The numbers that a position may hold, where `limit` stands in for an upper bound. */
export function rangeOfShape(shape: Shape, limit: number): Range {
  if (shape.kind === "int")
    return spanning(Number(shape.min), Math.max(limit, Number(shape.min), Number(shape.max ?? 0)));
  if (shape.kind === "tuple") return union(shape.fields.map((inner) => rangeOfShape(inner, limit)));
  return "item" in shape ? rangeOfShape(shape.item, limit) : spanning(0);
}
