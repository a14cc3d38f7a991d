import * as v from "valibot";
import { expect, test } from "vitest";
import { grid, int, list, text, tuple } from "whowins";
import { isSmall, Message, REPLIES } from "../../web/src/sandbox/protocol.js";

const INFO = { kind: "impartial", shape: int(), isSum: false, hasSolution: false, hasStart: false };
const ANSWER = { position: 1, text: "1", first: "alice", winner: "alice", moves: [], reason: "", method: "" };

function holdingItself() {
  const shape: Record<string, unknown> = { kind: "list", minLength: 1 };
  shape.item = shape;
  return shape;
}

test("every shape passes", () => {
  const shape = tuple({ a: list(int({ max: 10n ** 30n })), b: text("xo"), c: grid(".#") });
  expect(v.is(REPLIES.describe, { ...INFO, shape })).toBe(true);
  expect(v.is(REPLIES.solve, ANSWER)).toBe(true);
});

test.each([
  ["a shape that holds itself", REPLIES.describe, { ...INFO, shape: holdingItself() }],
  ["a grid without letters", REPLIES.describe, { ...INFO, shape: { kind: "grid", alphabet: "", tile: [] } }],
  ["an object in place of text", REPLIES.solve, { ...ANSWER, reason: { type: "img", props: {} } }],
  ["an unknown winner", REPLIES.solve, { ...ANSWER, winner: "carol" }],
  ["a billion moves", REPLIES.solve, { ...ANSWER, moves: new Array(1e9) }],
  ["a megabyte of reason", REPLIES.solve, { ...ANSWER, reason: "x".repeat(1e6) }],
  ["an unknown message", Message, { type: "navigate" }],
])("the page refuses %s", (_, schema, reply) => {
  expect(v.is(schema, reply)).toBe(false);
});

test("only small, plain states are drawn", () => {
  expect([7, 10n ** 18n, ["..", ".#"], { parts: [1, 2] }].map(isSmall)).toEqual([true, true, true, true]);
  const large = [new Array(1e9), "x".repeat(3000), holdingItself(), new Map(), 1n << 100_000n];
  expect(large.map(isSmall)).toEqual([false, false, false, false, false]);
});
