import { move, scored, text } from "whowins";

// Erase any stretch of equal letters, and score its ones.
export default scored({
  position: text("01"),
  *moves(s) {
    for (let i = 0; i < s.length; i++) {
      for (let j = i; s[j] === s[i]; j++) yield move(s.slice(0, i) + s.slice(j + 1), { points: s[i] * (j + 1 - i) });
    }
  },
});

export function law(s) {
  const runs = s.split("0").map((run) => run.length);
  return runs.sort((x, y) => x - y).reduce((rest, run) => run - rest, 0);
}
