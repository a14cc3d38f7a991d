// The operations of the typed form on numbers: exact in a law, and as JavaScript has them in the rules.
import type { Op } from "../../../lang/form/operations.js";
import {
  abs,
  atMost,
  between,
  equal,
  indicator,
  less,
  lookUp,
  MAX_EXPONENT,
  max,
  min,
  minus,
  negated,
  nonzero,
  ONE,
  plus,
  powerOf,
  quotient,
  remainder,
  residue,
  root,
  smallPowers,
  times,
  ZERO,
} from "../terms/arithmetic.js";
import { andOfWidth, bitwise, fromAnd, masked, toInt32 } from "../terms/bits.js";
import { and, choose, not, or } from "../terms/logic.js";
import { greater, int, isInt, mentions, type SmtTerm } from "../terms/term.js";
import type { Machine } from "./machine.js";
import { either, type Real, type Value } from "./values.js";

const ROUNDS = "a number here may pass 2^53, where JavaScript rounds it";
const FRACTION = "a number here may be no whole number";
const MAX_POWER = 4n;
/** Up to these, JavaScript's root and logarithms never round across a whole number. */
const EXACT_BELOW = { sqrt: 2n ** 52n, log2: 2n ** 48n, log10: 10n ** 14n };
/** Stands for Infinity. It compares rightly, and any arithmetic on it counts as rounding. */
const ENDLESS = 2n ** 1024n;

function isUnsafe(term: SmtTerm): SmtTerm {
  return less(int(Number.MAX_SAFE_INTEGER), abs(term));
}

/**
 * A whole number that JavaScript holds exactly. A result is checked when it is used again, not when it is made:
 * rounding keeps order, so one rounded number still compares rightly with an exact one.
 */
function unrounded(machine: Machine, term: SmtTerm): SmtTerm {
  if (!machine.isExact) machine.exclude(less(int(2 ** 53), abs(term)), ROUNDS, "rounding");
  return term;
}

/** Notes that `a` and `b` are compared. */
export function requireComparable(machine: Machine, a: SmtTerm, b: SmtTerm): void {
  if (!machine.isExact && !(isInt(a) && isInt(b))) machine.exclude(and(isUnsafe(a), isUnsafe(b)), ROUNDS, "rounding");
}

function divisor(machine: Machine, term: SmtTerm): SmtTerm {
  machine.exclude(equal(term, ZERO), "this may divide by 0");
  return term;
}

function shift(op: Op, a: SmtTerm, places: bigint): SmtTerm {
  const factor = int(1n << places);
  if (op === "<<") return toInt32(times(a, factor));
  return quotient(op === ">>" ? a : residue(a, 1n << 32n), factor);
}

/** JavaScript's bitwise operators, which first wrap their operands to 32 bits. */
function wrapping(op: Op, x: SmtTerm, y: SmtTerm): SmtTerm {
  const [a, b] = [toInt32(x), toInt32(y)];
  if (op.length > 1) {
    if (isInt(y)) return shift(op, a, y.value & 31n);
    const shifts = Array.from({ length: 32 }, (_, places) => shift(op, a, BigInt(places)));
    return lookUp(shifts, residue(y, 32n));
  }
  const [mask, other, unwrapped] = isInt(a) ? [a, b, y] : [b, a, x];
  // A mask without the sign bit sees only low bits, which wrapping leaves as they are.
  const both = isInt(mask) ? masked(mask.value >= 0n ? unwrapped : other, mask.value) : andOfWidth(a, b, 32);
  return fromAnd(op, a, b, both);
}

