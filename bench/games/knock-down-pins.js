import { impartial, int, multiset } from "whowins";

// Each number is a row of pins. Knock down one pin, or two that stand side by side.
export default impartial({
  position: multiset(int({ min: 1 })),
  *moves(rows) {
    for (const [i, n] of rows.entries()) {
      for (const down of [1, 2]) {
        for (let left = 0; 2 * left <= n - down; left++) {
          yield rows.toSpliced(i, 1, left, n - down - left).filter((row) => row > 0);
        }
      }
    }
  },
});

const values = [];
for (let n = 0; n < 96; n++) {
  const after = (rest) =>
    Array.from({ length: Math.max(0, rest + 1) }, (_, left) => values[left] ^ values[rest - left]);
  const seen = [...after(n - 1), ...after(n - 2)];
  values.push([...Array(16).keys()].find((value) => !seen.includes(value)));
}

export const law = (rows) => rows.reduce((xor, n) => xor ^ values[n < 96 ? n : 84 + (n % 12)], 0) !== 0;
