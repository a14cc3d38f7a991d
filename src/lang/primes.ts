import { type Integer, narrow } from "../rules/integer.js";
import { abs } from "./arithmetic.js";
import { tooLarge } from "./errors.js";
import { gcd } from "./numbers.js";

const MAX_FACTORED = 2n ** 64n;
const MAX_COUNTED = 1e11;
const MAX_SIEVED = 2 ** 24;
const TRIAL_BELOW = 2 ** 32;
/** No composite below 2^64 passes the Miller-Rabin test to all of these bases. */
const BASES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];

/** The options of a position share most of its numbers, so the same counts are asked for again and again. */
const counts = new Map<Integer, number>();
const MAX_REMEMBERED = 10_000;

let sieved = 0;
let primes: Uint32Array = new Uint32Array(0);

/** All primes up to `limit`, and perhaps more. */
function primesTo(limit: number): Uint32Array {
  if (limit <= sieved) return primes;
  sieved = Math.min(Math.max(limit, 4 * sieved), MAX_SIEVED);
  const composite = new Uint8Array(sieved + 1);
  const found: number[] = [];
  for (let n = 2; n <= sieved; n++) {
    if (composite[n]) continue;
    found.push(n);
    for (let multiple = n * n; multiple <= sieved; multiple += n) composite[multiple] = 1;
  }
  primes = Uint32Array.from(found);
  return primes;
}

function powerMod(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (let square = base, rest = exponent; rest > 0n; rest >>= 1n, square = (square * square) % modulus) {
    if (rest & 1n) result = (result * square) % modulus;
  }
  return result;
}

function passesMillerRabin(n: bigint): boolean {
  const odd = (n - 1n) / ((n - 1n) & (1n - n));
  return BASES.every((base) => {
    let x = powerMod(base, odd, n);
    if (x === 1n) return true;
    for (let exponent = odd; exponent < n - 1n; exponent *= 2n, x = (x * x) % n) if (x === n - 1n) return true;
    return false;
  });
}

/** A proper divisor of an odd composite, by Pollard's rho with Brent's cycle finding. */
function divisorOf(n: bigint): bigint {
  for (let step = 1n; ; step++) {
    // A batch may swallow all factors at once, so later tries take smaller ones.
    const batch = step < 3n ? 64 : 1;
    let [anchor, x, product, divisor] = [2n, 2n, 1n, 1n];
    for (let count = 1; divisor === 1n; count++) {
      x = (x * x + step) % n;
      product = (product * (x - anchor)) % n;
      if (count % batch === 0) divisor = BigInt(gcd(narrow(product), narrow(n)));
      if ((count & (count - 1)) === 0) anchor = x;
    }
    if (divisor !== n) return divisor;
  }
}

/** Trial division, which stops after `most` factors. */
function smallFactors(n: number, most = Infinity): number[] {
  const factors: number[] = [];
  const divisors = primesTo(2 ** 16);
  let rest = n;
  for (let index = 0; index < divisors.length && divisors[index] * divisors[index] <= rest; ) {
    const prime = divisors[index];
    if ((rest >>> 0) % prime !== 0) index++;
    else if (factors.push(prime) === most) return factors;
    else rest /= prime;
  }
  if (rest > 1) factors.push(rest);
  return factors;
}

function requireFactorable(n: Integer): void {
  if (n >= MAX_FACTORED) throw tooLarge("primes and factors are computed for numbers below 2^64");
}

/** The prime factors of |n|, ascending, with repeats. 0 and 1 have none. */
export function primeFactors(n: Integer): Integer[] {
  const size = abs(n);
  if (size < TRIAL_BELOW) return smallFactors(size as number);
  requireFactorable(size);
  const whole = BigInt(size);
  const small = BASES.find((prime) => whole % prime === 0n);
  if (small === undefined && passesMillerRabin(whole)) return [size];
  const divisor = small ?? divisorOf(whole);
  const factors = [...primeFactors(narrow(divisor)), ...primeFactors(narrow(whole / divisor))];
  return factors.sort((a, b) => (a < b ? -1 : 1));
}

/** 0 and 1 give themselves. */
export function smallestPrimeFactor(n: Integer): Integer {
  const size = abs(n);
  if (size < TRIAL_BELOW) return smallFactors(size as number, 1)[0] ?? size;
  requireFactorable(size);
  const small = BASES.find((prime) => BigInt(size) % prime === 0n);
  return small === undefined ? primeFactors(size)[0] : Number(small);
}

export function isPrime(n: Integer): boolean {
  if (n < TRIAL_BELOW) return n > 1 && smallestPrimeFactor(n) === n;
  requireFactorable(n);
  return passesMillerRabin(BigInt(n));
}

/** The number of positive divisors. 0 gives 0. */
export function divisorCount(n: Integer): number {
  const factors = primeFactors(n);
  let count = n === 0 ? 0 : 1;
  for (let index = 0, repeats = 0; index < factors.length; index++) {
    repeats = factors[index] === factors[index - 1] ? repeats + 1 : 1;
    count = (count / repeats) * (repeats + 1);
  }
  return count;
}

/** Legendre's sieve on the values floor(n / k) alone: `low[v]` counts survivors up to v, and `high[k]` up to n / k. */
function countByQuotients(n: number): number {
  const root = Math.floor(Math.sqrt(n));
  const low = Float64Array.from({ length: root + 1 }, (_, value) => value - 1);
  const high = Float64Array.from({ length: root + 1 }, (_, k) => Math.floor(n / k) - 1);
  for (let prime = 2; prime <= root; prime++) {
    const before = low[prime - 1];
    if (low[prime] === before) continue;
    for (let k = 1; k <= root && k * prime * prime <= n; k++) {
      high[k] -= (k * prime <= root ? high[k * prime] : low[Math.floor(n / (k * prime))]) - before;
    }
    for (let value = root; value >= prime * prime; value--) low[value] -= low[Math.floor(value / prime)] - before;
  }
  return high[1];
}

/** How many primes are at most n. */
export function primeCount(n: Integer): number {
  if (n < 2) return 0;
  if (n > MAX_COUNTED) throw tooLarge("primes are counted up to 10^11");
  if (n > MAX_SIEVED) {
    if (counts.size === MAX_REMEMBERED) counts.clear();
    if (!counts.has(n)) counts.set(n, countByQuotients(n as number));
    return counts.get(n) as number;
  }
  const known = primesTo(n as number);
  let [from, to] = [0, known.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (known[middle] <= n) from = middle + 1;
    else to = middle;
  }
  return from;
}
