/** The helpers on numbers. */
export const JAVASCRIPT_NUMBERS = String.raw`
function floorDiv(a, b) {
  return a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
}

function ceilDiv(a, b) {
  return -floorDiv(-a, b);
}

function shiftLeft(n, places) {
  if (places < 0n) throw new RangeError("a shift by a negative count");
  return n << places;
}

function shiftRight(n, places) {
  if (places < 0n) throw new RangeError("a shift by a negative count");
  return n >> places;
}

function abs(n) {
  return n < 0n ? -n : n;
}

function sign(n) {
  return BigInt(n > 0n) - BigInt(n < 0n);
}

function popcount(n) {
  return BigInt(abs(n).toString(2).replaceAll("0", "").length);
}

function bitLength(n) {
  return n === 0n ? 0n : BigInt(abs(n).toString(2).length);
}

function lowBit(n) {
  return n & -n;
}

function highBit(n) {
  return (1n << bitLength(n)) >> 1n;
}

function trailingZeros(n) {
  return bitLength(lowBit(n) >> 1n);
}

function isPowerOfTwo(n) {
  return n > 0n && lowBit(n) === n;
}

function isqrt(n) {
  if (n < 0n) throw new RangeError("the root of a negative number");
  let root = 1n << (bitLength(n) / 2n + 1n);
  while (root * root > n) root = (root + n / root) / 2n;
  return root;
}

function isSquare(n) {
  return n >= 0n && isqrt(n) ** 2n === n;
}

// floor(n * sqrt(radicand)), exactly.
function floorRoot(n, radicand) {
  if (radicand < 0n) throw new RangeError("the root of a negative number");
  const square = n * n * radicand;
  return n >= 0n || square === 0n ? isqrt(square) : -1n - isqrt(square - 1n);
}

// floor(n * (1 + sqrt(5)) / 2), exactly.
function floorPhi(n) {
  return (n + floorRoot(n, 5n)) >> 1n;
}

function sum(list) {
  return list.reduce((total, n) => total + n, 0n);
}

function product(list) {
  return list.reduce((total, n) => total * n, 1n);
}

function xor(list) {
  return list.reduce((total, n) => total ^ n, 0n);
}

function min(list) {
  return list.reduce((least, n) => (n < least ? n : least));
}

function max(list) {
  return list.reduce((most, n) => (n > most ? n : most));
}

function gcd(list) {
  let a = 0n;
  for (let b of list) while (b !== 0n) [a, b] = [b, a % b];
  return abs(a);
}

function lcm(list) {
  return list.includes(0n) ? 0n : list.reduce((total, n) => (total / gcd([total, n])) * abs(n), 1n);
}

function mex(list) {
  const seen = new Set(list);
  let missing = 0n;
  while (seen.has(missing)) missing++;
  return missing;
}

function alternatingSum(list) {
  return list.reduceRight((rest, n) => n - rest, 0n);
}

function gaps(list) {
  return list.slice(1).map((n, i) => n - list[i]);
}

function prefixSums(list) {
  let total = 0n;
  return list.map((n) => (total += n));
}

function rangeFrom(from, to) {
  return Array.from({ length: Number(to - from) }, (_, i) => from + BigInt(i));
}

function digitsInBase(n, base) {
  if (base < 2n) throw new RangeError("a base below 2");
  const found = [];
  for (let rest = abs(n); rest > 0n || found.length === 0; rest /= base) found.push(rest % base);
  return found.reverse();
}

function quotients(a, b) {
  const found = [];
  for (let [left, right] = [abs(a), abs(b)]; right > 0n; [left, right] = [right, left % right]) found.push(left / right);
  return found;
}

function digitSum(n) {
  return sum(digitsInBase(n, 10n));
}

function digit(letter) {
  if (!/^\d$/.test(letter)) throw new RangeError("not one digit");
  return BigInt(letter);
}

function powerMod(base, exponent, modulus) {
  if (exponent === 0n) return 1n;
  const rest = powerMod((base * base) % modulus, exponent / 2n, modulus);
  return exponent % 2n === 0n ? rest : (rest * base) % modulus;
}

// Miller-Rabin; these bases make it exact below 2^64.
function isPrime(n) {
  if (n >= 2n ** 64n) throw new RangeError("primes are tested below 2^64");
  if (n < 2n) return false;
  const bases = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];
  if (bases.some((base) => n % base === 0n)) return bases.includes(n);
  const odd = (n - 1n) / lowBit(n - 1n);
  return bases.slice(0, n < 3215031751n ? 4 : 12).every((base) => {
    let x = powerMod(base, odd, n);
    if (x === 1n) return true;
    for (let done = odd; done < n - 1n && x !== n - 1n; done *= 2n) x = (x * x) % n;
    return x === n - 1n;
  });
}

// A proper divisor of a composite: by trial, then by Pollard's rho.
function divisorOf(n) {
  for (let trial = 2n; trial < 200n; trial++) if (n % trial === 0n) return trial;
  for (let step = 1n; ; step++) {
    let [anchor, x, all, divisor] = [2n, 2n, 1n, 1n];
    for (let steps = 1; divisor === 1n; steps++) {
      x = (x * x + step) % n;
      all = (all * (x - anchor)) % n;
      if (step > 2n || steps % 16 === 0) divisor = gcd([all, n]);
      if ((steps & (steps - 1)) === 0) anchor = x;
    }
    if (divisor !== n) return divisor;
  }
}

function primeFactors(n) {
  if (abs(n) < 2n) return [];
  if (isPrime(abs(n))) return [abs(n)];
  const divisor = divisorOf(abs(n));
  return sorted([...primeFactors(divisor), ...primeFactors(n / divisor)]);
}

function smallestPrimeFactor(n) {
  for (let trial = 2n; trial < 200n && n !== 0n; trial++) if (n % trial === 0n) return trial;
  return primeFactors(n)[0] ?? abs(n);
}

function primeFactorCount(n) {
  return BigInt(primeFactors(n).length);
}

function divisorCount(n) {
  return n === 0n ? 0n : product(runs(primeFactors(n)).map((repeats) => repeats + 1n));
}

// Legendre's sieve on the values floor(n / k).
function countPrimes(n) {
  const root = Math.floor(Math.sqrt(n));
  const low = Float64Array.from({ length: root + 1 }, (_, v) => v - 1);
  const high = Float64Array.from({ length: root + 1 }, (_, k) => Math.floor(n / k) - 1);
  for (let p = 2; p <= root; p++) {
    if (low[p] === low[p - 1]) continue;
    for (let k = 1; k <= root && k * p * p <= n; k++) {
      high[k] -= (k * p <= root ? high[k * p] : low[Math.floor(n / (k * p))]) - low[p - 1];
    }
    for (let v = root; v >= p * p; v--) low[v] -= low[Math.floor(v / p)] - low[p - 1];
  }
  return high[1];
}

let primesUpTo = [0, 0];

function primeCount(n) {
  if (n > 10n ** 11n) throw new RangeError("primes are counted up to 10^11");
  if (n > 2n ** 24n) return BigInt(countPrimes(Number(n)));
  if (n >= primesUpTo.length) {
    const table = new Int32Array(Math.min(4 * Number(n), 2 ** 24) + 1).fill(1, 2);
    for (let p = 2; p < table.length; p++) {
      if (table[p] === 1) for (let multiple = p * p; multiple < table.length; multiple += p) table[multiple] = 0;
      table[p] += table[p - 1];
    }
    primesUpTo = table;
  }
  return n < 0n ? 0n : BigInt(primesUpTo[n]);
}

function zeckendorf(n) {
  let [rest, term, next] = [abs(n), 1n, 2n];
  while (next <= rest) [term, next] = [next, term + next];
  const terms = [];
  for (; rest > 0n; [term, next] = [next - term, term]) {
    if (term > rest) continue;
    terms.push(term);
    rest -= term;
  }
  return terms;
}

function zeckendorfLow(n) {
  return zeckendorf(n).at(-1) ?? 0n;
}

function isFibonacci(n) {
  return n >= 0n && zeckendorf(n).length <= 1;
}
`;
