import { impartial, int, multiset, tuple } from "whowins";

// Take one stone from a pile. Who leaves the largest and the smallest more than k apart loses.
export default impartial({
  position: tuple({ a: multiset(int({ min: 1 }), { minLength: 2 }), k: int({ min: 1 }) }),
  moves: ([a, k]) =>
    a
      .map((v, i) => a.with(i, v - 1))
      .filter((b) => Math.min(...b) >= 0 && Math.max(...b) - Math.min(...b) <= k)
      .map((b) => [b, k]),
});

export const law = ([a, k]) => Math.max(a.at(-1) - 1, a.at(-2)) - a[0] <= k && a.reduce((x, y) => x + y) % 2 === 1;
