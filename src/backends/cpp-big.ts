/** `Int` for a law whose numbers may pass 2^125. */
export const BIG_INTEGER = `// An integer of any size, in two's complement, with the least significant word first.
class Int {
  std::vector<uint32_t> words;
  uint32_t word(size_t i) const { return i < words.size() ? words[i] : words.back() >> 31 ? ~0u : 0; }
  bool negative() const { return words.back() >> 31; }
  template <class F> static Int make(size_t size, F wordAt) {
    Int n;
    n.words.resize(size);
    for (size_t i = 0; i < size; i++) n.words[i] = uint32_t(wordAt(i));
    while (size > 1 && n.words[size - 1] == (n.words[size - 2] >> 31 ? ~0u : 0)) n.words.resize(--size);
    return n;
  }
  static size_t wider(const Int& a, const Int& b) { return std::max(a.words.size(), b.words.size()); }
  static int compare(const Int& a, const Int& b) {
    if (a.negative() != b.negative()) return a.negative() ? -1 : 1;
    for (size_t i = wider(a, b); i-- > 0;) if (a.word(i) != b.word(i)) return a.word(i) < b.word(i) ? -1 : 1;
    return 0;
  }
  // For a >= 0 and b > 0: a word at a time if b is small, otherwise a bit at a time.
  static Int quotient(const Int& a, const Int& b) {
    std::vector<uint32_t> found(a.words.size());
    if (b.words.size() <= 3) {
      unsigned __int128 left = 0, by = 0;
      for (size_t i = 3; i-- > 0;) by = by << 32 | b.word(i);
      for (size_t i = found.size(); i-- > 0; left %= by) found[i] = (left = left << 32 | a.words[i]) / by;
    } else {
      Int left;
      for (size_t i = 32 * found.size(); i-- > 0;) {
        left = left + left + (a.words[i / 32] >> i % 32 & 1);
        if (left >= b) left = left - b, found[i / 32] |= 1u << i % 32;
      }
    }
    return make(found.size(), [&](size_t i) { return found[i]; });
  }

 public:
  Int(long long n = 0) : words{uint32_t(n), uint32_t(n >> 32)} {}
  explicit operator long long() const { return (long long)(uint64_t(word(1)) << 32 | word(0)); }
  friend Int operator~(const Int& a) { return make(a.words.size(), [&](size_t i) { return ~a.word(i); }); }
  friend Int operator&(const Int& a, const Int& b) { return make(wider(a, b), [&](size_t i) { return a.word(i) & b.word(i); }); }
  friend Int operator|(const Int& a, const Int& b) { return make(wider(a, b), [&](size_t i) { return a.word(i) | b.word(i); }); }
  friend Int operator^(const Int& a, const Int& b) { return make(wider(a, b), [&](size_t i) { return a.word(i) ^ b.word(i); }); }
  friend Int operator+(const Int& a, const Int& b) {
    uint64_t carry = 0;
    return make(wider(a, b) + 1, [&](size_t i) { return carry = (carry >> 32) + a.word(i) + b.word(i); });
  }
  friend Int operator-(const Int& a) { return ~a + 1; }
  friend Int operator-(const Int& a, const Int& b) { return ~(~a + b); }
  friend Int operator*(const Int& a, const Int& b) {
    if (a.negative() || b.negative()) return a.negative() ? -(-a * b) : -(a * -b);
    unsigned __int128 column = 0;
    return make(a.words.size() + b.words.size(), [&](size_t i) {
      column >>= 32;
      for (size_t j = 0; j <= i && j < b.words.size(); j++) column += uint64_t(a.word(i - j)) * b.words[j];
      return column;
    });
  }
  friend Int operator/(const Int& a, const Int& b) {
    return a.negative() ? -(-a / b) : b.negative() ? -(a / -b) : quotient(a, b);
  }
  friend Int operator%(const Int& a, const Int& b) { return a - a / b * b; }
  friend bool operator==(const Int& a, const Int& b) { return compare(a, b) == 0; }
  friend bool operator!=(const Int& a, const Int& b) { return compare(a, b) != 0; }
  friend bool operator<(const Int& a, const Int& b) { return compare(a, b) < 0; }
  friend bool operator<=(const Int& a, const Int& b) { return compare(a, b) <= 0; }
  friend bool operator>(const Int& a, const Int& b) { return compare(a, b) > 0; }
  friend bool operator>=(const Int& a, const Int& b) { return compare(a, b) >= 0; }
};
`;
