import { impartial, int, list } from "whowins";

// The players visit the piles in turn, round and round, and must take at least one stone from each.
export default impartial({
  position: list(int({ min: 1 })),
  moves: ([first, ...rest]) => Array.from({ length: first }, (_, left) => [...rest, left]),
});

export const law = (a) => a.length % 2 === 1 || a.indexOf(Math.min(...a)) % 2 === 1;
