import { MAX_EXPONENT, wholeRoot } from "./arithmetic.js";
import { counterOf } from "./logic.js";
import { type Counter, floorQuotient, greater, lesser, type SmtTerm } from "./term.js";

const MAX_ITERATIONS = 4000;

/** The loops run too long at this position to be followed one iteration at a time. */
class TooLong extends Error {}

/** `work()`, or undefined where its loops run too long. */
export function unlessTooLong<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLong) return undefined;
    throw error;
  }
}

/** Values for unknowns, and so for terms. A formula is 1 or 0. */
export class Valuation {
  private readonly known = new Map<SmtTerm, bigint>();
  private readonly outer: Valuation | undefined;
  /** A term with no unknown as new as this has the value that it has in `outer`. */
  private readonly oldest: number;
  private readonly iterations: { left: number };

  /** It adds `variables` to those of `outer`, and shares what that has worked out. */
  constructor(variables: readonly SmtTerm[], values: readonly bigint[], outer?: Valuation) {
    this.outer = outer;
    this.oldest = outer ? Math.min(...variables.map(({ id }) => id)) : -1;
    this.iterations = outer?.iterations ?? { left: MAX_ITERATIONS };
    for (let index = 0; index < variables.length; index++) this.known.set(variables[index], values[index]);
  }

  /** The same values, with the full allowance of iterations again. */
  fresh(): this {
    this.iterations.left = MAX_ITERATIONS;
    return this;
  }

  holds(formula: SmtTerm): boolean {
    return this.of(formula) !== 0n;
  }

  of(term: SmtTerm): bigint {
    if (term.op === "int") return term.value;
    if (term.newest < this.oldest) return (this.outer as Valuation).of(term);
    let value = this.known.get(term);
    if (value === undefined) {
      value = this.compute(term);
      this.known.set(term, value);
    }
    return value;
  }

  all(terms: readonly SmtTerm[]): bigint[] {
    return terms.map((term) => this.of(term));
  }

  /** A valuation for each iteration of the nested loops of `counters`. Throws TooLong. */
  *across(counters: readonly Counter[]): Generator<Valuation> {
    if (counters.length === 0) {
      yield this;
      return;
    }
    const [{ variable, from, step, proceeds }, ...inner] = counters;
    for (let value = this.of(from); ; value += step) {
      if (--this.iterations.left < 0) throw new TooLong();
      const iteration = new Valuation([variable], [value], this);
      if (inner.length > 0) yield* iteration.across(inner);
      else yield iteration;
      if (!iteration.holds(proceeds)) return;
    }
  }

  private compute(term: SmtTerm): bigint {
    const { args } = term;
    switch (term.op) {
      case "sum":
        return args.reduce((total, arg, index) => total + term.weights[index] * this.of(arg), term.value);
      case "xor":
        return args.reduce((total, arg) => total ^ this.of(arg), 0n);
      case "power":
        // Past that, it is larger than any number that it is compared with here.
        return term.value ** lesser(greater(this.of(args[0]), 0n), MAX_EXPONENT);
      case "root":
        return wholeRoot(this.of(args[0]));
      case "if":
        return this.of(args[this.holds(args[0]) ? 1 : 2]);
      case "true":
        return 1n;
      case "false":
        return 0n;
      case "not":
        return 1n - this.of(args[0]);
      case "and":
        return args.every((arg) => this.holds(arg)) ? 1n : 0n;
      case "or":
        return args.some((arg) => this.holds(arg)) ? 1n : 0n;
      case "exists":
        for (const iteration of this.across([counterOf(term)])) if (iteration.holds(args[3])) return 1n;
        return 0n;
      case "variable":
      case "item":
        if (this.outer) return this.outer.of(term);
        throw new TypeError(`${term.name} has no value`);
      default:
        return binary(term, this.of(args[0]), this.of(args[1]));
    }
  }
}

function binary({ op }: SmtTerm, a: bigint, b: bigint): bigint {
  switch (op) {
    case "product":
      return a * b;
    case "quotient":
      return floorQuotient(a, b);
    case "remainder":
      return b === 0n ? a : a % b;
    case "residue":
      return a - b * floorQuotient(a, b);
    case "min":
      return lesser(a, b);
    case "max":
      return greater(a, b);
    case "<=":
      return a <= b ? 1n : 0n;
    default:
      return a === b ? 1n : 0n;
  }
}
