import { expect, test } from "vitest";
import { grid, int, list, multiset, text, tuple } from "whowins";
import { changesOf, inPlaces } from "../../web/src/pictures/changes.js";

test.each([
  ["a pile", int(), 7, 4, { "": 4 }],
  ["a pile of a multiset, though the order changes", multiset(int()), [7, 3, 5], [1, 3, 5], { "/0": 1 }],
  ["a pile that splits", multiset(int()), [3, 7], [2, 3, 4], { "/1": undefined }],
  ["the left card", list(int()), [3, 1, 3], [1, 3], { "/0": undefined }],
  ["the right card", list(int()), [3, 1, 3], [3, 1], { "/2": undefined }],
  ["a field", tuple({ a: multiset(int()), b: int() }), [[1, 2], 5], [[0, 1], 5], { "/0/1": 0 }],
  ["letters", text("TF."), "T.F", ".TF", { "/0": ".", "/1": "T" }],
  ["cells", grid(".#"), ["..", ".."], [".#", ".#"], { "/0/1": "#", "/1/1": "#" }],
  ["nothing, without a next position", int(), 7, undefined, {}],
])("a move changes %s", (_, shape, from, to, changes) => {
  expect(Object.fromEntries(changesOf(shape, from, to))).toStrictEqual(changes);
});

test("piles keep their places through a game, though the engine sorts them", () => {
  const sorted = [
    [3, 5, 7],
    [1, 3, 5],
    [0, 1, 3],
  ];
  expect(inPlaces(multiset(int()), sorted)).toEqual([3, 0, 1]);
  expect(inPlaces(list(int()), sorted)).toEqual([0, 1, 3]);
});
