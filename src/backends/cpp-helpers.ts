import { CPP_NUMBERS } from "./cpp-numbers.js";
import { Library } from "./library.js";

/** Reads a word, which may be in quotes. With `wide`, it decodes UTF-8. */
export function readText(wide: boolean): string {
  const decode = `  Text text;
  for (unsigned char byte : word) {
    if (byte >> 6 == 2) text.back() = text.back() << 6 | (byte & 63);
    else text.push_back(byte < 128 ? byte : byte & (byte < 224 ? 31 : 15));
  }
  return text;`;
  return `Text readText() {\n  std::string word;\n  std::cin >> std::quoted(word);\n${wide ? decode : "  return word;"}\n}`;
}

export const CPP = new Library(
  `${CPP_NUMBERS}
template <class F> auto once(F compute) {
  return [compute, value = std::optional<decltype(compute())>()]() mutable -> const auto& {
    if (!value) value = compute();
    return *value;
  };
}

template <class S> Int length(const S& list) { return list.size(); }

template <class S> decltype(auto) itemAt(const S& list, Int i) {
  if (i < 0 || i >= length(list)) fail("an index out of range");
  if constexpr (std::is_same_v<S, List<typename S::value_type>>) return list[(long long)i];
  else return list.substr((long long)i, 1);
}

template <class S> decltype(auto) at(const S& list, Int i) { return itemAt(list, i < 0 ? i + length(list) : i); }

template <class S> S slice(const S& list, Int from, Int to) {
  const auto place = [&](Int i) { return (long long)std::clamp<Int>(i < 0 ? i + length(list) : i, 0, length(list)); };
  return S(list.begin() + place(from), list.begin() + std::max(place(from), place(to)));
}

template <class S> S sliceFrom(const S& list, Int from) { return slice(list, from, length(list)); }

template <class T> List<T> concat(List<T> list, const List<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
  return list;
}

template <class T> List<T> flat(const List<List<T>>& rows) {
  List<T> found;
  for (const auto& row : rows) found.insert(found.end(), row.begin(), row.end());
  return found;
}

template <class T> List<T> sorted(List<T> list) {
  std::sort(list.begin(), list.end());
  return list;
}

template <class T> List<T> reversed(const List<T>& list) { return List<T>(list.rbegin(), list.rend()); }

template <class T> List<T> distinct(const List<T>& list) {
  std::set<T> seen;
  List<T> found;
  for (const T& item : list) if (seen.insert(item).second) found.push_back(item);
  return found;
}

template <class T> List<T> cancelled(const List<T>& list) {
  List<T> left;
  for (const T& item : list) {
    if (!left.empty() && left.back() == item) left.pop_back();
    else left.push_back(item);
  }
  return left;
}

template <class T> List<Int> runs(const List<T>& list) {
  List<Int> lengths;
  for (size_t i = 0; i < list.size(); i++) {
    if (i == 0 || list[i] != list[i - 1]) lengths.push_back(0);
    lengths.back() = lengths.back() + 1;
  }
  return lengths;
}

template <class T> List<Int> runsOf(const List<T>& list, const typename List<T>::value_type& value) {
  List<Int> lengths;
  for (size_t i = 0; i < list.size(); i++) {
    if (list[i] != value) continue;
    if (i == 0 || list[i - 1] != value) lengths.push_back(0);
    lengths.back() = lengths.back() + 1;
  }
  return lengths;
}

template <class T> List<Int> multiplicities(const List<T>& list) { return runs(sorted(list)); }

// An arrow may leave out the index.
template <class F, class T> auto applyTo(F& arrow, const List<T>& list, size_t i) {
  if constexpr (std::is_invocable_v<F, const T&>) return arrow(list[i]);
  else return arrow(list[i], Int(i));
}

template <class T, class F> auto map(const List<T>& list, F change) {
  List<decltype(applyTo(change, list, 0))> found;
  for (size_t i = 0; i < list.size(); i++) found.push_back(applyTo(change, list, i));
  return found;
}

template <class T, class F> List<T> filter(const List<T>& list, F test) {
  List<T> found;
  for (size_t i = 0; i < list.size(); i++) if (applyTo(test, list, i)) found.push_back(list[i]);
  return found;
}

template <class T, class F> Int countIf(const List<T>& list, F test) { return filter(list, test).size(); }

template <class T, class F> Int leadingIf(const List<T>& list, F test) {
  size_t i = 0;
  while (i < list.size() && applyTo(test, list, i)) i++;
  return i;
}

template <class T, class F> bool every(const List<T>& list, F test) { return leadingIf(list, test) == length(list); }

template <class T, class F> Int findIndex(const List<T>& list, F test) {
  for (size_t i = 0; i < list.size(); i++) if (applyTo(test, list, i)) return i;
  return -1;
}

template <class T, class F> Int findLastIndex(const List<T>& list, F test) {
  for (size_t i = list.size(); i-- > 0;) if (applyTo(test, list, i)) return i;
  return -1;
}

template <class T, class F> bool some(const List<T>& list, F test) { return findIndex(list, test) >= 0; }

template <class T, class F> Int fold(const List<T>& list, F step, Int total) {
  for (size_t i = 0; i < list.size(); i++) total = step(total, list[i], Int(i));
  return total;
}

template <class T> Int indexOf(const List<T>& list, const typename List<T>::value_type& value) {
  return findIndex(list, [&](const T& item) { return item == value; });
}

template <class T> Int lastIndexOf(const List<T>& list, const typename List<T>::value_type& value) {
  return findLastIndex(list, [&](const T& item) { return item == value; });
}

template <class T> Int count(const List<T>& list, const typename List<T>::value_type& value) {
  return std::count(list.begin(), list.end(), value);
}

template <class T> Int leading(const List<T>& list, const typename List<T>::value_type& value) {
  return leadingIf(list, [&](const T& item) { return item == value; });
}

// In a sorted list.
template <class T> Int countBelow(const List<T>& list, const typename List<T>::value_type& value) {
  return std::lower_bound(list.begin(), list.end(), value) - list.begin();
}

// In a sorted list.
template <class T> Int countAtMost(const List<T>& list, const typename List<T>::value_type& value) {
  return std::upper_bound(list.begin(), list.end(), value) - list.begin();
}

template <class T> Int countEqual(const List<T>& list, const typename List<T>::value_type& value) {
  return countAtMost(list, value) - countBelow(list, value);
}

// The indices of a list, in the order of their items.
template <class T> List<Int> order(const List<T>& list) {
  List<Int> places = rangeFrom(0, length(list));
  std::stable_sort(places.begin(), places.end(), [&](Int i, Int j) { return list[(long long)i] < list[(long long)j]; });
  return places;
}

template <class T> Int inversions(const List<T>& list) {
  std::vector<int> tree(list.size() + 1);
  long long found = 0, smaller = 0;
  for (const Int& place : order(list)) {
    found += smaller++;
    for (size_t node = (long long)place; node > 0; node &= node - 1) found -= tree[node];
    for (size_t node = (long long)place + 1; node < tree.size(); node += node & -node) tree[node]++;
  }
  return found;
}

List<Int> toInts(const List<bool>& truths) { return List<Int>(truths.begin(), truths.end()); }

List<Text> letters(const Text& text) {
  List<Text> found;
  for (auto letter : text) found.push_back(Text(1, letter));
  return found;
}

Int findText(const Text& text, const Text& word) { return (long long)text.find(word); }

Int findLastText(const Text& text, const Text& word) { return (long long)text.rfind(word); }

bool startsWith(const Text& text, const Text& word) { return text.compare(0, word.size(), word) == 0; }

bool endsWith(const Text& text, const Text& word) {
  return text.size() >= word.size() && text.compare(text.size() - word.size(), word.size(), word) == 0;
}

List<Text> split(const Text& text, const Text& between) {
  if (between.empty()) return letters(text);
  List<Text> found;
  for (size_t from = 0, to = 0; to != Text::npos; from = to + between.size()) {
    to = text.find(between, from);
    found.push_back(text.substr(from, to - from));
  }
  return found;
}

Text join(const List<Text>& words, const Text& between) {
  Text text;
  for (size_t i = 0; i < words.size(); i++) text += i == 0 ? words[i] : between + words[i];
  return text;
}

List<Text> columns(const List<Text>& rows) {
  List<Text> found(rows.empty() ? 0 : rows[0].size());
  for (const Text& row : rows) {
    if (row.size() != found.size()) fail("rows of different lengths");
    for (size_t i = 0; i < row.size(); i++) found[i] += row[i];
  }
  return found;
}

Int digit(const Text& letter) {
  if (letter.size() != 1 || letter[0] < '0' || letter[0] > '9') fail("not one digit");
  return letter[0] - '0';
}

Int parseInt(const std::string& word) {
  Int n = 0;
  for (char c : word) if (c != '-') n = n * 10 + (c - '0');
  return word[0] == '-' ? -n : n;
}

std::string decimal(Int n) {
  if (n < 0) return "-" + decimal(-n);
  return (n > 9 ? decimal(n / 10) : "") + char('0' + (long long)(n % 10));
}

// Passes over white space and commas.
bool atEnd() {
  while ((std::cin >> std::ws).peek() == ',') std::cin.get();
  return std::cin.peek() == EOF;
}

Int readInt() {
  if (atEnd()) fail("the input ends too soon");
  const bool negative = std::cin.peek() == '-' && std::cin.get();
  if (std::cin.peek() < '0' || std::cin.peek() > '9') fail("a number is missing");
  Int n = 0;
  double rough = 0;
  for (int c; (c = std::cin.peek() - '0') >= 0 && c <= 9; std::cin.get()) {
    if ((rough = rough * 10 + c) > LARGEST_INPUT) fail("a number is larger than this program was written for");
    n = n * 10 + c;
  }
  return negative ? -n : n;
}

template <class F> auto readList(Int size, F read) {
  List<decltype(read())> found;
  for (auto left = (long long)size; left > 0; left--) found.push_back(read());
  return found;
}

List<Text> readGrid() {
  const Int height = readInt();
  readInt();
  return readList(height, readText);
}

List<Int> readArray() {
  if (atEnd() || std::cin.get() != '{') fail("an array in braces is missing");
  List<Int> found;
  while (atEnd() || std::cin.peek() != '}') found.push_back(readInt());
  std::cin.get();
  return found;
}

List<List<Int>> zipArrays(const List<List<Int>>& arrays) {
  List<List<Int>> rows(arrays[0].size());
  for (const auto& array : arrays) {
    if (array.size() != rows.size()) fail("arrays of different lengths");
    for (size_t i = 0; i < rows.size(); i++) rows[i].push_back(array[i]);
  }
  return rows;
}
`,
  /^(?!\/\/)(?:.*?decltype\(auto\))?.*?(\w+)\(/m,
);
