import { impartial, int, sumOf } from "whowins";

// Take stones from a pile, but never an amount that was taken from that pile before.
export default sumOf(
  impartial({
    position: int({ min: 1 }),
    start: (n) => ({ n, used: [] }),
    *moves({ n, used }) {
      for (let k = 1; k <= n; k++) {
        if (!used.includes(k)) yield { n: n - k, used: [...used, k].filter((u) => u <= n - k).sort((x, y) => x - y) };
      }
    },
  }),
);

export const law = (a) => a.reduce((x, n) => x ^ Math.floor((Math.sqrt(8 * n + 1) - 1) / 2), 0) !== 0;
