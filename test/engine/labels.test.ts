import { expect, test } from "vitest";
import { impartial, int, list, move, multiset, partizan, solve, split, tuple } from "whowins";
import { nim } from "whowins/games";
import { choices } from "../../src/engine/answer-move.js";
import { turns } from "../../src/rules/referee.js";

const labels = async (game, position) => (await solve(game, position)).moves.map(({ label }) => label);

test("a move between long states shows what changed", async () => {
  const path = Array.from({ length: 40 }, (_, at) => [at, at + 1]);
  const walk = partizan({
    position: list(tuple({ u: int(), v: int() })),
    start: (edges) => ({ edges, alice: 1, bob: 40 }),
    moves: (state, player) =>
      state.edges.filter(([u]) => u === state[player]).map(([, v]) => ({ ...state, [player]: v })),
  });
  expect(await labels(walk, path)).toEqual(["alice: 1 to 2"]);
  const evens = Array.from({ length: 60 }, (_, at) => 2 * at);
  const moves = (items) => (items.includes(100) ? [items.map((item) => (item === 100 ? 1 : item))] : []);
  expect(await labels(impartial({ position: list(int()), moves }), evens)).toEqual(["[50]: 100 to 1"]);
  expect(await labels(impartial({ position: multiset(int()), moves }), evens)).toEqual(["100 to 1"]);
});

test.each([true, false])("a move counts the equal parts that it can be made in, with search: %s", async (search) => {
  expect((await solve(nim, [5, 5, 5], { search })).moves).toMatchObject([{ to: [0, 5, 5], equalParts: 3 }]);
  expect((await solve(nim, [1, 1, 5], { search })).moves[0]).not.toHaveProperty("equalParts");
});

test("moves in different parts are told apart where their labels are the same", () => {
  const game = impartial({
    position: int(),
    moves: (n) => [1, 3].filter((k) => k <= n).map((k) => move(split(n - k), { label: `1 ${k}` })),
  });
  const listed = choices(game, "alice", [...turns(game, { parts: [2, 3], apart: true }, "alice")]);
  expect(listed.map(({ label }) => label)).toEqual(["1 1 (in 2)", "1 1 (in 3)", "1 3"]);
});
