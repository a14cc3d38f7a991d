import { impartial, int, multiset } from "whowins";

// Coins on distinct cells of a strip. Slide one to the left, without passing or meeting another.
export default impartial({
  position: multiset(int({ min: 1 })),
  valid: (a) => new Set(a).size === a.length,
  *moves(a) {
    for (const [i, v] of a.entries()) for (let to = (a[i - 1] ?? 0) + 1; to < v; to++) yield a.with(i, to);
  },
});

export function law(a) {
  let xor = 0;
  for (let i = a.length - 1; i >= 0; i -= 2) xor ^= a[i] - (a[i - 1] ?? 0) - 1;
  return xor !== 0;
}
