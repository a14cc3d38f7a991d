// A solver gives each division a quotient of its own, and then must search for how those of n, n - 1 and n - 2 are
// related. Here they all come from one division, which measured several times faster.
import { atMost, equal, floorQuotient, indicator, plus, weighted, ZERO } from "./arithmetic.js";
import { choose, or } from "./logic.js";
import { int, isInt, make, type SmtTerm, subterms } from "./term.js";

/** The quotient of `a` by a positive `modulus`, and what is left, from the division of `a` without its constant. */
function divided(a: SmtTerm, modulus: bigint): [quotient: SmtTerm, rest: SmtTerm] {
  const offset = a.op === "sum" ? a.value : 0n;
  const base = plus(a, int(-offset));
  const whole = floorQuotient(offset, modulus);
  const [quotient, left] = [make("quotient", [base, int(modulus)]), make("residue", [base, int(modulus)])];
  if (offset === whole * modulus) return [plus(quotient, int(whole)), left];
  const rest = plus(left, int(offset - whole * modulus));
  const carries = atMost(int(modulus), rest);
  return [plus(quotient, int(whole), indicator(carries)), choose(carries, plus(rest, int(-modulus)), rest)];
}

function lower(term: SmtTerm, args: readonly SmtTerm[]): SmtTerm {
  const [a, b] = args;
  if (term.op === "sum") return weighted(args, term.weights, term.value);
  if (!["quotient", "remainder", "residue"].includes(term.op) || !isInt(b) || b.value <= 0n) {
    return args.length === 0 ? term : make(term.op, args, term.value);
  }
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
