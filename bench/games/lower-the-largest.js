import { impartial, int, multiset } from "whowins";

// Distinct numbers. Replace the largest by a smaller number, at least 0, that is not there.
export default impartial({
  position: multiset(int(), { minLength: 2 }),
  valid: (a) => new Set(a).size === a.length,
  *moves(a) {
    for (let v = 0; v < a.at(-1); v++) if (!a.includes(v)) yield a.with(-1, v);
  },
});

export const law = (a) => a.at(-1) - a.at(-2) > 1 || (a.at(-1) - a.length) % 2 === 0;
