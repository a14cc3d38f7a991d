import { int, multiset, partizan, tuple } from "whowins";

// Alice takes x stones, and Bob y, from each of any piles, at least one.
export default partizan({
  position: tuple({ x: int({ min: 1 }), y: int({ min: 1 }), a: multiset(int({ min: 1 })) }),
  *moves([x, y, a], player) {
    const step = player === "alice" ? x : y;
    const able = a.filter((v) => v >= step);
    const rest = a.filter((v) => v < step);
    for (let mask = 1; mask < 2 ** able.length; mask++) {
      yield [x, y, [...rest, ...able.map((v, i) => v - step * ((mask >> i) & 1))]];
    }
  },
});

export function law([x, y, a]) {
  const rests = a.map((v) => v % (x + y));
  return rests.some((v) => v >= x) && (x <= y || rests.every((v) => v >= x || v < y));
}
