// Letters that are typed in the other case, as XO for xo.
import type { Shape } from "../../rules/shapes.js";

/** Each letter of `alphabet` by its other case. There are none where case tells two of its letters apart. */
function otherCases(alphabet: string): Map<string, string> {
  const pairs = [...alphabet].flatMap((letter) =>
    [letter.toLowerCase(), letter.toUpperCase()]
      .filter((other) => other !== letter && other.length === 1)
      .map((other) => [other, letter] as const),
  );
  return new Map(pairs.some(([other]) => alphabet.includes(other)) ? [] : pairs);
}

/** The letters that may be typed for an alphabet. */
export function typedLetters(alphabet: string): string {
  return alphabet + [...otherCases(alphabet).keys()].join("");
}

function foldWord(alphabet: string, word: unknown): unknown {
  if (typeof word !== "string") return word;
  let at = 0;
  while (at < word.length && alphabet.includes(word[at])) at++;
  if (at === word.length) return word;
  const own = otherCases(alphabet);
  return Array.from(word, (letter) => own.get(letter) ?? letter).join("");
}

/** `value` with its letters in the case that `shape` has. It need not be well formed. */
export function foldCase(shape: Shape, value: unknown): unknown {
  if (shape.kind === "text") return foldWord(shape.alphabet, value);
  if (shape.kind === "int" || !Array.isArray(value)) return value;
  if (shape.kind === "grid") return value.map((row) => foldWord(shape.alphabet, row));
  if (shape.kind !== "tuple") return value.map((item) => foldCase(shape.item, item));
  return value.map((field, at) => (at < shape.fields.length ? foldCase(shape.fields[at], field) : field));
}
