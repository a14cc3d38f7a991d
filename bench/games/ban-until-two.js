import { int, move, multiset, scored } from "whowins";

// An even number of points. Ban any until two are left. Alice pays Bob their distance.
export default scored({
  position: multiset(int(), { minLength: 4 }),
  valid: (a) => a.length % 2 === 0,
  moves: (a) =>
    a.length <= 2
      ? []
      : a.map((_, i) => a.toSpliced(i, 1)).map((b) => move(b, { points: b.length === 2 ? b[1] - b[0] : 0 })),
});

export const law = (a) => 0 - Math.min(...a.slice(a.length / 2).map((v, i) => v - a[i]));
