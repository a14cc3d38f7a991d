import { impartial, int, multiset } from "whowins";

// Take the same positive amount from every pile that is not empty.
export default impartial({
  position: multiset(int({ min: 1 })),
  moves: (a) => Array.from({ length: a[0] ?? 0 }, (_, k) => a.map((v) => v - k - 1).filter((v) => v > 0)),
});

export function law(a) {
  const sizes = [...new Set(a)];
  const forced = sizes.findIndex((v, i) => v !== i + 1);
  return forced < 0 ? sizes.length % 2 === 1 : forced % 2 === 0;
}
