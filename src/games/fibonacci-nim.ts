import { impartial, int } from "whowins";

// The moves depend on the last one, which the input does not hold. `start` turns the input into a state that does.
export default impartial({
  about: "Take from one pile: at first not all of it, then at most twice the last take. Who takes the last stone wins.",
  position: int({ min: 2 }),
  start: (n) => ({ pile: n, limit: n - 1 }),
  *moves({ pile, limit }) {
    for (let take = 1; take <= Math.min(pile, limit); take++) yield { pile: pile - take, limit: 2 * take };
  },
  describe: (from, to) => `take ${from.pile - to.pile}`,
  examples: [
    { position: 13, winner: "bob" },
    { position: 14, winner: "alice" },
  ],
});
