import { impartial, int, multiset } from "whowins";

// Take any stones from a largest pile.
export default impartial({
  position: multiset(int({ min: 1 })),
  moves: (a) => Array.from({ length: a.at(-1) }, (_, left) => a.with(-1, left)),
});

export const law = (a) => a.filter((v) => v === a.at(-1)).length % 2 === 1;
