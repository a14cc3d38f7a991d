/** The part of a validator that is the same for every game. */
export const STRICT_READER: string = String.raw`#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>

const long long ANY = -1;

// Words on a line have one space between them, and every line ends with a line feed.
struct Input {
  std::string text;
  size_t at = 0, last = 0;
  bool startsLine = true;
  long long longest = 0, total = 0;

  [[noreturn]] void refuse(const std::string& why, size_t place) const {
    const std::string before = text.substr(0, place);
    const auto line = 1 + std::count(before.begin(), before.end(), '\n');
    std::cerr << "line " << line << ", column " << place - before.rfind('\n') << ": " << why << '\n';
    std::exit(43);
  }

  [[noreturn]] void refuse(const std::string& why) const { refuse(why, at); }

  bool atEnd() const { return at == text.size(); }

  bool atWords(const std::string& words) const {
    return text.compare(at, words.size(), words) == 0 && (text[at + words.size()] == ' ' || text[at + words.size()] == '\n');
  }

  bool skip(const std::string& mark) {
    if (text.compare(at, mark.size(), mark) != 0) return false;
    at += mark.size();
    return true;
  }

  void expect(const std::string& mark, const char* name) {
    if (!skip(mark)) refuse(std::string("expected ") + name);
  }

  void endLine() {
    expect("\n", "a line break");
    startsLine = true;
  }

  void startWord() {
    if (!startsLine) expect(" ", "a space");
    startsLine = false;
    last = at;
  }

  long long within(long long n, long long least, long long most, const char* name) const {
    if (n >= least && n <= most) return n;
    const std::string bound = n < least ? "least " + std::to_string(least) : "most " + std::to_string(most);
    refuse(name + (" is " + std::to_string(n)) + ", but must be at " + bound, last);
  }

  long long digits(long long least, long long most, const char* name) {
    last = at;
    const bool isNegative = skip("-");
    const size_t first = at;
    long long n = 0;
    for (; text[at] >= '0' && text[at] <= '9'; at++) {
      if (n > 900000000000000000) refuse(name + std::string(" has too many digits"), last);
      n = 10 * n + (text[at] - '0');
    }
    if (at == first || (text[first] == '0' && at > last + 1))
      refuse(std::string("expected ") + name + ", in plain digits with no leading zero", last);
    return within(isNegative ? -n : n, least, most, name);
  }

  long long number(long long least, long long most, const char* name) {
    startWord();
    return digits(least, most, name);
  }

  long long length(long long n, long long least, long long most, const char* name) {
    longest = std::max(longest, n);
    return within(n, least, most, name);
  }

  long long size(long long least, long long most, const char* name) { return length(number(least, most, name), least, most, name); }

  // Numbers as in {1,2,3}. It gives their count.
  long long array(long long least, long long most, const char* name) {
    long long count = 0;
    for (expect("{", "an opening brace"); !skip("}"); count++) {
      if (count > 0) expect(",", "a comma or a closing brace");
      digits(least, most, name);
    }
    return count;
  }

  // Letters in UTF-8. It gives their count. No letters are written "" unless the length is known.
  long long word(const std::string& alphabet, long long wanted, const char* name) {
    if (wanted == 0) return 0;
    startWord();
    if (wanted == ANY && skip("\"\"")) return 0;
    long long count = 0;
    for (; !atEnd() && text[at] != ' ' && text[at] != '\n'; count++) {
      const unsigned char lead = text[at];
      const std::string letter = text.substr(at, lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : 3);
      if ((lead & 0xc0) == 0x80 || alphabet.find(letter) == std::string::npos) refuse(std::string("this is no letter of ") + name);
      at += letter.size();
    }
    if (count == 0) refuse(std::string("expected ") + name);
    return wanted == ANY ? count : within(count, wanted, wanted, (std::string("the length of ") + name).c_str());
  }
};`;
