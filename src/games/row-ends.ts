import { int, list, move, scored } from "whowins";
import { solution } from "./row-ends-solution.js";

// A move of a `scored` game carries its points. These rules are all that search needs; `solution` is for long rows.
export default scored({
  about: "Take the card at either end of the row and score its number. The answer is Alice's lead.",
  position: list(int()),
  *moves(cards) {
    if (cards.length > 0) yield move(cards.slice(1), { points: cards[0], label: "take the left card" });
    if (cards.length > 1) yield move(cards.slice(0, -1), { points: cards.at(-1), label: "take the right card" });
  },
  solution,
  examples: [
    { position: [3, 9, 1, 2], score: 7 },
    { position: [1, 3, 1, 5, 2], score: -4 },
  ],
});
