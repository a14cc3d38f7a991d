// What is known of a value that is, or holds, an array or object which the rules read.
import { Unsupported } from "../../../lang/syntax.js";

/** A field's key, or null where it is not spelled out and may be any. */
export type Key = string | null;

/** Only the parts that could be changed are listed: numbers, text and functions are left out. */
export type Shared =
  /** An array, a set, a map or an iterator. All its methods are the built-in ones. */
  | { readonly kind: "list"; readonly items: readonly Shared[] }
  /** An object with no getter or setter. Under a key in `methods` there may be a function that uses `this`. */
  | { readonly kind: "object"; readonly fields: readonly (readonly [Key, Shared])[]; readonly methods: readonly Key[] }
  /** A game, or a piece of one. */
  | { readonly kind: "game" }
  /** Something whose inside is not followed, so it may be passed on but not run. */
  | { readonly kind: "opaque" };

export const GAME: Shared = { kind: "game" };
export const OPAQUE: Shared = { kind: "opaque" };

/** Deeper nesting is not followed, which also ends the analysis of `a = [a]`. */
export const MAX_NESTING = 8;

export function listOf(items: readonly Shared[]): Shared {
  return { kind: "list", items: [...new Map(items.map((item) => [JSON.stringify(item), item])).values()] };
}

const LISTS = [Array, Set, Map, Uint8Array, Uint16Array, Uint32Array, Int8Array, Int16Array, Int32Array, Float64Array];

function mayUseThis(value: unknown): boolean {
  return typeof value === "function" && /\b(this|super|native code)\b/.test(Function.prototype.toString.call(value));
}

/** `value`, if it could be changed. Refuses one that is more than plain data: it may answer anything when it is read. */
export function sharedIn(name: string, value: unknown, level = 0): Shared[] {
  if (typeof value !== "object" || value === null || value instanceof RegExp) return [];
  // What the rules take from a module is looked at by itself.
  if ("__esModule" in value || Reflect.get(value, Symbol.toStringTag) === "Module") return [];
  if (level >= MAX_NESTING) return [OPAQUE];
  const prototype = Object.getPrototypeOf(value);
  const isList = LISTS.some((kind) => kind.prototype === prototype);
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value));
  const isPlain = isList
    ? fields.every(([key]) => /^(\d+|length)$/.test(key))
    : prototype === Object.prototype || !prototype;
  if (!isPlain || Object.getOwnPropertySymbols(value).length > 0 || fields.some(([, field]) => !("value" in field)))
    throw new Unsupported(`\`${name}\` is not a constant`);
  const inner = (part: unknown): Shared[] => sharedIn(name, part, level + 1);
  if (isList) return [listOf([...(value as unknown[])].flatMap(inner))];
  const parts = fields.flatMap(([key, field]) => inner(field.value).map((part) => [key, part] as const));
  return [
    {
      kind: "object",
      fields: parts,
      methods: fields.filter(([, field]) => mayUseThis(field.value)).map(([key]) => key),
    },
  ];
}

/** What reading `key` of `shared` may give. */
export function partsAt(shared: Shared, key: Key = null): readonly Shared[] {
  if (shared.kind === "list") return key === null || /^\d+$/.test(key) ? shared.items : [];
  if (shared.kind !== "object") return [shared];
  return shared.fields.filter(([own]) => key === null || own === null || own === key).map(([, part]) => part);
}

/** `shared` and all that is known to be in it. */
export function within(shared: Shared): Shared[] {
  return shared.kind === "list" || shared.kind === "object" ? [shared, ...partsAt(shared).flatMap(within)] : [shared];
}

export function nestingOf(shared: Shared): number {
  return shared.kind === "list" || shared.kind === "object" ? 1 + Math.max(0, ...partsAt(shared).map(nestingOf)) : 0;
}

/** Whether JavaScript can make text, a number or JSON of `shared` without calling a method that uses `this`. */
export function convertsSafely(shared: Shared): boolean {
  const isHook = (key: Key): boolean => key === null || key === "toJSON" || key in Object.prototype;
  return within(shared).every((part) => part.kind !== "object" || !part.methods.some(isHook));
}
