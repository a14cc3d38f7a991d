// The numbers of a shape by the fields that hold them, for `--to x=1e18,k=100`.
import { InputError } from "../rules/errors.js";
import { type Integer, narrow } from "../rules/integer.js";
import { inspect } from "../rules/print.js";
import { EACH, type IntShape, isList, type Shape } from "../rules/shapes.js";
import { outerNames } from "./extent.js";

/** The largest number: one for all, or one for each field that is named. */
export type To = Integer | Readonly<Record<string, Integer>>;

export interface NumberField {
  /** Of the fields that hold it, the outermost first. */
  readonly names: readonly string[];
  /** The places of those fields, with `EACH` for the items of a list. */
  readonly path: readonly number[];
  readonly shape: IntShape;
}

/** All the numbers of a shape, with its lengths and vertices. */
export function numberFields(shape: Shape, names = outerNames(shape), path: readonly number[] = []): NumberField[] {
  if (shape.kind === "int") return [{ names, path, shape }];
  if (isList(shape)) return numberFields(shape.item, names, [...path, EACH]);
  if (shape.kind !== "tuple") return [];
  return shape.fields.flatMap((field, at) => numberFields(field, [...names, shape.names[at]], [...path, at]));
}

/** `value`, if it is a whole number in the range. `name` is for the message. */
export function whole(value: unknown, name: string, min: number, max = Infinity): Integer {
  const number = typeof value === "bigint" || Number.isInteger(value) ? narrow(BigInt(value as Integer)) : undefined;
  if (number !== undefined && number >= min && number <= max) return number;
  const range = max === Infinity ? `${min} or more` : `from ${min} to ${max}`;
  throw new InputError(`${name} must be a whole number, ${range}, not ${inspect(value)}`);
}

/** What `to` allows a number, by the innermost of its fields that is named. It refuses a name that holds no number. */
export function limitsByField(shape: Shape, to: To | undefined): (names: readonly string[]) => Integer | undefined {
  if (typeof to !== "object" || to === null) {
    const limit = to === undefined ? undefined : whole(to, "to", 0);
    return () => limit;
  }
  const fields = numberFields(shape);
  const known = new Set(fields.flatMap(({ names, shape: own }) => (own.role ? [] : names)));
  const limits = new Map(Object.entries(to).map(([name, limit]) => [name, whole(limit, `to.${name}`, 0)]));
  for (const name of limits.keys()) {
    if (known.has(name)) continue;
    if (fields.some(({ names }) => names.includes(name)))
      throw new InputError(`--to names ${name}, which goes with a length or a number of vertices: use --length`);
    const choice = known.size > 0 ? `the fields with numbers are ${[...known].join(", ")}` : "no field holds a number";
    throw new InputError(`--to names ${inspect(name)}, but ${choice}`);
  }
  return (names) => limits.get(names.findLast((name) => limits.has(name)) ?? "");
}
