import { impartial, int } from "whowins";

// From 1, multiply by 2 to 9. Who reaches n or more wins.
export default impartial({
  position: int({ min: 2 }),
  start: (n) => [1, n],
  moves: ([p, n]) => (p >= n ? [] : [2, 3, 4, 5, 6, 7, 8, 9].map((k) => [p * k, n])),
});

export function law(n) {
  let low = 1;
  while (low * 18 < n) low *= 18;
  return n <= 9 * low;
}
