// A law as a formula. Its lists must have a fixed length, and text is a list of letter codes.
import type { Law } from "../../lang/law.js";
import type { Application, Term, Variable } from "../../lang/terms.js";
import { BOOL, INT } from "../../lang/types.js";
import { typeLaw } from "../../lang/typing.js";
import { Obstacle, type Position } from "./model.js";
import {
  abs,
  atMost,
  COMPARISONS,
  ceilQuotient,
  equal,
  indicator,
  less,
  lookUp,
  max,
  min,
  minus,
  negated,
  ONE,
  plus,
  quotient,
  remainder,
  sign,
  times,
  weighted,
  ZERO,
} from "./terms/arithmetic.js";
import { bitwise, xor } from "./terms/bits.js";
import { and, choose, iff, not, or } from "./terms/logic.js";
import { bool, FALSE, int, isFormula, isInt, type SmtTerm, TRUE } from "./terms/term.js";

const MAX_EXPONENT = 4096n;
const MAX_RANGE = 256n;
const MAX_STEPS = 100_000;

/** What a term of the law gives: a number, a condition, or a list of such. */
type SmtValue = SmtTerm | readonly SmtValue[];

export interface Claim {
  /** When Alice wins, or the Grundy value. */
  readonly value: SmtTerm;
  /** Where the law has no value: it divides by 0, or reads past the end of a list. */
  readonly fails: SmtTerm;
}

function refuse(what: string): never {
  throw new Obstacle(`the law uses ${what}, which proofs do not cover`);
}

/** By the name that a law calls it, which is the same for all its overloads. */
function refuseFunction(op: string): never {
  return refuse(`\`${op.replace(/(InBase|If|From)$/, "")}\``);
}

function isList(value: SmtValue): value is readonly SmtValue[] {
  return Array.isArray(value);
}

function same(a: SmtValue, b: SmtValue): SmtTerm {
  if (!isList(a) && !isList(b)) return isFormula(a) ? iff(a, b) : equal(a, b);
  const [left, right] = [a, b] as (readonly SmtValue[])[];
  return left.length === right.length ? and(...left.map((item, index) => same(item, right[index]))) : FALSE;
}

/** `combine` applied through lists that are all equally long. */
function across(values: readonly SmtValue[], combine: (terms: SmtTerm[]) => SmtTerm): SmtValue {
  const [first] = values;
  if (!isList(first)) return combine(values as SmtTerm[]);
  const lists = values as (readonly SmtValue[])[];
  if (lists.some((list) => list.length !== first.length)) refuse("a choice among lists of different lengths");
  return first.map((_, index) =>
    across(
      lists.map((list) => list[index]),
      combine,
    ),
  );
}

function exponentOf(term: SmtTerm): bigint {
  return isInt(term) && term.value >= 0n && term.value <= MAX_EXPONENT
    ? term.value
    : refuse("a power that is not fixed");
}

function power(base: SmtTerm, exponent: SmtTerm): SmtTerm {
  if (isInt(base)) return int(base.value ** exponentOf(exponent));
  if (exponentOf(exponent) > 4n) refuse("a high power");
  return Array.from({ length: Number(exponent.value) }).reduce<SmtTerm>((total) => times(total, base), ONE);
}

function range(from: SmtTerm, to: SmtTerm): SmtValue {
  const length = minus(to, from);
  if (!isInt(length) || length.value > MAX_RANGE) refuse("a range that is long or not fixed");
  return Array.from({ length: Number(length.value) }, (_, index) => plus(from, int(index)));
}

function sorted(items: readonly SmtValue[]): SmtTerm[] {
  if (items.some((item) => isList(item) || isFormula(item))) refuse("sorting of more than numbers");
  const terms = [...items] as SmtTerm[];
  for (let end = terms.length - 1; end > 0; end--) {
    for (let at = 0; at < end; at++) terms.splice(at, 2, min(terms[at], terms[at + 1]), max(terms[at], terms[at + 1]));
  }
  return terms;
}

function firstOf(tests: readonly SmtTerm[]): SmtTerm {
  return tests.reduceRight((rest, test, index) => choose(test, int(index), rest), int(-1));
}

function count(tests: readonly SmtTerm[]): SmtTerm {
  return plus(...tests.map(indicator));
}

