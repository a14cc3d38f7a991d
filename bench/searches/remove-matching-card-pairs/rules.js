// Remove two cards that agree on their fronts or on their backs.
import { impartial, int, multiset, tuple } from "whowins";

const side = int({ min: 1, max: 1e9 });

export default impartial({
  position: multiset(tuple({ front: side, back: side }), { maxLength: 18 }),
  *moves(cards) {
    for (let i = 0; i < cards.length; i++)
      for (let j = 0; j < i; j++)
        if (cards[i][0] === cards[j][0] || cards[i][1] === cards[j][1])
          yield cards.filter((_, k) => k !== i && k !== j);
  },
});
