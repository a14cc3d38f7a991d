import { impartial, int, list } from "whowins";

// If the first number is 0, the mover loses. Otherwise lower it by 1 and swap it with another.
export default impartial({
  position: list(int({ min: 1 }), { minLength: 2 }),
  moves: (a) => (a[0] === 0 ? [] : a.slice(1).map((v, i) => a.with(0, v).with(i + 1, a[0] - 1))),
});

export const law = (a) => a[0] > Math.min(...a.slice(1));
