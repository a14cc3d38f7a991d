import { impartial, int, multiset, tuple } from "whowins";

// Take from l to r stones from one pile.
export default impartial({
  position: tuple({ l: int({ min: 1 }), r: int({ min: 1 }), a: multiset(int()) }),
  valid: ([l, r]) => l <= r,
  *moves([l, r, a]) {
    for (const [i, v] of a.entries()) for (let k = l; k <= Math.min(r, v); k++) yield [l, r, a.with(i, v - k)];
  },
});

export const law = ([l, r, a]) => a.reduce((x, v) => x ^ Math.floor((v % (l + r)) / l), 0) !== 0;
