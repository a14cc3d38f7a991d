import { int, move, scored } from "whowins";

// Take one stone, or half of an even pile, and score what is taken.
export default scored({
  position: int({ min: 1 }),
  moves: (n) => (n === 0 ? [] : n % 2 === 0 ? [1, n / 2] : [1]).map((k) => move(n - k, { points: k })),
});

export function law(n) {
  if (n === 0) return 0;
  const take = n % 4 === 2 || n === 4 ? n / 2 : 1;
  return take - law(n - take);
}
