import { abridge, type Integer, impartial, int, type Move, move, nameOf, narrow, opponent, sumOf } from "whowins";

type Piles = readonly Integer[];

function describe(pile: Integer, left: Integer): string {
  return `take ${BigInt(pile) - BigInt(left)} from the pile of ${pile}`;
}

function take(piles: Piles, pile: Integer, left: Integer): Move<Piles> {
  return move<Piles>(piles.with(piles.indexOf(pile), left), { label: describe(pile, left) });
}

const pile = impartial({
  position: int(),
  *moves(n) {
    for (let left = 0; left < n; left++) yield left;
  },
  describe,
});

export default sumOf(pile, {
  about: "Take any number of stones from one pile; who cannot move loses.",
  // Bouton's theorem: the mover loses exactly when the XOR of the piles is 0.
  solution(piles, player) {
    const sum = piles.reduce<bigint>((xor, size) => xor ^ BigInt(size), 0n);
    const result = sum === 0n ? "and every move makes it non-zero" : `not 0, so ${nameOf(player)} can make it 0`;
    return {
      winner: sum === 0n ? opponent(player) : player,
      grundy: narrow(sum),
      reason: () =>
        `The XOR of the piles is ${piles.length > 1 ? `${abridge(piles, " ^ ")} = ` : ""}${sum}, ${result}.`,
      *moves() {
        for (const size of new Set(piles)) {
          const left = narrow(BigInt(size) ^ sum);
          if (left < size) yield take(piles, size, left);
        }
      },
      resist() {
        // With the lowest bit of all taken from a pile, the reply must take as little.
        const lowestBit = (size: Integer): bigint => BigInt(size) & -BigInt(size);
        const sizes = piles.filter((size) => size > 0);
        const size = sizes.reduce((best, next) => (lowestBit(next) < lowestBit(best) ? next : best), sizes[0]);
        return size === undefined ? undefined : take(piles, size, narrow(BigInt(size) - 1n));
      },
      reach(next) {
        // Both are ascending, so the pile that shrank is the last that differs, and it became the first that does.
        const first = piles.findIndex((size, at) => size !== next[at]);
        const last = piles.findLastIndex((size, at) => size !== next[at]);
        const shifted = piles.slice(first, last).every((size, at) => size === next[first + at + 1]);
        const legal = next.length === piles.length && first >= 0 && shifted && next[first] < piles[last];
        return legal && next[first] >= 0 ? take(piles, piles[last], next[first]) : undefined;
      },
    };
  },
  examples: [
    { position: [1, 2, 3], winner: "bob" },
    { position: [3, 4, 5], winner: "alice" },
  ],
});
