// A law after type checking. Names are resolved and every conversion is written out, so that the evaluator and the
// emitters need no rules of their own.
import type { Integer } from "../rules/integer.js";
import type { OperationId } from "./functions.js";
import type { Span } from "./tree.js";
import { BOOL, INT, TEXT, type Type } from "./types.js";

/** Told apart by identity: names may repeat. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
  /** For a tuple that is taken apart, a variable for each field. */
  readonly fields?: readonly Variable[];
}

/** A value that is worked out at most once for each run of its scope, when it is first needed. */
export interface Shared {
  readonly variable: Variable;
  readonly term: Term;
}

/** The body of an arrow or of the whole law. */
export interface Scope {
  readonly params: readonly Variable[];
  readonly shared: readonly Shared[];
  readonly body: Term;
}

/** `&&`, `||` and `?:` skip arguments. `field` is an index, a literal, that is known to be in range. */
export type Form = "&&" | "||" | "?:" | "array" | "field";

export type Term = { readonly type: Type; readonly at?: Span | undefined } & (
  | { readonly kind: "literal"; readonly value: Integer | boolean | string }
  | { readonly kind: "variable"; readonly variable: Variable }
  | { readonly kind: "apply"; readonly op: OperationId | Form; readonly args: readonly Term[] }
  | ({ readonly kind: "arrow" } & Scope)
);

export type Application = Extract<Term, { kind: "apply" }>;

export function constant(value: Integer | boolean | string): Term {
  return { kind: "literal", value, type: typeof value === "string" ? TEXT : typeof value === "boolean" ? BOOL : INT };
}

export function reference(variable: Variable): Term {
  return { kind: "variable", variable, type: variable.type };
}

export function apply(op: OperationId | Form, type: Type, args: readonly Term[], at?: Span): Term {
  return { kind: "apply", op, type, args, at };
}

export function isApplication(term: Term, ...ops: (OperationId | Form)[]): term is Application & { op: string } {
  return term.kind === "apply" && ops.includes(term.op);
}

export function subterms(term: Term): readonly Term[] {
  if (term.kind === "arrow") return [...term.shared.map((shared) => shared.term), term.body];
  return term.kind === "apply" ? term.args : [];
}

/** The variables that a scope's parameters bind. */
export function boundBy(params: readonly Variable[]): Variable[] {
  return params.flatMap((param) => [param, ...(param.fields ?? [])]);
}

/** Every variable that `term` mentions. */
export function mentions(term: Term, found = new Set<Variable>()): Set<Variable> {
  if (term.kind === "variable") found.add(term.variable);
  for (const inner of subterms(term)) mentions(inner, found);
  return found;
}
