// The operations of the typed form that C++ has no short way to write.
import { Library } from "../lang/library.js";

const SOURCE = String.raw`
[[noreturn]] void fail(const char* why) { std::cerr << why << '\n'; std::exit(1); }

void need(bool holds, const char* why) { if (!holds) fail(why); }

// As in JavaScript, a copy of a List shares its items.
template <class T> struct List {
  std::shared_ptr<std::vector<T>> items = std::make_shared<std::vector<T>>();
  List() {}
  List(std::initializer_list<T> given) { *items = given; }
  template <class Place> List(Place from, Place to) { items->assign(from, to); }
  std::vector<T>* operator->() const { return items.get(); }
  auto begin() const { return items->begin(); }
  auto end() const { return items->end(); }
  size_t size() const { return items->size(); }
  decltype(auto) operator[](long long index) const { return (*items)[size_t(index)]; }
};
template <class T> bool operator==(const List<T>& a, const List<T>& b) { return a.items == b.items || *a.items == *b.items; }
template <class T> bool operator!=(const List<T>& a, const List<T>& b) { return !(a == b); }
template <class T> bool operator<(const List<T>& a, const List<T>& b) { return *a.items < *b.items; }
template <class T> bool operator>=(const List<T>& a, const List<T>& b) { return !(a < b); }

// Each key has its place in the order of insertion, and its value.
template <class Key, class Value> struct Map {
  struct Entries : std::unordered_map<Key, std::pair<long long, Value>> { long long added = 0; };
  std::shared_ptr<Entries> entries = std::make_shared<Entries>();
  Map(std::initializer_list<std::pair<Key, Value>> given) { for (auto& pair : given) put(pair.first, pair.second); }
  Entries* operator->() const { return entries.get(); }
  size_t size() const { return entries->size(); }
  void put(const Key& key, const Value& value) const {
    entries->try_emplace(key, entries->added++, value).first->second.second = value;
  }
  Value get(const Key& key) const {
    const auto found = entries->find(key);
    if (found == entries->end()) fail("a key is missing");
    return found->second.second;
  }
  List<Key> keys() const {
    std::vector<std::pair<long long, Key>> placed;
    for (auto& entry : *entries) placed.emplace_back(entry.second.first, entry.first);
    std::sort(placed.begin(), placed.end());
    List<Key> found;
    for (auto& pair : placed) found->push_back(pair.second);
    return found;
  }
};

// Numbers the keys that it is shown: each is written as bytes, and found again by its hash.
struct Ids {
  std::string key, known;
  std::vector<size_t> starts = {0};
  std::vector<int> slots = std::vector<int>(16, -1);
  void write(unsigned long long n) {
    for (; n > 127; n >>= 7) key += char(n | 128);
    key += char(n);
  }
  void write(double real) { key.append(reinterpret_cast<const char*>(&(real += 0.0)), sizeof real); }
  template <class... T> void write(const std::tuple<T...>& fields) { std::apply([&](auto&... field) { (write(field), ...); }, fields); }
  template <class T> void write(const T& value) {
    if constexpr (std::is_integral_v<T>) write((unsigned long long)value);
    else {
      write(value.size());
      for (const typename std::iterator_traits<decltype(value.begin())>::value_type& item : value) write(item);
    }
  }
  std::string_view keyOf(size_t id) const { return {known.data() + starts[id], starts[id + 1] - starts[id]}; }
  int& slotOf(std::string_view wanted) {
    size_t at = std::hash<std::string_view>()(wanted);
    while (slots[at &= slots.size() - 1] >= 0 && keyOf(slots[at]) != wanted) at++;
    return slots[at];
  }
  template <class... T> Int idOf(const T&... fields) {
    key.clear();
    (write(fields), ...);
    int& slot = slotOf(key);
    if (slot >= 0) return slot;
    const int id = slot = int(starts.size()) - 1;
    starts.push_back((known += key).size());
    if (2 * starts.size() > slots.size()) {
      slots.assign(2 * slots.size(), -1);
      for (int old = 0; old <= id; old++) slotOf(keyOf(old)) = old;
    }
    return id;
  }
};

template <class T> Int length(const T& items) { return (long long)items.size(); }

template <class T> bool inRange(const T& items, const Int& index) { return index >= 0 && index < length(items); }

template <class T> decltype(auto) at(const T& items, const Int& i) { need(inRange(items, i), "an index is out of range"); return items[(long long)i]; }

template <class T> T given(bool test, T value) { need(test, "a value is missing"); return value; }

template <class T> T nonZero(T n) { need(n != 0, "a division by 0"); return n; }

template <class T> T natural(T n) { need(n >= 0, "a negative count or root"); return n; }

Int within(Int n, Int limit) { need(n < limit && n > -limit, "a number is too large"); return n; }

Int checked(Int n) { return within(n, 1LL << 61); }

Int times(Int a, Int b) { need(std::fabs(double(a) * double(b)) < 2.3e18, "a number is too large"); return a * b; }

Int power(Int base, Int exponent) {
  if (natural(exponent) == 0) return 1;
  const Int half = power(base, exponent / 2);
  return TIMES;
}

// The quotient is estimated in floating point, 21 bits at a time, and the small error is then put right.
Int mulMod(Int a, Int b, Int modulus) {
  Int rest = 0;
  for (int shift = b >> 21 == 0 ? 0 : 42; shift >= 0; shift -= 21) {
    const unsigned long long piece = (b >> shift) & 0x1fffff;
    const auto quotient = (unsigned long long)((double(rest) * 0x200000 + double(a) * double(piece)) / double(modulus));
    rest = Int(((unsigned long long)rest << 21) + a * piece - quotient * modulus);
    rest += rest < 0 ? modulus : rest >= modulus ? -modulus : 0;
  }
  return rest;
}

Int floorDiv(Int a, Int b) { return a / nonZero(b) - Int(a % b != 0 && (a < 0) != (b < 0)); }

Int exactDiv(Int a, Int b) { need(a % nonZero(b) == 0, "a number is not whole"); return a / b; }

Int whole(double real) { need(std::fabs(real) < 2e18 && real == std::floor(real), "a number is not whole"); return Int(real); }

Int magnitude(Int n) { return n < 0 ? -n : n; }

// JavaScript's bit operators work on 32 bits.
Int int32(Int n) { return int32_t(uint32_t(n)); }

Int shiftLeft32(Int n, Int places) { return int32(uint32_t(n) << (places & 31)); }

Int shiftRight32(Int n, Int places) { return int32(n) >> (places & 31); }

Int shiftUnsigned32(Int n, Int places) { return uint32_t(n) >> (places & 31); }

Int shiftLeft(Int n, Int places) { return n == 0 ? natural(places) * 0 : n * power(2, places); }

Int shiftRight(Int n, Int places) { return n >> (long long)std::min<Int>(natural(places), WIDEST_SHIFT); }

std::string digitsOf(Int n) {
  if (n < 0) return "-" + digitsOf(-n);
  if (n < 1000000000) return std::to_string((long long)n);
  return digitsOf(n / 1000000000) + std::to_string((long long)(n % 1000000000) + 1000000000).substr(1);
}

Text decimal(Int n) {
  const std::string digits = digitsOf(n);
  return Text(digits.begin(), digits.end());
}

template <class Letters> Int parse(const Letters& text) {
  const bool isSigned = text.size() > 1 && (text[0] == '-' || text[0] == '+');
  Int n = 0;
  for (size_t i = isSigned; i < text.size(); i++) {
    if (text[i] < '0' || text[i] > '9') fail("this text is no whole number");
    if (TOO_LARGE) fail("a number is too large for this program");
    n = n * 10 + (text[i] - '0');
  }
  return isSigned && text[0] == '-' ? -n : n;
}

template <class T> T slice(const T& items, Int from, Int to = 1LL << 40) {
  const auto place = [&](const Int& i) { return (long long)std::clamp<Int>(i < 0 ? i + length(items) : i, 0, length(items)); };
  return T(items.begin() + place(from), items.begin() + std::max(place(from), place(to)));
}

template <class T> const T& sized(const T& items, Int wanted) {
  if (length(items) != wanted) fail("a list or a text has the wrong length");
  return items;
}

template <class T> List<T> filled(Int count, const T& item) {
  List<T> made;
  made->assign(size_t((long long)count), item);
  return made;
}

template <class T> void splice(const List<T>& items, Int start, Int count, const List<T>& added) {
  const std::vector<T> copy(added.begin(), added.end());
  items->insert(items->erase(items.begin() + (long long)start, items.begin() + (long long)(start + count)), copy.begin(), copy.end());
}

template <class T> List<T> concat(const List<T>& first, const List<T>& second) {
  const List<T> both(first.begin(), first.end());
  both->insert(both.end(), second.begin(), second.end());
  return both;
}

template <class T, class Item> List<T> changed(const List<T>& items, Int index, const Item& item) {
  const List<T> copy(items.begin(), items.end());
  at(copy, index) = item;
  return copy;
}

template <class T> void erase(const List<T>& items, Int index) {
  at(items, index);
  items->erase(items.begin() + (long long)index);
}

template <class T> List<T> without(const List<T>& items, Int index) {
  const List<T> copy(items.begin(), items.end());
  erase(copy, index);
  return copy;
}

template <class T> T pop(const List<T>& items) { const T last = at(items, length(items) - 1); items->pop_back(); return last; }

template <class T, class Item> Int indexOf(const List<T>& items, const Item& item) {
  const auto found = std::find(items.begin(), items.end(), T(item));
  return found == items.end() ? -1 : (long long)(found - items.begin());
}

Int findWord(const Text& text, const Text& word, Int from) {
  const size_t found = text.find(word, size_t((long long)from));
  return found == Text::npos ? -1 : (long long)found;
}

template <class T> Text join(const List<T>& words, const Text& between) {
  Text text;
  for (size_t i = 0; i < words.size(); i++) (i > 0 ? text += between : text) += words[i];
  return text;
}

List<Text> split(const Text& text, const Text& between) {
  List<Text> words;
  size_t from = 0;
  for (size_t to; (to = text.find(between, from)) != Text::npos; from = to + between.size()) words->push_back(text.substr(from, to - from));
  words->push_back(text.substr(from));
  return words;
}

std::tuple<Int, Int> match(const Text& text, const Text& source, Int from) {
  static std::map<Text, std::basic_regex<Letter>> patterns;
  std::match_results<Text::const_iterator> found;
  const auto flags = from > 0 ? std::regex_constants::match_not_bol : std::regex_constants::match_default;
  if (!std::regex_search(text.begin() + from, text.end(), found, patterns.try_emplace(source, source).first->second, flags)) return {-1, -1};
  return {from + found.position(), from + found.position() + found.length()};
}

template <class T> std::vector<T> grown(std::vector<T> cells, Int count, Int fill) { cells.resize(size_t(count), T(fill)); return cells; }

template <class To, class From> To converted(const From& value) {
  if constexpr (std::is_arithmetic_v<From> || std::is_same_v<To, From>) return To(value);
  else if constexpr (std::is_same_v<To, Text>) return textOf(value);
  else if constexpr (std::is_same_v<To, Letter>) return textOf(value).at(0);
  else {
    To items;
    for (const auto& item : value) items->push_back(converted<std::decay_t<decltype(items[0])>>(item));
    return items;
  }
}

// A vector that also passes for one with another type of number, whichever the judge expects.
template <class T> struct Items : std::vector<T> {
  template <class From, class Convert> Items(const From& items, Convert convert) {
    for (const auto& item : items) this->push_back(convert(item));
  }
  template <class U> operator std::vector<U>() const {
    std::vector<U> items;
    for (const T& item : *this) items.push_back(item);
    return items;
  }
};

int peek() { PASS_COMMAS return (std::cin >> std::ws).peek(); }

bool atEnd() { return peek() == EOF; }

bool skip(const Text& mark) { return peek() == int(mark[0]) && std::cin.ignore(); }

READ_INT

Text readWord() { std::string word; need(bool(std::cin >> std::quoted(word)), "the input ends too soon"); return textOf(word); }
`;

