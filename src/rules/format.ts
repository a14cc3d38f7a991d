// How one case of a judge's input is laid out. The reader, the writer and emitted programs all follow this one description.
import { isList, type ListShape, type Shape, structureOf, type TupleShape } from "./shapes.js";

/** It is `times * x + plus`, where x is the item at `source`. A plain number has no source. */
export interface Length {
  readonly source: number | undefined;
  readonly times: number;
  readonly plus: number;
  /** For messages, where it has a name. */
  readonly text?: string | undefined;
}

/** A number that is no part of the position. It is written from the first length that it gives. */
export interface CountItem {
  readonly is: "count";
  readonly name: string;
  /** The field that it counts, where the count has no name of its own. */
  readonly of?: string;
}

/** Without lengths, it is written as in the standard judge. */
export interface FieldItem {
  readonly is: "field";
  readonly name: string;
  /** The places of the fields on the way to it. */
  readonly path: readonly number[];
  readonly shape: Shape;
  /** Where the field is a list of tuples, and the item holds only this part of each. `shape` is then the list of those. */
  readonly column?: number;
  /** Its length, and that of its rows. */
  readonly lengths: readonly Length[];
}

export type FormatItem = CountItem | FieldItem;

/** How a value is made of the items: it is the item at a place, a tuple, or a list of the tuples that its columns make. */
export type Assembly =
  | number
  | { readonly fields: readonly Assembly[] }
  | { readonly columns: readonly number[]; readonly shape: ListShape };

export interface Format {
  readonly items: readonly FormatItem[];
  /** The places of the items that start a line. */
  readonly breaks: ReadonlySet<number>;
  readonly assembly: Assembly;
  /** By item: the first field whose length it gives, and which of the field's lengths that is. */
  readonly uses: readonly (Use | undefined)[];
}

export interface Use {
  readonly field: FieldItem;
  readonly side: number;
}

/** Every length that the item at `source` gives. */
export function usesOf(items: readonly FormatItem[], source: number): Use[] {
  return items.flatMap((field) =>
    field.is === "field"
      ? field.lengths.flatMap((length, side) => (length.source === source ? [{ field, side }] : []))
      : [],
  );
}

export function formatOf(items: readonly FormatItem[], breaks: Iterable<number>, assembly: Assembly): Format {
  return { items, breaks: new Set(breaks), assembly, uses: items.map((_, at) => usesOf(items, at)[0]) };
}

/** Whether a value is one word, with no length of its own. */
export function isWord({ kind }: Shape): boolean {
  return kind === "int" || kind === "text";
}

export function isMatrix(shape: Shape): boolean {
  return shape.kind === "grid" || (isList(shape) && shape.noun === "row");
}

/** The counts that go before a list or a grid, the first of them at `source`, and the field with the lengths that they give. */
function withCounts(field: Omit<FieldItem, "lengths">, source: number): [CountItem[], FieldItem] {
  const isTree = structureOf(field.shape)?.is === "tree";
  const isEdges = isList(field.shape) && field.shape.noun === "edge";
  const [names, texts] = isMatrix(field.shape)
    ? [["the height", "the width"]]
    : isTree
      ? [["the number of vertices"], ["n - 1"]]
      : isEdges
        ? [["the number"], ["m"]]
        : [["the length"], []];
  const lengths = names.map(
    (_, at): Length => ({ source: source + at, times: 1, plus: isTree ? -1 : 0, text: (texts ?? names)[at] }),
  );
  return [names.map((name) => ({ is: "count", name, of: field.name })), { ...field, lengths }];
}

function fieldsOf({ fields, names }: TupleShape): FieldItem[] {
  return fields.map((shape, at) => ({ is: "field", name: names[at], path: [at], shape, lengths: [] }));
}

/** A tuple's numbers and the lengths of its lists on one line; then the other fields. */
export function lengthsFirstFormat(shape: TupleShape): Format {
  const head: FormatItem[] = [];
  const body: FieldItem[] = [];
  for (const field of fieldsOf(shape)) {
    const [counts, sized] = isList(field.shape) ? withCounts(field, head.length) : [[], field];
    head.push(...counts);
    (field.shape.kind === "int" ? head : body).push(sized);
  }
  const items = [...head, ...body];
  const fields = shape.fields.map((_, at) => items.findIndex((item) => item.is === "field" && item.path[0] === at));
  return formatOf(
    items,
    body.map((_, at) => head.length + at),
    { fields },
  );
}

function standard(shape: Shape): Format {
  if (shape.kind === "tuple") {
    if (shape.structure) return lengthsFirstFormat(shape);
    const places = [...shape.fields.keys()];
    return formatOf(fieldsOf(shape), shape.fields.every(isWord) ? [] : places, { fields: places });
  }
  const whole: FieldItem = { is: "field", name: "", path: [], shape, lengths: [] };
  const [counts, field] = isWord(shape) ? [[], whole] : withCounts(whole, 0);
  return formatOf([...counts, field], [counts.length], counts.length);
}

const standards = new WeakMap<Shape, Format>();

/** The fields in order, and each list after its length. */
export function standardFormat(shape: Shape): Format {
  return standards.get(shape) ?? (standards.set(shape, standard(shape)).get(shape) as Format);
}
