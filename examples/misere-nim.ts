// Misère play: who takes the last stone loses. Try `whowins solve examples/misere-nim.ts 1 1 1`.
import { impartial, int, multiset } from "whowins";

export default impartial({
  position: multiset(int()),
  misere: true,
  *moves(piles) {
    for (const [index, size] of piles.entries()) {
      for (let left = 0; left < size; left++) yield piles.with(index, left);
    }
  },
  examples: [
    { position: [1], winner: "bob" },
    { position: [1, 1], winner: "alice" },
    { position: [2, 2], winner: "bob" },
  ],
});
