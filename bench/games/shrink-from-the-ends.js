import { int, list, move, scored } from "whowins";

// Remove the number at either end until one is left. Alice wants it large and Bob small; her lead is that number.
export default scored({
  position: list(int({ min: 1 }), { minLength: 2 }),
  moves: (a, player) =>
    a.length < 2
      ? []
      : [a.slice(1), a.slice(0, -1)].map((b) =>
          move(b, { points: b.length > 1 ? 0 : player === "alice" ? b[0] : -b[0] }),
        ),
});

export function law(a) {
  const m = a.length >> 1;
  return a.length % 2 === 0 ? Math.max(a[m - 1], a[m]) : Math.min(a[m], Math.max(a[m - 1], a[m + 1]));
}
