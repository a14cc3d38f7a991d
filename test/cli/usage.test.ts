import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import newCommand from "../../src/cli/commands/new.js";
import { solve } from "../../src/engine/solve.js";
import { BUILT_IN_NAMES, builtIn } from "../../src/games/catalog.js";
import { loadGame } from "../../src/node/load.js";
import { positionsBySize } from "../../src/rules/enumerate.js";
import { isAdmissible } from "../../src/rules/referee.js";
import { folderWith, ROOT, whowins, whowinsJson } from "./run.js";

test.each([
  ["slove nim 1", "Did you mean solve?"],
  ["solve", "missing required argument 'game'"],
  ["solve coins", "the position is missing: give (x, y)"],
  ["solve coins -3 1 --json", "x is -3, but must be at least 0"],
  ["solve coins 1 1 --lime", "Did you mean --line?"],
  ["solve coins 1 1 --moves -1", "--moves must be at least 0"],
  ["solve coins 1 1 --timeout soon", "--timeout must be a number above 0"],
  ["solve coins 1 1 --first carol", "--first must be alice or bob"],
  ["solve queens 1 2 --misere", "a goal decides this game"],
  ["judge coins none.txt", "cannot read none.txt"],
])("%s is exit 2, with one message", async (words, message) => {
  const { code, stdout, stderr } = await whowins(words.split(" "));
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^whowins: /);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("help and version", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(await whowins(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await whowins(["--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("discover") });
  expect(await whowins(["help", "solve"])).toMatchObject({ code: 0, stdout: expect.stringContaining("--winner-only") });
});

test("games lists every built-in with its rules", async () => {
  const { games } = await whowinsJson(["games"]);
  expect(games.map(({ name }) => name)).toEqual(expect.arrayContaining([...BUILT_IN_NAMES]));
  expect(games.filter(({ about }) => about.length < 20)).toEqual([]);
});

test("new writes rules that work, and never overwrites", async () => {
  const cwd = folderWith({ "mine.ts": "precious" });
  expect(await whowins(["new", "mine.ts"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("exists"),
  });
  expect(readFileSync(join(cwd, "mine.ts"), "utf8")).toBe("precious");
  expect((await whowins(["new", "fresh.ts"], { cwd })).code).toBe(0);
  expect(await whowinsJson(["solve", "fresh.ts", "7"], { cwd })).toMatchObject({ winner: "bob" });
});

test.each([...BUILT_IN_NAMES, "subtract:2,3,5", "octal:4.137", "grundy"])(
  "a copy of %s is the same game",
  async (like) => {
    const [folder, original] = [folderWith(), await builtIn(like)];
    for (const file of [join(folder, "copy.ts"), join(folder, "copy.mjs")]) {
      await newCommand.run({ args: [file], flags: { like }, report() {} } as never);
      const copy = await loadGame(file);
      let compared = 0;
      for (const position of positionsBySize(original.position)) {
        if (!isAdmissible(original, position)) continue;
        const { winner, grundy, score } = await solve(original, position, { search: true, moves: 0 });
        const copied = await solve(copy, position, { moves: 0 });
        expect([copied.winner, copied.score, copied.grundy ?? grundy]).toEqual([winner, score, grundy]);
        if (++compared === 15) break;
      }
      expect(compared).toBe(15);
    }
  },
);
