import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { InputError, solve } from "whowins";
import { Solver } from "../../src/engine/solver.js";
import buddyNimRules from "../../src/games/buddy-nim.js";
import coins from "../../src/games/coins.js";
import { buddyNim, ChessTraining, coinGame } from "../../src/games/contest.js";
import nim from "../../src/games/nim.js";
import queens from "../../src/games/queens.js";
import rowEnds from "../../src/games/row-ends.js";
import wythoff from "../../src/games/wythoff.js";
import { parsePosition } from "../../src/io/spelling/parse.js";
import { positionsUpTo } from "../../src/rules/enumerate.js";
import { Budget } from "../../src/rules/limits.js";
import { toJson } from "../../src/rules/print.js";
import { Random } from "../../src/rules/random.js";
import { admit, isAdmissible, opening } from "../../src/rules/referee.js";
import { solveByDefinition } from "../engine/definition.js";
import { randomPosition } from "../explore/random-position.js";
import bareBuddyNim from "../fixtures/rules/buddy-nim.js";
import bareQueens from "../fixtures/rules/queens.js";
import { expectSolutionAgrees, finish } from "./against-search.js";

const all = (game, to, length) =>
  [...positionsUpTo(game.position, { to, length })].filter((p) => isAdmissible(game, p));
const some = (game, count, to, length) => {
  const random = new Random(count);
  return Array.from({ length: count }, () => randomPosition(game.position, random, { to, length })).filter((position) =>
    isAdmissible(game, position),
  );
};
const verdictOf = (game, typed, player = "alice") =>
  game.solution(admit(game, typeof typed === "string" ? parsePosition(game, typed) : typed), player, new Budget());
const labels = (verdict, most = 20) => {
  const found = [];
  for (const { details } of verdict.moves()) if (found.push(details.label) === most) break;
  return found;
};

describe("a solution agrees with search on its rules, for both movers", () => {
  test("coins to 100 x 100", () => {
    expectSolutionAgrees(coins, all(coins, 100, 1));
    expectSolutionAgrees(coins, all(coins, 7, 1), all(coins, 7, 1));
  });
  test("queens", () => {
    expectSolutionAgrees(queens, all(queens, 3, 2), all(queens, 3, 2));
    expectSolutionAgrees(queens, [...all(queens, 14, 1), ...some(queens, 200, 25, 5)]);
  });
  test("buddy-nim", () => {
    expectSolutionAgrees(buddyNimRules, all(buddyNimRules, 2, 2), all(buddyNimRules, 2, 2));
    expectSolutionAgrees(buddyNimRules, [...all(buddyNimRules, 4, 3), ...some(buddyNimRules, 200, 6, 4)]);
  });
  test("nim", () => expectSolutionAgrees(nim, all(nim, 5, 3), all(nim, 5, 3)));
  test("wythoff", () => expectSolutionAgrees(wythoff, all(wythoff, 22, 1), all(wythoff, 5, 1)));
  test("row-ends", () => expectSolutionAgrees(rowEnds, [...all(rowEnds, 3, 4), ...some(rowEnds, 400, 9, 14)]));
});

describe("resisting lasts as long as the definition allows", () => {
  test.each([
    ["coins", coins, 12, 1],
    ["nim", nim, 4, 3],
    ["buddy-nim", buddyNimRules, 2, 2],
  ])("%s", (_, game, to, length) => {
    for (const position of all(game, to, length)) {
      const verdict = verdictOf(game, position);
      const held = verdict.winner === "bob" && verdict.resist();
      if (held) expect(solveByDefinition(game, held.to, "bob").turns + 1).toBe(solveByDefinition(game, position).turns);
    }
  });
});

describe("queens", () => {
  const cases = JSON.parse(readFileSync(new URL("../fixtures/cases/queens.json", import.meta.url), "utf8"));
  const solver = new Solver(bareQueens, new Budget());

  test("the contest's cases, by the solution and by search on the bare rules", () => {
    expect(cases).toHaveLength(48);
    for (const { x, y, winner } of cases) {
      expect(new ChessTraining().game(x, y)).toBe(winner === "alice" ? "Alice will win" : "Bob will win");
      const position = admit(bareQueens, parsePosition(queens, `{${x}} {${y}}`));
      expect(finish(solver.winner(opening(bareQueens, position), "alice"))).toBe(winner);
    }
  });

  test("every value on the contest's board agrees with search, and the largest is 147", () => {
    const squares = all(queens, 99, 1);
    const values = squares.map((square) => verdictOf(queens, square).grundy);
    expect(values).toEqual(squares.map((square) => finish(solver.grundy(opening(bareQueens, square)))));
    expect(Math.max(...values.map((value) => value ?? 0))).toBe(147);
  });

  test("a far square's value is the mex of its options, however the table grew", () => {
    for (const [x, y] of JSON.parse("[[2000,3],[150,1200],[2000,1999],[777,1900]]")) {
      const { grundy } = verdictOf(queens, [[x, y]]);
      const options = [...queens.rules.moves([x, y])].filter(([u, v]) => u + v > 0);
      const seen = new Set(options.map((square) => verdictOf(queens, [square]).grundy));
      expect(grundy).toBe([...Array(6000).keys()].find((value) => !seen.has(value)));
    }
  });

  test("a queen that can win at once may have slower wins, unless there is another", () => {
    expect(labels(verdictOf(queens, "(2,2)"))).toEqual(["(0,0)", "(1,2)", "(2,1)"].map((to) => `queen (2,2) to ${to}`));
    expect(labels(verdictOf(queens, "(2,2) (2,2)"))).toEqual(["queen (2,2) to (0,0)"]);
  });

  test("the loser hands over the corner only when every move does", () => {
    for (const position of all(queens, 5, 2)) {
      const verdict = verdictOf(queens, position);
      if (verdict.winner === "alice") continue;
      const losesAtOnce = verdict.resist().to.some(([x, y]) => x === 0 || y === 0 || x === y);
      expect(losesAtOnce).toBe(position.every(([x, y]) => x + y === 3));
    }
  });

  test("100,000 queens get a short reason and their moves", () => {
    const random = new Random(1);
    const many = Array.from({ length: 100_000 }, () => [random.between(1, 999), random.between(1000, 2000)]);
    const verdict = verdictOf(queens, many);
    expect(verdict.reason().length).toBeLessThan(600);
    const [first] = verdict.moves();
    expect(verdictOf(queens, first.to, "bob").grundy).toBe(0);
  });

  test("two arrays are x and y", () => {
    for (const typed of [
      "{3,4} {3,5}",
      ["{3,", "4", "}", "{3,5}"],
      "y=[3,5] x=[3,4]",
      '{"x": [3, 4], "y": [3, 5]}',
      "(3,3) (4,5)",
      "[[3,3],[4,5]]",
    ]) {
      expect(toJson(parsePosition(queens, typed))).toBe("[[3,3],[4,5]]");
    }
    expect(() => parsePosition(queens, "{3,4} {3}")).toThrow("x has 2 and y has 1");
    expect(() => parsePosition(queens, "{3,4}")).toThrow("one array is missing");
    expect(() => parsePosition(queens, "{3,4.5} {1,2}")).toThrow('item 2 of x is "4.5"');
  });
});

