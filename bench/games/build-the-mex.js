import { int, move, multiset, scored } from "whowins";

// Alice takes a number and Bob erases one, in turn. Her lead is the mex of what she took.
export default scored({
  position: multiset(int()),
  start: (left) => ({ left, taken: [] }),
  moves: ({ left, taken }, player) =>
    left.map((v, i) => {
      const next = player === "alice" ? [...new Set([...taken, v])].sort((x, y) => x - y) : taken;
      const mex = next.filter((own, at) => own === at).length;
      const points = left.length > 1 ? 0 : player === "alice" ? mex : -mex;
      return move({ left: left.toSpliced(i, 1), taken: next }, { points });
    }),
});

export function law(a) {
  for (let v = 0, singles = 0; ; v++) {
    const count = a.filter((own) => own === v).length;
    if (count === 0 || (count === 1 && ++singles === 2)) return v;
  }
}
