import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { impartial, int, misere, table, text, tuple } from "whowins";
import { coins, heapGame, queens, rowEnds } from "whowins/games";
import { csvLines } from "../../src/io/table/csv.js";
import { inkOn, paletteOf } from "../../src/io/table/palette.js";
import { plotSvg } from "../../src/io/table/plot.js";
import { ticksOf } from "../../src/io/table/scale.js";
import { folderWith, whowins, whowinsJson } from "../cli/run.js";
import { solveByDefinition } from "./definition.js";

const oneTwoK = impartial({
  position: tuple({ n: int(), k: int({ min: 3 }) }),
  moves: ([n, k]) => [1, 2, k].filter((take) => take <= n).map((take) => [n - take, k]),
});

test.each([
  ["a heap game", heapGame("octal:0.77"), { to: 9 }, 10],
  ["its misère form", misere(heapGame("octal:0.77")), { to: 7 }, 8],
  ["a game with a solution", coins, { to: 7 }, 64],
  ["a scored game", rowEnds, { to: 3, length: 2 }, 20],
  ["a pinned field", oneTwoK, { to: 12, fix: { k: 30 } }, 13],
])("the rows of %s agree with the definition", async (_, game, options, count) => {
  const { rows, ...figures } = await table(game, options);
  expect(rows).toHaveLength(count);
  for (const { position, ...value } of rows) {
    const { turns: _turns, ...expected } = solveByDefinition(game, position);
    expect(value).toEqual(expected);
  }
  expect(figures.bob).toBe(rows.filter((row) => row.winner === "bob").length);
  expect(await table(game, { ...options, summary: true })).toEqual(figures);
});

test("one queen has no row on the goal, and no value where it wins at once", async () => {
  const { rows } = await table(queens, { part: true, to: 2 });
  expect(rows.map((row) => row.grundy)).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
    0,
    undefined,
    0,
    undefined,
  ]);
});

test("too many rows are refused with their count", async () => {
  await expect(table(coins, { to: 99_999 })).rejects.toThrow(/10,000,000,000 rows/);
  await expect(table(queens, { to: 10n ** 18n, length: 1e6 })).rejects.toThrow(/more than 1e\+308 rows/);
});

test("users' text stays text", async () => {
  const signs = impartial({ position: text('+-"', { minLength: 3 }), moves: () => [] });
  const lines = [...csvLines(signs.position, (await table(signs)).rows)];
  expect(lines).toContain("'+-+,bob,0");
  expect(lines).toContain('"""+""",bob,0');
  const svg = plotSvg("<script>&", [{ position: 0, winner: "bob" }], [{ name: "n", low: 0, high: 0 }]);
  expect(svg).toContain("&#60;script&#62;&#38;");
});

test("ticks are round whole numbers within the scale, and no more than fit", () => {
  const ticks = (low: number, high: number, most = 8) => ticksOf({ name: "n", low, high, size: 100 }, most);
  expect([ticks(5, 5), ticks(0, 1), ticks(-2, 2)]).toEqual([[5], [0, 1], [-2, -1, 0, 1, 2]]);
  expect(ticks(1, 100)).toEqual([20, 40, 60, 80, 100]);
  for (let high = 1; high < 2000; high++) {
    expect(ticks(0, high).every(Number.isInteger)).toBe(true);
    expect(ticks(0, high).length).toBeLessThanOrEqual(9);
  }
});

test("scores are shaded from dark through white, and their numbers stay readable", () => {
  const rows = [-4, 0, 4].map((score) => ({ position: 0, winner: "draw" as const, score }));
  const colours = rows.map(paletteOf(rows).colour);
  expect(colours).toEqual(["rgb(22, 33, 62)", "rgb(246, 246, 242)", "rgb(219, 121, 38)"]);
  expect([...colours, "#16213e"].map(inkOn)).toEqual(["#ffffff", "#16213e", "#16213e", "#ffffff"]);
});

describe("the command", () => {
  test("lists the rarer outcome first", async () => {
    const { stdout } = await whowins(["table", "nim", "--to", "3"]);
    expect(stdout).toMatch(/^Bob wins: 10 positions\n[^A]*1 2 3[^A]*\nAlice wins: 24 positions/);
  });

  test("gives rows as JSON", async () => {
    const { rows } = await whowinsJson(["table", "coins", "--to", "4", "--fix", "y=3"]);
    expect(rows.at(-1)).toEqual({ position: [4, 3], winner: "alice" });
  });

  test("draws Wythoff's lost positions dark", async () => {
    const cwd = folderWith();
    await whowins(["table", "wythoff", "--to", "9", "--plot", "w.png"], { cwd });
    const { data, width, channels } = decode(readFileSync(join(cwd, "w.png")));
    const red = (x, y) => data[channels * ((52 + 620 - 62 * y - 31) * width + 84 + 62 * x + 31)];
    expect([red(3, 5), red(7, 4)].every((value) => value < 50)).toBe(true);
    expect([red(3, 4), red(5, 5)].every((value) => value > 200)).toBe(true);
  });

  test.each([
    [["nim", "--to", "3", "--plot", "a.svg"], /one number or two/],
    [["coins", "--to", "3", "--plot", "a.gif"], /\.svg or a \.png/],
    [["coins", "--to", "3", "--fix", "z=1"], /the fields are x, y/],
    [["coins", "--to", "3", "--fix", "x=-1"], /at least 0/],
    [["coins", "--to", "3", "--part"], /no sum/],
    [["coins", "--to", "3", "--checkpoint", "a"], /one heap/],
    [["coins"], /--to 20/],
  ])("refuses %j", async (args, message) => {
    const { code, stderr } = await whowins(["table", ...args], { cwd: folderWith() });
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

test("a part is tabled by the solution of its sum, as search would", async () => {
  const options = { part: true, to: 25 };
  expect(await table(queens, options)).toEqual(await table(queens, { ...options, search: true }));
});