function power(machine: Machine, base: SmtTerm, exponent: SmtTerm): SmtTerm {
  machine.exclude(less(exponent, ZERO), "the exponent here may be negative");
  const count = isInt(exponent) ? greater(exponent.value, 0n) : undefined;
  if (count !== undefined && isInt(base) && count <= MAX_EXPONENT) {
    const rounded = Number(base.value) ** Number(count);
    return int(machine.isExact || !Number.isFinite(rounded) ? base.value ** count : rounded);
  }
  if (count !== undefined && count <= (machine.isExact ? MAX_POWER : 2n))
    return Array<SmtTerm>(Number(count)).fill(base).reduce(times, ONE);
  if (!isInt(base) || base.value < 2n) machine.refuse("a power of an unknown is beyond the arithmetic that Z3 decides");
  const isRight = (exact: bigint, place: number): boolean =>
    Number(base.value) ** place === Number(exact) || exact > 2n ** 54n;
  const counters = machine.counters.map((counter) => counter.variable);
  if (machine.isExact || (mentions(exponent, ...counters) && smallPowers(base.value).every(isRight)))
    return powerOf(base.value, exponent);
  const powers = Array.from({ length: 64 }, (_, place) => Number(base.value) ** place).filter(Number.isFinite);
  machine.exclude(less(int(powers.length - 1), exponent), "the exponent here has no small bound");
  return lookUp(powers.map(int), exponent);
}

export function onWholeNumbers(machine: Machine, op: Op, args: readonly SmtTerm[]): Value {
  if (op === "min" || op === "max") return (op === "min" ? min : max)(args[0], args[1]);
  if (op === "negate" || op === "abs") return (op === "abs" ? abs : negated)(args[0]);
  if (op === "toReal") return exactly(args[0], 1n);
  if (op === "promised" || op === "checked" || op === "within") return args[0];
  const [a, b, c] = args.map((arg) => unrounded(machine, arg));
  switch (op) {
    case "+":
      return plus(a, b);
    case "-":
      return minus(a, b);
    case "*":
      return times(a, b);
    case "%":
      return remainder(a, divisor(machine, b));
    case "mulMod":
      return remainder(times(a, b), c);
    case "exactDiv":
      machine.exclude(nonzero(remainder(a, b)), FRACTION);
      return quotient(a, divisor(machine, b));
    case "floorDiv":
      return quotient(a, divisor(machine, b));
    case "**":
      return power(machine, a, b);
    case "~":
      return minus(int(-1), machine.isExact ? a : toInt32(a));
    default:
      if (!machine.isExact) return wrapping(op, a, b);
      return op.length === 1 ? bitwise(op, a, b) : (op === "<<" ? times : quotient)(a, power(machine, int(2), b));
  }
}

function exactly(top: SmtTerm, scale: bigint): Real {
  const isWhole = equal(residue(top, scale), ZERO);
  return { kind: "real", floor: quotient(top, int(scale)), isWhole, exact: { top, scale } };
}

export function realOf(value: number): Real {
  if (!Number.isFinite(value)) return exactly(int(value < 0 ? -ENDLESS : ENDLESS), 1n);
  let [top, scale] = [value, 1n];
  for (; !Number.isInteger(top); top *= 2) scale *= 2n;
  return exactly(int(top), scale);
}

/** Two reals over one scale. One that JavaScript may have rounded must be a whole number. */
function overOneScale(machine: Machine, reals: readonly Real[]): [a: SmtTerm, b: SmtTerm, scale: bigint] {
  const parts = reals.map(({ exact, floor, isWhole }) => {
    if (!exact) machine.exclude(not(isWhole), `${FRACTION}, and JavaScript would go on with it rounded`);
    return exact ?? { top: floor, scale: 1n };
  });
  const scale = parts.map((part) => part.scale).reduce(greater);
  const [a, b] = parts.map((part) => unrounded(machine, times(part.top, int(scale / part.scale))));
  return [a, b, scale];
}

function negatedReal({ floor, isWhole, exact }: Real): Real {
  if (exact) return exactly(negated(exact.top), exact.scale);
  return { kind: "real", floor: minus(negated(floor), indicator(not(isWhole))), isWhole };
}

