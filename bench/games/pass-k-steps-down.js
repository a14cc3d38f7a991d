import { impartial, int, list, tuple } from "whowins";

// Pile i holds a[i] stones. Move any stones of one pile k places towards the front.
export default impartial({
  position: tuple({ k: int({ min: 1, max: 5 }), a: list(int()) }),
  *moves([k, a]) {
    for (let i = k; i < a.length; i++)
      for (let d = 1; d <= a[i]; d++) yield [k, a.with(i, a[i] - d).with(i - k, a[i - k] + d)];
  },
});

export const law = ([k, a]) => a.reduce((x, v, i) => (Math.floor(i / k) % 2 === 1 ? x ^ v : x), 0) !== 0;
