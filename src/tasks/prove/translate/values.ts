// What a JavaScript value is while the position is unknown.

import type { Binding } from "../../../lang/scopes.js";
import type { FunctionNode } from "../../../lang/syntax.js";
import { and, choose, given, not } from "../terms/logic.js";
import { bool, type Counter, FALSE, int, type SmtTerm, TRUE } from "../terms/term.js";

/** A variable or a list: something that can be written to. */
export interface Mutable {
  /** When it was made, on the clock that also says when each loop began. */
  readonly time: number;
  /** The path condition under which it exists at all. */
  readonly path: SmtTerm;
  /** It was made while the module loaded, so it outlives a call of the rules. */
  readonly lasting: boolean;
  /** Something that was translated earlier rests on its staying as it is. */
  frozen: boolean;
  /** How many loops are going through it. */
  readers: number;
}

export interface Cell extends Mutable {
  /** Undefined before the declaration has run. */
  value: Symbolic | undefined;
}

export interface Environment {
  readonly cells: Map<Binding, Cell>;
  readonly outer: Environment | undefined;
}

/** An item that is in its list where `guard` holds: once, or once for each such value of the counters. */
export interface Item {
  guard: SmtTerm;
  readonly counters: readonly Counter[];
  readonly value: Symbolic;
  /** The item's place in its list, where that is known without counting. */
  readonly place?: SmtTerm | undefined;
}

export interface List extends Mutable {
  readonly kind: "list";
  /** `holes` is what `Array(n)` makes. */
  type: "array" | "set" | "iterator" | "holes";
  items: Item[];
  /** Whether `items` gives the order and the number of the items. Otherwise it only says which there are. */
  ordered: boolean;
  /** An iterator that has been gone through. */
  spent?: boolean;
}

export interface Alternative {
  readonly guard: SmtTerm;
  readonly value: Symbolic;
}

export interface Closure {
  readonly kind: "function";
  readonly node: FunctionNode;
  readonly environment: Environment | undefined;
}

export type Single =
  | { readonly kind: "number" | "boolean"; readonly term: SmtTerm }
  /** A quotient that may be no whole number. */
  | { readonly kind: "ratio"; readonly top: SmtTerm; readonly bottom: SmtTerm }
  /** The text of a label is not followed. */
  | { readonly kind: "string"; readonly text: string | undefined }
  | { readonly kind: "undefined" | "null" }
  | List
  | { readonly kind: "object" | "game"; readonly fields: ReadonlyMap<string, Symbolic> }
  | Closure
  | { readonly kind: "builtin"; readonly name: string }
  | { readonly kind: "move"; readonly to: Symbolic }
  /** A value that is not followed, and may only be passed on: a game's `judge`, or a counter after its loop. */
  | { readonly kind: "skipped" };

/** Of a choice's cases, at most one holds. */
export type Symbolic = Single | { readonly kind: "choice"; readonly cases: readonly Alternative[] };

export const UNDEFINED: Single = { kind: "undefined" };
export const SOME_TEXT: Single = { kind: "string", text: undefined };

export function number(term: SmtTerm | number): Single {
  return { kind: "number", term: typeof term === "number" ? int(term) : term };
}

export function boolean(term: SmtTerm | boolean): Single {
  return { kind: "boolean", term: typeof term === "boolean" ? bool(term) : term };
}

export function string(text: string): Single {
  return { kind: "string", text };
}

export function casesOf(value: Symbolic): readonly (Alternative & { readonly value: Single })[] {
  if (value.kind !== "choice") return [{ guard: TRUE, value }];
  return value.cases.flatMap((outer) =>
    casesOf(outer.value).map((inner) => ({ guard: and(outer.guard, inner.guard), value: inner.value })),
  );
}

export function either(test: SmtTerm, yes: Symbolic, no: Symbolic): Symbolic {
  if (test === TRUE || yes === no) return yes;
  if (test === FALSE) return no;
  if ((yes.kind === "number" || yes.kind === "boolean") && no.kind === yes.kind) {
    return { kind: yes.kind, term: choose(test, yes.term, no.term) };
  }
  const cases = [
    { guard: test, value: yes },
    { guard: not(test), value: no },
  ];
  return { kind: "choice", cases };
}

/** The value of whichever case holds. One of them does, so the last needs no test. */
export function merge(cases: readonly Alternative[]): Symbolic {
  const last = cases.at(-1)?.value ?? UNDEFINED;
  return cases.slice(0, -1).reduceRight((rest, { guard, value }) => either(guard, value, rest), last);
}

/** `value`, without the tests that `path` has already decided. */
export function under(path: SmtTerm, value: Symbolic): Symbolic {
  if (value.kind !== "number" || value.term.op !== "if") return value;
  const [test, yes, no] = value.term.args;
  const known = given(path, test);
  return known === TRUE || known === FALSE ? under(path, number(known === TRUE ? yes : no)) : value;
}

function partsOf(value: Symbolic): readonly Symbolic[] {
  switch (value.kind) {
    case "list":
      return value.items.map((item) => item.value);
    case "choice":
      return value.cases.map((item) => item.value);
    case "object":
    case "game":
      return [...value.fields.values()];
    case "move":
      return [value.to];
    default:
      return [];
  }
}

export function freeze(value: Symbolic, seen = new Set<Symbolic>()): void {
  if (seen.has(value)) return;
  seen.add(value);
  if (value.kind === "list") value.frozen = true;
  for (const part of partsOf(value)) freeze(part, seen);
}

/** A value's kind, for a message. */
export function describe(value: Single): string {
  if (value.kind === "list")
    return { array: "an array", set: "a set", iterator: "an iterator", holes: "holes" }[value.type];
  const special: Readonly<Record<string, string>> = {
    undefined: "undefined",
    null: "null",
    ratio: "a fraction",
    object: "an object",
    builtin: "a built-in",
    skipped: "a value that is not followed",
  };
  return special[value.kind] ?? `a ${value.kind}`;
}
