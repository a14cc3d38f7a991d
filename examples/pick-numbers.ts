// An ending: players pick unused numbers from 1 to m, and who brings the total to t or more wins.
// If the numbers run out first, it is a draw. Try `whowins solve examples/pick-numbers.ts m=10 t=11`.
import { int, move, opponent, partizan, tuple } from "whowins";

export default partizan({
  position: tuple({ m: int({ min: 1, max: 20 }), t: int({ min: 1 }) }),
  start: ([m, t]) => ({ unused: Array.from({ length: m }, (_, index) => index + 1), needed: t }),
  // `player` is to move, so it was the other who reached the total.
  ending({ unused, needed }, player) {
    if (needed <= 0) return opponent(player);
    return unused.length === 0 ? "draw" : undefined;
  },
  moves: ({ unused, needed }) =>
    unused.map((pick, index) =>
      move({ unused: unused.toSpliced(index, 1), needed: needed - pick }, { label: `pick ${pick}` }),
    ),
  examples: [
    { position: [1, 2], winner: "draw" },
    { position: [10, 11], winner: "bob" },
  ],
});
