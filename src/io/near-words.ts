import { closestMatch } from "leven";

const plain = (word: string): string => word.toLowerCase().replace(/[-_]/g, "");
const letters = (word: string): string => [...word].sort().join("");

/** For "did you mean": the known word of which `typed` is a misspelling, or else all that start as it does. */
export function nearWords(typed: string, known: readonly string[]): string[] {
  const [word, words] = [plain(typed), known.map(plain)];
  // Two swapped letters count as two edits, which is more than a short word is allowed.
  const near =
    closestMatch(word, words, { maxDistance: word.length > 4 ? 2 : 1 }) ??
    words.find((other) => other.length === word.length && letters(other) === letters(word));
  if (near !== undefined) return [known[words.indexOf(near)]];
  return known.filter((_, index) => word.length > 2 && words[index].startsWith(word.slice(0, 3)));
}
