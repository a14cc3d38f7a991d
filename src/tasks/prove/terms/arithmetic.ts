import { isqrt } from "../../../lang/numbers.js";
import { narrow } from "../../../rules/integer.js";
import { and, choose, not, or } from "./logic.js";
import { rangeOf } from "./ranges.js";
import { absolute, bool, byAge, FALSE, floorQuotient, greater, int, isInt, make, type SmtTerm } from "./term.js";

export const ZERO: SmtTerm = int(0);
export const ONE: SmtTerm = int(1);

/** `terms`, in which a `min` and the `max` of the same two numbers are those two. That undoes a sorting. */
export function unsorted(terms: readonly SmtTerm[]): readonly SmtTerm[] {
  for (const [index, low] of terms.entries()) {
    const other = low.op === "min" ? terms.indexOf(make("max", low.args)) : -1;
    if (other >= 0) return unsorted(terms.with(index, low.args[0]).with(other, low.args[1]));
  }
  return terms;
}

/** `constant` plus each term times its weight. */
export function weighted(terms: readonly SmtTerm[], weights: readonly bigint[], constant = 0n): SmtTerm {
  const total = new Map<SmtTerm, bigint>();
  let value = constant;
  const collect = (term: SmtTerm, weight: bigint): void => {
    if (term.op !== "int" && term.op !== "sum") {
      total.set(term, (total.get(term) ?? 0n) + weight);
      return;
    }
    value += weight * term.value;
    for (const [index, arg] of term.args.entries()) collect(arg, weight * term.weights[index]);
  };
  for (const [index, term] of terms.entries()) collect(term, weights[index]);
  for (const [low, weight] of total) {
    const high = low.op === "min" && make("max", low.args);
    if (!high || weight === 0n || total.get(high) !== weight) continue;
    total.delete(low);
    total.delete(high);
    return weighted([...total.keys(), ...low.args], [...total.values(), weight, weight], value);
  }
  const args = [...total.keys()].filter((term) => total.get(term) !== 0n).sort(byAge);
  const kept = args.map((term) => total.get(term) ?? 0n);
  if (args.length === 0) return int(value);
  return args.length === 1 && kept[0] === 1n && value === 0n ? args[0] : make("sum", args, value, kept);
}

export function plus(...terms: readonly SmtTerm[]): SmtTerm {
  return weighted(
    terms,
    terms.map(() => 1n),
  );
}

export function minus(a: SmtTerm, b: SmtTerm): SmtTerm {
  return weighted([a, b], [1n, -1n]);
}

export function negated(a: SmtTerm): SmtTerm {
  return weighted([a], [-1n]);
}

export function times(a: SmtTerm, b: SmtTerm): SmtTerm {
  if (isInt(a)) return weighted([b], [a.value]);
  if (isInt(b)) return weighted([a], [b.value]);
  // d * (k + 1) becomes d * k + d, so that the rounds of a loop share one product.
  const [shifted, other] = a.op === "sum" && a.value !== 0n ? [a, b] : [b, a];
  if (shifted.op !== "sum" || shifted.value === 0n) return make("product", [a, b].sort(byAge));
  return weighted([times(other, weighted(shifted.args, shifted.weights)), other], [1n, shifted.value]);
}

export function quotient(a: SmtTerm, b: SmtTerm): SmtTerm {
  if (isInt(a) && isInt(b)) return int(floorQuotient(a.value, b.value));
  return isInt(b) && b.value === 1n ? a : make("quotient", [a, b]);
}

export function remainder(a: SmtTerm, b: SmtTerm): SmtTerm {
  if (isInt(a) && isInt(b)) return b.value === 0n ? a : int(a.value % b.value);
  return isInt(b) && absolute(b.value) === 1n ? ZERO : make("remainder", [a, b]);
}

/** The remainder from 0 to `modulus` - 1, for a positive modulus. */
export function residue(a: SmtTerm, modulus: bigint): SmtTerm {
  if (isInt(a)) return int(a.value - modulus * floorQuotient(a.value, modulus));
  return modulus === 1n ? ZERO : make("residue", [a, int(modulus)]);
}

export function wholeRoot(square: bigint): bigint {
  return BigInt(isqrt(narrow(greater(square, 0n))));
}

export function root(a: SmtTerm): SmtTerm {
  return isInt(a) ? int(wholeRoot(a.value)) : make("root", [a]);
}

/** Higher powers are never worked out. */
export const MAX_EXPONENT = 4096n;

export function barePower(base: bigint, exponent: SmtTerm): SmtTerm {
  const known = isInt(exponent) && exponent.value <= MAX_EXPONENT;
  return known ? int(base ** greater(exponent.value, 0n)) : make("power", [exponent], base);
}

/** 1, `base`, `base`², and so on to 2^64. */
export function smallPowers(base: bigint): bigint[] {
  const powers: bigint[] = [];
  for (let power = 1n; power <= 1n << 64n; power *= base) powers.push(power);
  return powers;
}

