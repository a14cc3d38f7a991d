import { impartial, text } from "whowins";

// Erase two equal letters that stand side by side.
export default impartial({
  position: text("abc"),
  moves: (s) => [...s].flatMap((c, i) => (c === s[i + 1] ? [s.slice(0, i) + s.slice(i + 2)] : [])),
});

export function law(s) {
  const kept = [];
  for (const c of s) kept.at(-1) === c ? kept.pop() : kept.push(c);
  return (s.length - kept.length) % 4 === 2;
}
