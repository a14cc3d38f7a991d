import { describe, expect, test } from "vitest";
import {
  InputError,
  impartial,
  int,
  LimitError,
  list,
  misere,
  move,
  partizan,
  RulesError,
  scored,
  solve,
  split,
  sumOf,
  text,
  tuple,
} from "whowins";
import { requireExamples } from "../../src/engine/examples.js";
import { Budget } from "../../src/rules/limits.js";

const takes = (n) => [1, 2, 3].filter((k) => k <= n).map((k) => n - k);
const endless = impartial({ position: int(), moves: (n) => [n + 1, n + 2] });

describe.each([{}, { winnerOnly: true }])("rules that change their argument, with %o", (options) => {
  const nim = (moves) => solve(impartial({ position: list(int()), moves }), [1, 2, 3], options);

  test("yielding it and undoing the change gets the right answer", async () => {
    const result = await nim(function* (piles) {
      for (const [index, size] of piles.entries()) {
        for (piles[index] = 0; piles[index] < size; piles[index]++) yield piles;
      }
    });
    expect(result.winner).toBe("bob");
  });

  test("collecting it and undoing the change is refused, not called a draw", async () => {
    const collect = (piles) => {
      const found = [];
      for (const [index, size] of piles.entries()) {
        for (piles[index] = 0; piles[index] < size; piles[index]++) found.push(piles);
      }
      return found;
    };
    await expect(nim(collect)).rejects.toThrow(/changed its argument at \[1, 2, 3\]/);
  });

  test("leaving it changed is refused", async () => {
    await expect(nim((piles) => (piles.pop() ? [[...piles]] : []))).rejects.toThrow(/changed its argument/);
  });

  test("returning it unchanged is a pass", async () => {
    expect((await nim((piles) => [piles])).winner).toBe("draw");
  });
});

test.each([
  ["NaN", int(), 5, (n) => [n === 3 ? Number.NaN : n - 1], /moves gave NaN at 3/],
  ["a fraction", int(), 5, (n) => [n / 2], /2\.5 at 5/],
  ["a number past 2^53", int(), 1, (n) => [n * 2], /past 2\^53/],
  ["a short tuple", tuple({ x: int(), y: int() }), [1, 1], ([x]) => [[x]], /\[1\] at \[1, 1\].*needs 2: x, y/],
  ["a strange letter", text("ab"), "ab", () => ["ac"], /"c" at place 2/],
  ["nothing", int(), 1, () => undefined, /must return an array/],
  ["points", int(), 1, () => [move(0, { points: 1 })], /only in a scored/],
  ["a misspelt detail", int(), 1, () => [move(0, { agian: true })], /"agian"/],
  ["an exception", int(), 4, (n) => [n > 2 ? n - 1 : n.x.y], /moves failed at 2/],
])("%s from moves is refused with the position it came from", async (_, position, start, moves, message) => {
  const error = await solve(impartial({ position, moves }), start).catch((error) => error);
  expect(error).toBeInstanceOf(RulesError);
  expect(error.message).toMatch(message);
});

test("a state that holds a Set is refused", async () => {
  const game = impartial({ position: int(), start: (n) => ({ n, used: new Set() }), moves: () => [] });
  await expect(solve(game, 1)).rejects.toThrow(/holds a Set/);
});

test("mixes without a meaning are refused with the reason", async () => {
  const judged = { position: int(), moves: (n) => [split(n - 1, 0)], ending: (n) => (n === 0 ? "bob" : undefined) };
  expect(() => sumOf(partizan(judged))).toThrow(/no meaning in a sum/);
  await expect(solve(partizan(judged), 2)).rejects.toThrow(/no meaning in a sum/);
  expect(() => impartial(judged)).toThrow(/use partizan/);
  expect(() => misere(partizan(judged))).toThrow(InputError);
  expect(() => scored({ position: int(), moves: takes, misere: true })).toThrow(/points decide/);
  expect(() => impartial({ position: int(), moves: takes, mizere: true })).toThrow(/no field "mizere"/);
  await expect(solve(scored({ position: int(), moves: (n) => [1 - n] }), 0)).rejects.toThrow(/cycle through 0/);
});

test("a position that the game rules out is refused", async () => {
  const game = impartial({ position: int({ max: 9 }), moves: takes, goal: (n) => n === 0, valid: (n) => n !== 5 });
  await expect(solve(game, 10)).rejects.toThrow(/at most 9/);
  await expect(solve(game, 5)).rejects.toThrow(/valid/);
  await expect(solve(sumOf(game), [3, 0])).rejects.toThrow(/already a goal/);
});

test("rules that contradict an example are refused", async () => {
  const withExample = (winner) => impartial({ position: int(), moves: takes, examples: [{ position: 4, winner }] });
  await expect(requireExamples(withExample("bob"), new Budget())).resolves.toBeUndefined();
  await expect(requireExamples(withExample("alice"), new Budget())).rejects.toThrow(
    /example 1 says that at 4 the winner is alice/,
  );
});

describe("an endless game", () => {
  test.each([
    [{ timeout: 0.05 }, "time"],
    [{ maxMemory: 2 }, "memory"],
  ])("ends at %o", async (limits, limit) => {
    const error = await solve(endless, 0, limits).catch((error) => error);
    expect(error).toBeInstanceOf(LimitError);
    expect([error.limit, error.exitCode]).toEqual([limit, 3]);
    expect(error.message).toMatch(/after [\d,]+ positions\. Try/);
  });

  test("reports progress, and stops when aborted", async () => {
    const controller = new AbortController();
    const onProgress = ({ done }) => done > 0 && controller.abort("enough");
    await expect(solve(endless, 0, { signal: controller.signal, onProgress })).rejects.toBe("enough");
  });
});

describe("a game's own solution", () => {
  const solved = (verdict) => impartial({ position: int(), moves: takes, solution: () => verdict });

  test("a move to no position is refused", async () => {
    await expect(solve(solved({ winner: "alice", moves: () => ["x"] }), 3)).rejects.toThrow(
      /solution gave a move to "x"/,
    );
  });

  test("a lead that is no whole number is refused", async () => {
    const game = scored({ position: int(), moves: () => [], solution: () => ({ winner: "alice", score: 1.5 }) });
    await expect(solve(game, 3)).rejects.toThrow(RulesError);
  });

  test("where its moves are not listed, only those that get anywhere are winning", async () => {
    const moves = (n) => [[], [2, 0], [1]][n];
    const solution = (n, player) => ({ winner: (n === 1) === (player === "alice") ? "alice" : "bob" });
    expect((await solve(impartial({ position: int(), moves, solution }), 1)).moves).toMatchObject([{ to: 0 }]);
  });

  test("a line that cannot go on is cut, and the answer stands", async () => {
    const result = await solve(solved({ winner: "bob" }), 10n ** 18n, { line: true });
    expect(result).toMatchObject({ winner: "bob", line: [], lineCut: true });
  });
});
