import { expect, test } from "vitest";
import { check, impartial, int, judge, solve, table, value } from "whowins";

async function warningsOf(work) {
  const warnings = [];
  await work({ onWarning: (warning) => warnings.push(warning) });
  return warnings;
}

const TASKS = [
  ["solve", (game, options) => solve(game, 0, options)],
  ["value", (game, options) => value(game, 0, options)],
  ["judge", (game, options) => judge(game, "1 0", options)],
  ["table", (game, options) => table(game, { ...options, to: 0 })],
  ["check", (game, options) => check(game, { ...options, claim: "false", to: 0 })],
];

test.each(TASKS)("%s warns of a game with no move, but not of a position with none", async (_, task) => {
  const never = impartial({ position: int(), moves: (n) => (n < 0 ? [n - 1] : []) });
  const late = impartial({ position: int(), moves: (n) => (n > 500 ? [0] : []) });
  expect(await warningsOf((options) => task(never, options))).toContainEqual(
    expect.stringContaining("no position of this game seems to have a move"),
  );
  expect(await warningsOf((options) => task(late, options))).toEqual([]);
});

test("a move without its condition is warned of while the search goes on", async () => {
  const stop = new AbortController();
  const game = impartial({ position: int(), moves: (n) => [n - 2, n - 3] });
  const solved = solve(game, 10, { signal: stop.signal, onWarning: (warning) => stop.abort(new Error(warning)) });
  await expect(solved).rejects.toThrow(/play has gone as far as -\d+, and the search goes on/);
});
