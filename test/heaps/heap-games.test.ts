import { expect, test } from "vitest";
import { InputError, misere, split, sumOf } from "whowins";
import { heapGame } from "../../src/games/heap-games.js";

test.each([
  ["subtract:5,2,3,2", { kind: "subtract", takes: [2, 3, 5] }],
  ["subtract:{1, 3}", { kind: "subtract", takes: [1, 3] }],
  ["subtract:7,1-3,2..4", { kind: "subtract", takes: [1, 2, 3, 4, 7] }],
  ["octal:0.77", { kind: "octal", digits: [0, 7, 7] }],
  ["octal:.770", { kind: "octal", digits: [0, 7, 7] }],
  ["octal:4.07", { kind: "octal", digits: [4, 0, 7] }],
  ["octal:4", { kind: "octal", digits: [4] }],
  ["grundy", { kind: "grundy" }],
  ["nim", undefined],
  ["octal.ts", undefined],
])("%s is read", (name, heap) => {
  expect(heapGame(name)?.rules.heap).toEqual(heap);
});

test.each([
  ["subtract:", /needs the amounts/],
  ["subtract:0,1", /at least 1/],
  ["subtract:1,-2", /"-2" is not a whole number/],
  ["subtract:1.5", /"1.5" is not a whole number/],
  ["subtract:9-3", /is empty/],
  ["subtract:1-1000001", /at most 1,000,000 takes/],
  ["subtract:99999999999999999999", /largest take/],
  ["octal:", /not a code/],
  ["octal:0.78", /digit 8/],
  ["octal:77", /did you mean "0.77"/],
  ["octal:2.7", /0 or 4/],
  [`octal:0.${"7".repeat(101)}`, /at most 100 digits/],
])("%s is refused", (name, message) => {
  expect(() => heapGame(name)).toThrow(InputError);
  expect(() => heapGame(name)).toThrow(message);
});

test.each([
  ["subtract:2,3,5", 4, [2, 1]],
  ["octal:0.137", 1, [0]],
  ["octal:0.137", 6, [4, 3, split(1, 2)]],
  ["octal:4.2", 4, [split(1, 3), split(2, 2), 3]],
  ["grundy", 6, [split(1, 5), split(2, 4)]],
])("%s has the moves of its definition from %i", (name, heap, options) => {
  expect([...heapGame(name).rules.moves(heap, "alice")]).toEqual(options);
});

test("the rules are told in a line", () => {
  expect(heapGame("subtract:1-4,7,8").about).toBe("Take 1 to 4, 7 or 8 from a heap. Who cannot move loses.");
});

test("a sum keeps the kernels, and misère play leaves them", () => {
  const sum = sumOf(heapGame("octal:0.77"));
  expect(sum.rules.heap).toBeDefined();
  expect(misere(sum).rules.heap).toBeUndefined();
});
