import { describe, expect, test } from "vitest";
import { grid, InputError, impartial, int, list, multiset, RulesError, text, tuple } from "whowins";
import { judge } from "../../src/engine/judge.js";
import { builtIn } from "../../src/games/catalog.js";
import { isAdmissible } from "../../src/rules/referee.js";
import { testFiles } from "../../src/tasks/generate/files.js";
import { generate } from "../../src/tasks/generate/generate.js";
import { solveByDefinition } from "../engine/definition.js";

const gameCalled = async (name) =>
  (await builtIn(name)) ??
  (await import(/* @vite-ignore */ `../fixtures/${name.includes(".") ? name : `cases/laws/${name}.js`}`)).default;
const numbers = (position) => [position].flat(9);
const total = (piles) => piles.reduce((sum, pile) => sum + pile, 0);
const xor = (piles) => piles.reduce((sum, pile) => sum ^ pile, 0);

function expectBalanced({ cases, lost }, count) {
  expect(cases).toHaveLength(count);
  expect(cases.filter(({ winner }) => winner === "bob")).toHaveLength(lost);
  expect(lost / count).toBeGreaterThanOrEqual(0.4);
  expect(lost / count).toBeLessThanOrEqual(0.6);
}

describe("generate", () => {
  test.each([
    ["buddy-nim", 1e9, 500],
    ["queens", 99, 50],
    ["queens", 300, 500],
    ["coins", 10n ** 18n, 3],
    ["wythoff", 1e9, 3],
    ["nim", 1e9, 100],
    ["row-ends", 1000, 21],
    ["rules/queens.ts", 30, 10],
  ])(
    "%s to %s, length %i, is balanced, reaches the largest sizes, and passes its own judge",
    async (name, to, length) => {
      const game = await gameCalled(name);
      const result = await generate(game, { count: 30, to, length });
      expectBalanced(result, 30);
      expect(result.distinct).toBe(30);
      const all = result.cases.flatMap(({ position }) => numbers(position));
      expect(all.includes(to) && all.every((value) => value <= to)).toBe(true);
      expect(new Set(result.cases.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(4);
      const longest = (cases) => Math.max(...cases.map(({ position }) => numbers(position).length));
      expect(longest(result.cases.filter(({ winner }) => winner === "bob"))).toBeGreaterThan(
        0.9 * longest(result.cases),
      );
      for (const options of [{ perFile: 7 }, { single: true }]) {
        for (const { input, answer } of testFiles(game, result.cases, options)) {
          expect((await judge(game, input, options)).output).toBe(answer);
        }
      }
    },
  );

  test.each([
    "chomp",
    "fibonacci-nim",
    "kayles",
    "rules/buddy-nim.ts",
    "never-two-equal",
    "plus-one-or-double",
    "misere-nim",
    "delete-inner-keep-proper",
  ])("%s gets valid positions, answered as by the definition", async (name) => {
    const game = await gameCalled(name);
    const result = await generate(game, { count: 10, to: 5, length: name.includes("buddy") ? 2 : 3 });
    expectBalanced(result, 10);
    for (const { position, winner } of result.cases) {
      expect(isAdmissible(game, position)).toBe(true);
      expect(solveByDefinition(game, position).winner).toBe(winner);
    }
  });

  test("needs no moves from a solution to find rare lost positions", async () => {
    const byWinner = (position, lost) =>
      impartial({
        position,
        moves: () => [],
        solution: (p, player) => ({ winner: lost(p) === (player === "alice") ? "bob" : "alice" }),
      });
    const games = [
      byWinner(multiset(int({ min: 1 })), (piles) => xor(piles) === 0),
      byWinner(tuple({ n: int(), k: int({ min: 1 }) }), ([n, k]) => n % (k + 1) === 0),
      byWinner(text("abc"), (word) => word === [...word].reverse().join("")),
      byWinner(grid(".#"), (rows) => rows.join("") === [...rows.join("")].reverse().join("")),
    ];
    for (const game of games) {
      const result = await generate(game, { count: 40, to: 1e9, length: 20 });
      expectBalanced(result, 40);
      expect(result.cases.filter(({ winner, kind }) => winner === "bob" && kind === "largest").length).toBeGreaterThan(
        1,
      );
    }
  });

  const sorted = (piles) => `${piles.toSorted((a, b) => a - b)}`;
  const nonEmpty = (piles) => piles.filter((pile) => pile > 0);
  test.each([
    ["compares totals", "buddy-nim", ([a, b]) => total(a) !== total(b)],
    ["compares XORs", "buddy-nim", ([a, b]) => xor(a) !== xor(b)],
    ["does not sort", "buddy-nim", ([a, b]) => `${nonEmpty(a)}` !== `${nonEmpty(b)}`],
    ["keeps empty piles", "buddy-nim", ([a, b]) => sorted(a) !== sorted(b)],
    ["compares x and y", "coins", ([x, y]) => x > y],
    ["gives Alice the ties", "coins", ([x, y]) => Math.floor(x / 2) >= Math.floor(y / 2)],
  ])("fails a solution that %s, whatever the seed", async (_, name, aliceWins) => {
    for (let seed = 0; seed < 5; seed++) {
      const { cases } = await generate(await builtIn(name), { count: 40, to: 1e9, length: 10, seed });
      expect(
        cases.some(({ position, winner }) => aliceWins(position) !== (winner === "alice")),
        `seed ${seed}`,
      ).toBe(true);
    }
  });

  test("gives the same tests for a seed, and others for another", async () => {
    const run = async (seed) => generate(await builtIn("queens"), { to: 50, length: 8, seed });
    expect(await run(7)).toEqual(await run(7));
    expect(await run(7)).not.toEqual(await run(8));
  });

  test("gives a different single case for each seed, of either outcome", async () => {
    const game = await builtIn("wythoff");
    const runs = await Promise.all(
      Array.from({ length: 20 }, (_, seed) => generate(game, { count: 1, to: 1e6, seed })),
    );
    expect(new Set(runs.map(({ cases }) => `${cases[0].position}`)).size).toBeGreaterThan(12);
    expect(new Set(runs.map(({ lost }) => lost)).size).toBe(2);
  });

  test("repeats the scarce outcome only as far as 40%", async () => {
    const result = await generate(await builtIn("kayles"), { count: 20, to: 30 });
    expect(result).toMatchObject({ lost: 8, distinct: 13 });
  });

  test("gives one outcome where there is only one", async () => {
    const always = impartial({ position: int({ min: 1 }), moves: (n) => (n > 0 ? [0] : []) });
    expect(await generate(always, { count: 6, to: 50 })).toMatchObject({ lost: 0, distinct: 6 });
  });

  test("refuses what it cannot do", async () => {
    const stuck = (fields) => impartial({ position: list(int({ min: 5 })), moves: () => [], ...fields });
    await expect(generate(stuck(), { to: 4 })).rejects.toThrow("no valid position");
    await expect(generate(stuck(), { count: 0 })).rejects.toThrow(InputError);
    await expect(generate(stuck(), { count: 1000, length: 1e6 })).rejects.toThrow("50,000,000 values");
    await expect(generate(stuck({ valid: () => true }), { to: 2n ** 60n })).rejects.toThrow("past 2^53");
    await expect(generate(stuck({ examples: [{ position: [5], winner: "alice" }] }))).rejects.toThrow(RulesError);
  });
});
