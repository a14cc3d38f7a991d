import { impartial, int, list } from "whowins";

// Square i holds a[i] coins. Move one coin to any square on its left.
export default impartial({
  position: list(int()),
  *moves(a) {
    for (const [i, v] of a.entries()) for (let j = 0; v > 0 && j < i; j++) yield a.with(i, v - 1).with(j, a[j] + 1);
  },
});

export const law = (a) => a.reduce((xor, v, i) => xor ^ ((v % 2) * i), 0) !== 0;
