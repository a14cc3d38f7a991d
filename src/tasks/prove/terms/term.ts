// The terms that Z3 is asked about: unbounded integers, and formulas over them.
// Equal terms are one object, and sums are kept in a normal form.

export type Operator =
  | "int"
  | "variable"
  /** `value` plus each argument times its weight. */
  | "sum"
  | "product"
  /** Rounds down. */
  | "quotient"
  /** JavaScript's `%`: it has the sign of the dividend. */
  | "remainder"
  /** From 0 to just below a positive constant. */
  | "residue"
  /** `value`, which is at least 2, to the power of the argument; 1 if that is negative. */
  | "power"
  /** The whole part of the square root; 0 for a negative number. */
  | "root"
  /** In a list of any length, the number at place `value` of the item whose index is the argument. */
  | "item"
  | "min"
  | "max"
  /** Of two's complement numbers of any width. */
  | "xor"
  | "if"
  | "true"
  | "false"
  | "<="
  | "=="
  | "not"
  | "and"
  | "or"
  /** The arguments are a counter's variable, `from` and `proceeds`, then the body; `value` is its step. */
  | "exists";

export interface SmtTerm {
  readonly id: number;
  readonly op: Operator;
  readonly args: readonly SmtTerm[];
  readonly value: bigint;
  readonly weights: readonly bigint[];
  readonly name: string;
  /** The highest id of an unknown within it, or -1. */
  readonly newest: number;
}

const MAX_INTERNED = 300_000;
const interned = new Map<string, SmtTerm>();
let nextId = 0;

/** A term as given, with no simplification. */
export function make(op: Operator, args: readonly SmtTerm[], value = 0n, weights: readonly bigint[] = []): SmtTerm {
  const key = `${op} ${value} ${args.map((arg, index) => `${weights[index] ?? ""}#${arg.id}`)}`;
  let term = interned.get(key);
  if (!term) {
    // Forgetting costs only sharing: no conclusion rests on two terms being different objects.
    if (interned.size > MAX_INTERNED) interned.clear();
    term = { id: nextId++, op, args, value, weights, name: "", newest: Math.max(-1, ...args.map((arg) => arg.newest)) };
    interned.set(key, term);
  }
  return term;
}

export const TRUE: SmtTerm = make("true", []);
export const FALSE: SmtTerm = make("false", []);

/** A new integer unknown, different from all others of the same name. */
export function variable(name: string): SmtTerm {
  const id = nextId++;
  return { id, op: "variable", args: [], value: 0n, weights: [], name, newest: id };
}

export function int(value: bigint | number): SmtTerm {
  return make("int", [], BigInt(value));
}

export function bool(value: boolean): SmtTerm {
  return value ? TRUE : FALSE;
}

export function isInt(term: SmtTerm): boolean {
  return term.op === "int";
}

const FORMULAS: ReadonlySet<Operator> = new Set(["true", "false", "<=", "==", "not", "and", "or", "exists"]);

export function isFormula(term: SmtTerm): boolean {
  return FORMULAS.has(term.op);
}

export function byAge(a: SmtTerm, b: SmtTerm): number {
  return a.id - b.id;
}

export function absolute(value: bigint): bigint {
  return value < 0n ? -value : value;
}

/** Division that rounds down. Like `remainder`, it is given a value at a divisor of 0, on which nothing may rest. */
export function floorQuotient(a: bigint, b: bigint): bigint {
  if (b === 0n) return 0n;
  return a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
}

export function lesser(a: bigint, b: bigint): bigint {
  return a - b < 0n ? a : b;
}

export function greater(a: bigint, b: bigint): bigint {
  return a - b > 0n ? a : b;
}

/** Each distinct subterm once, arguments first. */
export function subterms(...roots: readonly SmtTerm[]): SmtTerm[] {
  const seen = new Set<SmtTerm>();
  const order: SmtTerm[] = [];
  const visit = (term: SmtTerm): void => {
    if (seen.has(term)) return;
    seen.add(term);
    term.args.forEach(visit);
    order.push(term);
  };
  roots.forEach(visit);
  return order;
}

export function mentions(term: SmtTerm, ...variables: readonly SmtTerm[]): boolean {
  return variables.some(({ id }) => id <= term.newest) && subterms(term).some((part) => variables.includes(part));
}

/** Whether `term` has no unknown besides `variables`. */
export function isOver(term: SmtTerm, variables: readonly SmtTerm[]): boolean {
  return subterms(term).every((part) => part.op !== "variable" || variables.includes(part));
}

/** A loop's counter. It starts at `from`, and moves by `step` for as long as `proceeds` held of its last value. */
export interface Counter {
  readonly variable: SmtTerm;
  readonly from: SmtTerm;
  readonly step: bigint;
  readonly proceeds: SmtTerm;
}
