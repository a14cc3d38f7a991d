// Bitwise operators on two's complement numbers of any width, in terms of division.
import { between, equal, indicator, minus, plus, quotient, residue, weighted } from "./arithmetic.js";
import { and, choose } from "./logic.js";
import { absolute, byAge, greater, int, isInt, lesser, make, type SmtTerm } from "./term.js";

const MAX_WIDTH = 12;

type Range = readonly [low: bigint, high: bigint];

const ranges = new WeakMap<SmtTerm, Range | undefined>();

/** Bounds that hold whatever the unknowns are, where the term's form shows any. */
function rangeOf(term: SmtTerm): Range | undefined {
  if (!ranges.has(term)) ranges.set(term, findRange(term));
  return ranges.get(term);
}

function findRange({ op, args, value, weights }: SmtTerm): Range | undefined {
  if (op === "remainder" && isInt(args[1]) && args[1].value !== 0n) {
    return [1n - absolute(args[1].value), absolute(args[1].value) - 1n];
  }
  if (op === "residue") return [0n, args[1].value - 1n];
  if (op === "if") {
    const [yes, no] = [rangeOf(args[1]), rangeOf(args[2])];
    return yes && no && [lesser(yes[0], no[0]), greater(yes[1], no[1])];
  }
  if (op !== "int" && op !== "sum") return undefined;
  let [low, high] = [value, value];
  for (const [index, weight] of weights.entries()) {
    const range = rangeOf(args[index]);
    if (!range) return undefined;
    low += weight * range[weight > 0n ? 0 : 1];
    high += weight * range[weight > 0n ? 1 : 0];
  }
  return [low, high];
}

/** How many bits hold `term`, with its sign. */
function widthOf(term: SmtTerm): number {
  const range = rangeOf(term);
  return range ? Math.max(...range.map((end) => absolute(end).toString(2).length)) + 1 : Infinity;
}

function bit(a: SmtTerm, place: number): SmtTerm {
  return equal(residue(quotient(a, int(1n << BigInt(place))), 2n), int(1));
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

export function xor(...terms: readonly SmtTerm[]): SmtTerm {
  const odd = new Set<SmtTerm>();
  let mask = 0n;
  for (const term of terms.flatMap(operandsOf)) {
    if (isInt(term)) mask ^= term.value;
    else if (!odd.delete(term)) odd.add(term);
  }
  const args = [...odd].sort(byAge);
  if (args.length === 0) return int(mask);
  const width = Math.max(...args.map(widthOf));
  const whole =
    width <= MAX_WIDTH || args.length === 1
      ? args.reduce((a, b) => fromAnd("^", a, b, andOfWidth(a, b, width)))
      : make("xor", args);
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
