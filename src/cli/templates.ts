// The rules files that `new` writes.
import type { HeapRules } from "../rules/game.js";

export const TEMPLATE = `// A rules file for whowins. Say what a position is and which moves it has; the engine does the rest.
//
//   whowins solve FILE 12 --line    who wins, and how
//   whowins table FILE --to 30      all small positions
//   whowins discover FILE           the law behind them
//
// For another kind of problem, start from: whowins new FILE --like row, tree, graph or piles
import { impartial, int, move } from "whowins";

// impartial: both players have the same moves, and who cannot move loses.
// Use partizan() if the moves depend on the player, and scored() if points decide: both have moves(position, player).
export default impartial({
  // The shape of a position. The others, each imported from "whowins", are
  //   tuple({ x: int(), y: int() })   list(int())   multiset(int())   text("xo.")   grid(".#")
  //   permutation()   matrix(int())   tree()   graph({ directed: true })   tuple({ edges: tree(), root: vertex() })
  position: int(),

  // Yield each next position, or return an array of them. Do not change the argument.
  //   move(next, { label, points, again })   a move with words, points or another turn
  //   split(a, b)                            the position falls into independent parts
  *moves(n) {
    for (const take of [1, 3, 4]) {
      if (take <= n) yield move(n - take, { label: \`take \${take}\` });
    }
  },

  // The rest is optional.
  // misere: true,                                   // who cannot move wins
  // goal: (n) => n === 0,                           // who moves to such a position wins at once
  // valid: (n) => n >= 1,                           // the statement's promise about its input
  // examples: [{ position: 7, winner: "bob" }],     // the statement's samples, which the rules must match
});
`;

function heapMoves(heap: HeapRules): string {
  switch (heap.kind) {
    case "subtract":
      return `    for (const take of [${heap.takes.join(", ")}]) {
      if (take <= n) yield n - take;
    }`;
    case "octal":
      return `    // The digit at place k says what taking k may leave: no heap (1), one heap (2) or two heaps (4).
    for (const [take, digit] of [${heap.digits.join(", ")}].entries()) {
      const rest = n - take;
      if (digit & 1 && rest === 0) yield 0;
      if (digit & 2 && rest > 0) yield rest;
      for (let left = 1; digit & 4 && 2 * left <= rest; left++) yield split(left, rest - left);
    }`;
    case "grundy":
      return "    for (let left = 1; 2 * left < n; left++) yield split(left, n - left);";
  }
}

/** A heap game, which has no file of its own, as plain rules. */
export function heapRulesText(heap: HeapRules, about: string): string {
  return `import { impartial, int${heap.kind === "subtract" ? "" : ", split"} } from "whowins";

export default impartial({
  about: ${JSON.stringify(about)},
  position: int(),
  *moves(n) {
${heapMoves(heap)}
  },
});
`;
}
