// How a whole program reads one case, for each of the judge's layouts.
import type { Judging } from "../io/judge/layout.js";
import { INT, namesOf, type Type, typeOfShape } from "../lang/types.js";
import { isList, type Shape } from "../rules/shapes.js";

/** One language's expressions for reading. They must read from left to right. */
export interface Reading {
  readonly int: string;
  readonly text: string;
  readonly grid: string;
  /** Numbers in braces. */
  readonly array: string;
  list(length: string, item: string): string;
  tuple(fields: readonly string[], type: Type): string;
  /** The tuples that equally long arrays make. */
  zip(arrays: readonly string[]): string;
}

export interface Assignment {
  readonly name: string;
  readonly type: Type;
  readonly code: string;
}

function read(shape: Shape, reading: Reading, braces: boolean): string {
  if (shape.kind === "tuple") {
    return reading.tuple(
      shape.fields.map((field) => read(field, reading, braces)),
      typeOfShape(shape),
    );
  }
  if (!isList(shape)) return reading[shape.kind];
  const { item } = shape;
  if (!braces) return reading.list(reading.int, read(item, reading, false));
  return item.kind === "tuple" ? reading.zip(item.fields.map(() => reading.array)) : reading.array;
}

/** The assignments that read one case, and the names that then hold the law's arguments. */
export function readCase(
  position: Shape,
  { layout }: Judging,
  reading: Reading,
  fresh: (wanted: string) => string,
): { assignments: Assignment[]; args: string[] } {
  const fields = namesOf(position).map(({ name, shape }) => ({ name: fresh(name), shape, type: typeOfShape(shape) }));
  const first: Assignment[] = [];
  const then: Assignment[] = [];
  for (const { name, shape, type } of fields) {
    if (layout === "lengths-first" && isList(shape)) {
      const length = fresh(`${name}_length`);
      first.push({ name: length, type: INT, code: reading.int });
      then.push({ name, type, code: reading.list(length, read(shape.item, reading, false)) });
    } else {
      const early = layout === "lengths-first" && shape.kind === "int";
      (early ? first : then).push({ name, type, code: read(shape, reading, layout === "braces") });
    }
  }
  return { assignments: [...first, ...then], args: fields.map(({ name }) => name) };
}

/** All the letters that a position may hold. */
export function alphabetOf(shape: Shape): string {
  if (shape.kind === "tuple") return shape.fields.map(alphabetOf).join("");
  return isList(shape) ? alphabetOf(shape.item) : shape.kind === "int" ? "" : shape.alphabet;
}
