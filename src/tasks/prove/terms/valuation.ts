import { MAX_EXPONENT, wholeRoot } from "./arithmetic.js";
import { counterOf } from "./logic.js";
import { type Counter, floorQuotient, greater, lesser, type SmtTerm } from "./term.js";

const MAX_ITERATIONS = 4000;

/** The loops run too long at this position to be followed one iteration at a time. */
export class TooLong extends Error {}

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
  private readonly variables: readonly SmtTerm[];
  private readonly values: readonly bigint[];
  private readonly known = new Map<SmtTerm, bigint>();
  private iterations = { left: MAX_ITERATIONS };

  constructor(variables: readonly SmtTerm[], values: readonly bigint[]) {
    this.variables = variables;
    this.values = values;
    for (const [index, unknown] of variables.entries()) this.known.set(unknown, values[index]);
  }

  /** The same values, with the full allowance of iterations again. */
  fresh(): this {
    this.iterations = { left: MAX_ITERATIONS };
    return this;
  }

  holds(formula: SmtTerm): boolean {
    return this.of(formula) !== 0n;
  }

  readonly of = (term: SmtTerm): bigint => {
    if (term.op === "int") return term.value;
    let value = this.known.get(term);
    if (value === undefined) {
      value = this.compute(term);
      this.known.set(term, value);
    }
    return value;
  };

  /** A valuation for each iteration of the nested loops of `counters`. Throws TooLong. */
  *across(counters: readonly Counter[]): Generator<Valuation> {
    if (counters.length === 0) {
      yield this;
      return;
    }
    const [{ variable, from, step, proceeds }, ...inner] = counters;
    for (let value = this.of(from); ; value += step) {
      if (--this.iterations.left < 0) throw new TooLong();
      const iteration = new Valuation([...this.variables, variable], [...this.values, value]);
      iteration.iterations = this.iterations;
      yield* iteration.across(inner);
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
