import { partizan, text } from "whowins";

// If the letters can be ordered into a palindrome, the mover wins. Otherwise the mover removes one.
const oddLetters = (s) => [...new Set(s)].filter((letter) => s.split(letter).length % 2 === 0).length;

export default partizan({
  position: text("abcde"),
  ending: (s, player) => (oddLetters(s) <= 1 ? player : undefined),
  moves: (s) => [...new Set(s)].map((letter) => [...s.replace(letter, "")].sort().join("")),
});

export const law = (s) => oddLetters(s) === 0 || oddLetters(s) % 2 === 1;
