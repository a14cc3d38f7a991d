import { expect, test } from "vitest";
import { impartial, int, list, partizan, RulesError, solve, tuple } from "whowins";
import { whowins } from "../cli/run.js";

const position = tuple({ x: int(), y: int() });
const steps = (x, y) => [...(x > 0 ? [[x - 1, y]] : []), ...(y > 0 ? [[x, y - 1]] : [])];
const moves = ([x, y]) => steps(x, y);

test.each(["solve 2 1", "value 2 1", "play 2 1", "table --to 3", "check --claim false", "generate", "discover"])(
  "%s names the line and the fix",
  async (words) => {
    const [command, ...rest] = words.split(" ");
    expect(await whowins([command, "test/fixtures/faults/fields-by-name.js", ...rest])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/fields-by-name\.js:6: moves reads x by its name.*Write \[x, y\]/),
    });
  },
);

const inHelper = (p) => steps(p.x, p.y);

test.each([
  ["moves", { moves: (p) => steps(p.x, p.y) }],
  ["moves", { moves: (p) => inHelper(p) }],
  ["moves", { moves: (p) => (p[0] > 0 ? [[p[0] - 1, p[1]]] : p.y > 0 ? [[0, 0]] : []) }],
  ["goal", { moves, goal: ({ x }) => x === 0 }],
  ["ending", { moves, ending: (p) => (p.x === 0 ? "draw" : undefined) }],
  ["valid", { moves, valid: (p) => p.x < 9 }],
  ["start", { moves: () => [], start: (p) => String(p.x) }],
  ["show", { moves, show: (p) => `${p.x}` }],
  ["describe", { moves, describe: (_, to) => `to ${to.x}` }],
  ["solution", { moves, solution: (p) => ({ winner: (p.x + p.y) % 2 ? "alice" : "bob" }) }],
])("%s may not read a field by its name (%#)", async (rule, fields) => {
  const solved = solve(partizan({ position, ...fields }), [2, 1]);
  await expect(solved).rejects.toThrow(RulesError);
  await expect(solved).rejects.toThrow(new RegExp(`${rule} reads [xy] by its name`));
});

test("nor a field of a tuple in a list", async () => {
  const game = impartial({ position: list(position), moves: (all) => (all[0]?.y > 0 ? [all.slice(1)] : []) });
  await expect(solve(game, [[2, 1]])).rejects.toThrow("moves reads y by its name");
});

test("the same rules are refused each time", async () => {
  const game = impartial({ position, moves: (p) => inHelper(p) });
  for (const x of [1, 2, 3]) await expect(solve(game, [x, 0])).rejects.toThrow("by its name");
});

test.each([
  ["fall back on the place", (p) => steps(p.x ?? p[0], p.y ?? p[1])],
  ["read the names of another object", ([x, y]) => [{ x, y }].flatMap((at) => steps(at.x, at.y))],
])("rules that %s get their answer", async (_, moves) => {
  const game = impartial({ position, moves });
  expect(await solve(game, [2, 1])).toMatchObject({ winner: "alice", grundy: 1 });
  expect(await solve(game, [60, 60])).toMatchObject({ winner: "bob" });
});

test("refuses a field that is read by name far down a long list", async () => {
  const game = impartial({ position: list(tuple({ x: int(), y: int() })), moves: (a) => (a.at(-1).x > 0 ? [[]] : []) });
  await expect(solve(game, Array(3000).fill([1, 2]))).rejects.toThrow(/reads x by its name/);
});
