import { impartial, int, tuple } from "whowins";

// Subtract the smaller number from the larger. Who makes a zero wins.
export default impartial({
  position: tuple({ a: int({ min: 1 }), b: int({ min: 1 }) }),
  moves: ([a, b]) => (a === 0 || b === 0 ? [] : [a >= b ? [a - b, b] : [a, b - a]]),
});

const steps = (a, b) => (b === 0 ? 0 : Math.floor(a / b) + steps(b, a % b));

export const law = ([a, b]) => steps(a, b) % 2 === 1;
