import { impartial, int, multiset, tuple } from "whowins";

// Each pair stands for the piles first, first + 1, and so on, count of them. Play is Nim.
export default impartial({
  position: multiset(tuple({ first: int({ min: 1 }), count: int({ min: 1 }) })),
  start: (a) => a.flatMap(([first, count]) => Array.from({ length: count }, (_, k) => first + k)),
  parts: (piles) => piles.map((pile) => [pile]),
  moves: (piles) => piles.flatMap((pile, i) => Array.from({ length: pile }, (_, left) => piles.with(i, left))),
});

const upTo = (n) => [n, 1, n + 1, 0][n % 4];

export const law = (a) => a.reduce((xor, [first, count]) => xor ^ upTo(first - 1) ^ upTo(first + count - 1), 0) !== 0;