/** Whether `a` is less than `b`, and whether they are equal. */
export function compareReals(machine: Machine, a: Real, b: Real): [less: SmtTerm, equal: SmtTerm] {
  requireComparable(machine, a.floor, b.floor);
  if (a.exact && b.exact) {
    for (const { top, scale } of [a.exact, b.exact]) if (scale > 1n) unrounded(machine, top);
    const [x, y] = [times(a.exact.top, int(b.exact.scale)), times(b.exact.top, int(a.exact.scale))];
    return [less(x, y), equal(x, y)];
  }
  const level = equal(a.floor, b.floor);
  machine.exclude(and(level, not(a.isWhole), not(b.isWhole)), "this compares two fractions that JavaScript rounds");
  return [or(less(a.floor, b.floor), and(level, a.isWhole, not(b.isWhole))), and(level, a.isWhole, b.isWhole)];
}

/** The value of a constant that is a power of two, by which JavaScript divides without rounding. */
function powerOfTwoIn({ exact }: Real): bigint | undefined {
  const value = exact?.scale === 1n && isInt(exact.top) ? exact.top.value : 0n;
  return value > 0n && (value & (value - 1n)) === 0n ? value : undefined;
}

function divided(machine: Machine, a: Real, b: Real): Real {
  const by = powerOfTwoIn(b);
  if (by && a.exact) return exactly(unrounded(machine, a.exact.top), a.exact.scale * by);
  if (by)
    return {
      kind: "real",
      floor: quotient(a.floor, int(by)),
      isWhole: and(a.isWhole, equal(residue(a.floor, by), ZERO)),
    };
  const [top, bottom] = overOneScale(machine, [a, b]);
  return { kind: "real", floor: quotient(top, divisor(machine, bottom)), isWhole: equal(remainder(top, bottom), ZERO) };
}

function inverse(machine: Machine, op: keyof typeof EXACT_BELOW, real: Real): Real {
  const n = onReals(machine, "whole", [real]) as SmtTerm;
  machine.exclude(
    less(n, op === "sqrt" ? ZERO : ONE),
    `this may take the ${op === "sqrt" ? "root of a negative" : "logarithm of no positive"} number`,
  );
  machine.exclude(atMost(int(EXACT_BELOW[op]), n), "JavaScript may round this across a whole number", "rounding");
  if (op === "sqrt") return { kind: "real", floor: root(n), isWhole: equal(times(root(n), root(n)), n) };
  // Past the table, the hazard above holds. A proof would read a logarithm as constant there, so that is a fault too.
  const powers = smallPowers(op === "log2" ? 2n : 10n).map(int);
  machine.exclude(not(between(ONE, n, powers[powers.length - 1])), "a logarithm is modelled only for a bounded number");
  const floor = plus(...powers.slice(1).map((step) => indicator(atMost(step, n))));
  return { kind: "real", floor, isWhole: or(...powers.map((step) => equal(n, step))) };
}

export function onReals(machine: Machine, op: Op, args: readonly Real[]): Value {
  const [a, b] = args;
  switch (op) {
    case "whole":
    case "floor":
      if (op === "whole") machine.exclude(not(a.isWhole), FRACTION);
      if (a.exact && a.exact.scale > 1n) unrounded(machine, a.exact.top);
      return a.floor;
    case "negate":
      return negatedReal(a);
    case "abs":
      return either(less(a.floor, ZERO), negatedReal(a), a);
    case "min":
    case "max":
      return either(compareReals(machine, a, b)[0], op === "min" ? a : b, op === "min" ? b : a);
    case "/":
      return divided(machine, a, b);
    case "sqrt":
    case "log2":
    case "log10":
      return inverse(machine, op, a);
    case "checked":
      return a;
    default:
      if (op === "%" && powerOfTwoIn(b) === 1n)
        return { kind: "real", floor: choose(or(a.isWhole, atMost(ZERO, a.floor)), ZERO, int(-1)), isWhole: a.isWhole };
  }
  const [x, y, scale] = overOneScale(machine, args);
  return exactly(onWholeNumbers(machine, op, [x, y]) as SmtTerm, op === "*" ? scale * scale : scale);
}
