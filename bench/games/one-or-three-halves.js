import { impartial, int, split, sumOf } from "whowins";

// Take a stone, or turn a pile of 2x into three piles of x.
export default sumOf(
  impartial({
    position: int({ min: 1 }),
    moves: (n) => (n === 0 ? [] : n % 2 === 1 ? [n - 1] : [n - 1, split(n / 2, n / 2, n / 2)]),
  }),
);

const value = (n) => (n < 5 ? [0, 1, 0, 1, 2][n] : n % 2 === 1 ? 0 : value(n / 2) === 1 ? 2 : 1);

export const law = (a) => a.reduce((xor, n) => xor ^ value(n), 0) !== 0;
