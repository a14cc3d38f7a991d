import { impartial, int, sumOf } from "whowins";

// Nim, but once for each pile that is not empty, a player may take nothing from it.
export default sumOf(
  impartial({
    position: int({ min: 1 }),
    start: (n) => [n, true],
    *moves([n, pass]) {
      for (let left = 0; left < n; left++) yield [left, pass];
      if (n > 0 && pass) yield [n, false];
    },
  }),
);

export const law = (a) => a.reduce((xor, n) => xor ^ (n % 2 === 1 ? n + 1 : n - 1), 0) !== 0;
