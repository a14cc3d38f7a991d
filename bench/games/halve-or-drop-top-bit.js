import { impartial, int } from "whowins";

// A power of two is halved; from any other number its top bit is taken. Play ends at 1.
export default impartial({
  position: int({ min: 1 }),
  moves: (n) => (n === 1 ? [] : (n & (n - 1)) === 0 ? [n / 2] : [n - 2 ** (31 - Math.clz32(n))]),
});

export const law = (n) => (n - 1).toString(2).replaceAll("0", "").length % 2 === 1;
