import { int, list, partizan } from "whowins";

// Alice removes a 0 that stands between two 0s, and Bob a 1 between two 1s.
export default partizan({
  position: list(int({ max: 1 })),
  moves: (a, player) =>
    a.flatMap((v, i) =>
      v === Number(player === "bob") && a[i - 1] === v && a[i + 1] === v ? [a.toSpliced(i, 1)] : [],
    ),
});

export const law = (a) => a.reduce((lead, v, i) => lead + (a[i - 1] === v && a[i + 1] === v ? 1 - 2 * v : 0), 0) > 0;
