import { expect, test } from "vitest";
import { Adviser } from "../../src/engine/adviser.js";
import { Match } from "../../src/engine/match.js";
import { builtIn } from "../../src/games/catalog.js";
import { impartial, int, misere, move, partizan, scored, solve, sumOf } from "../../src/index.js";
import type { AnyGame } from "../../src/rules/game.js";
import { Budget } from "../../src/rules/limits.js";
import { opponent } from "../../src/rules/players.js";
import { Random } from "../../src/rules/random.js";
import { solveByDefinition } from "./definition.js";

const begin = (game, position, first?) => Match.start(new Adviser(game, new Budget()), position, first);
const onGraph = (edges: number[][]) => impartial({ position: int(), moves: (n) => edges[n] });

function randomGames(random: Random): [AnyGame, unknown][] {
  const graph = (loops: boolean) =>
    Array.from({ length: 8 }, (_, n) =>
      Array.from({ length: n === 0 ? 0 : random.between(1, 3) }, () => random.below(loops ? 8 : n)),
    );
  const [flat, loopy, sides] = [graph(false), graph(true), { alice: graph(true), bob: graph(true) }];
  return [
    [onGraph(loopy), 7],
    [misere(onGraph(loopy)), 7],
    [sumOf(onGraph(flat)), [5, 7]],
    [sumOf(onGraph(loopy)), [5, 7]],
    [impartial({ position: int(), moves: (n) => loopy[n], goal: (n) => n === 1 }), 7],
    [
      partizan({ position: int(), moves: (n, player) => sides[player][n].map((to) => move(to, { again: to === 3 })) }),
      7,
    ],
    [
      scored({
        position: int(),
        moves: (n) => flat[n].map((to) => move(to, { points: ((n * to) % 5) - 1, again: to === 3 })),
      }),
      7,
    ],
  ];
}

test("against random play, the engine gets at least what the position is worth", async () => {
  const random = new Random(9);
  let finished = 0;
  for (let round = 0; round < 40; round++) {
    for (const [game, position] of randomGames(random)) {
      const engine = random.pick(["alice", "bob"] as const);
      const worth = solveByDefinition(game, position, "alice");
      const match = await begin(game, position);
      while (!match.ending && match.history.length < 300) {
        await match.play(match.mover === engine ? await match.best() : random.pick((await match.options(50)).turns));
      }
      finished += match.ending ? 1 : 0;
      if (worth.winner === engine) expect(match.ending?.winner).toBe(engine);
      if (worth.winner === "draw") expect([engine, "draw"]).toContain(match.ending?.winner);
      if (worth.score === undefined) continue;
      const lead = Number(match.points[engine]) - Number(match.points[opponent(engine)]);
      expect(lead).toBeGreaterThanOrEqual(Number(worth.score) * (engine === "alice" ? 1 : -1));
    }
  }
  expect(finished).toBeGreaterThan(250);
});

test("the engine resists longest when it is lost", async () => {
  const match = await begin(onGraph([[], [0], [1], [2], [1, 3]]), 4);
  expect((await match.best()).to.parts).toEqual([3]);
});

test("a drawn position ends the game the third time, and undo takes the count back", async () => {
  const match = await begin(onGraph([[1], [0]]), 0);
  for (let turn = 0; turn < 4; turn++) await match.play(await match.best());
  expect(match.ending?.winner).toBe("draw");
  expect(match.undo("alice")).toBe(true);
  expect([match.ending, match.history.length]).toEqual([undefined, 2]);
  expect(match.undo("alice")).toBe(true);
  expect(match.undo("alice")).toBe(false);
  for (let turn = 0; turn < 3; turn++) await match.play(await match.best());
  expect(match.ending).toBeUndefined();
});

test("a winner who goes round is not given a draw", async () => {
  const match = await begin(onGraph([[], [0, 2], [1]]), 1);
  for (let turn = 0; turn < 10; turn++) await match.play(await match.find(turn % 2 === 0 ? "2" : "1"));
  expect(match.ending).toBeUndefined();
});

test.each([
  ["nim", [1e9, 5], "5 123456", [5, 123456]],
  ["nim", [10n ** 30n, 5], "5, 10^20", [5, 10n ** 20n]],
  ["coins", [4, 11], "take 3", [[1, 11]]],
  ["coins", [4, 11], "x=2 y=11", [[2, 11]]],
  ["kayles", 6, "3 + 2", [2, 3]],
  ["kayles", 6, "1 4", [1, 4]],
])("in %s, a move is found from what is typed", async (name, position, text, parts) => {
  const match = await begin(await builtIn(name), position);
  expect((await match.find(text)).to.parts.flat()).toEqual(parts.flat());
  await expect(match.find("7 7")).rejects.toThrow(/no legal move|no move/);
});

test("a hint counts the points scored so far", async () => {
  const match = await begin(await builtIn("row-ends"), [3, 9, 1, 2]);
  while (!match.ending) {
    const hint = await match.hint();
    expect(hint).toMatchObject({ winner: "alice", score: 7 });
    await match.play(hint.turn);
  }
  expect(match.points).toEqual({ alice: 11, bob: 4 });
});

test("a winner whose move only went round takes another, in a line and in play", async () => {
  // So many parts that the length of play is not worked out. The move that leaves least, 5 to 2, is undone at once.
  const game = sumOf(impartial({ position: int(), moves: (n) => (n === 5 ? [9, 2] : n === 2 ? [5] : []) }));
  const position = [5, ...Array(12).fill(9)];
  const { line, lineCut } = await solve(game, position, { line: true, winnerOnly: true });
  expect([line.map(({ label }) => label), lineCut]).toEqual([["5 to 9"], undefined]);
  const match = await begin(game, position);
  for (let turn = 0; turn < 10 && !match.ending; turn++) await match.play(await match.best());
  expect(match.ending?.winner).toBe("alice");
});
