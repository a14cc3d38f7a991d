import { int, move, scored, tuple } from "whowins";

/** Take one or two stones from either pile, and score what is left of that pile, modulo 7. */
export default scored({
  position: tuple({ x: int(), y: int() }),
  *moves([x, y]) {
    for (let take = 1; take <= 2; take++) {
      if (take <= x) yield move([x - take, y], { points: (x - take) % 7 });
      if (take <= y) yield move([x, y - take], { points: (y - take) % 7 });
    }
  },
});
