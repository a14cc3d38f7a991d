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
