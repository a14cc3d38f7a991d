/** `Int` for a law whose numbers may pass 2^61. It needs no 128-bit type, which 32-bit judges and MSVC lack. */
export const BIG_INTEGER = `// An integer of any size. One that is not small is kept in two's complement, with the least significant word first.
class Int {
  long long small = 0;
  std::vector<uint32_t> words;
  static bool areSmall(const Int& a, const Int& b) { return a.words.empty() && b.words.empty(); }
  bool negative() const { return words.empty() ? small < 0 : words.back() >> 31; }
  size_t size() const { return words.empty() ? 2 : words.size(); }
  uint32_t word(size_t i) const { return i >= size() ? 0u - negative() : words.empty() ? uint32_t(small >> 32 * i) : words[i]; }
  template <class F> static Int make(size_t size, F wordAt) {
    Int n;
    for (size_t i = 0; i < size || i < 2; i++) n.words.push_back(uint32_t(wordAt(i)));
    while (n.size() > 2 && n.words.back() == 0u - (n.words[n.size() - 2] >> 31)) n.words.pop_back();
    return n.size() == 2 ? Int((long long)n) : n;
  }
  static size_t wider(const Int& a, const Int& b) { return std::max(a.size(), b.size()); }
  static int compare(const Int& a, const Int& b) {
    if (areSmall(a, b)) return (a.small > b.small) - (a.small < b.small);
    if (a.negative() != b.negative()) return a.negative() ? -1 : 1;
    for (size_t i = wider(a, b); i-- > 0;) if (a.word(i) != b.word(i)) return a.word(i) < b.word(i) ? -1 : 1;
    return 0;
  }
  // The three highest words, as a fraction of 2^(32 * size).
  double top() const { return ((size() > 2 ? word(size() - 3) / 0x1p32 : 0) + word(size() - 2)) / 0x1p64 + word(size() - 1) / 0x1p32; }
  // For a >= 0 and b > 0. Each round takes away a little less than an estimate, and so finds some 28 bits.
  static Int quotient(Int a, const Int& b) {
    Int found;
    while (a >= b) {
      int exponent;
      const Int estimate = (long long)(std::frexp(a.top() / b.top() * (1 - 4e-9), &exponent) * 0x1p40);
      const long long shift = exponent - 40 + 32 * ((long long)a.size() - (long long)b.size());
      const Int step = std::max(shift < 0 ? estimate >> -shift : estimate << shift, Int(1));
      found += step;
      a -= step * b;
    }
    return found;
  }

 public:
  // A small number is within 2^62 of 0, so that the sum of two fits.
  Int(long long n = 0) : small(n) {
    if (n >= 1LL << 62 || n <= -(1LL << 62)) words = {uint32_t(n), uint32_t(n >> 32)};
  }
  explicit operator long long() const { return (long long)(uint64_t(word(1)) << 32 | word(0)); }
  friend Int operator~(const Int& a) { return a ^ -1; }
  friend Int operator&(const Int& a, const Int& b) { return areSmall(a, b) ? a.small & b.small : make(wider(a, b), [&](size_t i) { return a.word(i) & b.word(i); }); }
  friend Int operator^(const Int& a, const Int& b) { return areSmall(a, b) ? a.small ^ b.small : make(wider(a, b), [&](size_t i) { return a.word(i) ^ b.word(i); }); }
  friend Int operator|(const Int& a, const Int& b) { return a ^ b ^ (a & b); }
  friend Int operator>>(const Int& a, long long by) {
    return make(a.size(), [&](size_t i) { return i += size_t(by / 32), (uint64_t(a.word(i + 1)) << 32 | a.word(i)) >> by % 32; });
  }
  friend Int operator<<(const Int& a, long long by) {
    const size_t added = size_t(by / 32) + 1;
    return make(a.size() + added, [&](size_t i) { return i < added ? 0 : a.word(i - added); }) >> (32 - by % 32);
  }
  friend Int operator+(const Int& a, const Int& b) {
    uint64_t carry = 0;
    return areSmall(a, b) ? a.small + b.small : make(wider(a, b) + 1, [&](size_t i) { return carry = (carry >> 32) + a.word(i) + b.word(i); });
  }
  friend Int operator-(const Int& a) { return ~a + 1; }
  friend Int operator-(const Int& a, const Int& b) { return ~(~a + b); }
  friend Int operator*(const Int& a, const Int& b) {
    if (areSmall(a, b) && std::fabs(double(a.small) * double(b.small)) < 4e18) return a.small * b.small;
    if (a.negative() || b.negative()) return a.negative() ? -(-a * b) : -(a * -b);
    uint64_t carry = 0;
    return make(a.size() + b.size(), [&](size_t i) {
      uint64_t low = std::exchange(carry, 0);
      for (size_t j = i < a.size() ? 0 : i - a.size(); j <= i && j < b.size(); j++) {
        const uint64_t product = uint64_t(a.word(i - j)) * b.word(j);
        low += uint32_t(product);
        carry += product >> 32;
      }
      carry += low >> 32;
      return low;
    });
  }
  friend Int operator/(const Int& a, const Int& b) {
    return areSmall(a, b) ? a.small / b.small : a.negative() ? -(-a / b) : b.negative() ? -(a / -b) : quotient(a, b);
  }
  friend Int operator%(const Int& a, const Int& b) { return a - a / b * b; }
  Int& operator+=(const Int& other) { return *this = *this + other; }
  Int& operator-=(const Int& other) { return *this = *this - other; }
  Int& operator*=(const Int& other) { return *this = *this * other; }
  friend bool operator==(const Int& a, const Int& b) { return compare(a, b) == 0; }
  friend bool operator!=(const Int& a, const Int& b) { return compare(a, b) != 0; }
  friend bool operator<(const Int& a, const Int& b) { return compare(a, b) < 0; }
  friend bool operator<=(const Int& a, const Int& b) { return compare(a, b) <= 0; }
  friend bool operator>(const Int& a, const Int& b) { return compare(a, b) > 0; }
  friend bool operator>=(const Int& a, const Int& b) { return compare(a, b) >= 0; }
};`;
