import { int, move, multiset, scored } from "whowins";

// Take any number. Alice scores it if it is even, and Bob if it is odd.
export default scored({
  position: multiset(int({ min: 1 })),
  moves: (a, player) =>
    a.map((v, i) => move(a.toSpliced(i, 1), { points: (v % 2 === 0) === (player === "alice") ? v : 0 })),
});

export const law = (a) => a.toReversed().reduce((lead, v, i) => lead + (v % 2 !== i % 2 ? 0 : i % 2 ? -v : v), 0);
