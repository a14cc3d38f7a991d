import { impartial, int, tuple } from "whowins";

// Subtract a positive multiple of the smaller number from the larger. Who makes a zero wins.
export default impartial({
  position: tuple({ a: int({ min: 1 }), b: int({ min: 1 }) }),
  *moves([a, b]) {
    const [low, high] = [Math.min(a, b), Math.max(a, b)];
    if (low > 0) for (let rest = high - low; rest >= 0; rest -= low) yield [low, rest];
  },
});

export function law([a, b]) {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  return high % low === 0 || high >= 2 * low || !law([low, high - low]);
}
