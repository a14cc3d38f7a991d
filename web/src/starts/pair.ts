import { int, partizan, tuple } from "whowins";

// Two piles. Alice takes 1 or 2 from x, and Bob
// takes 1 to 3 from y. Who cannot move loses.
export default partizan({
  position: tuple({ x: int(), y: int() }),
  *moves([x, y], player) {
    if (player === "alice") {
      for (const take of [1, 2]) if (take <= x) yield [x - take, y];
    } else {
      for (const take of [1, 2, 3]) if (take <= y) yield [x, y - take];
    }
  },
});