describe("buddy-nim", () => {
  test("has the winners of the bare rules", () => {
    const solver = new Solver(bareBuddyNim, new Budget());
    for (const tables of all(buddyNimRules, 4, 3)) {
      expect(buddyNim(...tables).toLowerCase()).toBe(finish(solver.winner(opening(bareBuddyNim, tables), "alice")));
    }
  });

  test("plays its strategy first", () => {
    expect(labels(verdictOf(buddyNimRules, "1 2 | 7"), 1)).toEqual([
      "Charlie swaps the seats; take 1 from the pile of 7",
    ]);
    expect(labels(verdictOf(buddyNimRules, "3 4 | 2 5"), 1)).toEqual([
      "Charlie swaps the seats; take 5 from the pile of 5",
    ]);
  });

  test("finds the one winning move among 10^30", () => {
    const huge = 10n ** 30n;
    expect(labels(verdictOf(buddyNimRules, [[huge + 1n], [huge]]))).toEqual([
      `Charlie keeps the seats; take 1 from the pile of ${huge + 1n}`,
    ]);
    expect(labels(verdictOf(buddyNimRules, [[5], [huge]], "bob"))).toEqual([
      `take ${huge - 5n} from the pile of ${huge}`,
    ]);
  });
});

describe("values that published solutions have got wrong", () => {
  test.each([
    ["3 9 1 2", 7],
    ["3 2 10 4", 7],
    ["4 7 4 4", 3],
    ["1 3 1 5 2", -4],
  ])("row-ends %s is %i", (cards, lead) => {
    expect(verdictOf(rowEnds, cards).score).toBe(lead);
    expect(solveByDefinition(rowEnds, parsePosition(rowEnds, cards)).score).toBe(lead);
  });

  test("wythoff is exact where the golden ratio as a double is not", () => {
    for (const piles of ["3 5", "165580140 267914295"]) expect(verdictOf(wythoff, piles).winner).toBe("bob");
    expect(verdictOf(wythoff, "165580141 267914296").winner).toBe("alice");
    // Each Fibonacci pair (F(2k), F(2k + 1)) is lost.
    let [x, y] = [1n, 2n];
    for (let k = 0; k < 300; k++) [x, y] = [x + y, x + 2n * y];
    expect(verdictOf(wythoff, [x, y]).winner).toBe("bob");
    expect(labels(verdictOf(wythoff, [x + 7n, y + 7n]))).toContain("take 7 from both");
  });

  test("nim and coins are exact past 2^32 and 2^53", () => {
    expect(verdictOf(nim, "4294967297 1").grundy).toBe(2 ** 32);
    expect(coinGame(9007199254740994n, 9007199254740993n)).toBe("Alice");
    expect(coinGame(9007199254740993n, 9007199254740992n)).toBe("Bob");
  });
});

test.each([
  ["x has 2 and y has 1", () => new ChessTraining().game([1, 2], [3])],
  ["(0, 0) is already a goal", () => new ChessTraining().game([0], [0])],
  ["x is undefined, not an array", () => new ChessTraining().game()],
  ["item 2 of b is -1", () => buddyNim([1], Int32Array.of(1, -1))],
  ["x is 1.5, not a whole number", () => coinGame(1.5, 2)],
  ["past 2^53, where only a bigint is exact", () => coinGame(2 ** 53 + 2, 2)],
])("a contest's function throws: %s", (message, call) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});

test("two brace groups are never read as two queens", async () => {
  expect((await solve(queens, "({3,4}, {3,5})")).text).toBe("(3,3) (4,5)");
  await expect(solve(queens, "{{3,4},{3,5}}")).rejects.toThrow(/two arrays or two queens/);
});

test("Wythoff's largest Grundy values are the mex of their options'", async () => {
  const value = async (x, y) => (await solve(wythoff, [x, y], { moves: 0 })).grundy;
  const seen = new Set();
  for (const [x, y] of wythoff.rules.moves([1000, 999])) seen.add(await value(x, y));
  let mex = 0;
  while (seen.has(mex)) mex++;
  expect(await value(1000, 999)).toBe(mex);
});
