import { impartial, text } from "whowins";

// Erase two different letters that stand side by side.
export default impartial({
  position: text("01"),
  moves: (s) => [...s.slice(1)].flatMap((c, i) => (c === s[i] ? [] : [s.slice(0, i) + s.slice(i + 2)])),
});

export const law = (s) => Math.min(s.split("0").length - 1, s.split("1").length - 1) % 2 === 1;
