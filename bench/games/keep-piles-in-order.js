import { impartial, int, list } from "whowins";

// The piles never fall from left to right. Take any stones from one, keeping that so.
export default impartial({
  position: list(int()),
  valid: (a) => a.every((v, i) => i === 0 || a[i - 1] <= v),
  *moves(a) {
    for (const [i, v] of a.entries()) for (let left = a[i - 1] ?? 0; left < v; left++) yield a.with(i, left);
  },
});

export const law = (a) => a.reduce((xor, v, i) => ((a.length - i) % 2 ? xor ^ (v - (a[i - 1] ?? 0)) : xor), 0) !== 0;