/** The operations that have a value for all arguments. The law's types say which are lists. */
// biome-ignore lint/suspicious/noExplicitAny: the law has been type checked
const TOTAL: Readonly<Record<string, (...args: any[]) => SmtValue>> = {
  "+": plus,
  "-": minus,
  "*": times,
  "**": power,
  "^": xor,
  "&": (a: SmtTerm, b: SmtTerm) => bitwise("&", a, b),
  "|": (a: SmtTerm, b: SmtTerm) => bitwise("|", a, b),
  "<<": (a: SmtTerm, b: SmtTerm) => times(a, int(1n << exponentOf(b))),
  ">>": (a: SmtTerm, b: SmtTerm) => quotient(a, int(1n << exponentOf(b))),
  "==": same,
  "!=": (a: SmtValue, b: SmtValue) => not(same(a, b)),
  "!": not,
  "~": (a: SmtTerm) => minus(int(-1), a),
  negate: negated,
  toInt: indicator,
  toInts: (list: SmtTerm[]) => list.map(indicator),
  letters: (text: SmtTerm[]) => text.map((letter) => [letter]),
  array: (...items: SmtValue[]) => items,
  field: (list: SmtValue[], index: SmtTerm) => list[Number(index.value)],
  abs,
  sign,
  sum: (list: SmtTerm[]) => plus(...list),
  product: (list: SmtTerm[]) => list.reduce(times, ONE),
  xor: (list: SmtTerm[]) => xor(...list),
  alternatingSum: (list: SmtTerm[]) =>
    weighted(
      list,
      list.map((_, index) => (index % 2 ? -1n : 1n)),
    ),
  mex: (list: SmtTerm[]) =>
    firstOf([...list, ZERO].map((_, value) => not(or(...list.map((item) => equal(item, int(value))))))),
  range: (to: SmtTerm) => range(ZERO, to),
  rangeFrom: range,
  length: (list: SmtValue[]) => int(list.length),
  concat: (a: SmtValue[], b: SmtValue[]) => [...a, ...b],
  sorted,
  reversed: (list: SmtValue[]) => list.toReversed(),
  same,
  includes: (list: SmtValue[], value: SmtValue) => or(...list.map((item) => same(item, value))),
  indexOf: (list: SmtValue[], value: SmtValue) => firstOf(list.map((item) => same(item, value))),
  count: (list: SmtValue[], value: SmtValue) => count(list.map((item) => same(item, value))),
};

/** What becomes of an arrow's results. It is taken to run on every item, so a failure anywhere counts. */
const OVER_RESULTS: Readonly<Record<string, (results: SmtTerm[]) => SmtValue>> = {
  map: (results) => results,
  some: (results) => or(...results),
  every: (results) => and(...results),
  countIf: count,
  findIndex: firstOf,
};

class ClaimTranslator {
  readonly values = new Map<Variable, SmtValue>();
  readonly failures: SmtTerm[] = [];
  private steps = 0;

  read(term: Term, path: SmtTerm): SmtValue {
    if (++this.steps > MAX_STEPS) refuse("too many steps");
    if (term.kind === "apply") return this.apply(term, path);
    if (term.kind === "variable") return this.values.get(term.variable) ?? refuse(`\`${term.variable.name}\``);
    if (term.kind === "arrow") return refuse("this arrow");
    const { value } = term;
    if (typeof value === "string") return value.split("").map((letter) => int(letter.charCodeAt(0)));
    return typeof value === "boolean" ? bool(value) : int(value);
  }

  private apply({ op, args }: Application, path: SmtTerm): SmtValue {
    const first = args.length > 0 ? this.read(args[0], path) : [];
    const test = first as SmtTerm;
    if (op === "&&") return and(test, this.read(args[1], and(path, test)) as SmtTerm);
    if (op === "||") return or(test, this.read(args[1], and(path, not(test))) as SmtTerm);
    if (op === "?:") {
      const arms = [this.read(args[1], and(path, test)), this.read(args[2], and(path, not(test)))];
      return across(arms, ([yes, no]) => choose(test, yes, no));
    }
    const [, arrow] = args;
    if (arrow?.kind === "arrow" && op in OVER_RESULTS && isList(first)) {
      const [{ fields = [] }] = arrow.params;
      const results = first.map((item, index) => {
        this.values.set(arrow.params[0], item).set(arrow.params[1], int(index));
        for (const [place, field] of fields.entries()) this.values.set(field, (item as SmtValue[])[place]);
        return this.read(arrow.body, path) as SmtTerm;
      });
      return OVER_RESULTS[op](results);
    }
    if (arrow?.kind === "arrow") refuseFunction(op);
    const values = args.map((arg, index) => (index === 0 ? first : this.read(arg, path)));
    if (op in TOTAL) return TOTAL[op](...values);
    if (op in COMPARISONS && !isList(first)) return COMPARISONS[op](first, values[1] as SmtTerm);
    const fail = (condition: SmtTerm): void => void this.failures.push(and(path, condition));
    return partial(op, first, values[1] as SmtTerm, args[0].type.kind === "text", fail);
  }
}

function partial(
  op: string,
  first: SmtValue,
  second: SmtTerm,
  inText: boolean,
  fail: (condition: SmtTerm) => void,
): SmtValue {
  if (!isList(first) && (op === "%" || op === "floorDiv" || op === "ceilDiv")) {
    fail(equal(second, ZERO));
    return { "%": remainder, floorDiv: quotient, ceilDiv: ceilQuotient }[op](first, second);
  }
  if (!isList(first) || first.length === 0) return refuseFunction(op);
  if (op === "min" || op === "max")
    return (first as SmtTerm[]).reduce((a, b) => (op === "min" ? min(a, b) : max(a, b)));
  if (op !== "index" && op !== "at") return refuseFunction(op);
  const length = int(first.length);
  const index = op === "at" ? choose(less(second, ZERO), plus(second, length), second) : second;
  fail(or(less(index, ZERO), atMost(length, index)));
  const item = across(first, (terms) => lookUp(terms, index));
  return inText ? [item] : item;
}

/** `law` at `position`, as a condition or as a number. Throws an Obstacle where it uses what is not modelled. */
export function translateClaim(law: Law, position: Position, grundy: boolean): Claim {
  const { params, body } = typeLaw(law.expr, law.shape, grundy ? INT : BOOL);
  const translator = new ClaimTranslator();
  for (const [index, param] of params.entries()) translator.values.set(param, position[index]);
  const value = translator.read(body, TRUE) as SmtTerm;
  return { value, fails: or(...translator.failures) };
}
