// The functions of laws on numbers, written once for every language. Numbers here are exact, whatever their size.

export const NUMBERS: string = `
function ceilDiv(a, b) {
  return -$floorDiv(-a, b);
}

function popcount(n) {
  let ones = 0;
  for (let left = Math.abs(n); left > 0; left &= left - 1) ones++;
  return ones;
}

function bitLength(n) {
  let length = 0;
  let left = Math.abs(n);
  for (; left > 255; left >>= 8) length += 8;
  for (; left > 0; left >>= 1) length++;
  return length;
}

function lowBit(n) {
  return n & -n;
}

function highBit(n) {
  return (1 << bitLength(n)) >> 1;
}

function trailingZeros(n) {
  return bitLength(lowBit(n) >> 1);
}

function isPowerOfTwo(n) {
  return n > 0 && lowBit(n) === n;
}

// By Newton's method, from above.
function isqrt(n) {
  if (n < 0) throw "the root of a negative number";
  let root = 1 << ((bitLength(n) + 1) >> 1);
  while (root * root > n) root = (root + $floorDiv(n, root)) >> 1;
  return root;
}

function isSquare(n) {
  return n >= 0 && isqrt(n) ** 2 === n;
}

// floor(n * sqrt(radicand)), exactly.
function floorRoot(n, radicand) {
  if (radicand < 0) throw "the root of a negative number";
  const square = n * n * radicand;
  return n >= 0 || square === 0 ? isqrt(square) : -1 - isqrt(square - 1);
}

// floor(n * (1 + sqrt(5)) / 2), exactly.
function floorPhi(n) {
  return (n + floorRoot(n, 5)) >> 1;
}

function gcdOfTwo(a, b) {
  return b === 0 ? Math.abs(a) : gcdOfTwo(b, a % b);
}

function digitsInBase(n, base) {
  if (base < 2) throw "a base below 2";
  const found = [];
  for (let left = Math.abs(n); left > 0 || found.length === 0; left = $floorDiv(left, base)) found.push(left % base);
  return found.reverse();
}

function digitSum(n) {
  return sum(digitsInBase(n, 10));
}

// Those of Euclid's algorithm.
function quotients(a, b) {
  const found = [];
  for (let [left, right] = [Math.abs(a), Math.abs(b)]; right > 0; [left, right] = [right, left % right]) found.push($floorDiv(left, right));
  return found;
}

function digit(letter) {
  if (letter.length !== 1 || letter < "0" || letter > "9") throw "not one digit";
  return letter.charCodeAt(0) - 48;
}

function powerMod(base, exponent, modulus) {
  if (exponent === 0) return 1;
  const even = powerMod($mulMod(base, base, modulus), exponent >> 1, modulus);
  return exponent % 2 === 0 ? even : $mulMod(even, base, modulus);
}

const SMALL_PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

// Miller-Rabin. The small primes as bases make it exact below 2^64.
function isPrime(n) {
  if (n >> 32 >= 4294967296) throw "primes are tested below 2^64";
  if (n < 2) return false;
  for (const prime of SMALL_PRIMES) if (n % prime === 0) return n === prime;
  const odd = $floorDiv(n - 1, lowBit(n - 1));
  for (const base of SMALL_PRIMES) {
    if (base > 7 && n < 3215031751) break;
    let x = powerMod(base, odd, n);
    if (x === 1) continue;
    for (let done = odd; done < n - 1 && x !== n - 1; done *= 2) x = $mulMod(x, x, n);
    if (x !== n - 1) return false;
  }
  return true;
}

// A proper divisor of a composite: by trial, then by Pollard's rho.
function divisorOf(n) {
  for (let trial = 2; trial < 200; trial++) if (n % trial === 0) return trial;
  for (let step = 1; ; step++) {
    let [anchor, x, all, divisor] = [2, 2, 1, 1];
    for (let steps = 1; divisor === 1; steps++) {
      x = ($mulMod(x, x, n) + step) % n;
      all = $mulMod(all, Math.abs(x - anchor), n);
      if (step > 2 || steps % 16 === 0) divisor = gcdOfTwo(all, n);
      if ((steps & (steps - 1)) === 0) anchor = x;
    }
    if (divisor !== n) return divisor;
  }
}

function primeFactors(n) {
  const size = Math.abs(n);
  if (size < 2) return [];
  if (isPrime(size)) return [size];
  const divisor = divisorOf(size);
  return sorted(primeFactors(divisor).concat(primeFactors($floorDiv(size, divisor))));
}

function smallestPrimeFactor(n) {
  if (Math.abs(n) < 2) return Math.abs(n);
  for (let trial = 2; trial < 200; trial++) if (n % trial === 0) return trial;
  return primeFactors(n)[0];
}

function primeFactorCount(n) {
  return primeFactors(n).length;
}

function divisorCount(n) {
  return n === 0 ? 0 : product(runs(primeFactors(n)).map((repeats) => repeats + 1));
}

// Legendre's sieve on the values floor(n / k).
function countPrimes(n) {
  const root = isqrt(n);
  const low = Array.from({ length: root + 1 }, (_, v) => v - 1);
  const high = Array.from({ length: root + 1 }, (_, k) => $floorDiv(n, Math.max(k, 1)) - 1);
  for (let p = 2; p <= root; p++) {
    if ($item(low, p) === $item(low, p - 1)) continue;
    for (let k = 1; k <= root && k * p * p <= n; k++) high[k] -= (k * p <= root ? high[k * p] : low[$floorDiv(n, k * p)]) - low[p - 1];
    for (let v = root; v >= p * p; v--) low[v] -= low[$floorDiv(v, p)] - low[p - 1];
  }
  return high[1];
}

let primesUpTo = [0, 0];

function primeCount(n) {
  if (n > 100000000000) throw "primes are counted up to 10^11";
  if (n > 2 ** 22) return countPrimes(n);
  if (n >= primesUpTo.length) {
    const table = new Array(Math.min(4 * n, 2 ** 22) + 1).fill(1);
    table[0] = table[1] = 0;
    for (let p = 2; p < table.length; p++) {
      if (table[p] > 0) for (let multiple = p * p; multiple < table.length; multiple += p) table[multiple] = 0;
      table[p] += table[p - 1];
    }
    primesUpTo = table;
  }
  return n < 0 ? 0 : primesUpTo[n];
}

// The Fibonacci numbers that add up to n, from the largest.
function zeckendorf(n) {
  let [left, term, next] = [Math.abs(n), 1, 2];
  while (next <= left) [term, next] = [next, term + next];
  const terms = [];
  for (; left > 0; [term, next] = [next - term, term]) {
    if (term > left) continue;
    terms.push(term);
    left -= term;
  }
  return terms;
}

function zeckendorfLow(n) {
  return zeckendorf(n).at(-1) ?? 0;
}

function isFibonacci(n) {
  return n >= 0 && zeckendorf(n).length <= 1;
}

function again(next, current) {
  if (next < 0 || next >= current) throw "again() needs a smaller number that is not negative";
  return next;
}

// Goes on to the next number until that is -1.
function recur(start, next, value) {
  let current = start;
  while (true) {
    const smaller = next(current);
    if (smaller < 0) return value(current);
    current = smaller;
  }
}
`;
