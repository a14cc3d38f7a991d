import { impartial, int } from "whowins";

/** One number, and three moves from nearly every position. */
export default impartial({
  position: int(),
  moves: (n) => [2, 3, 5].filter((take) => take <= n).map((take) => n - take),
});
