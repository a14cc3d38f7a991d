// Z3 is weak on division by an unknown, and has no powers, roots or XOR of unbounded integers. So these are left as
// functions that it knows nothing of, except for instances of the facts below, each of which holds for all integers.
import {
  atMost,
  between,
  equal,
  less,
  minus,
  nonzero,
  ONE,
  plus,
  quotient,
  remainder,
  residue,
  smallPowers,
  times,
  weighted,
  ZERO,
} from "./arithmetic.js";
import { operandsOf, xor } from "./bits.js";
import { and, iff, implies, or } from "./logic.js";
import { int, isInt, type SmtTerm, subterms, TRUE } from "./term.js";

const MAX_PAIRED = 40;
const MAX_OPERANDS = 5;
const MAX_MODULUS = 1000n;

function pairs<T>(items: readonly T[]): [T, T][] {
  return items.slice(0, MAX_PAIRED).flatMap((b, index) => items.slice(0, index).map((a): [T, T] => [a, b]));
}

export function dividesByUnknown(term: SmtTerm): boolean {
  return (term.op === "quotient" || term.op === "remainder") && !isInt(term.args[1]);
}

function isEven(a: SmtTerm): SmtTerm {
  return equal(residue(a, 2n), ZERO);
}

/** For `a` >= 0 and `m` > 0. */
function divisionFacts([a, m]: readonly SmtTerm[]): SmtTerm {
  const [q, r] = [quotient(a, m), remainder(a, m)];
  return implies(
    and(atMost(ZERO, a), less(ZERO, m)),
    and(
      between(ZERO, r, minus(m, ONE)),
      between(ZERO, q, a),
      or(and(equal(q, ZERO), equal(r, a)), and(atMost(ONE, q), atMost(plus(r, m), a))),
      iff(equal(q, ONE), equal(plus(r, m), a)),
      iff(isEven(minus(a, r)), or(isEven(q), isEven(m))),
    ),
  );
}

/** Dividends that are near each other have remainders that differ as they do, up to one wrap. */
function neighbourFacts([a, m]: readonly SmtTerm[], [b, other]: readonly SmtTerm[]): SmtTerm {
  if (m !== other) return TRUE;
  const cases = [-1n, 0n, 1n].map((wraps) => {
    const shifted = weighted([remainder(a, m), b, a, m], [1n, 1n, -1n, -wraps]);
    const follows = and(equal(remainder(b, m), shifted), equal(quotient(b, m), plus(quotient(a, m), int(wraps))));
    return implies(between(ZERO, shifted, minus(m, ONE)), follows);
  });
  const lastMultiple = implies(equal(b, minus(a, remainder(a, m))), equal(remainder(b, m), ZERO));
  return implies(and(atMost(ZERO, a), atMost(ZERO, b), less(ZERO, m)), and(...cases, lastMultiple));
}

function xorFacts(whole: SmtTerm): SmtTerm[] {
  const { args } = whole;
  const natural = and(...args.map((arg) => atMost(ZERO, arg)));
  return [
    implies(natural, between(ZERO, whole, plus(...args))),
    equal(residue(whole, 2n), residue(plus(...args), 2n)),
    // Bouton's lemma: an operand that has the top bit of the whole shrinks when XORed with it.
    implies(and(natural, nonzero(whole)), or(...args.map((arg) => less(xor(whole, arg), arg)))),
    ...args.map((arg) => iff(equal(whole, ZERO), equal(arg, xor(whole, arg)))),
    ...args.map((arg) => iff(equal(arg, ZERO), equal(whole, xor(whole, arg)))),
    ...pairs(args).map(([a, b]) => iff(equal(a, b), equal(whole, xor(whole, a, b)))),
  ];
}

/** XOR cancels: two XORs that differ in one operand are equal exactly when those operands are. */
function cancellation(a: SmtTerm, b: SmtTerm): SmtTerm {
  const differing = operandsOf(xor(a, b));
  return differing.length === 2 ? iff(equal(a, b), equal(differing[0], differing[1])) : TRUE;
}

