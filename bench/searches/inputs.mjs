// What the makers of inputs share.

/** Gives seeded whole numbers from `low` to `high`. */
export function picker(seed) {
  let state = seed;
  return (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + (state % (high - low + 1));
  };
}

export const many = (n, item) => Array.from({ length: n }, (_, i) => item(i));

export const shuffled = (pick, items) =>
  items
    .map((item) => [pick(0, 1e9), item])
    .sort((a, b) => a[0] - b[0])
    .map(([, item]) => item);
