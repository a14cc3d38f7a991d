// The ways to make a term from a smaller one, each on a whole column of examples at once.
// A cost is a description length: the more often contest laws use a word, the less it costs.
import { FUNCTIONS, type FunctionId } from "../../lang/functions.js";
import { array, binary, call, divide, type Expr, indexed, literal } from "../../lang/tree.js";

/** One value for each example. */
export type Column = Int32Array;

export interface Range {
  readonly low: number;
  readonly high: number;
}

/** Values stay below this, so that a sum of two fits 32 bits. */
export const LARGEST = 2 ** 29;

export interface UnaryOperator {
  readonly cost: number;
  /** Whether it is defined, and worth trying, on a term with this range. */
  fits(range: Range): boolean;
  fill(out: Column, a: Column): void;
  build(a: Expr): Expr;
}

export const REMEMBERED = 2 ** 16;

/** A function of the law language on one number below `REMEMBERED`, with its results kept. */
export function tabulated(name: FunctionId): (n: number) => number {
  let known: Int32Array | undefined;
  return (n) => {
    known ??= new Int32Array(REMEMBERED).fill(-1);
    if (known[n] < 0) known[n] = Number(FUNCTIONS[name].run(n));
    return known[n];
  };
}

export function isTabulated({ low, high }: Range, least: number): boolean {
  return low >= least && high > 2 && high < REMEMBERED;
}

function named(name: FunctionId, cost: number, least = 0): UnaryOperator {
  const run = tabulated(name);
  return {
    cost,
    fits: (range) => isTabulated(range, least),
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = run(a[row]);
    },
    build: (a) => call(name, a),
  };
}

/** `expr + amount`, written without a negative constant. */
export function shifted(expr: Expr, amount: number): Expr {
  return amount === 0 ? expr : binary(amount > 0 ? "+" : "-", expr, literal(Math.abs(amount)));
}

function plus(amount: number, cost: number): UnaryOperator {
  return {
    cost,
    fits: () => true,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = a[row] + amount;
    },
    build: (a) => shifted(a, amount),
  };
}

function times(factor: number, cost: number): UnaryOperator {
  return {
    cost,
    fits: ({ low, high }) => Math.max(-low, high) * factor < LARGEST,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = a[row] * factor;
    },
    build: (a) => binary("*", literal(factor), a),
  };
}

function over(divisor: number, cost: number): UnaryOperator {
  return {
    cost,
    fits: ({ high }) => high > divisor,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = Math.floor(a[row] / divisor);
    },
    build: (a) => divide("floor", a, literal(divisor)),
  };
}

function modulo(modulus: number, cost: number): UnaryOperator {
  return {
    cost,
    fits: ({ low, high }) => low >= 0 && high >= 2 * modulus,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = a[row] % modulus;
    },
    build: (a) => binary("%", a, literal(modulus)),
  };
}

function capped(bound: number, cost: number): UnaryOperator {
  return {
    cost,
    fits: ({ low, high }) => low < bound && bound < high,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = Math.min(a[row], bound);
    },
    build: (a) => call("min", a, literal(bound)),
  };
}

/** By how much a number is above `bound`. */
function excess(bound: number, cost: number): UnaryOperator {
  return {
    cost,
    fits: ({ low, high }) => low < bound && bound < high,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = Math.max(a[row] - bound, 0);
    },
    build: (a) => call("max", shifted(a, -bound), literal(0)),
  };
}

export const UNARY: readonly UnaryOperator[] = [
  {
    cost: 3,
    fits: ({ low, high }) => low < 0 && high > 0,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = Math.abs(a[row]);
    },
    build: (a) => call("abs", a),
  },
  excess(0, 3),
  excess(1, 5),
  excess(2, 6),
  capped(2, 7),
  modulo(2, 2),
  ...[3, 4].map((modulus) => modulo(modulus, 3)),
  ...[5, 6, 7, 8, 9, 10].map((modulus) => modulo(modulus, 6)),
  over(2, 3),
  ...[3, 4].map((divisor) => over(divisor, 5)),
  ...[5, 6, 7, 8, 9, 10].map((divisor) => over(divisor, 8)),
  plus(1, 3),
  plus(-1, 3),
  plus(2, 5),
  plus(-2, 5),
  times(2, 3),
  times(3, 5),
  {
    cost: 5,
    fits: ({ low, high }) => Math.max(-low, high) ** 2 < LARGEST,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = a[row] * a[row];
    },
    build: (a) => binary("**", a, literal(2)),
  },
  {
    // The number of whole rows in a triangle of n: the largest k with 1 + 2 + … + k <= n.
    cost: 7,
    fits: (range) => isTabulated(range, 0),
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = (Math.sqrt(8 * a[row] + 1) - 1) / 2;
    },
    build: (a) => divide("floor", shifted(call("isqrt", shifted(binary("*", literal(8), a), 1)), -1), literal(2)),
  },
  {
    cost: 7,
    fits: ({ low, high }) => low >= 0 && high ** 2 < LARGEST,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = (a[row] * (a[row] + 1)) / 2;
    },
    build: (a) => divide("floor", binary("*", a, shifted(a, 1)), literal(2)),
  },
  {
    // The odd part.
    cost: 7,
    fits: ({ low, high }) => low >= 1 && high > 4,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = a[row] / (a[row] & -a[row]);
    },
    build: (a) => binary(">>", a, call("trailingZeros", a)),
  },
  {
    // The number of 1 bits at the end.
    cost: 6,
    fits: ({ low, high }) => low >= 0 && high > 4,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = 31 - Math.clz32(~a[row] & (a[row] + 1));
    },
    build: (a) => call("trailingZeros", shifted(a, 1)),
  },
  {
    // The XOR of 1 to n.
    cost: 6,
    fits: ({ low, high }) => low >= 0 && high > 4,
    fill(out, a) {
      for (let row = 0; row < out.length; row++) out[row] = (a[row] & 1 ? 1 : a[row]) ^ ((a[row] >> 1) & 1);
    },
    build: (a) => indexed(array([a, literal(1), shifted(a, 1), literal(0)]), binary("%", a, literal(4))),
  },
  named("popcount", 5),
  named("bitLength", 5),
  named("trailingZeros", 5, 1),
  named("lowBit", 6),
  named("highBit", 6),
  named("isqrt", 6),
  named("floorPhi", 6),
  named("primeFactorCount", 5, 1),
  named("smallestPrimeFactor", 6, 1),
  named("primeCount", 6),
  named("divisorCount", 7, 1),
  named("digitSum", 7),
  named("zeckendorfLow", 7, 1),
];
