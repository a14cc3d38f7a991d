import { impartial, int } from "whowins";

// Subtract a divisor of n other than 1 and n.
export default impartial({
  position: int({ min: 1 }),
  *moves(n) {
    for (let d = 2; d * d <= n; d++) if (n % d === 0) yield* [n - d, n - n / d];
  },
});

export const law = (n) => n % 2 === 0 && !/^10(00)*$/.test(n.toString(2));
