// Where `moves` has a loop, which value of its counter gives a good move, as a term in the position.
import type { Option } from "../model.js";
import { minus, negated, ONE, plus, quotient, remainder, residue, times, ZERO } from "../terms/arithmetic.js";
import { xor } from "../terms/bits.js";
import { and } from "../terms/logic.js";
import { moduliOf } from "../terms/residues.js";
import { rebuild, substitute } from "../terms/substitute.js";
import { absolute, int, isFormula, isInt, isOver, mentions, type SmtTerm, subterms } from "../terms/term.js";
import { unlessTooLong, Valuation } from "../terms/valuation.js";

const MAX_ATOMS = 18;
const MAX_GUESSES = 500;
/** How many of the values that are solved for at one position are kept. */
const MAX_SOLVED = 6;
const NEARBY = [0n, 1n, -1n, 2n, -2n];

function unique(terms: readonly SmtTerm[]): SmtTerm[] {
  return [...new Set(terms)];
}

/** The position's numbers, the parts of the law, the ends of the loop, and what an XOR leaves without one number. */
function atomsOf({ counters, guard }: Option, variables: readonly SmtTerm[], hints: readonly SmtTerm[]): SmtTerm[] {
  const parts = subterms(...hints, guard, ...counters.map((counter) => counter.from));
  const numbers = parts.filter((part) => !isFormula(part) && !isInt(part) && isOver(part, variables));
  const xors = numbers.filter((part) => part.op === "xor");
  const others = xors.flatMap((whole) => {
    const extra = variables.filter((term) => !subterms(whole).includes(term));
    return whole.args.flatMap((arg) => [xor(whole, arg), ...extra.map((term) => xor(whole, arg, term))]);
  });
  return unique([...variables, ...others, ...numbers]).slice(0, MAX_ATOMS);
}

/** Rows of plain values for the counters of `option`, as terms over `variables`. */
export function guessedWitnesses(
  option: Option,
  variables: readonly SmtTerm[],
  hints: readonly SmtTerm[],
): SmtTerm[][] {
  const { counters } = option;
  if (counters.length === 0) return [[]];
  const atoms = atomsOf(option, variables, hints);
  const shifted = (terms: readonly SmtTerm[], by: readonly number[]): SmtTerm[] =>
    by.flatMap((amount) => terms.map((term) => plus(term, int(amount))));
  const starts = counters.map((counter) => counter.from).filter((from) => isOver(from, variables));
  const differences = atoms.flatMap((a) => atoms.filter((b) => b !== a).map((b) => minus(a, b)));
  const periods = unique(moduliOf(and(...hints.filter(isFormula))).map(([, modulus]) => int(modulus)));
  const gaps = shifted(
    [...variables, ...variables.flatMap((a) => variables.filter((b) => b !== a).map((b) => minus(a, b)))],
    [0, -1, 1],
  );
  const wrapped = periods.flatMap(({ value }) => gaps.map((gap) => residue(gap, value)));
  const all = unique([
    ...starts,
    ...atoms,
    ...shifted([ZERO, ...starts], [0, 1, 2, -1, -2, 3]),
    ...shifted(atoms, [-1, 1]),
    ...wrapped,
    ...differences,
  ]);
  const pool = all.slice(0, Math.floor(MAX_GUESSES ** (1 / counters.length)));
  return counters.reduce<SmtTerm[][]>((rows) => rows.flatMap((row) => pool.map((term) => [...row, term])), [[]]);
}

/** `term`, with each choice that depends on `counter` made as it is made `here`. */
function asChosen(term: SmtTerm, counter: SmtTerm, here: Valuation): SmtTerm {
  const { op, args } = term;
  if (isFormula(term) || !mentions(term, counter)) return term;
  if (op === "if") return asChosen(args[here.holds(args[0]) ? 1 : 2], counter, here);
  if (op === "min" || op === "max") return asChosen(args[here.of(args[0]) === here.of(term) ? 0 : 1], counter, here);
  return rebuild(
    term,
    args.map((arg) => asChosen(arg, counter, here)),
  );
}

