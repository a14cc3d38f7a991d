import { int, partizan, tuple } from "whowins";

// Alice takes 1 to p stones, and Bob 1 to q.
export default partizan({
  position: tuple({ n: int({ min: 1 }), p: int({ min: 1 }), q: int({ min: 1 }) }),
  moves: ([n, p, q], player) =>
    Array.from({ length: Math.min(n, player === "alice" ? p : q) }, (_, less) => [n - less - 1, p, q]),
});

export const law = ([n, p, q]) => (p === q ? n % (p + 1) !== 0 : p > q || n <= p);
