import { impartial, int } from "whowins";

// Replace n by a divisor other than 1 and n. Who cannot move wins.
export default impartial({
  position: int({ min: 1 }),
  misere: true,
  *moves(n) {
    for (let d = 2; d * d <= n; d++) if (n % d === 0) yield* [d, n / d];
  },
});

export function law(start) {
  let [n, count] = [start, 0];
  for (let p = 2; p * p <= n; p++) for (; n % p === 0; n /= p) count++;
  return count + Number(n > 1) !== 2;
}
