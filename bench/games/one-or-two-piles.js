import { impartial, int, multiset } from "whowins";

// Take any positive amounts from one or two piles.
export default impartial({
  position: multiset(int()),
  *moves(a) {
    for (const [i, v] of a.entries()) {
      for (let left = 0; left < v; left++) {
        yield a.with(i, left);
        for (let j = 0; j < i; j++) for (let other = 0; other < a[j]; other++) yield a.with(i, left).with(j, other);
      }
    }
  },
});

export const law = (a) => [...Array(31).keys()].some((bit) => a.filter((v) => (v >> bit) & 1).length % 3 !== 0);