/** A power exceeds its exponent. From any power on, the residues by m are those of the next m. */
function powerFacts(power: SmtTerm, moduli: readonly bigint[]): SmtTerm {
  const { value: base, args } = power;
  const first = BigInt(smallPowers(base).length);
  const residues = moduli.map((modulus) => {
    const seen = new Set<bigint>();
    for (let rest = base ** first % modulus; !seen.has(rest); rest = (rest * base) % modulus) seen.add(rest);
    return or(...[...seen].map((rest) => equal(residue(power, modulus), int(rest))));
  });
  const large = and(atMost(int(base ** first), power), ...residues);
  return and(less(args[0], power), implies(atMost(int(first), args[0]), large));
}

function nextPower(a: SmtTerm, b: SmtTerm): SmtTerm {
  if (a.value !== b.value || minus(b.args[0], a.args[0]) !== ONE) return TRUE;
  return implies(atMost(ZERO, a.args[0]), equal(b, times(int(a.value), a)));
}

/** With `isExact`, they define the root, by products of unknowns. */
function rootFacts(root: SmtTerm, isExact: boolean): SmtTerm {
  const [square, next] = [root.args[0], plus(root, ONE)];
  const small = [1, 2, 3, 4, 5].map((low) => iff(atMost(int(low), root), atMost(int(low * low), square)));
  const below = isExact ? times(root, root) : weighted([root], [2n], -1n);
  const around = and(atMost(below, square), isExact ? less(square, times(next, next)) : TRUE);
  return and(atMost(ZERO, root), ...small, implies(atMost(ZERO, square), around));
}

function rootsInOrder(a: SmtTerm, b: SmtTerm): SmtTerm {
  return implies(atMost(a.args[0], b.args[0]), atMost(a, b));
}

/** True statements about the XORs, powers, roots and divisions by unknowns that stand in `formula` outside any quantifier. */
export function factsFor(formula: SmtTerm, isExact = false): SmtTerm[] {
  const parts = subterms(formula);
  const bound = parts.filter((part) => part.op === "exists").map((part) => part.args[0]);
  const isFree = (term: SmtTerm): boolean => !subterms(term).some((part) => bound.includes(part));
  const divided = parts.filter(dividesByUnknown).filter(isFree);
  const divisions = [...new Map(divided.map(({ args }) => [`${args[0].id} ${args[1].id}`, args])).values()];
  const xors = parts.filter((part) => part.op === "xor" && isFree(part));
  const operands = new Set(xors.flatMap((part) => part.args));
  const all = operands.size <= MAX_OPERANDS ? [xor(...operands)].filter((part) => part.op === "xor") : [];
  const shorter = subterms(...[...xors, ...all].flatMap(xorFacts)).filter((part) => part.op === "xor");
  const powers = parts.filter((part) => part.op === "power" && isFree(part));
  const roots = parts.filter((part) => part.op === "root" && isFree(part));
  const divisors = parts.flatMap(({ op, args }) => (op === "remainder" || op === "residue" ? args[1] : []));
  const moduli = [...new Set(divisors.filter(isInt).map(({ value }) => value))].filter(
    (m) => m > 1n && m <= MAX_MODULUS,
  );
  return [
    ...powers.map((power) => powerFacts(power, moduli)),
    ...pairs(powers).flatMap(([a, b]) => [nextPower(a, b), nextPower(b, a)]),
    ...roots.map((root) => rootFacts(root, isExact)),
    ...pairs(roots).flatMap(([a, b]) => [rootsInOrder(a, b), rootsInOrder(b, a)]),
    ...divisions.map(divisionFacts),
    ...pairs(divisions).map(([a, b]) => neighbourFacts(a, b)),
    ...shorter.flatMap(xorFacts),
    ...pairs(xors).map(([a, b]) => cancellation(a, b)),
  ].filter((fact) => fact !== TRUE);
}
