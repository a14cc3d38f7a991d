import { impartial, int, multiset } from "whowins";

// Eat the largest pile, or one sweet from every pile. Who eats the last loses.
export default impartial({
  position: multiset(int({ min: 1 })),
  misere: true,
  moves: (a) => (a.length === 0 ? [] : [a.slice(0, -1), a.map((v) => v - 1).filter((v) => v > 0)]),
});

export function law(position) {
  const a = position.toReversed();
  const i = a.findLastIndex((v, at) => v > at);
  return (a[i] - i - 1) % 2 === 1 || (a.filter((v) => v > i).length - i - 1) % 2 === 1;
}
