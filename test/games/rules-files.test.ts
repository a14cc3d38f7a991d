import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { solve, value } from "whowins";
import * as games from "whowins/games";
import { requireExamples } from "../../src/engine/examples.js";
import { BUILT_IN_NAMES, builtIn } from "../../src/games/catalog.js";
import { standAlone } from "../../src/games/stand-alone.js";
import { parsePosition } from "../../src/io/spelling/parse.js";
import { Budget } from "../../src/rules/limits.js";
import { Random } from "../../src/rules/random.js";
import { admit, formatWhole, isAdmissible } from "../../src/rules/referee.js";
import { solveByDefinition } from "../engine/definition.js";
import { randomPosition } from "../explore/random-position.js";

const example = async (name) => (await import(`../../examples/${name}.ts`)).default;
const solveTyped = (game, typed, options) => solve(game, parsePosition(game, typed), options);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

describe("the built-in games", () => {
  test.each(BUILT_IN_NAMES)("%s has its rules in a line, obeys its examples, and reads what it shows", async (name) => {
    const game = await builtIn(name);
    expect(game.about).toMatch(/^.+\.$/);
    await requireExamples(game, new Budget());
    const random = new Random(1);
    for (let count = 0; count < 30; count++) {
      const position = randomPosition(game.position, random, { to: 9, length: 3 });
      if (isAdmissible(game, position))
        expect(admit(game, parsePosition(game, formatWhole(game, position)))).toEqual(position);
    }
  });

  test.each(BUILT_IN_NAMES)("%s shows its moves on the first screen, and its text stands alone", async (name) => {
    const text = standAlone(readFileSync(new URL(`../../src/games/${name}.ts`, import.meta.url), "utf8"));
    expect(text.split("\n").slice(0, 24).join("\n")).toContain("*moves(");
    expect(text).not.toContain('"./');
    const game = await builtIn(name);
    for (const [, field, from] of text.matchAll(/^ {2}(solution|parse): (\w+)\./gm)) {
      expect(Reflect.get(games, from)[field]).toBe(game[field]);
    }
    expect(/^ {2}parse\b/m.test(text)).toBe(game.parse !== undefined);
    expect(/^ {2}solution\b/m.test(text)).toBe(game.solution !== undefined && game.position.kind !== "grid");
  });

  test("are found by name, and nothing else is", async () => {
    expect((await solve(await builtIn("subtract:2,3"), 4)).moves.map(({ to }) => to)).toEqual([1]);
    for (const name of ["catalog", "../index", "queen", "constructor"]) expect(await builtIn(name)).toBeUndefined();
  });

  test("coins plays out as the statement does", async () => {
    const { line, reason } = await solveTyped(await builtIn("coins"), "4 11", { line: true });
    expect(line.map(({ to }) => to.join(" "))).toEqual(["2 11", "2 9", "0 9", "0 7"]);
    expect(reason).toBe(
      "Taking 2 at a time lasts longest: Alice has 2 moves, Bob has 5, and she needs more than he has.",
    );
  });

  test("a queen on (1,2) has a line of play, though every move loses", async () => {
    const { line, moves } = await solveTyped(await builtIn("queens"), "(1,2)", { line: true });
    expect(moves).toEqual([]);
    expect(line.map(({ label }) => label)).toEqual(["queen (1,2) to (0,2)", "queen (0,2) to (0,0)"]);
  });

  test("kayles has the known values", async () => {
    const game = await builtIn("kayles");
    const values = await Promise.all(range(0, 11).map(async (n) => (await solve(game, n)).grundy));
    expect(values).toEqual([0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
  });

  test("fibonacci-nim is lost at the Fibonacci numbers", async () => {
    const game = await builtIn("fibonacci-nim");
    expect(range(2, 22).filter((n) => solveByDefinition(game, n).winner === "bob")).toEqual([2, 3, 5, 8, 13, 21]);
  });

  test("chomp on a square is won by leaving two equal arms", async () => {
    const game = await builtIn("chomp");
    expect((await solveTyped(game, "4x4")).moves).toMatchObject([
      { to: [4, 1, 1, 1], label: "bite at row 2, column 2" },
    ]);
    await expect(solveTyped(game, "2 3")).rejects.toThrow("valid");
  });
});

describe("the examples", () => {
  const names = readdirSync(new URL("../../examples", import.meta.url))
    .filter((file) => file.endsWith(".ts"))
    .map((file) => file.replace(/\.ts$/, ""));

  test.each(names)("%s obeys its examples, and search agrees with the definition", async (name) => {
    const game = await example(name);
    await requireExamples(game, new Budget());
    const random = new Random(2);
    for (let count = 0; count < 12; count++) {
      const position = randomPosition(game.position, random, { to: name === "boxes" ? 2 : 5, length: 4 });
      const { winner, score } = solveByDefinition(game, position);
      expect(await solve(game, position)).toMatchObject({ winner, ...(score !== undefined && { score }) });
    }
  });

  test.each([
    // The first two results are from the tests of CGSuite and cgt-tools.
    ["hackenbush", [..."lrlrrllr"].map((colour, at) => `(${at + 1},${at + 2},${colour})`).join(" "), "77/128"],
    ["toppling-dominoes", "lrrlrrl", "Tiny(1/2)"],
    ["hackenbush", "(3,2,l) (2,1,e)", "^*"],
    ["snort", "3 | (1,2) (2,3)", "+-2"],
    ["amazons", "x...", "3"],
    ["amazons", "x.o", "*"],
  ])("%s at %s has the value %s", async (name, typed, form) => {
    const game = await example(name);
    expect((await value(game, parsePosition(game, typed))).value).toBe(form);
  });

  test.each([
    ["pick-numbers", "m=1 t=2", "draw"],
    ["pick-numbers", "m=10 t=11", "bob"],
    ["misere-nim", "1 1 1", "bob"],
    ["token-on-a-graph", "1 | (1,2) (2,1) (2,3) (3,4)", "draw"],
    ["token-on-a-graph", "1 | (1,2) (2,1) (2,3)", "bob"],
  ])("%s at %s is %s", async (name, typed, winner) => {
    expect((await solveTyped(await example(name), typed)).winner).toBe(winner);
  });
});