const READ_INT =
  'Int readInt() { Int n; PASS_COMMAS need(bool(std::cin >> n), "a number is missing or too large"); return checked(n); }';
const READ_BIG = `Int readInt() {
  std::string digits;
  for (int next = peek(); std::isdigit(next) || next == '-' || next == '+'; next = std::cin.peek()) digits += char(std::cin.get());
  need(!digits.empty(), "a number is missing");
  return parse(digits);
}`;

/** All that a search needs where its states are a few numbers, since most of those lie in its array. */
const SMALL_IDS = `// Numbers the keys that it is shown.
struct Ids {
  std::unordered_map<std::string, Int> known;
  template <class... T> Int idOf(T... fields) {
    const Int key[] = {0, Int(fields)...};
    return known.try_emplace(std::string(reinterpret_cast<const char*>(key + 1), sizeof key - sizeof(Int)), known.size()).first->second;
  }
};

`;

const NARROW_TEXT = "Text textOf(const std::string& bytes) { return bytes; }";
const WIDE_TEXT = `// From UTF-8.
Text textOf(const std::string& bytes) {
  Text text;
  for (const unsigned char byte : bytes) {
    if (byte >> 6 == 2 && !text.empty()) text.back() = Letter(text.back() << 6 | (byte & 63));
    else text += Letter(byte < 128 ? byte : byte < 224 ? byte & 31 : byte & 15);
  }
  return text;
}

// To UTF-8.
std::string bytesOf(const Text& text) {
  std::string bytes;
  for (size_t i = 0; i < text.size(); i++) {
    unsigned code = text[i];
    if (code >> 10 == 0x36) code = 0x10000 + ((code & 1023) << 10 | (text[++i] & 1023));
    const int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
    bytes += char((more > 0 ? 0xff80 >> more : 0) | code >> 6 * more);
    for (int left = more; left-- > 0;) bytes += char(128 | (code >> 6 * left & 63));
  }
  return bytes;
}`;

