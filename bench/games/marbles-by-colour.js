import { int, move, multiset, scored, tuple } from "whowins";

// Of each colour Alice has x marbles and Bob has y. The mover picks a colour, drops one of their own, and the other
// drops all. What is kept is scored.
export default scored({
  position: multiset(tuple({ x: int({ min: 1 }), y: int({ min: 1 }) })),
  moves: (a, player) => a.map(([x, y], i) => move(a.toSpliced(i, 1), { points: (player === "alice" ? x : y) - 1 })),
});

export const law = (a) =>
  a.toSorted((p, q) => q[0] + q[1] - p[0] - p[1]).reduce((lead, [x, y], i) => lead + (i % 2 ? 1 - y : x - 1), 0);
