import { expect, test } from "vitest";
import { nearWords } from "../../src/io/near-words.js";

test.each([
  ["bit_length", ["bitLength"]],
  ["popcnt", ["popcount"]],
  ["gdc", ["gcd"]],
  ["bitwise", ["bitLength", "bitAt"]],
  ["b", []],
  ["factorial", []],
])("%s is near %j", (typed, meant) => {
  expect(nearWords(typed, ["bitLength", "bitAt", "popcount", "gcd"])).toEqual(meant);
});
