import { impartial, int, sumOf } from "whowins";
import { solution } from "./nim-solution.js";

const pile = impartial({
  position: int(),
  *moves(n) {
    for (let left = 0; left < n; left++) yield left;
  },
  describe: (from, to) => `take ${from - to} from the pile of ${from}`,
});

export default sumOf(pile, {
  about: "Take any number of stones from one pile; who cannot move loses.",
  solution,
  examples: [
    { position: [1, 2, 3], winner: "bob" },
    { position: [3, 4, 5], winner: "alice" },
  ],
});
