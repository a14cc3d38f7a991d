// The typed form: the one language that rules, laws and solvers are read into, and that programs are written from.
// Expressions have no effects, so they may be moved or dropped. All that changes something is a statement.
import type { Op } from "./operations.js";

/**
 * A `letter` is text of length 1. Lists and maps are shared by reference, as in JavaScript; a tuple is a plain value.
 * Solvers alone use `cells`, a flat array whose indices go unchecked, and `ids`, which numbers the keys that it is shown.
 */
export type Type =
  | { readonly kind: "int" | "real" | "bool" | "letter" | "text" | "ids" }
  | { readonly kind: "list"; readonly item: Type }
  | { readonly kind: "tuple"; readonly fields: readonly Type[] }
  | { readonly kind: "map"; readonly key: Type; readonly value: Type }
  | { readonly kind: "cells"; readonly bits: 8 | 32 | 64 };

export const INT: Type = { kind: "int" };
export const REAL: Type = { kind: "real" };
export const BOOL: Type = { kind: "bool" };
export const LETTER: Type = { kind: "letter" };
export const TEXT: Type = { kind: "text" };

export function listOf(item: Type): Type {
  return { kind: "list", item };
}

export function sameType(a: Type, b: Type): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Whether a value of this type holds a list or a map, so that a copy of it may be needed. */
export function isShared(type: Type): boolean {
  return type.kind === "tuple" ? type.fields.some(isShared) : type.kind === "list" || type.kind === "map";
}

export type Constant = number | bigint | boolean | string;

export interface Range {
  readonly low: number;
  readonly high: number;
}

/** Told apart by identity: names may repeat. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
  readonly mutable: boolean;
  /** Variables that are made later have higher numbers. */
  readonly serial: number;
  /** A global's first value. Other variables have none. */
  readonly initial?: Expr;
  readonly comment?: readonly string[];
  /** A promise about a whole number. */
  readonly range?: Range;
}

let serials = 0;

export function nextSerial(): number {
  return ++serials;
}

export function newVariable(name: string, type: Type, mutable = false): Variable {
  return { name, type, mutable, serial: nextSerial() };
}

/** Gives a variable a name from the source, if it has only one that the reader made up. */
export function rename(variable: Variable, name: string): void {
  if (!variable.initial && /^(value|items|result|copy|set|map|found|all|count|least|most)$/.test(variable.name))
    Object.assign(variable, { name });
}

export function newGlobal(name: string, initial: Expr, mutable = false, comment?: readonly string[]): Variable {
  return { name, type: initial.type, mutable, serial: 0, initial, comment };
}

/** `range` bounds a whole number, once `bounds.ts` has been over the program. */
export type Expr = { readonly type: Type; readonly range?: Range } & (
  | { readonly kind: "literal"; readonly value: Constant }
  | { readonly kind: "variable"; readonly variable: Variable }
  | { readonly kind: "op"; readonly op: Op; readonly args: readonly Expr[] }
  | { readonly kind: "call"; readonly routine: Routine; readonly args: readonly Expr[] }
);

export type Operation = Extract<Expr, { kind: "op" }>;
export type Call = Extract<Expr, { kind: "call" }>;

/** Names a loop or a block, by identity. */
export interface Label {
  readonly name: string;
}

export type Block = readonly Stmt[];

/**
 * An operation or a call with effects stands only as the whole value of `let`, `assign`, `do` or `return`.
 * A `loop` is C's `for`. `forOf` reads the list's length anew in each round, and `forEach` runs a generator.
 * `line` is that of the rules' file which was last read before the statement.
 */
export type Stmt = { readonly line?: number | undefined } & (
  | { readonly kind: "let" | "assign"; readonly variable: Variable; readonly value: Expr }
  | { readonly kind: "do"; readonly value: Expr }
  | { readonly kind: "if"; readonly test: Expr; readonly body: Block; readonly otherwise: Block }
  | { readonly kind: "loop"; readonly label: Label; readonly test: Expr; readonly body: Block; readonly step: Block }
  | {
      readonly kind: "forOf";
      readonly label: Label;
      readonly index: Variable;
      readonly item: Variable;
      readonly value: Expr;
      readonly body: Block;
    }
  | {
      readonly kind: "forEach";
      readonly label: Label;
      readonly variables: readonly Variable[];
      readonly value: Expr;
      readonly body: Block;
    }
  | { readonly kind: "block"; readonly label: Label; readonly body: Block }
  | { readonly kind: "break" | "continue"; readonly label: Label }
  | { readonly kind: "return" | "yield"; readonly values: readonly Expr[] }
  | { readonly kind: "stop" | "comment"; readonly text: string }
);

export type StmtOf<Kind extends Stmt["kind"]> = Stmt & { readonly kind: Kind };

/** A function. It returns at most one value; a generator yields several at a time. */
export interface Routine {
  readonly name: string;
  readonly comment: readonly string[];
  readonly generator: boolean;
  params: readonly Variable[];
  results: readonly Type[];
  body: Block;
  /** Whether a call changes anything that its caller can see. */
  effects: boolean;
  /** It is one of the game's rules, which a reader of the program wants to see first. */
  readonly isRule?: boolean;
  /** It has no body here. Whoever runs the program gives it, under this name. */
  readonly external?: boolean;
}

/**
 * What a program's whole numbers are. In `rules`, the bit operators are JavaScript's, on 32 bits, and no digit is taken
 * from a number that JavaScript would have rounded. `large rules` are asked about positions past 2^53, and are exact
 * there. In a `law` every operator is exact; in a `large law`, 64 bits are too few for that. A `checked law` comes with
 * code whose numbers are not known to fit, and stops where they do not.
 */
export type Integers = "rules" | "large rules" | "law" | "checked law" | "large law";

export function isLaw(integers: Integers): boolean {
  return integers.endsWith("law");
}

export function isUnchecked(integers: Integers): boolean {
  return integers === "law" || integers === "large law";
}

/** No variable holds a number much larger, so that a sum of three still fits in 64 bits. */
export const LARGEST = 2 ** 61;

export interface Program {
  /** Every routine, each after those that it calls, as far as recursion allows. */
  readonly routines: readonly Routine[];
  /** The routines that are called from outside, in the order in which they were given. */
  readonly entries: readonly Routine[];
  readonly globals: readonly Variable[];
  readonly integers: Integers;
}
