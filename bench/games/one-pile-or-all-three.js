import { impartial, int, tuple } from "whowins";

// Three piles. Take any stones from one, or the same number from all.
export default impartial({
  position: tuple({ a: int(), b: int(), c: int() }),
  *moves(piles) {
    for (const [i, v] of piles.entries()) for (let left = 0; left < v; left++) yield piles.with(i, left);
    for (let k = 1; k <= Math.min(...piles); k++) yield piles.map((v) => v - k);
  },
});

export const law = ([a, b, c]) => (a ^ b ^ c) !== 0;
