import { impartial, int, split, sumOf } from "whowins";

// Take any stones from a pile, or part it into two.
export default sumOf(
  impartial({
    position: int({ min: 1 }),
    *moves(n) {
      for (let left = 0; left < n; left++) yield left;
      for (let left = 1; 2 * left <= n; left++) yield split(left, n - left);
    },
  }),
);

export const law = (a) => a.reduce((x, n) => x ^ (n + [-1, 0, 0, 1][n % 4]), 0) !== 0;
