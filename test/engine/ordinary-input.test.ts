import { expect, test } from "vitest";
import { generate, impartial, int, judge, move, scored, solve, text, value } from "whowins";
import { clobber, cram, domineering, rowEnds, toadsAndFrogs } from "whowins/games";

test.each([true, false])("row-ends takes cards of 0, with search: %s", async (search) => {
  expect(await solve(rowEnds, [0, 0, 1, 0, 0, 2, 2], { search })).toMatchObject({ winner: "bob", score: -1 });
});

test("letters are read in the other case, unless case tells two of them apart", async () => {
  expect(await value(toadsAndFrogs, "tt..ff")).toMatchObject({ position: "TT..FF", value: "*" });
  expect(await solve(clobber, "XO|OX")).toMatchObject({ position: ["xo", "ox"], winner: "alice" });
  expect((await judge(clobber, "1\n2 2\nXO\nOX\n")).output).toBe("Alice\n");
  await expect(solve(impartial({ position: text("aAb"), moves: () => [] }), "aB")).rejects.toThrow('"B" at place 2');
});

test.each(Object.entries({ toadsAndFrogs, clobber, cram, domineering }))("an empty %s is 0", async (_, game) => {
  expect((await value(game, "")).value).toBe("0");
  for (const search of [true, false]) expect((await solve(game, "", { search })).winner).toBe("bob");
});

test("an empty row is in no test, and is refused where the rules give a minLength", async () => {
  const { cases } = await generate(toadsAndFrogs, { count: 12, length: 3 });
  expect(cases.map(({ position }) => position)).not.toContain("");
  const game = impartial({ position: text("ab", { minLength: 1 }), moves: () => [] });
  await expect(solve(game, "")).rejects.toThrow("has 0 letters, but needs at least 1");
});

test("points that are a bigint are told so", async () => {
  const game = scored({ position: int(), moves: (n) => (n > 0 ? [move(0, { points: 5n })] : []) });
  await expect(solve(game, 1)).rejects.toThrow("5n points, a bigint; points must be a number");
});
