import { impartial, int, tuple } from "whowins";

// Take a power of k: 1, k, k * k and so on.
export default impartial({
  position: tuple({ n: int(), k: int({ min: 2 }) }),
  *moves([n, k]) {
    for (let take = 1; take <= n; take *= k) yield [n - take, k];
  },
});

export const law = ([n, k]) => (k % 2 === 1 ? n % 2 === 1 : (n % (k + 1)) % 2 === 1 || n % (k + 1) === k);
