// Where `moves` has a loop, guesses which value of its counter gives the winning move, as a term in the position.
import type { Option } from "./model.js";
import { minus, plus, quotient, remainder, times } from "./terms/arithmetic.js";
import { xor } from "./terms/bits.js";
import { int, isFormula, isInt, isOver, type SmtTerm, subterms } from "./terms/term.js";

const MAX_ATOMS = 18;
const MAX_GUESSES = [500, 4000];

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

function guesses(
  option: Option,
  variables: readonly SmtTerm[],
  hints: readonly SmtTerm[],
  richness: number,
): SmtTerm[] {
  const atoms = atomsOf(option, variables, hints);
  const shifted = (terms: readonly SmtTerm[], by: readonly number[]): SmtTerm[] =>
    by.flatMap((amount) => terms.map((term) => plus(term, int(amount))));
  const pairs = (combine: (a: SmtTerm, b: SmtTerm) => SmtTerm): SmtTerm[] =>
    atoms.flatMap((a) => atoms.filter((b) => b !== a).map((b) => combine(a, b)));
  const starts = option.counters.map((counter) => counter.from).filter((from) => isOver(from, variables));
  const differences = pairs(minus);
  const plain = [
    ...atoms,
    ...shifted([int(0), ...starts], [0, 1, 2, -1, -2, 3]),
    ...shifted(atoms, [-1, 1]),
    ...differences,
  ];
  if (richness === 0) return unique(plain);

  const divisions = subterms(...hints).filter((part) => /^(remainder|quotient|residue)$/.test(part.op));
  const moduli = unique(divisions.map((part) => part.args[1]).filter((part) => isOver(part, variables)));
  const near = shifted([...variables, ...variables.flatMap((a) => variables.map((b) => minus(a, b)))], [0, -1, 1]);
  const ends = subterms(option.guard).filter(isInt);
  return unique([
    ...plain,
    ...ends,
    ...moduli.flatMap((modulus) => near.map((term) => remainder(term, modulus))),
    ...near.map((term) => quotient(term, int(2))),
    ...shifted([...differences, ...atoms], [-1, 1, -2, 2]),
    ...atoms.flatMap((atom) =>
      [...ends, ...moduli].flatMap((end) => [minus(atom, end), minus(end, atom), plus(atom, end)]),
    ),
    ...shifted(pairs(plus), [0, -1, 1]),
    ...shifted(
      pairs((a, b) => minus(a, times(int(2), b))),
      [0, -1, 1],
    ),
    ...differences.flatMap((difference) => atoms.map((atom) => plus(difference, atom))),
  ]);
}

/** Rows of values for the counters of `option`, as terms over `variables`. A `richness` of 1 gives more than 0 does. */
export function witnesses(
  option: Option,
  variables: readonly SmtTerm[],
  hints: readonly SmtTerm[],
  richness: number,
): SmtTerm[][] {
  const { counters } = option;
  if (counters.length === 0) return [[]];
  const each = Math.floor(MAX_GUESSES[richness] ** (1 / counters.length));
  const pool = guesses(option, variables, hints, richness).slice(0, each);
  return counters.reduce<SmtTerm[][]>((rows) => rows.flatMap((row) => pool.map((term) => [...row, term])), [[]]);
}
