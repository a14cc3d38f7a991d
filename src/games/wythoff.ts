import { impartial, int, tuple } from "whowins";
import { solution } from "./wythoff-solution.js";

export default impartial({
  about: "Take any number of stones from one of two piles, or equally many from both; who cannot move loses.",
  position: tuple({ x: int(), y: int() }),
  *moves([x, y]) {
    for (let k = 1; k <= x; k++) yield [x - k, y];
    for (let k = 1; k <= y; k++) yield [x, y - k];
    for (let k = 1; k <= Math.min(x, y); k++) yield [x - k, y - k];
  },
  describe([x, y], to) {
    const [fromX, fromY] = [x - to[0], y - to[1]];
    return `take ${fromX || fromY} from ${fromX === fromY ? "both" : fromX > 0 ? "x" : "y"}`;
  },
  solution,
  examples: [
    { position: [3, 5], winner: "bob" },
    { position: [4, 6], winner: "alice" },
  ],
});
