import { impartial, int, tuple } from "whowins";

// Pay with exactly one large coin and four small ones.
export default impartial({
  position: tuple({ x: int({ min: 1 }), y: int({ min: 1 }) }),
  moves: ([x, y]) => (x >= 1 && y >= 4 ? [[x - 1, y - 4]] : []),
});

export const law = ([x, y]) => Math.min(x, Math.floor(y / 4)) % 2 === 1;
