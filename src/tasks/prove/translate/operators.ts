// JavaScript's operators on whole numbers.
import {
  abs,
  atMost,
  between,
  COMPARISONS,
  ceilQuotient,
  equal,
  indicator,
  less,
  lookUp,
  minus,
  negated,
  nonzero,
  ONE,
  plus,
  powerOf,
  quotient,
  remainder,
  residue,
  sign,
  smallPowers,
  times,
  ZERO,
} from "../terms/arithmetic.js";
import { andOfWidth, fromAnd, masked, toInt32 } from "../terms/bits.js";
import { and, iff, not } from "../terms/logic.js";
import { bool, FALSE, int, isInt, mentions, type SmtTerm, TRUE } from "../terms/term.js";
import type { Machine } from "./machine.js";
import { boolean, describe, number, type Single, SOME_TEXT, type Symbolic, string } from "./values.js";

const ROUNDS = "a number here may pass 2^53, where JavaScript rounds it";

function termOf(value: Symbolic): SmtTerm {
  if ("term" in value) return value.term;
  throw new TypeError(`a ${value.kind} has no term`);
}

/** `test` of whichever single value `value` is. */
export function decide(machine: Machine, value: Symbolic, test: (single: Single) => SmtTerm): SmtTerm {
  const answer = machine.each(value, (single) => boolean(test(single)));
  // Off every path, nothing is run and any answer will do.
  return answer.kind === "undefined" ? FALSE : termOf(answer);
}

export function truthOf(machine: Machine, value: Symbolic): SmtTerm {
  return decide(machine, value, (single) => {
    if (single.kind === "boolean") return single.term;
    if (single.kind === "number") return nonzero(single.term);
    if (single.kind === "ratio") return nonzero(single.top);
    if (single.kind === "string" && single.text !== undefined) return bool(single.text !== "");
    if (single.kind === "string" || single.kind === "skipped") machine.refuse(`this tests ${describe(single)}`);
    return bool(single.kind !== "undefined" && single.kind !== "null");
  });
}

export function isNullish(machine: Machine, value: Symbolic): SmtTerm {
  return decide(machine, value, ({ kind }) =>
    kind === "skipped"
      ? machine.refuse("this tests a value that is not followed")
      : bool(/^(undefined|null)$/.test(kind)),
  );
}

/** The whole number that `value` must be. A boolean counts only where JavaScript would convert it. */
export function wholeOf(machine: Machine, value: Symbolic, converts = true): SmtTerm {
  const whole = machine.each(value, (single) => {
    if (single.kind === "number") return single;
    if (single.kind === "boolean" && converts) return number(indicator(single.term));
    if (single.kind !== "ratio") machine.refuse(`this needs a whole number, and may get ${describe(single)}`);
    machine.exclude(nonzero(remainder(single.top, single.bottom)), "a quotient here may be no whole number");
    return number(quotient(single.top, single.bottom));
  });
  return whole.kind === "undefined" ? ZERO : termOf(whole);
}

function isUnsafe(term: SmtTerm): SmtTerm {
  return less(int(Number.MAX_SAFE_INTEGER), abs(term));
}

/**
 * A whole number that JavaScript holds exactly. A result is checked when it is used again, not when it is made:
 * rounding keeps order, so one rounded number still compares rightly with an exact one.
 */
export function exactOf(machine: Machine, value: Symbolic): SmtTerm {
  const term = wholeOf(machine, value);
  machine.exclude(less(int(2 ** 53), abs(term)), ROUNDS, { kind: "rounding" });
  return term;
}

export function constant(machine: Machine, value: number): Single {
  return Number.isInteger(value) ? number(value) : machine.refuse(`${value} is not a whole number`);
}

