import { type Integer, int, list, move, nameOf, narrow, scored } from "whowins";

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

// A move of a `scored` game carries its points. These rules are all that search needs; `solution` is for long rows.
export default scored({
  about: "Take the card at either end of the row and score its number. The answer is Alice's lead.",
  position: list(int()),
  *moves(cards) {
    if (cards.length > 0) yield move(cards.slice(1), { points: cards[0], label: "take the left card" });
    if (cards.length > 1) yield move(cards.slice(0, -1), { points: cards.at(-1), label: "take the right card" });
  },
  solution(cards, player) {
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
  },
  examples: [
    { position: [3, 9, 1, 2], score: 7 },
    { position: [1, 3, 1, 5, 2], score: -4 },
  ],
});
