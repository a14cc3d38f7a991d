import { impartial, int, split } from "whowins";

// `split` says that the two sides of the gap are independent, so each length of row is solved only once.
export default impartial({
  about:
    "Knock down one pin, or two neighbours, anywhere in a row of n; who cannot move loses. For huge n, use octal:0.77.",
  position: int(),
  *moves(n) {
    for (const pins of [1, 2]) {
      for (let left = 0; 2 * left <= n - pins; left++) yield split(left, n - pins - left);
    }
  },
  examples: [
    { position: 0, winner: "bob" },
    { position: 5, winner: "alice" },
  ],
});
