import { impartial, int } from "whowins";

// There are n ones. Replace two or more equal numbers by their sum. Who cannot move wins.
export default impartial({
  position: int({ min: 2 }),
  misere: true,
  start: (n) => new Array(n).fill(1),
  *moves(a) {
    for (const v of new Set(a)) {
      const [from, often] = [a.indexOf(v), a.filter((w) => w === v).length];
      for (let k = 2; k <= often; k++) yield a.toSpliced(from, k, k * v).sort((x, y) => x - y);
    }
  },
});

export const law = (n) => n >= 5;
