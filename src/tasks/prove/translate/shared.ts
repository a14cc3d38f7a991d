// What is known of a value that is, or holds, an array or object which the rules read.
import { ownUsesOf } from "../../../lang/syntax.js";
import { casesOf, type Single, type Symbolic } from "./values.js";

/** A field's key, or null where it is not spelled out and may be any. */
export type Key = string | null;

/** Only the parts that could be changed are listed: numbers, text and functions are left out. */
export type Shared =
  /** An array, a set or an iterator. All its methods are the built-in ones. */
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

function mayUseThis({ value }: { readonly value: Single }): boolean {
  if (value.kind !== "function") return value.kind === "skipped";
  return ownUsesOf("this", value.node).length > 0;
}

/** Each thing that `value` may be, among those that could be changed. */
export function sharedIn(value: Symbolic, level = 0): Shared[] {
  const inner = (part: Symbolic): Shared[] => sharedIn(part, level + 1);
  return casesOf(value).flatMap(({ value: single }): Shared[] => {
    if (single.kind === "game") return [GAME];
    if (single.kind !== "list" && single.kind !== "object" && single.kind !== "move") return [];
    if (single.kind === "move" || level >= MAX_NESTING) return [OPAQUE];
    if (single.kind === "list") return [listOf(single.items.flatMap((item) => inner(item.value)))];
    const entries = [...single.fields];
    const fields = entries.flatMap(([key, field]) => inner(field).map((part) => [key, part] as const));
    const methods = entries.filter(([, field]) => casesOf(field).some(mayUseThis)).map(([key]) => key);
    return [{ kind: "object", fields, methods }];
  });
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
