import { int, multiset, partizan, tuple } from "whowins";
import { solution } from "./buddy-nim-solution.js";

const table = multiset(int(), { minLength: 0 });

/** CodeChef's BUDDYNIM. Alice sits at table a and Bob at b; when Charlie swaps their seats, the tables swap names. */
export default partizan({
  about: "Two tables of Nim piles, one for each player. Before each turn of Alice's, her ally may swap the seats.",
  position: tuple({ a: table, b: table }),
  *moves([a, b], player) {
    if (player === "bob") {
      for (const rest of takes(b)) yield [a, rest];
      return;
    }
    for (const rest of takes(a)) yield [rest, b];
    if (!same(a, b)) for (const rest of takes(b)) yield [rest, a];
  },
  describe([a, b], [nextA, nextB], player) {
    if (player === "bob") return describeTake(b, nextB);
    const [seats, own] = same(b, nextB) ? (["keeps", a] as const) : (["swaps", b] as const);
    return `Charlie ${seats} the seats; ${describeTake(own, nextA)}`;
  },
  solution,
  show: (tables) => tables.map((piles) => piles.join(" ") || "[]").join(" | "),
  judge: {
    layout: "lengths-first",
    names: { a: { list: "table a", item: "pile", length: "N" }, b: { list: "table b", item: "pile", length: "M" } },
  },
  examples: [
    { position: [[1, 1, 1], [3]], winner: "alice" },
    { position: [[1, 2, 4], [7]], winner: "alice" },
    { position: [[1], [1]], winner: "bob" },
  ],
});

type Piles = readonly number[];

/** What one Nim move can leave of a table. */
function* takes(piles: Piles): Generator<Piles> {
  for (const [index, size] of piles.entries()) {
    if (size !== piles[index - 1]) for (let left = 0; left < size; left++) yield piles.with(index, left);
  }
}

function same(a: Piles, b: Piles): boolean {
  return a.length === b.length && a.every((size, at) => size === b[at]);
}

/** Both are ascending, so the pile that shrank is the last that differs, and it became the first that does. */
function describeTake(before: Piles, after: Piles): string {
  const pile = before[before.findLastIndex((size, at) => size !== after[at])];
  const left = after[before.findIndex((size, at) => size !== after[at])];
  return `take ${pile - left} from the pile of ${pile}`;
}
