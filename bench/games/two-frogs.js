import { int, partizan, tuple } from "whowins";

// Two frogs sit on different pads of 1 to n. Jump yours one pad to either side, never onto the other.
export default partizan({
  position: tuple({ n: int({ min: 2 }), a: int({ min: 1 }), b: int({ min: 1 }) }),
  valid: ([n, a, b]) => a <= n && b <= n && a !== b,
  moves: ([n, a, b], player) =>
    [-1, 1]
      .map((d) => (player === "alice" ? [n, a + d, b] : [n, a, b + d]))
      .filter(([, x, y]) => x !== y && Math.min(x, y) >= 1 && Math.max(x, y) <= n),
});

export const law = ([, a, b]) => (a - b) % 2 === 0;