/** Values of `counter` at or near which `term` is `target`. */
function solved(term: SmtTerm, target: SmtTerm, counter: SmtTerm, here: Valuation): SmtTerm[] {
  if (term === counter) return [target];
  const { op, args } = term;
  const inner = args.filter((arg) => mentions(arg, counter));
  const others = args.filter((arg) => !inner.includes(arg));
  if (op === "sum") {
    return inner.flatMap((arg) => {
      const weight = int(term.weights[args.indexOf(arg)]);
      const rest = substitute(
        minus(term, times(weight, arg)),
        inner,
        inner.map((own) => int(here.of(own))),
      );
      const wanted = minus(target, rest);
      return solved(
        arg,
        quotient(weight.value < 0n ? negated(wanted) : wanted, int(absolute(weight.value))),
        counter,
        here,
      );
    });
  }
  if (inner.length !== 1) return [];
  if (op === "xor") return solved(inner[0], xor(target, ...others), counter, here);
  if (op === "product") return solved(inner[0], quotient(target, others[0]), counter, here);
  if (inner[0] !== args[0]) return [];
  if (op === "quotient") return solved(args[0], times(target, args[1]), counter, here);
  if (op !== "remainder" && op !== "residue") return [];
  const [start, second] = [ZERO, ONE].map((value) => substitute(args[0], [counter], [value]));
  const slope = minus(second, start);
  const steps = times(slope, minus(target, start));
  if (!isInt(slope) || absolute(slope.value) !== 1n) return [];
  const least =
    here.of(steps) < 0n && isInt(args[1]) && args[1].value > 0n
      ? residue(steps, args[1].value)
      : remainder(steps, args[1]);
  return [least, plus(least, args[1]), ...solved(args[0], target, counter, here)];
}

/** The values of `counter` at which a comparison in `formula` changes. */
function boundaries(formula: SmtTerm, counter: SmtTerm, unknowns: readonly SmtTerm[], here: Valuation): SmtTerm[] {
  const tests = subterms(formula).filter(
    (part) => /^(<=|==|min|max)$/.test(part.op) && mentions(part, counter) && isOver(part, unknowns),
  );
  return unique(
    tests.flatMap(({ args }) => solved(asChosen(minus(args[0], args[1]), counter, here), ZERO, counter, here)),
  );
}

/**
 * Rows of terms for `counters` at which `works` holds at `point`, given some `values` at which it does. As in Cooper's
 * method, a good value lies a small step from where a comparison changes, and that form serves other positions too.
 */
export function solvedWitnesses(
  works: SmtTerm,
  counters: readonly SmtTerm[],
  values: readonly bigint[],
  variables: readonly SmtTerm[],
  point: readonly bigint[],
): SmtTerm[][] {
  if (counters.length === 0) return [[]];
  const [counter, outer] = [counters[counters.length - 1], counters.slice(0, -1)];
  const unknowns = [...variables, ...counters];
  const at = (value: bigint): Valuation => new Valuation(unknowns, [...point, ...values.slice(0, outer.length), value]);
  const [value, here] = [values[outer.length], at(values[outer.length])];
  const moduli = unique(
    subterms(works).flatMap(({ op, args }) =>
      (op === "remainder" || op === "residue") && isInt(args[1]) && mentions(args[0], counter) ? args[1] : [],
    ),
  );
  const near = [...boundaries(works, counter, unknowns, here), ZERO].flatMap((boundary) => {
    const gap = value - here.of(boundary);
    const wrapped = moduli.flatMap(({ value: m }) => (m > 0n ? [gap % m, (gap % m) + (gap < 0n ? m : -m)] : []));
    const steps = [...NEARBY, ...wrapped, gap].sort((a, b) => Number(absolute(a) - absolute(b)));
    const step = steps.find(
      (own) => own === gap || unlessTooLong(() => at(here.of(boundary) + own).holds(works)),
    ) as bigint;
    return { term: plus(boundary, int(step)), distance: Number(absolute(step)) };
  });
  const best = unique(near.sort((a, b) => a.distance - b.distance).map(({ term }) => term));
  return best
    .slice(0, Math.ceil(MAX_SOLVED / counters.length ** 2) + 1)
    .flatMap((term) =>
      solvedWitnesses(substitute(works, [counter], [term]), outer, values, variables, point).map((row) => [
        ...row,
        substitute(term, outer, row),
      ]),
    );
}
