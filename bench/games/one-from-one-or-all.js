import { impartial, int, multiset } from "whowins";

// Take one stone from a pile, or one from every pile if none is empty.
export default impartial({
  position: multiset(int({ min: 1 })),
  *moves(a) {
    for (const [i, v] of a.entries()) if (v > 0) yield a.with(i, v - 1);
    if (a[0] > 0) yield a.map((v) => v - 1);
  },
});

export const law = (a) => a.reduce((x, y) => x + y) % 2 === 1 || (a.length % 2 === 0 && a[0] % 2 === 1);
