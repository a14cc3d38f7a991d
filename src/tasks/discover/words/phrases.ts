// How each function of the law language reads, and how far a phrase may reach into the words around it.

export const Reach = {
  /** `n`, `a[i]`, `P(v)` */
  atom: 0,
  /** "the sum of a": nothing after it can be taken for a part of it. */
  closed: 1,
  /** "the larger of x and y": a following "plus 1" could be. */
  open: 2,
  /** "the sum of 2 * v over all v in a" */
  binding: 3,
  /** "n modulo 3", `x + y` */
  infix: 4,
  /** It ends in a clause, so only the end of a sentence can follow. */
  clausal: 5,
} as const;
export type Reach = (typeof Reach)[keyof typeof Reach];

export interface Phrase {
  readonly text: string;
  readonly reach: Reach;
  /** It is arithmetic in symbols, with this operator outermost. */
  readonly operator?: "+" | "-" | "*" | "**" | "negation" | undefined;
}

export const FROM_ZERO = "Indices count from 0.";
const NOT_FOUND = "An index that is not found is -1.";
const FROM_END = "A negative index counts from the end.";
export const SIGNED_REMAINDER = "A remainder has the sign of the number that is divided.";

/** By name and number of arguments. `$1` is the first argument, and `@1` the same where it is a list or text. */
export const NOUNS: Readonly<Record<string, string>> = {
  "abs/1": "the absolute value of $1",
  "sign/1": "the sign of $1",
  "popcount/1": "the number of 1 bits in $1",
  "bitLength/1": "the number of bits in $1",
  "trailingZeros/1": "the number of times 2 divides $1",
  "lowBit/1": "the value of the lowest 1 bit of $1",
  "highBit/1": "the value of the highest 1 bit of $1",
  "isqrt/1": "the square root of $1 (rounded down)",
  "floorRoot/2": "$1 times the square root of $2 (the product rounded down)",
  "floorPhi/1": "$1 times the golden ratio (the product rounded down)",
  "digits/1": "the digits of $1",
  "digits/2": "the base-$2 digits of $1",
  "digitSum/1": "the digit sum of $1",
  "quotients/2": "the quotients of Euclid's algorithm on $1 and $2",
  "smallestPrimeFactor/1": "the smallest prime factor of $1",
  "primeFactors/1": "the prime factors of $1",
  "primeFactorCount/1": "the number of prime factors of $1",
  "divisorCount/1": "the number of divisors of $1",
  "primeCount/1": "the number of primes up to $1",
  "zeckendorf/1": "the terms of the Zeckendorf sum of $1",
  "zeckendorfLow/1": "the smallest term of the Zeckendorf sum of $1",
  "range/1": "the natural numbers below $1",
  "range/2": "the numbers from $1 up to but not including $2",
  "gaps/1": "the gaps in @1",
  "prefixSums/1": "the prefix sums of @1",
  "split/2": "the pieces of @1 when it is cut at each $2",
  "join/2": "the text made by putting $2 between the items of @1",
  "columns/1": "the columns of @1",
  "digit/1": "the value of the digit $1",
  "length/1": "the length of @1",
  "at/2": "the item at index $2 of @1",
  "slice/2": "the part from index $2 on of @1",
  "slice/3": "the part from index $2 to just before index $3 of @1",
  "concat/2": "@1 followed by @2",
  "flat/1": "the concatenation of the lists in @1",
  "sorted/1": "the sorted copy of @1",
  "reversed/1": "the reverse of @1",
  "distinct/1": "the distinct items of @1",
  "cancelled/1": "what is left, once equal neighbours cancel in pairs, of @1",
  "runs/1": "the lengths of the runs in @1",
  "runs/2": "the lengths of the runs of $2 in @1",
  "inversions/1": "the number of inversions in @1",
  "multiplicities/1": "the multiplicities in @1",
  "indexOf/2": "the first index of $2 in @1",
  "lastIndexOf/2": "the last index of $2 in @1",
  "count/2": "the number of times $2 occurs in @1",
  "leading/2": "the number of items equal to $2 at the start of @1",
  "depths/2": "the depths below vertex $2 in the tree @1",
  "subtreeSizes/2": "the subtree sizes, with root $2, in the tree @1",
  "degrees/1": "the degrees of the vertices in @1",
  "degree/2": "the degree of vertex $2 in @1",
  "distance/3": "the distance from vertex $2 to vertex $3 in the tree @1",
  "diameter/1": "the diameter of the tree @1",
  "grundy/1": "the Grundy value of $1",
};

/** What a reader must be told once, where a function occurs. */
export const NOTES: Readonly<Record<string, readonly string[]>> = {
  at: [FROM_ZERO],
  slice: [FROM_ZERO],
  indexOf: [FROM_ZERO, NOT_FOUND],
  lastIndexOf: [FROM_ZERO, NOT_FOUND],
  findIndex: [FROM_ZERO, NOT_FOUND],
  findLastIndex: [FROM_ZERO, NOT_FOUND],
  primeFactors: ["Prime factors are listed in rising order, with repeats."],
  primeFactorCount: ["Prime factors are counted with repeats."],
  gaps: ["A gap is an item minus the one before it."],
};

const ABSOLUTE = "Digits, bits, factors and terms of a negative number are those of its absolute value.";

/** The same, where an argument may be negative. */
export const SIGNED_NOTES: Readonly<Record<string, string>> = {
  at: FROM_END,
  slice: FROM_END,
  ...Object.fromEntries(
    ["popcount", "bitLength", "lowBit", "highBit", "digits", "digitSum", "quotients", "zeckendorf", "zeckendorfLow"]
      .concat("primeFactors", "primeFactorCount", "smallestPrimeFactor", "divisorCount")
      .map((name) => [name, ABSOLUTE]),
  ),
};

/** The functions that take a list, or several numbers. */
export const TOTALS: Readonly<Record<string, string>> = {
  min: "smallest",
  max: "largest",
  sum: "sum",
  product: "product",
  xor: "XOR",
  gcd: "gcd",
  lcm: "lcm",
  mex: "mex",
  alternatingSum: "alternating sum",
};

export const BITWISE: Readonly<Record<string, string>> = {
  "&": "the bitwise AND of $1 and $2",
  "|": "the bitwise OR of $1 and $2",
  "<<": "$1 shifted left by $2",
  ">>": "$1 shifted right by $2",
};

/** Where a function that gives a condition is true, and where it is false. */
export const STATEMENTS: Readonly<Record<string, readonly [string, string]>> = {
  isPrime: ["$1 is prime", "$1 is not prime"],
  isSquare: ["$1 is a square", "$1 is not a square"],
  isPowerOfTwo: ["$1 is a power of two", "$1 is not a power of two"],
  isFibonacci: ["$1 is a Fibonacci number", "$1 is not a Fibonacci number"],
  same: ["$1 and $2 are the same", "$1 and $2 are not the same"],
  includes: ["$2 is in $1", "$2 is not in $1"],
  startsWith: ["$1 starts with $2", "$1 does not start with $2"],
  endsWith: ["$1 ends with $2", "$1 does not end with $2"],
};

export const RELATIONS: Readonly<Record<string, string>> = {
  "==": "is",
  "!=": "is not",
  "<": "is less than",
  "<=": "is at most",
  ">": "is greater than",
  ">=": "is at least",
};

/** `a, b and c` */
export function series(items: readonly string[], last: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}
