// A solver gives each division a quotient of its own, and then must search for how those of n, n - 1 and n - 2 are
// related. Here they all come from one division, which measured several times faster.
import { lcm } from "../../../lang/numbers.js";
import { atMost, equal, indicator, plus, weighted, ZERO } from "./arithmetic.js";
import { choose, or } from "./logic.js";
import { Substitution } from "./substitute.js";
import { floorQuotient, int, isFormula, isInt, make, type SmtTerm, subterms, variable } from "./term.js";

const MAX_MODULUS = 64n;
const QUOTIENT = "quotient of";

function dividesByConstant({ op, args }: SmtTerm): boolean {
  return (op === "quotient" || op === "remainder" || op === "residue") && isInt(args[1]) && args[1].value > 0n;
}

/** The quotient of `a` by a positive `modulus`, and what is left, from the division of `a` without its constant and its multiples. */
function divided(a: SmtTerm, modulus: bigint): [quotient: SmtTerm, rest: SmtTerm] {
  const { args, weights, value } = a.op === "sum" || a.op === "int" ? a : { args: [a], weights: [1n], value: 0n };
  const shares = weights.map((weight) => (weight % modulus === 0n ? weight / modulus : 0n));
  const whole = weighted(args, shares, floorQuotient(value, modulus));
  const offset = int(value - modulus * floorQuotient(value, modulus));
  const base = weighted([a, whole, offset], [1n, -modulus, -1n]);
  if (base === ZERO) return [whole, offset];
  const [quotient, left] = [make("quotient", [base, int(modulus)]), make("residue", [base, int(modulus)])];
  if (offset === ZERO) return [plus(quotient, whole), left];
  const rest = plus(left, offset);
  const carries = atMost(int(modulus), rest);
  return [plus(quotient, whole, indicator(carries)), choose(carries, plus(rest, int(-modulus)), rest)];
}

function lower(term: SmtTerm, args: readonly SmtTerm[]): SmtTerm {
  const [a, b] = args;
  if (term.op === "sum") return weighted(args, term.weights, term.value);
  if (!dividesByConstant(term)) return args.length === 0 ? term : make(term.op, args, term.value);
  const [quotient, rest] = divided(a, b.value);
  if (term.op !== "remainder") return term.op === "quotient" ? quotient : rest;
  return choose(or(atMost(ZERO, a), equal(rest, ZERO)), rest, plus(rest, int(-b.value)));
}

/** The same formulas, with few divisions by constants. */
export function shareDivisions(formulas: readonly SmtTerm[]): SmtTerm[] {
  const lowered = new Map<SmtTerm, SmtTerm>();
  const of = (term: SmtTerm): SmtTerm => lowered.get(term) ?? term;
  for (const term of subterms(...formulas)) lowered.set(term, lower(term, term.args.map(of)));
  return formulas.map(of);
}

/** For each unknown in `term`, a modulus that settles its divisions. `modulus` is that of the divisions around it. */
function findModuli(term: SmtTerm, modulus: bigint, found: Map<SmtTerm, bigint>, seen: Set<string>): void {
  if (seen.size === seen.add(`${term.id} ${modulus}`).size) return;
  const wider = BigInt(lcm(Number(found.get(term) ?? 1n), Number(modulus)));
  if (term.op === "variable" && wider > 1n && wider <= MAX_MODULUS) found.set(term, wider);
  const divisor = dividesByConstant(term) ? term.args[1].value : undefined;
  const inner =
    divisor === undefined ? (isFormula(term) ? 1n : modulus) : term.op === "quotient" ? modulus * divisor : divisor;
  if (inner <= MAX_MODULUS) for (const arg of term.args) findModuli(arg, inner, found, seen);
}

/** Each unknown of `formula` that is divided by constants, with a modulus that settles those divisions. The largest come first. */
export function moduliOf(formula: SmtTerm): [unknown: SmtTerm, modulus: bigint][] {
  const found = new Map<SmtTerm, bigint>();
  findModuli(formula, 1n, found, new Set());
  const bound = subterms(formula).flatMap(({ op, args }) => (op === "exists" ? args[0] : []));
  return [...found]
    .filter(([term]) => !bound.includes(term) && term.name !== QUOTIENT)
    .sort((a, b) => Number(b[1] - a[1]));
}

/** Cases that cover all values of the unknown with the largest modulus m: it is m * q, m * q + 1, and so on. */
export function byRemainders(formula: SmtTerm): Substitution[] | undefined {
  const [best] = moduliOf(formula);
  if (!best) return undefined;
  const [[unknown, modulus], times] = [best, variable(QUOTIENT)];
  return Array.from(
    { length: Number(modulus) },
    (_, rest) => new Substitution([unknown], [weighted([times], [modulus], BigInt(rest))]),
  );
}