export interface Dialect {
  /** Whether `Int` has any size. */
  readonly big: boolean;
  /** Whether some letter is not ASCII. */
  readonly wide: boolean;
  readonly braces: boolean;
  /** Whether the numbers are known to fit, so that nothing need check them. */
  readonly unchecked: boolean;
  /** Whether every key of a search is made of whole numbers. */
  readonly smallKeys: boolean;
}

export function cppLibrary({ big, wide, braces, unchecked, smallKeys }: Dialect): Library {
  let source = `${wide ? WIDE_TEXT : NARROW_TEXT}\n${SOURCE}`
    .replace("READ_INT", big ? READ_BIG : READ_INT)
    .replaceAll(" PASS_COMMAS", braces ? " while ((std::cin >> std::ws).peek() == ',') std::cin.ignore();" : "")
    .replace("WIDEST_SHIFT", big ? "1 << 30" : "63")
    .replace(/ *if \(TOO_LARGE\)(.*\n)/, big ? "" : "    if (n >= (1LL << 61) / 10)$1")
    .replace(
      "TIMES",
      unchecked
        ? "half * half * (exponent % 2 == 0 ? Int(1) : base)"
        : "times(times(half, half), exponent % 2 == 0 ? 1 : base)",
    );
  if (big)
    source = source.replace(
      /\/\/ The quotient.*?\n}/s,
      "Int mulMod(Int a, Int b, Int modulus) { return a * b % modulus; }",
    );
  if (smallKeys) source = source.replace(/\/\/ Numbers the keys.*?\n\n/s, SMALL_IDS);
  return new Library(source, /^(?!\/\/).*? (?!decltype)(\w+)(?:\(| \{)/m);
}
