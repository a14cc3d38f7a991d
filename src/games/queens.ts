import { impartial, int, sumOf, tuple } from "whowins";
import { parse } from "./queens-parse.js";
import { solution } from "./queens-solution.js";

const queen = impartial({
  position: tuple({ x: int({ max: 2000 }), y: int({ max: 2000 }) }),
  *moves([x, y]) {
    for (let k = 1; k <= x; k++) yield [x - k, y];
    for (let k = 1; k <= y; k++) yield [x, y - k];
    for (let k = 1; k <= Math.min(x, y); k++) yield [x - k, y - k];
  },
  goal: ([x, y]) => x === 0 && y === 0,
  describe: (from, to) => `queen (${from}) to (${to})`,
});

/** TopCoder's ChessTraining, on a larger board. */
export default sumOf(queen, {
  about: "Move a queen left, down or diagonally down-left. Whoever brings any queen to (0,0) wins.",
  solution,
  parse,
  show: (queens) => queens.map((square) => `(${square})`).join(" "),
  judge: { layout: "braces", words: { alice: "Alice will win", bob: "Bob will win" } },
  examples: [
    {
      position: [
        [3, 3],
        [4, 5],
      ],
      winner: "alice",
    },
    { position: [[1, 2]], winner: "bob" },
    {
      position: [
        [5, 8],
        [7, 3],
        [3, 7],
        [5, 8],
      ],
      winner: "bob",
    },
  ],
});
