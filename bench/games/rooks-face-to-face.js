import { int, partizan, sumOf, tuple } from "whowins";

// In each pair Alice's rook is at x and Bob's at y, above it. Move your own towards the other, without meeting it.
export default sumOf(
  partizan({
    position: tuple({ x: int(), y: int() }),
    valid: ([x, y]) => x < y,
    *moves([x, y], player) {
      for (let to = x + 1; to < y; to++) yield player === "alice" ? [to, y] : [x, to];
    },
  }),
);

export const law = (a) => a.reduce((xor, [x, y]) => xor ^ (y - x - 1), 0) !== 0;