/** `base` to a power that is not negative. Small powers are spelled out, as a solver knows only facts of the others. */
export function powerOf(base: bigint, exponent: SmtTerm): SmtTerm {
  const powers = smallPowers(base).map(int);
  return choose(less(exponent, int(powers.length)), lookUp(powers, exponent), barePower(base, exponent));
}

/** Whether `a <= b` follows from the laws of `min` and `max` alone. It keeps a list that is sorted twice as small as it was. */
function isBelow(a: SmtTerm, b: SmtTerm, known = new Map<string, boolean>()): boolean {
  const key = `${a.id} ${b.id}`;
  const [left, right] = [
    (arg: SmtTerm): boolean => isBelow(arg, b, known),
    (arg: SmtTerm): boolean => isBelow(a, arg, known),
  ];
  if (!known.has(key)) {
    const byParts = (): boolean =>
      a.op === "max"
        ? a.args.every(left)
        : b.op === "min"
          ? b.args.every(right)
          : (a.op === "min" && a.args.some(left)) || (b.op === "max" && b.args.some(right));
    known.set(key, a === b || (isInt(a) && isInt(b) ? a.value <= b.value : byParts()));
  }
  return known.get(key) as boolean;
}

function ordered(a: SmtTerm, b: SmtTerm): [low: SmtTerm, high: SmtTerm] | undefined {
  const gap = minus(a, b);
  if (isInt(gap) ? gap.value <= 0n : isBelow(a, b)) return [a, b];
  return isInt(gap) || isBelow(b, a) ? [b, a] : undefined;
}

export function min(a: SmtTerm, b: SmtTerm): SmtTerm {
  return ordered(a, b)?.[0] ?? make("min", [a, b]);
}

export function max(a: SmtTerm, b: SmtTerm): SmtTerm {
  return ordered(a, b)?.[1] ?? make("max", [a, b]);
}

export function abs(a: SmtTerm): SmtTerm {
  return max(a, negated(a));
}

export function sign(a: SmtTerm): SmtTerm {
  return choose(less(a, ZERO), int(-1), min(a, ONE));
}

/** 1 where `formula` holds, and 0 elsewhere. */
export function indicator(formula: SmtTerm): SmtTerm {
  return choose(formula, ONE, ZERO);
}

export function atMost(a: SmtTerm, b: SmtTerm): SmtTerm {
  const gap = minus(a, b);
  const range = rangeOf(gap);
  if (range && (range[1] <= 0n || range[0] > 0n)) return bool(range[1] <= 0n);
  // So that a loop to `Math.min(3, n)` is seen to stop after 3.
  if (isInt(a) && b.op === "min") return and(...b.args.map((arg) => atMost(a, arg)));
  if (isInt(b) && a.op === "max") return and(...a.args.map((arg) => atMost(arg, b)));
  if (isInt(b) && a.op === "min") return or(...a.args.map((arg) => atMost(arg, b)));
  if (isInt(a) && b.op === "max") return or(...b.args.map((arg) => atMost(a, arg)));
  return make("<=", [a, b]);
}

export function less(a: SmtTerm, b: SmtTerm): SmtTerm {
  return not(atMost(b, a));
}

export function equal(a: SmtTerm, b: SmtTerm): SmtTerm {
  const gap = minus(a, b);
  if (isInt(gap)) return bool(gap.value === 0n);
  const range = rangeOf(gap);
  if (range && (range[1] < 0n || range[0] > 0n)) return FALSE;
  if (isInt(a)) return equal(b, a);
  if (a.op === "if" && isInt(b) && isInt(a.args[1]) && isInt(a.args[2])) {
    return choose(a.args[0], equal(a.args[1], b), equal(a.args[2], b));
  }
  return make("==", [a, b]);
}

export function nonzero(a: SmtTerm): SmtTerm {
  return not(equal(a, ZERO));
}

export function between(low: SmtTerm, a: SmtTerm, high: SmtTerm): SmtTerm {
  return and(atMost(low, a), atMost(a, high));
}

export const COMPARISONS: Readonly<Record<string, (a: SmtTerm, b: SmtTerm) => SmtTerm>> = {
  "<": less,
  "<=": atMost,
  ">": (a, b) => less(b, a),
  ">=": (a, b) => atMost(b, a),
  "==": equal,
  "!=": (a, b) => not(equal(a, b)),
};

/** `items[index]` as a balanced tree of tests, each made by `pick`. An index out of range gives the nearest item. */
export function lookUpBy<T>(pick: (test: SmtTerm, yes: T, no: T) => T, items: readonly T[], index: SmtTerm): T {
  const among = (from: number, to: number): T => {
    const half = (from + to) >> 1;
    return half === from ? items[from] : pick(less(index, int(half)), among(from, half), among(half, to));
  };
  return among(0, items.length);
}

export function lookUp(items: readonly SmtTerm[], index: SmtTerm): SmtTerm {
  return lookUpBy(choose, items, index);
}
