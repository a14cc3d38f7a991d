import { impartial, int } from "whowins";

// Take less than all at first, and later at most twice what the other just took.
export default impartial({
  position: int({ min: 2 }),
  start: (n) => [n, n - 1],
  moves: ([n, most]) => Array.from({ length: most }, (_, k) => [n - k - 1, Math.min(n - k - 1, 2 * k + 2)]),
});

export function law(n) {
  let [a, b] = [1, 2];
  while (b < n) [a, b] = [b, a + b];
  return b !== n;
}
