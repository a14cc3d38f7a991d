import { impartial, int, multiset } from "whowins";

// The numbers have gcd 1. Lower one that is above 1 by 1, then divide all by their gcd.
const gcd = (a, b) => (b === 0 ? a : gcd(b, a % b));
const reduced = (a) => a.map((v) => v / a.reduce(gcd));

export default impartial({
  position: multiset(int({ min: 1 })),
  valid: (a) => a.reduce(gcd) === 1,
  moves: (a) => a.flatMap((v, i) => (v > 1 ? [reduced(a.with(i, v - 1))] : [])),
});

export function law(a) {
  const odd = a.filter((v) => v % 2 === 1);
  if ((a.length - odd.length) % 2 === 1) return true;
  return odd.length === 1 && odd[0] > 1 && !law(reduced(a.map((v) => v - (v % 2))));
}
