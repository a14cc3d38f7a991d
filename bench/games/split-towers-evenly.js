import { impartial, int, split, sumOf } from "whowins";

// Break a tower into two or more of equal height.
export default sumOf(
  impartial({
    position: int({ min: 1 }),
    *moves(n) {
      for (let parts = 2; parts <= n; parts++) if (n % parts === 0) yield parts % 2 ? n / parts : split();
    },
  }),
);

function value(height) {
  let [n, count] = [height, 1 - (height % 2)];
  while (n % 2 === 0) n /= 2;
  for (let p = 3; p * p <= n; p += 2) for (; n % p === 0; n /= p) count++;
  return count + Number(n > 1);
}

export const law = (a) => a.reduce((xor, n) => xor ^ value(n), 0) !== 0;
