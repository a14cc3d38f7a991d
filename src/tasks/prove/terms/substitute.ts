import {
  atMost,
  barePower,
  equal,
  max,
  min,
  quotient,
  remainder,
  residue,
  root,
  times,
  weighted,
} from "./arithmetic.js";
import { xor } from "./bits.js";
import { and, choose, counterOf, exists, not, or } from "./logic.js";
import { type Counter, FALSE, make, type SmtTerm, TRUE, variable } from "./term.js";

/** A term of the same form as `term`, which is no quantifier, over other arguments. */
export function rebuild(term: SmtTerm, args: readonly SmtTerm[]): SmtTerm {
  if (args.every((arg, index) => arg === term.args[index])) return term;
  const [a, b, c] = args;
  switch (term.op) {
    case "sum":
      return weighted(args, term.weights, term.value);
    case "product":
      return times(a, b);
    case "quotient":
      return quotient(a, b);
    case "remainder":
      return remainder(a, b);
    case "residue":
      return residue(a, b.value);
    case "power":
      return barePower(term.value, a);
    case "root":
      return root(a);
    case "item":
      return make("item", args, term.value);
    case "min":
      return min(a, b);
    case "max":
      return max(a, b);
    case "xor":
      return xor(...args);
    case "if":
      return choose(a, b, c);
    case "<=":
      return atMost(a, b);
    case "==":
      return equal(a, b);
    case "not":
      return not(a);
    case "and":
      return and(...args);
    case "or":
      return or(...args);
    default:
      throw new TypeError(`${term.op} cannot be rebuilt`);
  }
}

/** Puts terms in the place of unknowns. Counters get new variables on the way, so none is captured. */
export class Substitution {
  private readonly pairs: readonly (readonly [SmtTerm, SmtTerm])[];
  private readonly done: Map<SmtTerm, SmtTerm>;

  constructor(variables: readonly SmtTerm[] = [], values: readonly SmtTerm[] = []) {
    this.pairs = variables.map((unknown, index) => [unknown, values[index]]);
    this.done = new Map(this.pairs);
  }

  readonly apply = (term: SmtTerm): SmtTerm => {
    let result = this.done.get(term);
    if (!result) {
      if (term.op === "exists") {
        const [counters, inner] = this.renaming([counterOf(term)]);
        result = exists(counters, inner.apply(term.args[3]));
      } else result = this.decided(term) ?? rebuild(term, term.args.map(this.apply));
      this.done.set(term, result);
    }
    return result;
  };

  /** The result, where a first argument settles it. Most of a formula on lists speaks of other lengths, and is skipped so. */
  private decided({ op, args }: SmtTerm): SmtTerm | undefined {
    if (op !== "and" && op !== "if") return undefined;
    if (op === "and") return args.some((arg) => this.apply(arg) === FALSE) ? FALSE : undefined;
    const test = this.apply(args[0]);
    return test === TRUE || test === FALSE ? this.apply(args[test === TRUE ? 1 : 2]) : undefined;
  }

  /** Fresh copies of `counters`, and the substitution for what they govern. */
  renaming(counters: readonly Counter[]): [Counter[], Substitution] {
    if (counters.length === 0) return [[], this];
    const fresh = counters.map((counter) => variable(counter.variable.name));
    const inner = new Substitution(
      [...this.pairs.map(([unknown]) => unknown), ...counters.map((counter) => counter.variable)],
      [...this.pairs.map(([, value]) => value), ...fresh],
    );
    const copies = counters.map(({ from, step, proceeds }, index) => ({
      variable: fresh[index],
      from: inner.apply(from),
      step,
      proceeds: inner.apply(proceeds),
    }));
    return [copies, inner];
  }
}

export function substitute(term: SmtTerm, variables: readonly SmtTerm[], values: readonly SmtTerm[]): SmtTerm {
  return new Substitution(variables, values).apply(term);
}

/** A formula that can hold exactly when `formula` can, with new unknowns for the quantifiers that only assert. */
export function skolemize(formula: SmtTerm): SmtTerm {
  const done = [new Map<SmtTerm, SmtTerm>(), new Map<SmtTerm, SmtTerm>()];
  const visit = (term: SmtTerm, asserted: boolean): SmtTerm => {
    let result = done[Number(asserted)].get(term);
    if (result) return result;
    if (term.op === "exists" && asserted) {
      const [counter, , , body] = term.args;
      result = visit(substitute(body, [counter], [variable(counter.name)]), true);
    } else if (term.op === "not") result = not(visit(term.args[0], !asserted));
    else if (term.op === "and" || term.op === "or") {
      result = rebuild(
        term,
        term.args.map((arg) => visit(arg, asserted)),
      );
    } else result = term;
    done[Number(asserted)].set(term, result);
    return result;
  };
  return visit(formula, true);
}
