import { impartial, int, sumOf, tuple } from "whowins";

// Each pair is two boxes. Empty one box of a pair, and share the other's stones between the two, at least one each.
export default sumOf(
  impartial({
    position: tuple({ x: int({ min: 1 }), y: int({ min: 1 }) }),
    *moves(boxes) {
      for (const kept of boxes) for (let k = 1; 2 * k <= kept; k++) yield [k, kept - k];
    },
  }),
);

const value = ([x, y]) => (x % 2 === 1 && y % 2 === 1 ? 0 : 1 + value([Math.ceil(x / 2), Math.ceil(y / 2)]));

export const law = (a) => a.reduce((xor, boxes) => xor ^ value(boxes), 0) !== 0;
