import { describe, expect, test } from "vitest";
import { check, generate, impartial, int, list, text, tuple } from "whowins";
import { builtIn } from "../../src/games/catalog.js";
import { inBounds } from "../../src/rules/positions.js";
import { testFiles } from "../../src/tasks/generate/files.js";
import { generate as generateByRules } from "../../src/tasks/generate/generate.js";
import { solveByDefinition } from "../engine/definition.js";
import kiln from "../fixtures/rules/kiln.js";

const KILN_LAW = "y == 0 ? false : y == 1 ? true : y == 2 ? x != 0 : (x + y) % 2 == 1";
const KILN_MISTAKES = [
  ([x, y]) => y === 1 || (y >= 2 && (x + y) % 2 === 1),
  ([x, y]) => y === 1 || y === 2 || (y > 2 && (x + y) % 2 === 1),
];
const catches = (cases, aliceWins) =>
  cases.some(({ position, winner }) => aliceWins(position) !== (winner === "alice"));
/** A program that answers each case of a standard input by `aliceWins`, from the case's words. */
const programOf = (aliceWins) => async (input) => {
  const cases = input.trim().split("\n").slice(1);
  const stdout = cases.map((line) => (aliceWins(line.split(" ").map(Number)) ? "Alice\n" : "Bob\n")).join("");
  return { end: "exit", status: 0, stdout, stderr: "" };
};

describe("mutants", () => {
  test.each([undefined, KILN_LAW])(
    "both of kiln's mistakes are caught with seeds 1 to 20, given the law %s",
    async (claim) => {
      for (let seed = 1; seed <= 20; seed++) {
        const { cases, lost, mutants } = await generateByRules(kiln, { seed, claim });
        expect(
          KILN_MISTAKES.map((mistake) => catches(cases, mistake)),
          `seed ${seed}`,
        ).toEqual([true, true]);
        expect(Math.abs(lost - 10)).toBeLessThanOrEqual(2);
        expect(mutants).toMatchObject({ alive: [], isGuess: !claim });
        for (const { position, winner } of cases.filter(({ position: [x, y] }) => x + y < 30))
          expect(solveByDefinition(kiln, position).winner).toBe(winner);
      }
    },
  );

  test("too few cases leave some alive, and those are named", async () => {
    const { mutants } = await generateByRules(kiln, { count: 4, claim: KILN_LAW });
    expect(mutants.alive.length).toBeGreaterThan(0);
    expect(mutants.killed + mutants.alive.length).toBe(mutants.total);
    expect(mutants.alive.join()).toContain("in place of");
  });

  test("a sum that overflows 32 bits is caught, and each branch has a large case", async () => {
    const wins = ([x, y]) => y === 7 || x + y > 3e9;
    const game = impartial({
      position: tuple({ x: int(), y: int() }),
      moves: () => [],
      solution: (position, player) => ({ winner: wins(position) === (player === "alice") ? "alice" : "bob" }),
    });
    const { cases } = await generateByRules(game, { to: 2e9, claim: "y == 7 || x + y > 3000000000" });
    expect(catches(cases, ([x, y]) => y === 7 || ((x + y) | 0) > 3e9)).toBe(true);
    expect(cases.some(({ position: [x, y] }) => y === 7 && x > 1e8)).toBe(true);
  });

  test("the first file holds all the smallest positions", async () => {
    const game = await builtIn("coins");
    const { cases, lost } = await generate(game, { count: 60, perFile: 21, to: 1e9 });
    expect(new Set(cases.slice(0, 21).map(({ position: [x, y] }) => x + y <= 5 && `${x} ${y}`)).size).toBe(21);
    expect(cases.slice(0, 21).every(({ position: [x, y] }) => x + y <= 5)).toBe(true);
    expect(Math.abs(lost - 30)).toBeLessThanOrEqual(6);
  });
});

describe("against", () => {
  test("puts in the smallest case that a program fails, and finds none for a right one", async () => {
    const right = ([x, y]) => Math.floor(x / 2) > Math.floor(y / 2);
    const wrong = ([x, y]) => right([x, y]) !== (x >= 1000 && y >= 77);
    const programs = Object.entries({ wrong, right }).map(([program, own]) => ({ program, run: programOf(own) }));
    const { cases, against } = await generate(await builtIn("coins"), { to: 1e9, against: programs });
    expect(cases[against[0].failedOn]).toMatchObject({ position: [1000, 77], kind: "against", winner: "alice" });
    expect(against[1]).toEqual({ program: "right", failedOn: null, caughtBy: [] });
  });
});

describe("sizes", () => {
  const word = impartial({
    position: tuple({ n: int(), s: text("ab") }),
    valid: ([n, s]) => n === s.length,
    moves: ([n, s]) => (n > 0 ? [[n - 1, s.slice(1)]] : []),
  });

  test("a number that `valid` ties to a length follows it, unless --to holds it back", async () => {
    expect(await generate(word, { length: 500, count: 6 })).toMatchObject({ longest: 500, shortfalls: [] });
    expect(await generate(word, { length: 500, to: 50, count: 6 })).toMatchObject({
      longest: 50,
      shortfalls: ["The greatest length is 50, not the 500 asked for."],
    });
  });

  test("--to goes by field", async () => {
    const game = await builtIn("coins");
    const { cases, largest } = await generate(game, { to: { x: 10n ** 18n, y: 7 } });
    expect(largest).toBe(10n ** 18n);
    expect(Math.max(...cases.map(({ position }) => position[1]))).toBe(7);
    await expect(generate(game, { to: { z: 1 } })).rejects.toThrow("the fields with numbers are x, y");
    const claim = "y > 7 || floor(x / 2) > floor(y / 2)";
    expect((await check(game, { claim, to: { x: 30, y: 7 } })).holds).toBe(true);
    expect((await check(game, { claim, to: { x: 30, y: 8 } })).holds).toBe(false);
  });

  test("--full goes to the bounds, and needs them", async () => {
    const game = (item) => impartial({ position: list(item, { maxLength: 40 }), moves: () => [] });
    expect(await generate(game(int({ max: 5000 })), { full: true, count: 4 })).toMatchObject({
      largest: 5000,
      longest: 40,
    });
    await expect(generate(game(int()), { full: true })).rejects.toThrow("none for a (give --to)");
  });

  test("--total-length holds in each file, and in one input", async () => {
    const game = await builtIn("nim");
    const total = (cases) => cases.reduce((sum, { position }) => sum + position.length, 0);
    const options = { count: 30, length: 1000, totalLength: 1000, perFile: 10 };
    const { cases, longest } = await generate(game, options);
    expect(longest).toBe(1000);
    for (const file of testFiles(game, cases, options))
      expect(total(file.cases.map((at) => cases[at]))).toBeLessThanOrEqual(1000);
    const one = await generate(game, { ...options, perFile: undefined });
    expect(total(one.cases)).toBeLessThanOrEqual(1000);
    expect(one.longest).toBeGreaterThanOrEqual(500);
  });

  test("the quick look at a list's bounds agrees with the look at each item", () => {
    const item = int({ min: -3, max: 2 ** 31 });
    for (const value of [-4, -3, -0, 0.5, 2 ** 31, 2 ** 31 + 1, 5n, "1", Number.NaN, undefined])
      expect(inBounds(list(item), [1, value]), String(value)).toBe(inBounds(item, value));
  });
});
