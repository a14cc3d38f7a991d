import { describe, expect, it } from "vitest";
import { impartial, int, list, move, scored, solve, table, tuple } from "whowins";
import { gameOf } from "../compile/programs.js";

const both = (game, position, options = {}) =>
  Promise.all([true, false].map((compile) => solve(game, position, { ...options, compile })));

describe("the engine on compiled rules", () => {
  const wythoff = impartial({
    position: tuple({ x: int(), y: int() }),
    *moves([x, y]) {
      for (let k = 1; k <= x; k++) yield [x - k, y];
      for (let k = 1; k <= y; k++) yield [x, y - k];
      for (let k = 1; k <= Math.min(x, y); k++) yield [x - k, y - k];
    },
  });
  const chomp = impartial({
    position: list(int()),
    moves: (rows) =>
      rows.flatMap((length, row) =>
        Array.from({ length }, (_, keep) => rows.map((own, at) => (at < row ? own : Math.min(own, keep)))),
      ),
  });
  const ends = scored({
    position: list(int()),
    moves: (a) =>
      a.length > 0 ? [move(a.slice(1), { points: a[0] }), move(a.slice(0, -1), { points: a.at(-1) })] : [],
  });

  it.each([
    ["a short search", wythoff, [5, 8]],
    ["a search that outgrows its draft and its box", wythoff, [130, 90]],
    ["short keys", chomp, [9, 9, 8, 8, 7, 7, 3]],
    ["long keys", chomp, [300, 2, ...Array(14).fill(1)]],
    ["slices, deeper than the recursion goes", ends, Array.from({ length: 450 }, (_, at) => (at * at) % 17)],
  ])("gives the same answer, moves and reason as the rules as written: %s", async (_, game, position) => {
    const [compiled, written] = await both(game, position);
    expect([compiled.compiled, written.compiled]).toEqual([true, false]);
    expect({ ...compiled, compiled: false }).toEqual(written);
  });

  it.each([
    ["falsy options that are filtered out", "([x, y]) => [x > 0 && [x - 1, y], y > 1 && [x, y - 2]].filter(Boolean)"],
    ["the same after map", "([x, y]) => [1, 3].map((k) => k <= x && [x - k, y]).filter(Boolean)"],
    [
      "a label that changes the options",
      "function* ([x, y]) { let most = 1; const name = () => most++; for (let k = 1; k <= Math.min(most, x, 3); k++) yield move([x - k, y], { label: String(name()) }); }",
    ],
  ])("compiles %s", async (_, moves) => {
    const game = await gameOf(`import { impartial, int, move, tuple } from "whowins";
      export default impartial({ position: tuple({ x: int(), y: int() }), moves: ${moves} });`);
    const [compiled, written] = await both(game, [40, 5]);
    expect([compiled.compiled, { ...compiled, compiled: false }]).toEqual([true, written]);
  });

  it("sees a variable around the rules change between two calls", async () => {
    let most = 2;
    const takes = [1];
    const game = impartial({ position: int(), moves: (n) => [...takes, most].filter((k) => k <= n).map((k) => n - k) });
    const rows = async (compile) => (await table(game, { to: 30, compile })).rows;
    for (const change of [() => {}, () => most++, () => takes.push(4)]) {
      change();
      expect((await solve(game, 9)).compiled).toBe(true);
      expect(await rows(true)).toEqual(await rows(false));
    }
  });

  it("allows for a fraction or a missing item only once the rules need that", async () => {
    const game = impartial({
      position: int(),
      moves(n) {
        const half = n / 2;
        return n > 0 ? [Math.floor(half), n - 1] : [];
      },
    });
    const [compiled, written] = await both(game, 37);
    expect(compiled).toMatchObject({ compiled: true, grundy: written.grundy });
  });

  it.each([
    "[s[n], s[n + 1]].filter(Boolean).length",
    "[s[n], s[n + 1]].filter((letter) => letter !== undefined).length",
    "(() => { const row = rows[n]; const same = row; return same ? 2 : 1; })()",
    "(() => { const row = rows[n]; const same = row; return same?.length ?? 1; })()",
    '(() => { const letter = s[n]; const same = letter; return typeof same === "string" ? 2 : 1; })()',
  ])("does not take an item to be there where the rules ask if it is: %s", async (points) => {
    const game =
      await gameOf(`import { int, move, scored } from "whowins"; const s = "ab".repeat(400), rows = [...s].map(() => [1, 2]);
      export default scored({ position: int(), moves: (n) => (n < 900 ? [move(n + 1, { points: ${points}, again: true })] : []) });`);
    const [compiled, written] = await both(game, 0);
    expect(compiled).toMatchObject({ compiled: true, score: written.score });
  });

  it("warns of a difference from the rules as written, and goes on with those", async () => {
    let calls = 0;
    const limits = {
      get most() {
        return ++calls > 3 ? 2 : 1;
      },
    };
    const game = impartial({
      position: int(),
      moves: (n) => [1, 2].filter((k) => k <= n && k <= limits.most).map((k) => n - k),
    });
    const warnings = [];
    const { compiled, winner } = await solve(game, 30, { onWarning: (warning) => warnings.push(warning) });
    expect([compiled, winner, warnings]).toEqual([false, "bob", [expect.stringContaining("compiled rules differ")]]);
  });

  it.each([
    "const row = [[1]][n === 700 ? 1 : 0]; return n ? [n - row[0]] : [];",
    'if (n === 700) throw new Error("no"); return n ? [n - 1] : [];',
    "return n ? [n === 700 ? n / 3 : n - 1] : [];",
  ])("gives a fault far into the search the same message either way: %s", async (moves) => {
    const game = await gameOf(
      `import { impartial, int } from "whowins"; export default impartial({ position: int(), moves(n) { ${moves} } });`,
    );
    const [compiled, written] = await Promise.all(
      [true, false].map((compile) => solve(game, 5000, { compile }).catch((error) => error)),
    );
    expect(written.exitCode).toBe(2);
    expect([compiled.message, compiled.rule]).toEqual([written.message, written.rule]);
  });

  it("keeps to the limits, also where the rules have no loop", async () => {
    const cube = impartial({
      position: tuple({ x: int(), y: int(), z: int(), w: int() }),
      moves: ([x, y, z, w]) =>
        x && y && z && w
          ? [
              [x - 1, y, z, w],
              [x, y - 1, z, w],
              [x, y, z - 1, w],
              [x, y, z, w - 1],
            ]
          : [],
    });
    await expect(solve(cube, [95, 95, 95, 95], { timeout: 0.5 })).rejects.toMatchObject({ limit: "time" });
    await expect(solve(cube, [95, 95, 95, 95], { maxMemory: 20 })).rejects.toMatchObject({ limit: "memory" });
  });
});
