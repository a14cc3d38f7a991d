// Take 1 for a point and move again, or take 2.
import { int, move, scored } from "whowins";

export default scored({
  position: int(),
  moves: (n) => (n < 2 ? [] : [move(n - 1, { label: "take 1", points: 1, again: true }), n - 2]),
});