function compareNumbers(machine: Machine, op: string, left: Single, right: Single): SmtTerm {
  if (left.kind === "ratio" && right.kind !== "ratio") {
    return compareNumbers(
      machine,
      op.replace(/[<>]/, (arrow) => (arrow === "<" ? ">" : "<")),
      right,
      left,
    );
  }
  const a = wholeOf(machine, left);
  if (right.kind === "ratio") {
    const [low, high] = [quotient(right.top, right.bottom), ceilQuotient(right.top, right.bottom)];
    if (op === "==") return and(equal(remainder(right.top, right.bottom), ZERO), equal(a, low));
    return COMPARISONS[op](a, op === "<=" || op === ">" ? low : high);
  }
  const b = wholeOf(machine, right);
  if (!isInt(a) || !isInt(b)) machine.exclude(and(isUnsafe(a), isUnsafe(b)), ROUNDS, { kind: "rounding" });
  return COMPARISONS[op](a, b);
}

function typeOf({ kind }: Single): string {
  if (kind === "ratio") return "number";
  return /^(number|boolean|string|undefined|null|skipped)$/.test(kind) ? kind : "object";
}

function sameSingle(machine: Machine, a: Single, b: Single, strict: boolean): SmtTerm {
  const types = [typeOf(a), typeOf(b)];
  const all = (pattern: RegExp): boolean => types.every((type) => pattern.test(type));
  if (a.kind === "boolean" && b.kind === "boolean") return iff(a.term, b.term);
  if (all(strict ? /number/ : /number|boolean/)) return compareNumbers(machine, "==", a, b);
  if (a.kind === "string" && b.kind === "string" && a.text !== undefined && b.text !== undefined) {
    return bool(a.text === b.text);
  }
  if (all(/undefined|null/)) return bool(!strict || a.kind === b.kind);
  const differ = strict ? types[0] !== types[1] : types.includes("undefined") || types.includes("null");
  if (differ && !types.includes("skipped")) return FALSE;
  return machine.refuse(`this compares ${describe(a)} with ${describe(b)}`);
}

export function same(machine: Machine, left: Symbolic, right: Symbolic, strict = true): SmtTerm {
  return decide(machine, left, (a) => decide(machine, right, (b) => sameSingle(machine, a, b, strict)));
}

/** The whole part of a number, toward 0. */
export function truncated(machine: Machine, value: Symbolic): Symbolic {
  return machine.each(value, (single) => {
    if (single.kind !== "ratio") return number(wholeOf(machine, single));
    const { top, bottom } = single;
    return number(times(sign(bottom), quotient(minus(top, remainder(top, bottom)), abs(bottom))));
  });
}

function shift(op: string, a: SmtTerm, places: bigint): SmtTerm {
  const factor = int(1n << places);
  if (op === "<<") return toInt32(times(a, factor));
  return quotient(op === ">>" ? a : residue(a, 1n << 32n), factor);
}

