import { int, list, move, scored, tuple } from "whowins";

// Draw any number of cards from the top of the deck, and hold the last. Alice starts with z and Bob with w. She wants
// the final difference large, and he small.
export default scored({
  position: tuple({ z: int({ min: 1 }), w: int({ min: 1 }), a: list(int({ min: 1 })) }),
  moves: ([z, w, a], player) =>
    a.map((card, i) => {
      const [x, y, sign] = player === "alice" ? [card, w, 1] : [z, card, -1];
      return move([x, y, a.slice(i + 1)], { points: i === a.length - 1 ? sign * Math.abs(x - y) : 0 });
    }),
});

export const law = ([, w, a]) => Math.max(Math.abs(a.at(-1) - w), a.length > 1 ? Math.abs(a.at(-1) - a.at(-2)) : 0);
