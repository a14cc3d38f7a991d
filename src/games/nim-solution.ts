import { abridge, type Integer, type Move, move, nameOf, narrow, opponent, type Player, type Verdict } from "whowins";

type Piles = readonly Integer[];

function take(piles: Piles, pile: Integer, left: Integer): Move<Piles> {
  const label = `take ${BigInt(pile) - BigInt(left)} from the pile of ${pile}`;
  return move<Piles>(piles.with(piles.indexOf(pile), left), { label });
}

/** Bouton's theorem: the mover loses exactly when the XOR of the piles is 0. */
export function solution(piles: Piles, player: Player): Verdict<readonly number[]> {
  const sum = piles.reduce<bigint>((xor, size) => xor ^ BigInt(size), 0n);
  const result = sum === 0n ? "and every move makes it non-zero" : `not 0, so ${nameOf(player)} can make it 0`;
  return {
    winner: sum === 0n ? opponent(player) : player,
    grundy: narrow(sum),
    reason: () => `The XOR of the piles is ${piles.length > 1 ? `${abridge(piles, " ^ ")} = ` : ""}${sum}, ${result}.`,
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
}
