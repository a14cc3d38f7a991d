// Rules as statements give them: each with its own format, or its own answer. `output` is worked out apart from the engine.
import {
  graph,
  impartial,
  int,
  list,
  matrix,
  move,
  multiset,
  neighbours,
  partizan,
  permutation,
  scored,
  split,
  sumOf,
  text,
  tree,
  tuple,
  vertex,
} from "whowins";

const xor = (numbers) => numbers.reduce((all, n) => all ^ n, 0);
const sum = (numbers) => numbers.reduce((all, n) => all + n, 0);
const upTo = (n) => Array.from({ length: n }, (_, i) => i);
const takes = (n) => [1, 2, 3].filter((take) => take <= n).map((take) => n - take);
const heap = impartial({
  position: int({ min: 1, max: 50 }),
  moves: (n) => Array.from({ length: n }, (_, left) => left),
});

function ownTotal(a) {
  return a.length === 0 ? 0 : sum(a) - Math.min(ownTotal(a.slice(1)), ownTotal(a.slice(0, -1)));
}

function wins(options, position) {
  return options(position).some((next) => !wins(options, next));
}

function branchValue(edges, root, parent) {
  const below = edges.filter((edge) => edge.includes(root)).map(([u, v]) => u + v - root);
  return xor(below.filter((v) => v !== parent).map((v) => 1 + branchValue(edges, v, root)));
}

/** By iterating to a fixed point: 1 won, -1 lost, 0 drawn. */
function tokenResults(n, edges) {
  let results = upTo(n + 1).map(() => 0);
  for (const _ of results) {
    const after = (u) => edges.filter(([from]) => from === u).map(([, v]) => results[v]);
    results = results.map((_, u) => (after(u).includes(-1) ? 1 : after(u).every((result) => result === 1) ? -1 : 0));
  }
  return results;
}

