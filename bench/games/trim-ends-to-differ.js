import { int, list, partizan, tuple } from "whowins";

// Each removes the first or the last of an own row. Alice wins if the last two numbers differ.
const isOrder = (a) => a.toSorted((x, y) => x - y).every((v, i) => v === i + 1);

export default partizan({
  position: tuple({ a: list(int({ min: 1 })), b: list(int({ min: 1 })) }),
  valid: ([a, b]) => a.length === b.length && isOrder(a) && isOrder(b),
  ending: ([a, b]) => (a.length + b.length > 2 ? undefined : a[0] === b[0] ? "bob" : "alice"),
  *moves([a, b], player) {
    const own = player === "alice" ? a : b;
    for (const rest of [own.slice(1), own.slice(0, -1)]) yield player === "alice" ? [rest, b] : [a, rest];
  },
});

export const law = ([a, b]) => String(a) !== String(b) && String(a) !== String(b.toReversed());
