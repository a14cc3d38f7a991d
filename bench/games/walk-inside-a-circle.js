import { impartial, int, tuple } from "whowins";

// From the centre, step k to the right or up, staying within distance d.
export default impartial({
  position: tuple({ d: int({ min: 1 }), k: int({ min: 1 }) }),
  start: ([d, k]) => [0, 0, Math.floor((d * d) / (k * k))],
  moves: ([x, y, most]) =>
    [
      [x + 1, y, most],
      [x, y + 1, most],
    ].filter(([p, q]) => p * p + q * q <= most),
});

export function law([d, k]) {
  const fits = (x, y) => (BigInt(x) ** 2n + BigInt(y) ** 2n) * BigInt(k) ** 2n <= BigInt(d) ** 2n;
  let z = Math.floor(d / k / Math.SQRT2) + 1;
  while (!fits(z, z)) z--;
  return fits(z, z + 1);
}
