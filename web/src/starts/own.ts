import { impartial, int } from "whowins";

// One pile of n stones. A turn takes 1, 3 or 4.
// Who cannot move loses.
//
// Change the rules and press Run. Then see the
// pattern under Table, and the law under Discover.
export default impartial({
  position: int(),
  *moves(n) {
    for (const take of [1, 3, 4]) {
      if (take <= n) yield n - take;
    }
  },
});

// Other games: partizan, scored, sumOf.
// Other shapes: tuple, list, multiset, text, grid,
//   permutation, matrix, tree, graph, vertex.
// Other fields: misere, goal, ending, payoff,
//   start, valid.
