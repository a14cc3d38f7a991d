import { impartial, int } from "whowins";

// Divide n by a power of one prime.
export default impartial({
  position: int({ min: 1 }),
  *moves(n) {
    for (const [p, times] of factors(n)) for (let k = 1; k <= times; k++) yield n / p ** k;
  },
});

function factors(n) {
  const found = new Map();
  for (let p = 2, rest = n; rest > 1; ) {
    if (p * p > rest) p = rest;
    if (rest % p !== 0) p++;
    else {
      found.set(p, (found.get(p) ?? 0) + 1);
      rest /= p;
    }
  }
  return found;
}

export const law = (n) => [...factors(n).values()].reduce((x, y) => x ^ y, 0) !== 0;
