import type { Integer } from "../rules/integer.js";
import type { Shape } from "../rules/shapes.js";

export type Value = Integer | boolean | string | readonly Value[];

/** A tuple whose fields are alike is a list of known `length`. */
export type Type =
  | { readonly kind: "int" | "bool" | "text" }
  | { readonly kind: "list"; readonly item: Type; readonly length?: number; readonly names?: readonly string[] }
  | { readonly kind: "tuple"; readonly fields: readonly Type[]; readonly names?: readonly string[] };

export const INT: Type = { kind: "int" };
export const BOOL: Type = { kind: "bool" };
export const TEXT: Type = { kind: "text" };

export function listOf(item: Type): Type {
  return { kind: "list", item };
}

export function isScalar(type: Type): boolean {
  return type.kind === "int" || type.kind === "bool";
}

/** The type that holds the values of both, with no conversion, if there is one. */
export function join(a: Type, b: Type): Type | undefined {
  if (a.kind === "list" && b.kind === "list") {
    const item = join(a.item, b.item);
    const names = String(a.names) === String(b.names) ? a.names : undefined;
    return item && (a.length === b.length ? { ...a, item, names } : listOf(item));
  }
  if (a.kind === "tuple" && b.kind === "tuple") {
    if (a.fields.length !== b.fields.length) return undefined;
    const fields = a.fields.map((field, index) => join(field, b.fields[index]));
    const names = String(a.names) === String(b.names) ? a.names : undefined;
    return fields.every((field) => field !== undefined) ? { kind: "tuple", fields, names } : undefined;
  }
  return a.kind === b.kind ? a : undefined;
}

/** The type of an array with these items. */
export function rowOf(fields: readonly Type[], names?: readonly string[]): Type {
  const item = fields.reduce<Type | undefined>((all, field) => all && join(all, field), fields[0] ?? INT);
  return item ? { kind: "list", item, length: fields.length, names } : { kind: "tuple", fields, names };
}

/** The types of an array's items, if their number is known. */
export function fieldsOf(type: Type): readonly Type[] | undefined {
  if (type.kind === "tuple") return type.fields;
  return type.kind === "list" && type.length !== undefined ? Array(type.length).fill(type.item) : undefined;
}

export function typeOfShape(shape: Shape): Type {
  switch (shape.kind) {
    case "int":
      return INT;
    case "text":
      return TEXT;
    case "grid":
      return listOf(TEXT);
    case "tuple":
      return rowOf(shape.fields.map(typeOfShape), shape.names);
    default:
      return listOf(typeOfShape(shape.item));
  }
}

/** `a list of numbers`, for a message. */
export function describeType(type: Type, plural = false): string {
  if (type.kind === "text") return "text";
  const noun = { int: "number", bool: "condition", list: "list", tuple: "tuple" }[type.kind];
  return `${plural ? `${noun}s` : `a ${noun}`}${type.kind === "list" ? ` of ${describeType(type.item, true)}` : ""}`;
}
