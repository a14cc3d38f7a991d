// Take the number at either end of a row, and score it.
import { int, list, move, scored } from "whowins";

export default scored({
  position: list(int({ min: 1, max: 1e9 }), { maxLength: 3000 }),
  moves: (a) =>
    a.length === 0 ? [] : [move(a.slice(1), { points: a[0] }), move(a.slice(0, -1), { points: a.at(-1) })],
});
