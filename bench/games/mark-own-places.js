import { int, list, partizan } from "whowins";

// Alice marks digits at even places and Bob at odd ones, until one is left. Alice wins if it is odd.
export default partizan({
  position: list(int({ max: 9 })),
  start: (a) => [0, 1].map((side) => a.filter((_, i) => i % 2 === side).map((v) => v % 2)),
  ending: (own) => (own.flat().length > 1 ? undefined : own.flat()[0] ? "alice" : "bob"),
  *moves(own, player) {
    const side = Number(player === "bob");
    for (const i of own[side].keys()) yield own.with(side, own[side].toSpliced(i, 1).sort());
  },
});

export const law = (a) =>
  a.length % 2 === 1 ? a.some((v, i) => i % 2 === 0 && v % 2 === 1) : a.every((v, i) => i % 2 === 0 || v % 2 === 1);
