import { expect, test } from "vitest";
import { grid, impartial, int, list, move, multiset, scored, text, tuple } from "whowins";
import { changesOf } from "../../web/src/pictures/changes.js";
import { layoutsAfter } from "../../web/src/pictures/places.js";
import { removalsOf } from "../../web/src/worker/removals.js";

test.each([
  ["a pile", int(), 7, 4, { "": 4 }],
  ["a card", list(int()), [3, 1, 3], [null, 1, 3], { "/0": undefined }],
  ["a field", tuple({ a: multiset(int()), b: int() }), [[1, 2], 5], [[1, 0], 5], { "/0/1": 0 }],
  ["letters", text("TF."), "T.F", ".TF", { "/0": ".", "/1": "T" }],
  ["the letter at the end, not its equal within", text("ab"), "aab", "ab", { "/0": undefined }],
  ["cells", grid(".#"), ["..", ".."], [".#", ".#"], { "/0/1": "#", "/1/1": "#" }],
  ["nothing, without a next position", int(), 7, undefined, {}],
])("a move changes %s", (_, shape, from, to, changes) => {
  expect(Object.fromEntries(changesOf(shape, from, to))).toStrictEqual(changes);
});

// biome-ignore format: a row for each case
test.each([
  ["a pile stays where it was", multiset(int()), [7, 3, 5], [1, 3, 5], [[1, 3, 5]]],
  ["any of equal piles may shrink", multiset(int()), [4, 9, 4], [1, 4, 9], [[1, 9, 4], [4, 9, 1]]],
  ["a pile that goes leaves a gap", multiset(int()), [null, 7, 3], [3], [[null, null, 3]]],
  ["the parts of a pile take its place", multiset(int()), [7, 3], [2, 3, 4], [[2, 4, 3]]],
  ["of equal cards, that at the end goes", list(int()), [7, 7, 1], [7, 1], [[null, 7, 1]]],
  ["cards beside a gap keep their places", list(int()), [null, 7, 2, 1], [7, 2], [[null, 7, 2, null]]],
])("%s", (_, shape, layout, to, layouts) => {
  expect(layoutsAfter(shape, layout, to)).toEqual(layouts);
});

const goneBy = (game, row) => removalsOf(game, { parts: [row], apart: false }, "alice").map(({ gone }) => gone);

test("the rules show which of equal cards a move takes", () => {
  const second = scored({ position: list(int()), moves: (row) => [move(row.toSpliced(1, 1), { points: row[1] })] });
  expect(goneBy(second, [7, 7, 7])).toEqual([["/1"]]);
  expect(layoutsAfter(list(int()), [7, 7, 7], [7, 7], ["/1"])).toEqual([[7, null, 7]]);
});

test("nothing is said of rules that act otherwise on boxed numbers", () => {
  const pairs = impartial({ position: list(int()), moves: (row) => [row[0] === row[1] ? row.slice(2) : row.slice(1)] });
  expect(goneBy(pairs, [7, 7, 7])).toEqual([undefined]);
});
