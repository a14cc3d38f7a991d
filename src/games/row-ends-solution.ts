import { type Integer, move, nameOf, narrow, type Player, type Verdict } from "whowins";

/**
 * The mover's lead, in linear time. A card at least as large as both neighbours is taken as soon as it is uncovered,
 * so the three count as one card, x - y + z. When no such card is left, taking the larger end is best.
 */
function lead(cards: readonly Integer[]): bigint {
  const row: bigint[] = [];
  for (const card of cards) {
    let last = BigInt(card);
    while (row.length >= 2 && row[row.length - 1] >= row[row.length - 2] && row[row.length - 1] >= last) {
      last += -(row.pop() as bigint) + (row.pop() as bigint);
    }
    row.push(last);
  }
  let total = 0n;
  for (let left = 0, right = row.length - 1, sign = 1n; left <= right; sign = -sign) {
    total += sign * (row[left] >= row[right] ? row[left++] : row[right--]);
  }
  return total;
}

export function solution(cards: readonly Integer[], player: Player): Verdict<readonly number[]> {
  const best = lead(cards);
  const score = player === "alice" ? best : -best;
  const ends = (): { card: Integer; rest: readonly Integer[]; side: string; gain: bigint }[] =>
    [
      { card: cards[0], rest: cards.slice(1), side: "left" },
      { card: cards[cards.length - 1], rest: cards.slice(0, -1), side: "right" },
    ]
      .slice(0, cards.length)
      .map((end) => ({ ...end, gain: BigInt(end.card) - lead(end.rest) }));
  return {
    winner: score > 0n ? "alice" : score < 0n ? "bob" : "draw",
    score: narrow(score),
    reason() {
      const leads = ends().map(({ card, side, gain }) => `${gain} after the ${side} card (${card})`);
      return leads.length === 0
        ? "No card is left."
        : `With best play, ${nameOf(player)}'s lead is ${leads.join(" and ")}.`;
    },
    moves: () =>
      ends()
        .filter(({ gain }) => gain === best)
        .map(({ card, rest, side }) => move(rest, { points: card as number, label: `take the ${side} card` })),
  };
}
