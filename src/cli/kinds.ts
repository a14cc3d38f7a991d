// A short rules file for each common kind of problem. `new --like` writes them, and the page's menu offers them.

export interface Kind {
  /** A position that is solved at once. */
  readonly position: string;
  readonly rules: string;
}

const ROW = `// A row of numbers. A turn takes one, two or three from its left end, and scores their sum.
// Each player wants the largest total. The answer is Alice's total minus Bob's.
import { int, list, move, scored } from "whowins";

export default scored({
  // The statement's bounds. For a row in which 1 to n come once each, use permutation().
  position: list(int({ min: -1000, max: 1000 }), { maxLength: 1000 }),

  *moves(row) {
    let points = 0;
    for (let take = 1; take <= 3 && take <= row.length; take++) {
      points += row[take - 1];
      yield move(row.slice(take), { points, label: \`take \${take}\` });
    }
  },

  // One case of the input: n, and then n numbers. The number of cases comes first, unless you add \`single: true\`.
  judge: { format: "n\\na[n]" },
});
`;

const TREE = `// A tree hangs from vertex 1. A turn cuts an edge, and all that hung from it falls off.
// Who cannot move loses.
import { impartial, move, neighbours, tree } from "whowins";

const MAX_SIZE = 16;

export default impartial({
  // A position is the list of edges [u, v]. With \`edge: int()\` they are [u, v, weight].
  position: tree({ maxSize: MAX_SIZE }),

  // A move may leave any list of edges, and the vertices keep their numbers.
  *moves(edges) {
    for (const [cut, [u, v]] of edges.entries()) {
      const rest = edges.filter((_, index) => index !== cut);
      const next = neighbours(MAX_SIZE, rest);
      // A breadth-first search: the loop also visits what it pushes.
      const held = [1];
      for (const from of held) {
        for (const to of next[from]) if (!held.includes(to)) held.push(to);
      }
      const left = rest.filter(([end]) => held.includes(end));
      yield move(left, { label: \`cut \${u}-\${v}\` });
    }
  },

  // One case of the input: n, and then n - 1 edges. A position that is no tuple is called \`a\`.
  judge: { format: "n\\na[n-1]", words: { alice: "First", bob: "Second" } },
});
`;

const GRAPH = `// A token stands on a vertex of a directed graph with no cycle. A turn moves it along an edge.
// Who cannot move loses.
import { type Edge, graph, impartial, move, tuple, vertex } from "whowins";

// TypeScript cannot tell the fields of a tuple apart where their types differ, so they are spelt out.
type Position = readonly [g: readonly [n: number, edges: readonly Edge[]], token: number];

export default impartial({
  // Without \`acyclic\` the token may go round for ever, which is a draw.
  position: tuple({
    g: graph({ maxSize: 100, maxEdges: 300, directed: true, acyclic: true }),
    token: vertex(),
  }),

  *moves([g, token]: Position) {
    const [, edges] = g;
    for (const [u, v] of edges) {
      if (u === token) yield move([g, v], { label: \`go to \${v}\` });
    }
  },

  // One case of the input: n, m and the token's vertex, and then m edges.
  judge: { format: "g.n m token\\ng.edges[m]", words: { alice: "First", bob: "Second" } },
});
`;

const PILES = `// Piles of stones, and two numbers. A turn takes from \`least\` to \`most\` stones from one pile.
// Who cannot move loses.
import { impartial, int, multiset, tuple } from "whowins";

// TypeScript cannot tell the fields of a tuple apart where their types differ, so they are spelt out.
type Position = readonly [least: number, most: number, piles: readonly number[]];

export default impartial({
  position: tuple({
    least: int({ min: 1, max: 20 }),
    most: int({ min: 1, max: 20 }),
    piles: multiset(int({ min: 1, max: 1000 }), { maxLength: 100 }),
  }),
  valid: ([least, most]: Position) => least <= most,

  *moves([least, most, piles]: Position) {
    for (const [index, pile] of piles.entries()) {
      for (let take = least; take <= most && take <= pile; take++) {
        yield [least, most, piles.map((other, at) => (at === index ? pile - take : other))];
      }
    }
  },

  // Each pile is a game of its own, with the same two numbers. So search values one pile at a time, not all together.
  parts: ([least, most, piles]: Position) => piles.map((pile) => [least, most, [pile]]),

  // One case of the input: n and the two numbers, and then n piles.
  judge: { format: "n least most\\npiles[n]" },
});
`;

export const KINDS: ReadonlyMap<string, Kind> = new Map([
  ["row", { position: "4 -2 7 1 -9 3", rules: ROW }],
  ["tree", { position: "(1,2) (1,3) (2,4) (2,5) (3,6) (6,7) (6,8) (8,9)", rules: TREE }],
  ["graph", { position: "(1,2) (1,3) (2,4) (3,4) (3,5) (4,6) (5,4) | 1", rules: GRAPH }],
  ["piles", { position: "2 | 4 | 5 8 10", rules: PILES }],
]);
