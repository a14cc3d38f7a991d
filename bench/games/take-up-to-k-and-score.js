import { int, move, scored, tuple } from "whowins";

// Take 1 to k stones and score them.
export default scored({
  position: tuple({ n: int(), k: int({ min: 1 }) }),
  moves: ([n, k]) => Array.from({ length: Math.min(n, k) }, (_, i) => move([n - i - 1, k], { points: i + 1 })),
});

export const law = ([n, k]) => k - Math.abs((n % (2 * k)) - k);
