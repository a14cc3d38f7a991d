import { impartial, text } from "whowins";

// Turn two pluses that stand side by side into minuses.
export default impartial({
  position: text("+-"),
  moves: (s) => [...s].flatMap((_, i) => (s.startsWith("++", i) ? [`${s.slice(0, i)}--${s.slice(i + 2)}`] : [])),
});

const values = [];
for (let n = 0; n <= 200; n++) {
  const seen = Array.from({ length: Math.max(0, n - 1) }, (_, left) => values[left] ^ values[n - 2 - left]);
  values.push([...Array(n + 1).keys()].find((value) => !seen.includes(value)));
}

export const law = (s) => s.split("-").reduce((xor, run) => xor ^ values[run.length], 0) !== 0;
