import { int, multiset, partizan } from "whowins";

// Take any stone. Who makes the total taken a multiple of 3 loses; if the stones run out, Bob wins.
export default partizan({
  position: multiset(int({ min: 1 })),
  start: (a) => ({ counts: [0, 1, 2].map((r) => a.filter((v) => v % 3 === r).length), total: null }),
  ending: ({ counts, total }, player) => (total === 0 ? player : counts.some(Boolean) ? undefined : "bob"),
  moves: ({ counts, total }) =>
    counts.flatMap((count, r) => (count > 0 ? [{ counts: counts.with(r, count - 1), total: (total + r) % 3 }] : [])),
});

export function law(a) {
  const [zero, one, two] = [0, 1, 2].map((r) => a.filter((v) => v % 3 === r).length);
  return zero % 2 === 0 ? one > 0 && two > 0 : Math.abs(one - two) > 2;
}
