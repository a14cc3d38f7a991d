import { int, multiset, partizan } from "whowins";

// The players take numbers in turn until none is left. Alice wins if hers have an even sum.
export default partizan({
  position: multiset(int()),
  start: (a) => ({ left: a, odd: 0 }),
  ending: ({ left, odd }) => (left.length > 0 ? undefined : odd ? "bob" : "alice"),
  moves: ({ left, odd }, player) =>
    left.map((v, i) => ({ left: left.toSpliced(i, 1), odd: player === "alice" ? (odd + v) % 2 : odd })),
});

export function law(a) {
  const odd = a.filter((v) => v % 2 === 1).length;
  return odd % 4 === 0 || odd % 4 === 3 || (odd % 4 === 1 && (a.length - odd) % 2 === 1);
}
