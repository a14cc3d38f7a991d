import { impartial, int, multiset } from "whowins";

// Erase a number. Who makes the XOR of the rest 0 wins. The numbers differ, and their XOR is not 0.
const xor = (a) => a.reduce((x, v) => x ^ v, 0);

export default impartial({
  position: multiset(int({ min: 1 })),
  valid: (a) => new Set(a).size === a.length && xor(a) !== 0,
  moves: (a) => (xor(a) === 0 ? [] : a.map((_, i) => a.toSpliced(i, 1))),
});

export const law = (a) => a.length % 2 === 1 || a.includes(xor(a));
