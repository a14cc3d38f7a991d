import { impartial, int } from "whowins";

// From 1, go from x to 2x or 2x + 1. Who passes n loses.
export default impartial({
  position: int({ min: 1 }),
  start: (n) => [1, n],
  moves: ([x, n]) => [2 * x, 2 * x + 1].filter((next) => next <= n).map((next) => [next, n]),
});

export function law(n) {
  const deep = n.toString(2).length % 2 === 0;
  let turns = 0;
  for (let x = 1; x <= n; turns++) x = 2 * x + Number((turns % 2 === 0) !== deep);
  return turns % 2 === 0;
}
