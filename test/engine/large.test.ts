import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { impartial, int, list, move, partizan, scored, solve, split, sumOf, text } from "whowins";
import { PartGraph } from "../../src/engine/parts.js";
import { CoupleSearch, EXACT } from "../../src/engine/search/couples.js";
import { GrundyValues } from "../../src/engine/search/grundy-values.js";
import { Solver } from "../../src/engine/solver.js";
import { Budget, bounded } from "../../src/rules/limits.js";
import { opening } from "../../src/rules/referee.js";
import { solveByDefinition } from "./definition.js";
import { build, gameSpec } from "./random-games.js";

const laws = new URL("../fixtures/cases/laws/", import.meta.url);

test.each(readdirSync(laws).filter((name) => name.endsWith(".js")))("the small cases of %s", async (name) => {
  const game = (await import(new URL(name, laws).pathname)).default;
  const { small } = JSON.parse(readFileSync(new URL(`${name}on`, laws), "utf8"));
  const budget = new Budget();
  const solver = new Solver(game, budget);
  for (const { position, answer } of small) {
    const { winner, score } = await budget.run(solver.result(opening(game, position), "alice"));
    expect(score ?? winner === "alice", JSON.stringify(position)).toBe(answer);
  }
});

test("depth is no limit", async () => {
  const step = (n) => (n > 0 ? [n - 1] : []);
  expect((await solve(impartial({ position: int(), moves: step }), 300_001)).grundy).toBe(1);
  expect((await solve(partizan({ position: int(), moves: step }), 300_000)).winner).toBe("bob");
  const ring = impartial({ position: int(), moves: (n) => (n === 0 ? [] : n === 1 ? [100_000, 0] : [n - 1]) });
  expect(await solve(ring, 100_000)).toMatchObject({ winner: "bob", method: "retrograde analysis" });
});

test("Grundy values pass 65,535", async () => {
  // Heap 2^k moves to every sum of smaller powers of two, so its value is 2^k.
  const powers = impartial({
    position: int(),
    *moves(k) {
      for (let set = 0; set < 2 ** k; set++)
        yield split(...Array.from({ length: k }, (_, bit) => bit).filter((bit) => set & (1 << bit)));
    },
  });
  expect((await solve(powers, 16, { moves: 0 })).grundy).toBe(65_536);
});

test("options that a crowded stack drops are listed again", async () => {
  const nim = impartial({ position: int(), moves: (n) => Array.from({ length: n }, (_, k) => n - 1 - k) });
  expect((await solve(nim, 1800)).grundy).toBe(1800);
});

test("a lead past 2^53 is exact", async () => {
  const game = scored({
    position: int(),
    moves: (n) => (n > 0 ? [move(n - 1, { points: 2 ** 53 - 1, again: true })] : []),
  });
  expect((await solve(game, 3)).score).toBe(3n * (2n ** 53n - 1n));
});

test("the outcome search stops at the first winning move", async () => {
  const moves = (n) => (n === 0 ? [] : [0, n + 1]);
  for (const make of [impartial, partizan]) {
    expect(await solve(make({ position: int(), moves }), 1, { winnerOnly: true })).toMatchObject({
      winner: "alice",
      method: "outcome search",
    });
  }
});

test("a state that carries its input does not pay for it in every key", async () => {
  const game = scored({
    position: list(int()),
    start: (cards) => ({ cards, at: 0 }),
    moves: ({ cards, at }) => (at < cards.length ? [move({ cards, at: at + 1 }, { points: cards[at] })] : []),
  });
  const cards = Array.from({ length: 20_000 }, (_, index) => 1000 - (index % 2));
  expect((await solve(game, cards, { maxMemory: 8, moves: 0 })).score).toBe(10_000);
});

test("a partizan sum too large to search whole is solved by its values", async () => {
  const heap = partizan({
    position: int(),
    moves: (n, player) => (player === "alice" ? [1, 3] : [2, 3]).filter((k) => k <= n).map((k) => n - k),
  });
  const heaps = Array.from({ length: 30 }, (_, index) => 5 + index);
  expect((await solve(sumOf(heap), heaps, { maxMemory: 64 })).method).toBe("canonical forms");
});

test("trying each value in turn agrees with the definition", async () => {
  await fc.assert(
    fc.asyncProperty(gameSpec, fc.nat(3), async (spec, target) => {
      const { game, position } = build({
        ...spec,
        kind: "impartial",
        splits: true,
        sum: false,
        misere: false,
        goal: false,
        again: false,
        cycles: false,
      });
      const graph = new PartGraph(game.rules, new Budget());
      const values = new GrundyValues(graph);
      const search = new CoupleSearch(graph, values);
      const [id] = graph.add(opening(game, position).parts);
      const { grundy } = solveByDefinition(game, position);
      await graph.budget.run(search.solve(id, target));
      expect(values.known[id] === target + 1).toBe(grundy === target);
      if (values.known[id] === 0) await graph.budget.run(search.solve(id, EXACT));
      expect(values.known[id] - 1).toBe(grundy);
    }),
    { seed: 17, numRuns: 400 },
  );
});

