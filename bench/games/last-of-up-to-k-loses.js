import { impartial, int, tuple } from "whowins";

// Take 1 to k stones. Who takes the last loses.
export default impartial({
  position: tuple({ n: int({ min: 1 }), k: int({ min: 1 }) }),
  misere: true,
  moves: ([n, k]) => Array.from({ length: Math.min(n, k) }, (_, less) => [n - less - 1, k]),
});

export const law = ([n, k]) => n % (k + 1) !== 1;
