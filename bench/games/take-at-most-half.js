import { impartial, int, sumOf } from "whowins";

// Take from a pile at least one stone and at most half.
export default sumOf(
  impartial({
    position: int({ min: 1 }),
    moves: (n) => Array.from({ length: n >> 1 }, (_, k) => n - k - 1),
  }),
);

const value = (n) => (n % 2 === 0 ? n / 2 : n === 1 ? 0 : value((n - 1) / 2));

export const law = (a) => a.reduce((xor, n) => xor ^ value(n), 0) !== 0;