test("`parts` and `canonical` change no answer, in any kind of game", async () => {
  const flips = (row, player) =>
    [...row].flatMap((_, at) => {
      const width = player === "bob" ? 1 + (at > 0 && row[at - 1] === "o" && row[at + 1] === "o" ? 0 : 1) : 2;
      return row.startsWith("o".repeat(width), at)
        ? [row.slice(0, at) + ".".repeat(width) + row.slice(at + width)]
        : [];
    });
  const kinds = [
    (more) => impartial({ position: text("o."), moves: flips, ...more }),
    (more) => impartial({ position: text("o."), moves: flips, misere: true, ...more }),
    (more) => partizan({ position: text("o."), moves: flips, ...more }),
    (more) =>
      impartial({
        position: text("o."),
        moves: flips,
        goal: (row) => !row.includes("oo"),
        valid: (row) => row.includes("oo"),
        ...more,
      }),
    (more) =>
      scored({
        position: text("o."),
        moves: (row, player) => flips(row, player).map((to) => move(to, { points: 1 })),
        ...more,
      }),
  ];
  const helpers = { parts: (row) => row.split("."), canonical: (row) => [row, [...row].reverse().join("")].sort()[0] };
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...kinds),
      fc.string({ unit: fc.constantFrom("o", "o", "."), maxLength: 7 }),
      async (make, rest) => {
        const { winner, score } = solveByDefinition(make({}), `oo${rest}`);
        const result = await solve(make(helpers), `oo${rest}`);
        expect([result.winner, result.score]).toEqual([winner, score]);
      },
    ),
    { seed: 19, numRuns: 150 },
  );
});

test("a search that is dropped at any step leaves the table right", async () => {
  const moves = (n, player) => [1, 2, player === "bob" ? 5 : 4].filter((k) => k <= n).map((k) => n - k);
  const withCycle = (n) => (n === 1 ? [0, 9000] : moves(n));
  for (const game of [
    impartial({ position: int(), moves }),
    partizan({ position: int(), moves }),
    impartial({ position: int(), moves: withCycle }),
  ]) {
    const budget = new Budget();
    const solver = new Solver(game, budget);
    const state = opening(game, 9000);
    const expected = await budget.run(new Solver(game, budget).winner(state, "alice"));
    let winner: unknown;
    for (let steps = 0; winner === undefined; steps++)
      winner = await budget.run(bounded(solver.winner(state, "alice"), steps));
    expect(winner).toBe(expected);
  }
});

test("a solution is asked about a game with `start`, at a size that `start` could not take", async () => {
  const game = impartial({
    position: int(),
    start: (n) => ({ stones: Array(n).fill(1) }),
    moves: ({ stones }) => (stones.length > 0 ? [{ stones: stones.slice(1) }] : []),
    solution: (n, player) => ({ winner: (BigInt(n) % 2n === 1n) === (player === "alice") ? "alice" : "bob" }),
  });
  expect(await solve(game, 10n ** 18n + 1n)).toMatchObject({ winner: "alice", moves: [], movesCut: true });
  expect(await solve(game, 3)).toMatchObject({ method: "solution", moves: [{ to: { stones: [1, 1] } }] });
});

describe("a cycle that the pruned search passes by", () => {
  test("a long way back is no winning move", async () => {
    const moves = (n) => (n === 1 ? [300_000, 0] : n > 0 ? [n - 1] : []);
    const result = await solve(partizan({ position: int(), moves }), 1);
    expect(result.moves.map(({ to }) => to)).toEqual([0]);
  });

  test("nor is a short way back, above a deep game", async () => {
    const top = 300_001;
    const moves = (n) => (n === top + 1 ? [top] : n === top ? [top - 1, top + 1] : n > 0 ? [n - 1] : []);
    const result = await solve(partizan({ position: int(), moves }), top);
    expect(result.moves.map(({ to }) => to)).toEqual([top - 1]);
  });
});

test("a line through a sum of many parts ends as the answer says", async () => {
  const token = impartial({ position: int(), moves: (n) => [1, 2, 3].map((k) => n - k), goal: (n) => n <= 0 });
  const position = Array.from({ length: 20 }, (_, at) => 4 + 3 * at);
  for (const first of ["alice", "bob"]) {
    const { winner, line, lineEnd } = await solve(sumOf(token), position, { first, line: true });
    expect([line.at(-1).player, line.at(-1).to[0] <= 0]).toEqual([winner, true]);
    // The loser gave way only when every token stood on the last safe number.
    expect(line.at(-3).to).toEqual(Array(20).fill(4));
    expect(lineEnd).toMatch(/may exist/);
  }
});
