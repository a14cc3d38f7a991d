import { impartial, int, tuple } from "whowins";

// Take 2k stones from one pile, throw k away, and put k on the other.
export default impartial({
  position: tuple({ x: int(), y: int() }),
  *moves([x, y]) {
    for (let k = 1; 2 * k <= x; k++) yield [x - 2 * k, y + k];
    for (let k = 1; 2 * k <= y; k++) yield [x + k, y - 2 * k];
  },
});

export const law = ([x, y]) => Math.abs(x - y) > 1;