export const STATEMENTS = {
  "Alice's own total": {
    game: scored({
      position: list(int({ min: -20, max: 20 }), { maxLength: 30 }),
      moves: (a) =>
        a.length === 0 ? [] : [move(a.slice(1), { points: a[0] }), move(a.slice(0, -1), { points: a[a.length - 1] })],
      judge: { format: "n\na[n]", single: true, answer: (a, ask) => (a.reduce((s, v) => s + v, 0) + ask.lead(a)) / 2 },
    }),
    output: ownTotal,
  },
  "a letter for each size": {
    game: impartial({
      position: tuple({ n: int({ min: 1, max: 12 }), takes: multiset(int({ min: 1, max: 9 }), { maxLength: 5 }) }),
      moves: ([n, takes]) => takes.filter((take) => take <= n).map((take) => [n - take, takes]),
      judge: {
        format: "n k\ntakes[k]",
        answer: ([n, takes], ask) =>
          Array.from({ length: n }, (_, i) => (ask.wins([i + 1, takes]) ? "W" : "L")).join(""),
      },
    }),
    output: ([n, set]) =>
      upTo(n)
        .map((i) => (wins((m) => set.filter((t) => t <= m).map((t) => m - t), i + 1) ? "W" : "L"))
        .join(""),
  },
  "the winning moves of a sum, in the input's order": {
    game: sumOf(heap, {
      maxLength: 9,
      judge: {
        until: "0",
        answer(piles, ask) {
          const moves = ask.winningMoves(piles);
          if (moves.length === 0) return "No";
          return [["Yes", moves.length], moves.map((to) => to.findIndex((size, i) => size !== piles[i]) + 1), moves[0]];
        },
      },
    }),
    output(piles) {
      const places = upTo(piles.length).filter((i) => (piles[i] ^ xor(piles)) < piles[i]);
      if (places.length === 0) return "No";
      const first = piles.with(places[0], piles[places[0]] ^ xor(piles));
      return `Yes ${places.length}\n${places.map((i) => i + 1).join(" ")}\n${first.join(" ")}`;
    },
  },
  "the winning moves of a misère sum": {
    game: sumOf(
      impartial({
        position: int({ min: 1, max: 6 }),
        misere: true,
        moves: (n) => Array.from({ length: n }, (_, left) => left),
      }),
      {
        maxLength: 4,
        judge: { answer: (piles, ask) => ask.winningMoves(piles) },
      },
    ),
    output(piles) {
      const isLost = (a) => xor(a) === Number(a.every((n) => n <= 1));
      return piles
        .flatMap((n, i) => upTo(n).map((left) => piles.with(i, left)))
        .filter(isLost)
        .map((a) => a.join(" "))
        .join("\n");
    },
  },
  "Grundy values of rows that split, and how many moves win": {
    game: impartial({
      position: int({ max: 11 }),
      *moves(n) {
        for (const take of [1, 2]) for (let left = 0; left + take <= n; left++) yield split(left, n - take - left);
      },
      judge: { counted: false, answer: (n, { grundy, winningMoves }) => [grundy(n), winningMoves(n).length] },
    }),
    output(n) {
      const kayles = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6];
      const even = (m) => upTo(m + 1).filter((left) => kayles[left] === kayles[m - left]).length;
      return `${kayles[n]} ${even(n - 1) + even(n - 2)}`;
    },
  },
  "either side first, on two tied rows that the answer changes": {
    game: partizan({
      position: tuple({ a: list(int({ max: 4 }), { maxLength: 3 }), b: list(int({ max: 4 })) }),
      moves([a, b], player) {
        const row = player === "alice" ? a : b;
        return row.flatMap((size, i) =>
          size === 0 ? [] : [player === "alice" ? [a.with(i, size - 1), b] : [a, b.with(i, size - 1)]],
        );
      },
      judge: {
        format: "n\na[n]\nb[n]",
        answer([a, b], ask) {
          const more = a.slice();
          const before = ask.winner([more, b], "bob");
          more[0]++;
          return [before, ask.winner([more, b])];
        },
      },
    }),
    output: ([a, b]) => (sum(a) >= sum(b) ? "alice alice" : "bob bob"),
  },
  "a tree with a root": {
    game: impartial({
      position: tuple({ edges: tree({ maxSize: 9 }), root: vertex() }),
      moves: ([edges, root]) =>
        edges.map((_, cut) => {
          const rest = edges.toSpliced(cut, 1);
          const reached = [root];
          for (const u of reached)
            for (const [a, b] of rest)
              if ((a === u || b === u) && !reached.includes(a + b - u)) reached.push(a + b - u);
          return [rest.filter(([u]) => reached.includes(u)), root];
        }),
      judge: { format: "n root\nedges[n-1]", words: { alice: "First", bob: "Second" } },
    }),
    output: ([edges, root]) => (branchValue(edges, root) ? "First" : "Second"),
  },
  "a graph with draws, from every vertex": {
    game: impartial({
      position: tuple({ g: graph({ maxSize: 30, maxEdges: 60, directed: true }), at: vertex() }),
      moves: ([[n, edges], at]) => neighbours(n, edges, { directed: true })[at].map((to) => [[n, edges], to]),
      judge: {
        format: "g.n m at\ng.edges[m]",
        until: "0 0 0",
        answer: ([g, at], ask) => [
          [ask.winner([g, at])],
          Array.from({ length: g[0] }, (_, v) => Number(ask.wins([g, v + 1]))),
        ],
      },
    }),
    output([[n, edges], at]) {
      const results = tokenResults(n, edges);
      return `${["bob", "draw", "alice"][results[at] + 1]}\n${results
        .slice(1)
        .map((result) => Number(result === 1))
        .join(" ")}`;
    },
  },
  "the best first steps in a matrix, as states": {
    game: scored({
      position: matrix(int({ max: 9 }), { maxRows: 6, maxColumns: 6 }),
      start: (cells) => ({ cells, row: 0, column: 0 }),
      *moves({ cells, row, column }) {
        if (row + 1 < cells.length) yield move({ cells, row: row + 1, column }, { points: cells[row + 1][column] });
        if (column + 1 < cells[0].length)
          yield move({ cells, row, column: column + 1 }, { points: cells[row][column + 1] });
      },
      judge: {
        format: "w h\na[h][w]",
        answer: (a, ask) => [ask.lead(a, "bob"), ...ask.winningMoves(a).map((to) => to.row)],
      },
    }),
    output(a) {
      const steps = (r, c) =>
        [
          [r + 1, c],
          [r, c + 1],
        ]
          .filter(([y, x]) => a[y]?.[x] !== undefined)
          .map(([y, x]) => [y, a[y][x] - lead(y, x)]);
      const lead = (r, c) => (steps(r, c).length > 0 ? Math.max(...steps(r, c).map(([, own]) => own)) : 0);
      return [
        0 - lead(0, 0),
        ...steps(0, 0)
          .filter(([, own]) => own === lead(0, 0))
          .map(([row]) => row),
      ].join(" ");
    },
  },
  "a payoff for the last item of a permutation": {
    game: scored({
      position: permutation({ maxLength: 12, first: 0 }),
      moves: (a) => (a.length > 1 ? [a.slice(1), a.slice(0, -1)] : []),
      payoff: ([last], player) => (player === "alice" ? last : 2 * last),
      judge: { answer: (a, ask) => [[ask.lead(a)], ...ask.winningMoves(a)] },
    }),
    output(a) {
      const options = (row) => (row.length > 1 ? [row.slice(1), row.slice(0, -1)] : []);
      const lead = (row, alice) =>
        row.length === 1
          ? row[0] * (alice ? 1 : 2)
          : (alice ? Math.max : Math.min)(...options(row).map((next) => lead(next, !alice)));
      return [[lead(a, true)], ...options(a).filter((next) => lead(next, false) === lead(a, true))]
        .map((line) => line.join(" "))
        .join("\n");
    },
  },
  "asks at and beside a goal": {
    game: sumOf(impartial({ position: int({ min: 1, max: 9 }), moves: takes, goal: (n) => n === 0 }), {
      maxLength: 3,
      judge: { answer: (a, ask) => [Number(ask.wins([...a, 0])), ask.winningMoves(a).length] },
    }),
    output(a) {
      const options = (b) => b.flatMap((n, i) => takes(n).map((left) => b.with(i, left)));
      const isLost = (b) => b.includes(0) || (b.every((n) => n > 3) && xor(b.map((n) => n % 4)) === 0);
      return `0 ${options(a).filter(isLost).length}`;
    },
  },
  "columns and a word of twice the length": {
    game: scored({
      position: tuple({
        cards: multiset(tuple({ up: int({ max: 9 }), down: int({ max: 9 }) }), { maxLength: 6 }),
        s: text("ab"),
      }),
      moves: ([cards, s], player) =>
        cards.map(([up, down], i) => move([cards.toSpliced(i, 1), s], { points: player === "alice" ? up : down })),
      payoff: ([, s]) => s.length,
      judge: { format: "n\ncards.down[n]\ncards.up[n] s[2*n]" },
    }),
    output: ([cards, s]) =>
      s.length + sum(cards.toSorted((p, q) => sum(q) - sum(p)).map(([up, down], i) => (i % 2 ? -down : up))),
  },
};

export const TAKE_UP_TO_THREE = (judge) =>
  impartial({ position: int({ min: 1, max: 10n ** 18n }), moves: takes, judge });
