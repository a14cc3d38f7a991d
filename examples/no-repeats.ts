// A history: take 1 to 4 stones, but not as many as the other player just took.
// Try `whowins solve examples/no-repeats.ts 12 --line`.
import { impartial, int } from "whowins";

export default impartial({
  position: int(),
  // The state holds all of the past that the moves depend on, and no more.
  start: (n) => ({ pile: n, last: 0 }),
  *moves({ pile, last }) {
    for (let take = 1; take <= Math.min(pile, 4); take++) {
      if (take !== last) yield { pile: pile - take, last: take };
    }
  },
  describe: (_from, to) => `take ${to.last}`,
  examples: [
    { position: 2, winner: "alice" },
    { position: 5, winner: "bob" },
  ],
});
