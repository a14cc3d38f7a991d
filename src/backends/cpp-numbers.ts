/** The helpers on numbers. They use only what every kind of `Int` offers: no shifts, and no compound assignments. */
export const CPP_NUMBERS = String.raw`
[[noreturn]] void fail(const char* why) {
  std::cerr << why << '\n';
  std::exit(1);
}

Int magnitude(Int n) { return n < 0 ? -n : n; }

Int sign(Int n) { return (n > 0) - (n < 0); }

Int rest(Int a, Int b) {
  if (b == 0) fail("a division by 0");
  return a % b;
}

Int floorDiv(Int a, Int b) {
  const bool inexact = rest(a, b) != 0;
  return a / b - (inexact && (a < 0) != (b < 0));
}

Int ceilDiv(Int a, Int b) { return -floorDiv(-a, b); }

Int power(Int base, Int exponent) {
  if (exponent < 0) fail("a negative exponent");
  if (exponent == 0) return 1;
  const Int half = power(base, exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * base;
}

Int shiftLeft(Int n, Int places) {
  if (places < 0) fail("a shift by a negative count");
  return n == 0 ? n : n * power(2, places);
}

Int shiftRight(Int n, Int places) {
  if (places < 0) fail("a shift by a negative count");
  for (; places > 0 && n != 0 && n != -1; places = places - 1) n = (n - (n & 1)) / 2;
  return n;
}

Int popcount(Int n) {
  int ones = 0;
  for (n = magnitude(n); n != 0; n = n & (n - 1)) ones++;
  return ones;
}

Int bitLength(Int n) {
  int bits = 0;
  for (n = magnitude(n); n >= 1LL << 32; n = n / (1LL << 32)) bits += 32;
  for (auto low = (long long)n; low > 0; low /= 2) bits++;
  return bits;
}

Int lowBit(Int n) { return n & -n; }

Int highBit(Int n) { return n == 0 ? n : power(2, bitLength(n) - 1); }

Int trailingZeros(Int n) { return bitLength(lowBit(n) / 2); }

bool isPowerOfTwo(Int n) { return n > 0 && lowBit(n) == n; }

Int isqrt(Int n) {
  if (n < 0) fail("the root of a negative number");
  if (n == 0) return 0;
  Int root = power(2, (bitLength(n) + 1) / 2);
  for (Int below = n / root; below < root; below = n / root) root = (root + below) / 2;
  return root;
}

bool isSquare(Int n) { return n >= 0 && power(isqrt(n), 2) == n; }

// floor(n * sqrt(radicand)), exactly.
Int floorRoot(Int n, Int radicand) {
  if (radicand < 0) fail("the root of a negative number");
  const Int square = n * n * radicand;
  return n >= 0 || square == 0 ? isqrt(square) : -1 - isqrt(square - 1);
}

// floor(n * (1 + sqrt(5)) / 2), exactly.
Int floorPhi(Int n) { return floorDiv(n + floorRoot(n, 5), 2); }

Int sum(const List<Int>& list) {
  Int total = 0;
  for (const Int& n : list) total = total + n;
  return total;
}

Int product(const List<Int>& list) {
  Int total = 1;
  for (const Int& n : list) total = total * n;
  return total;
}

Int xorAll(const List<Int>& list) {
  Int total = 0;
  for (const Int& n : list) total = total ^ n;
  return total;
}

Int min(const List<Int>& list) {
  if (list.empty()) fail("the least of an empty list");
  return *std::min_element(list.begin(), list.end());
}

Int max(const List<Int>& list) {
  if (list.empty()) fail("the greatest of an empty list");
  return *std::max_element(list.begin(), list.end());
}

Int euclid(Int a, Int b) { return b == 0 ? magnitude(a) : euclid(b, a % b); }

Int gcd(const List<Int>& list) {
  Int total = 0;
  for (const Int& n : list) total = euclid(n, total);
  return total;
}

Int lcm(const List<Int>& list) {
  Int total = 1;
  for (const Int& n : list) total = n == 0 ? n : total / euclid(total, n) * magnitude(n);
  return total;
}

Int mex(const List<Int>& list) {
  std::vector<bool> seen(list.size() + 1);
  for (const Int& n : list) if (n >= 0 && n < Int(list.size())) seen[(long long)n] = true;
  return std::find(seen.begin(), seen.end(), false) - seen.begin();
}

Int alternatingSum(const List<Int>& list) {
  Int total = 0;
  for (size_t i = 0; i < list.size(); i++) total = i % 2 == 0 ? total + list[i] : total - list[i];
  return total;
}

List<Int> gaps(const List<Int>& list) {
  List<Int> found;
  for (size_t i = 1; i < list.size(); i++) found.push_back(list[i] - list[i - 1]);
  return found;
}

List<Int> prefixSums(List<Int> list) {
  for (size_t i = 1; i < list.size(); i++) list[i] = list[i - 1] + list[i];
  return list;
}

List<Int> rangeFrom(Int from, Int to) {
  List<Int> found;
  for (; from < to; from = from + 1) found.push_back(from);
  return found;
}

List<Int> digitsInBase(Int n, Int base) {
  if (base < 2) fail("a base below 2");
  List<Int> found;
  for (n = magnitude(n); n > 0 || found.empty(); n = n / base) found.push_back(n % base);
  return List<Int>(found.rbegin(), found.rend());
}

List<Int> quotients(Int a, Int b) {
  List<Int> found;
  for (a = magnitude(a), b = magnitude(b); b > 0; std::swap(a, b)) found.push_back(a / b), a = a % b;
  return found;
}

Int digitSum(Int n) { return sum(digitsInBase(n, 10)); }

Int powerMod(Int base, Int exponent, Int modulus) {
  if (exponent == 0) return 1;
  const Int others = powerMod(base * base % modulus, exponent / 2, modulus);
  return exponent % 2 == 0 ? others : others * base % modulus;
}

// Miller-Rabin; these bases make it exact below 2^64.
bool isPrime(Int n) {
  if (n < 2) return false;
  if (n / 4294967296LL >= 4294967296LL) fail("primes are tested below 2^64");
  const int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  for (int base : bases) if (n % base == 0) return n == base;
  const Int odd = (n - 1) / lowBit(n - 1);
  for (int i = 0; i < (n < 3215031751LL ? 4 : 12); i++) {
    Int x = powerMod(bases[i], odd, n);
    if (x == 1) continue;
    for (Int done = odd; done < n - 1 && x != n - 1; done = done * 2) x = x * x % n;
    if (x != n - 1) return false;
  }
  return true;
}

// A proper divisor of a composite: by trial, then by Pollard's rho.
Int divisorOf(Int n) {
  for (int trial = 2; trial < 200; trial++) if (n % trial == 0) return trial;
  for (int step = 1;; step++) {
    Int anchor = 2, x = 2, all = 1, divisor = 1;
    for (int steps = 1; divisor == 1; steps++) {
      x = (x * x + step) % n;
      all = all * (x - anchor) % n;
      if (step > 2 || steps % 16 == 0) divisor = euclid(all, n);
      if ((steps & (steps - 1)) == 0) anchor = x;
    }
    if (divisor != n) return divisor;
  }
}

List<Int> primeFactors(Int n) {
  n = magnitude(n);
  if (n < 2) return {};
  if (isPrime(n)) return {n};
  const Int divisor = divisorOf(n);
  List<Int> found = primeFactors(divisor);
  for (const Int& factor : primeFactors(n / divisor)) found.push_back(factor);
  std::sort(found.begin(), found.end());
  return found;
}

Int smallestPrimeFactor(Int n) {
  if (magnitude(n) < 2) return magnitude(n);
  for (int trial = 2; trial < 200; trial++) if (n % trial == 0) return trial;
  return primeFactors(n)[0];
}

Int primeFactorCount(Int n) { return primeFactors(n).size(); }

Int divisorCount(Int n) {
  const List<Int> factors = primeFactors(n);
  long long divisors = n != 0, repeats = 0;
  for (size_t i = 0; i < factors.size(); i++) {
    repeats = i > 0 && factors[i] == factors[i - 1] ? repeats + 1 : 1;
    divisors = divisors / repeats * (repeats + 1);
  }
  return divisors;
}

// Legendre's sieve on the values n / k.
long long countPrimes(long long n) {
  const auto root = (long long)isqrt(n);
  std::vector<long long> low(root + 1), high(root + 1);
  for (long long v = 1; v <= root; v++) low[v] = v - 1, high[v] = n / v - 1;
  for (long long p = 2; p <= root; p++) {
    if (low[p] == low[p - 1]) continue;
    for (long long k = 1; k <= root && k * p * p <= n; k++) {
      high[k] -= (k * p <= root ? high[k * p] : low[n / (k * p)]) - low[p - 1];
    }
    for (long long v = root; v >= p * p; v--) low[v] -= low[v / p] - low[p - 1];
  }
  return high[1];
}

Int primeCount(Int limit) {
  if (limit > 100000000000LL) fail("primes are counted up to 10^11");
  const long long n = limit < 0 ? 0 : (long long)limit;
  if (n > 1 << 24) return countPrimes(n);
  static std::vector<int> primes;
  static long long sieved = 1;
  if (n > sieved) {
    sieved = std::min(4 * n, 1LL << 24);
    std::vector<bool> composite(sieved + 1);
    primes.clear();
    for (long long p = 2; p <= sieved; p++) {
      if (composite[p]) continue;
      primes.push_back(p);
      for (long long multiple = p * p; multiple <= sieved; multiple += p) composite[multiple] = true;
    }
  }
  return std::upper_bound(primes.begin(), primes.end(), n) - primes.begin();
}

List<Int> zeckendorf(Int n) {
  Int left = magnitude(n), term = 1, next = 2;
  while (next <= left) next = next + term, term = next - term;
  List<Int> terms;
  for (; left > 0; term = next - term, next = next - term) {
    if (term <= left) terms.push_back(term), left = left - term;
  }
  return terms;
}

Int zeckendorfLow(Int n) { return n == 0 ? n : zeckendorf(n).back(); }

bool isFibonacci(Int n) { return n >= 0 && zeckendorf(n).size() <= 1; }
`;