/** The bitwise operators, which first wrap their operands to 32 bits. */
function wrapping(machine: Machine, op: string, left: Symbolic, right: Symbolic): SmtTerm {
  const [x, y] = [left, right].map((value) => exactOf(machine, truncated(machine, value)));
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

export function power(machine: Machine, left: Symbolic, right: Symbolic): Symbolic {
  const [base, exponent] = [exactOf(machine, left), exactOf(machine, right)];
  if (isInt(base) && isInt(exponent)) return constant(machine, Number(base.value) ** Number(exponent.value));
  if (isInt(exponent) && (exponent.value === 1n || exponent.value === 2n)) {
    return number(exponent.value === 1n ? base : times(base, base));
  }
  if (!isInt(base) || base.value < 2n) machine.refuse("only squares and powers of a constant are modelled");
  const counters = machine.regions.flatMap((region) => region.counters.map((counter) => counter.variable));
  const isExact = (exact: bigint, place: number): boolean =>
    Number(base.value) ** place === Number(exact) || exact > 2n ** 54n;
  if (mentions(exponent, ...counters) && smallPowers(base.value).every(isExact)) {
    machine.exclude(less(exponent, ZERO), "the exponent here may be negative");
    return number(powerOf(base.value, exponent));
  }
  const powers = Array.from({ length: 64 }, (_, place) => Number(base.value) ** place)
    .filter(Number.isFinite)
    .map(int);
  machine.exclude(not(between(ZERO, exponent, int(powers.length - 1))), "the exponent here has no small bound");
  return number(lookUp(powers, exponent));
}

const FOLDS: Readonly<
  Record<string, readonly [(a: SmtTerm, b: SmtTerm) => SmtTerm, (a: number, b: number) => number]>
> = {
  "+": [plus, (a, b) => a + b],
  "-": [minus, (a, b) => a - b],
  "*": [times, (a, b) => a * b],
};

function arithmetic(machine: Machine, op: string, left: Single, right: Single): Symbolic {
  if (op === "+" && (left.kind === "string" || right.kind === "string")) {
    const texts = [left, right].map((side) => textOf(machine, side));
    return texts.includes(undefined) ? SOME_TEXT : string(texts.join(""));
  }
  if (op in FOLDS && left.kind === "number" && right.kind === "number" && isInt(left.term) && isInt(right.term)) {
    return constant(machine, FOLDS[op][1](Number(left.term.value), Number(right.term.value)));
  }
  const [a, b] = [exactOf(machine, left), exactOf(machine, right)];
  if (op in FOLDS) return number(FOLDS[op][0](a, b));
  machine.exclude(equal(b, ZERO), "this may divide by 0");
  if (op === "%") return number(remainder(a, b));
  return equal(remainder(a, b), ZERO) === TRUE ? number(quotient(a, b)) : { kind: "ratio", top: a, bottom: b };
}

/** The text of a string. An object is refused, since turning it into text could run its code. */
export function textOf(machine: Machine, value: Symbolic): string | undefined {
  const inspect = (part: Symbolic): void => {
    machine.step();
    if (part.kind === "choice") for (const item of part.cases) inspect(item.value);
    else if (part.kind === "list") for (const item of part.items) inspect(item.value);
    else if (typeOf(part) === "object" || part.kind === "skipped")
      machine.refuse(`this makes text of ${describe(part)}`);
  };
  inspect(value);
  return value.kind === "string" ? value.text : undefined;
}

export function binary(machine: Machine, op: string, left: Symbolic, right: Symbolic): Symbolic {
  if (/^[=!]==?$/.test(op)) {
    const equals = same(machine, left, right, op.length === 3);
    return boolean(op.startsWith("!") ? not(equals) : equals);
  }
  if (op === "**") return power(machine, left, right);
  if (/^([&|^]|<<|>>>?)$/.test(op)) return number(wrapping(machine, op, left, right));
  if (!/^([-+*/%]|[<>]=?)$/.test(op)) machine.refuse(`the operator ${op} is not modelled`);
  return machine.each(left, (a) =>
    machine.each(right, (b) =>
      op in COMPARISONS ? boolean(compareNumbers(machine, op, a, b)) : arithmetic(machine, op, a, b),
    ),
  );
}

export function unary(machine: Machine, op: string, operand: Symbolic): Symbolic {
  if (op === "!") return boolean(not(truthOf(machine, operand)));
  if (op === "~") return number(minus(negated(toInt32(exactOf(machine, truncated(machine, operand)))), ONE));
  if (op !== "-" && op !== "+") machine.refuse(`the operator ${op} is not modelled`);
  return machine.each(operand, (single) => {
    if (single.kind === "ratio") return op === "+" ? single : { ...single, top: negated(single.top) };
    const term = wholeOf(machine, single);
    return number(op === "+" ? term : negated(term));
  });
}

/** Whether `term` is from 0 to just below `length`. */
export function isIndex(term: SmtTerm, length: SmtTerm): SmtTerm {
  return and(atMost(ZERO, term), less(term, length));
}
