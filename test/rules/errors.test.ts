import { expect, test } from "vitest";
import { impartial, int, solve } from "whowins";
import { isBeyondRules } from "../../src/explore/reach.js";
import { ruleThrew } from "../../src/rules/guard.js";

test.each([
  ["RangeError", new RangeError("Maximum call stack size exceeded"), true],
  ["Firefox's InternalError", Object.assign(new Error("too much recursion"), { name: "InternalError" }), true],
  ["TypeError", new TypeError("x is not a function"), false],
])("whether a %s in the rules only puts a position beyond them", (_, cause, isBeyond) => {
  expect(isBeyondRules(ruleThrew("moves", 7, cause))).toBe(isBeyond);
});

test.each([
  [
    { about: "The pile is odd.", valid: (n) => n % 2 === 1 },
    "4 is not a valid position of this game. The pile is odd.",
  ],
  [{ valid: (n) => n % 2 === 1 }, "4 is not a valid position of this game, which needs n % 2 === 1"],
  [{ valid: Number.isNaN }, "4 is not a valid position of this game: its `valid` refuses it"],
])("a position that `valid` refuses is told the game's rule", async (fields, message) => {
  await expect(solve(impartial({ position: int(), moves: () => [], ...fields }), 4)).rejects.toThrow(message);
});
