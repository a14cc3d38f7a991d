// Bitwise operators on two's complement numbers of any width, in terms of division.
import { between, equal, indicator, minus, ONE, plus, quotient, residue, unsorted, weighted } from "./arithmetic.js";
import { and, choose, iff, not } from "./logic.js";
import { rangeOf } from "./ranges.js";
import { absolute, byAge, int, isInt, make, type SmtTerm } from "./term.js";

const MAX_WIDTH = 12;

/** An XOR is taken apart along this many choices within its operands. */
const MAX_CHOICES = 5;

/** How many bits hold `term`, with its sign. */
function widthOf(term: SmtTerm): number {
  const range = rangeOf(term);
  return range ? Math.max(...range.map((end) => absolute(end).toString(2).length)) + 1 : Infinity;
}

function bit(a: SmtTerm, place: number): SmtTerm {
  return equal(residue(quotient(a, int(1n << BigInt(place))), 2n), ONE);
}

/** `a & b`, for two numbers that fit in `width` bits with their sign. */
export function andOfWidth(a: SmtTerm, b: SmtTerm, width: number): SmtTerm {
  const places = Array.from({ length: width }, (_, place) => place);
  return weighted(
    places.map((place) => indicator(and(bit(a, place), bit(b, place)))),
    places.map((place) => (place === width - 1 ? -1n : 1n) << BigInt(place)),
  );
}

/** `a & mask`: each run of ones in the mask is a difference of two residues. */
export function masked(a: SmtTerm, mask: bigint): SmtTerm {
  if (mask < 0n) return minus(a, masked(a, ~mask));
  const runs = [...[...mask.toString(2)].reverse().join("").matchAll(/1+/g)];
  const below = (place: number): SmtTerm => residue(a, 1n << BigInt(place));
  return plus(...runs.map((run) => minus(below(run.index + run[0].length), below(run.index))));
}

function exactAnd(a: SmtTerm, b: SmtTerm): SmtTerm | undefined {
  if (isInt(a) || isInt(b)) return isInt(a) ? masked(b, a.value) : masked(a, b.value);
  const width = Math.max(widthOf(a), widthOf(b));
  return width <= MAX_WIDTH ? andOfWidth(a, b, width) : undefined;
}

/** `a & b`, `a | b` or `a ^ b`, given `a & b`. */
export function fromAnd(op: string, a: SmtTerm, b: SmtTerm, both: SmtTerm): SmtTerm {
  return op === "&" ? both : weighted([a, b, both], [1n, 1n, op === "|" ? -1n : -2n]);
}

/** The operands of an XOR, of which any other term is the only one. */
export function operandsOf(term: SmtTerm): readonly SmtTerm[] {
  return term.op === "xor" ? term.args : term.op === "int" && term.value === 0n ? [] : [term];
}

/** The XOR of numbers that fit in `width` bits with their sign: each bit is the parity of theirs. */
function xorOfWidth(terms: readonly SmtTerm[], width: number): SmtTerm {
  const places = Array.from({ length: width }, (_, place) => place);
  const isSet = (place: number): SmtTerm => terms.map((term) => bit(term, place)).reduce((a, b) => not(iff(a, b)));
  return weighted(
    places.map((place) => indicator(isSet(place))),
    places.map((place) => (place === width - 1 ? -1n : 1n) << BigInt(place)),
  );
}

function choicesIn({ op, args }: SmtTerm): SmtTerm[] {
  return op === "if" ? [args[0], ...args.slice(1).flatMap(choicesIn)] : [];
}

/** `term`, where the choice by `test` goes to its argument at `arm`. */
function chosen(term: SmtTerm, test: SmtTerm, arm: 1 | 2): SmtTerm {
  if (term.op !== "if") return term;
  const [own, yes, no] = term.args;
  return own === test ? chosen(term.args[arm], test, arm) : choose(own, chosen(yes, test, arm), chosen(no, test, arm));
}

/** Z3 knows an XOR only by its operands, so those are kept as plain as can be. */
export function xor(...terms: readonly SmtTerm[]): SmtTerm {
  const odd = new Set<SmtTerm>();
  let mask = 0n;
  for (const term of unsorted(terms.flatMap(operandsOf)).flatMap(operandsOf)) {
    if (isInt(term)) mask ^= term.value;
    else if (!odd.delete(term)) odd.add(term);
  }
  const args = [...odd].sort(byAge);
  if (args.length === 0) return int(mask);
  const width = Math.max(...args.map(widthOf));
  const [test, ...others] = args.length > 1 && width > MAX_WIDTH ? new Set(args.flatMap(choicesIn)) : [];
  if (test && others.length < MAX_CHOICES) {
    const arm = (at: 1 | 2): SmtTerm => xor(int(mask), ...args.map((arg) => chosen(arg, test, at)));
    return choose(test, arm(1), arm(2));
  }
  const whole = args.length === 1 ? args[0] : width <= MAX_WIDTH ? xorOfWidth(args, width) : make("xor", args);
  return fromAnd("^", whole, int(mask), masked(whole, mask));
}

/** `a & b`, `a | b` or `a ^ b`. */
export function bitwise(op: string, a: SmtTerm, b: SmtTerm): SmtTerm {
  if (op === "^") return xor(a, b);
  return fromAnd(op, a, b, exactAnd(a, b) ?? quotient(minus(plus(a, b), xor(a, b)), int(2)));
}

/** What JavaScript's bitwise operators make of a whole number. */
export function toInt32(a: SmtTerm): SmtTerm {
  const half = 1n << 31n;
  if (widthOf(a) <= 32) return a;
  const wrapped = minus(residue(plus(a, int(half)), 2n * half), int(half));
  return choose(between(int(-half), a, int(half - 1n)), a, wrapped);
}
