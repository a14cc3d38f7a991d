import { expect, test } from "vitest";
import { impartial, int, partizan } from "whowins";
import { COSTLY, Oracle, optionsOf, VALUELESS } from "../../src/explore/oracle.js";
import { Budget } from "../../src/rules/limits.js";

const moves = (n) => [1, 2, 3].filter((k) => k <= n).map((k) => n - k);

test("it answers by the rules, whatever the solution says", async () => {
  const game = impartial({ position: int(), moves, solution: () => ({ winner: "alice" }) });
  expect(await new Oracle(game, new Budget()).truth(8, 60)).toBe("bob");
  expect(await new Oracle(game, new Budget(), { measure: "grundy" }).truth(7, 60)).toBe(3);
});

test.each([
  ["time", {}, 0.01],
  ["memory", { maxMemory: 2 }, 60],
])("after it runs out of %s on one position, it answers the next", async (_, limits, seconds) => {
  const budget = new Budget(limits);
  const oracle = new Oracle(impartial({ position: int(), moves }), budget);
  expect(await oracle.truth(1e12, seconds)).toBe(COSTLY);
  expect(await budget.run(oracle.answer(4001))).toBe("alice");
});

test("a cycle is a draw, and has no Grundy value", async () => {
  const oracle = new Oracle(impartial({ position: int(), moves: (n) => [n] }), new Budget());
  expect(await oracle.truth(1, 60)).toBe("draw");
  expect(await oracle.within(60, oracle.answer(1, "grundy"))).toBe(VALUELESS);
  expect(oracle).toMatchObject({ draws: 1, sawCycle: true, theoryFailed: true });
});

test("a position where play has ended has no options", () => {
  const game = partizan({ position: int(), moves, ending: (n) => (n === 5 ? "draw" : undefined) });
  expect([5, 9].map((n) => [...optionsOf(game, n, "alice", 2)])).toEqual([[], [8, 7]]);
});
