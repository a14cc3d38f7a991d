import { impartial, int, tuple } from "whowins";

// Double n, or triple it, without passing m.
export default impartial({
  position: tuple({ n: int({ min: 1 }), m: int({ min: 1 }) }),
  valid: ([n, m]) => n <= m,
  moves: ([n, m]) => [2 * n, 3 * n].filter((x) => x <= m).map((x) => [x, m]),
});

export function law([n, m]) {
  let rest = Math.floor(m / n);
  while (rest >= 6) rest = Math.floor(rest / 6);
  return rest >= 2;
}
