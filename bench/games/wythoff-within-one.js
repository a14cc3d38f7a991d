import { impartial, int, tuple } from "whowins";

// Take any stones from one pile, or from both amounts that differ by at most 1.
export default impartial({
  position: tuple({ a: int(), b: int() }),
  *moves([a, b]) {
    for (let x = 1; x <= a; x++) yield [a - x, b];
    for (let y = 1; y <= b; y++) yield [a, b - y];
    for (let x = 1; x <= a; x++) for (let y = Math.max(1, x - 1); y <= Math.min(b, x + 1); y++) yield [a - x, b - y];
  },
});

export function law([a, b]) {
  const [low, k] = [BigInt(Math.min(a, b)), BigInt(Math.abs(a - b))];
  return !(k % 2n === 0n && 2n * low * low <= k * k && k * k < 2n * (low + 1n) ** 2n);
}
