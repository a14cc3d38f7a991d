import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grid, InputError, int, list, RulesError, scored, tuple } from "whowins";
import buddyNim from "../../src/games/buddy-nim.js";
import coins from "../../src/games/coins.js";
import queens from "../../src/games/queens.js";
import { readCases } from "../../src/io/judge/input.js";
import { readAnswers, writeAnswers } from "../../src/io/judge/output.js";
import { writeCases } from "../../src/io/judge/writer.js";
import { normalize } from "../../src/rules/positions.js";
import { toJson } from "../../src/rules/print.js";
import { gameOf, shapeAndPosition } from "../rules/arbitraries.js";

const read = (game, input, options) => toJson([...readCases(game, input, options)]);
const TABLES = "2\n3 1\n1 0 1\n3\n0 2\n\n5 4\n";

describe("a judge's input", () => {
  test("is written in the game's layout", () => {
    expect(writeCases(buddyNim, JSON.parse("[[[1,0,1],[3]],[[],[5,4]]]"))).toBe(TABLES);
    expect(writeCases(queens, JSON.parse("[[[3,3],[4,5]],[[1,2]]]"))).toBe("{3,4}\n{3,5}\n{1}\n{2}\n");
    expect(writeCases(coins, [[2, 7]])).toBe("1\n2 7\n");
    expect(writeCases(coins, [[2, 7]], { single: true })).toBe("2 7\n");
    expect(writeCases(gameOf(grid(".#")), [["..#", "..."]])).toBe("1\n2 3\n..#\n...\n");
  });

  test("is read back for every shape and layout", () => {
    const roundTrip = ([shape, position], single) => {
      const positions = single ? [position] : [position, position];
      for (const layout of shape.kind === "tuple" ? ["standard", "lengths-first"] : ["standard"]) {
        const game = gameOf(shape, { judge: { layout } });
        const found = [...readCases(game, writeCases(game, positions, { single }), { single })];
        expect(found).toEqual(positions.map((each) => normalize(shape, each)));
      }
    };
    fc.assert(fc.property(shapeAndPosition, fc.boolean(), roundTrip), { seed: 3, numRuns: 1500 });
  });

  test("is read however it was saved", () => {
    const saved = [
      TABLES.replaceAll("\n", "\r\n"),
      TABLES.replaceAll("\n", "\r"),
      TABLES.replaceAll("\n", " ").trim(),
      TABLES.replaceAll("\n", " \n\n"),
      TABLES.replaceAll(" ", "\u00a0"),
      TABLES.replaceAll(" ", "\t"),
      TABLES.replaceAll(" ", ", "),
      `\ufeff${TABLES}\x1a`,
    ];
    for (const input of saved.flatMap((text) => [text, Buffer.from(text), Buffer.from(text, "utf16le")])) {
      expect(read(buddyNim, input)).toBe("[[[0,1,1],[3]],[[],[4,5]]]");
    }
  });

  test("keeps numbers exact around 2^31, 2^32 and 2^53", () => {
    const edges = [2n ** 31n, 2n ** 32n, 3n * 10n ** 9n, 5n * 10n ** 9n, 10n ** 10n, 2n ** 53n];
    const numbers = edges.flatMap((edge) => [edge - 1n, edge, edge + 1n]);
    expect(read(gameOf(list(int())), `1 ${numbers.length} ${numbers.join(" ")}`)).toBe(`[[${numbers}]]`);
  });

  test("may name its fields, and then needs no count", () => {
    expect(read(coins, "x = 2, y = 7")).toBe("[[2,7]]");
    expect(read(coins, "x = 2, y = 7\ny=11 x=4\n")).toBe("[[2,7],[4,11]]");
    expect(read(coins, "2\nx = 2, y = 7\n1e18 9007199254740993")).toBe(
      "[[2,7],[1000000000000000000,9007199254740993]]",
    );
    expect(read(queens, "{1 }\n{ 2}\n\nx = {4, 3}, y = {5, 3}")).toBe("[[[1,2]],[[3,3],[4,5]]]");
  });

  // biome-ignore format: a table
  test.each([
    ["the input is empty", buddyNim, " \n"],
    ["line 5: table b of case 2 has 1 pile, but M is 2", buddyNim, "2\n1 1 1 1\n1 2\n5\n5\n"],
    ["line 4: table b of case 1 has 1 pile, but M is 2", buddyNim, "2\n1 2\n5\n5\n1 1\n1\n1\n"],
    ["line 4: table b of case 1 has 3 piles, but M is 2", buddyNim, "1\n1 2\n5\n5 5 5\n"],
    ["line 4: the input ends after 1 case, but the number of cases is 2", buddyNim, "2\n1 1\n5\n5\n"],
    ['line 5: "9" is left over after 1 case', buddyNim, "1\n1 1\n5\n5\n9\n"],
    ["line 2: M of case 1 is 1000000000000, but the input has 2 more values", buddyNim, "1\n1 1e12\n1\n1"],
    ["line 1: the number of cases is 4000000000, but the input has 2 more values", coins, "4000000000\n1 1"],
    ["line 3: pile 2 of table a of case 1 is -1, but must be at least 0", buddyNim, "1\n2 1\n1 -1\n1"],
    ['line 4: pile 1 of table b of case 1 is "1.5", not a whole number', buddyNim, "1\r1 1\r1\r1.5"],
    ["line 2: N of case 1 is -1, but must be at least 0", buddyNim, "1\n-1 1\n1"],
    ["line 2: the input ends before y of case 1", coins, "1\n2"],
    ['line 2: x of case 1 is "1,000"; write a number without commas', coins, "1\n1,000"],
    ["If this is one case with no count before it, add --single", coins, "2 7"],
    ["line 1: y of case 1 is missing", coins, "x = 2"],
    ["line 2: x of case 1 has 2 numbers, but y has 1", queens, "{1,2}\n{3}"],
    ["line 2: the input ends before y of case 2", queens, "{1} {2}\n{3}"],
    ["line 2: in case 2, (0, 0) is already a goal", queens, "{1} {2}\n{0} {0}"],
    ["line 1: item 2 of y of case 1 is 2001, but must be at most 2000", queens, "{1,1} {2,2001}"],
    ["line 1: x of case 1 has no closing brace", queens, "{1,2 {3,4}"],
    ["line 1: in case 1, the position has 0 items", queens, "{} {}"],
    ["x of case 1 must be an array in braces", queens, "3 4"],
    ["line 2: case 1 has 0 items, but needs at least 1", gameOf(list(int())), "1\n0"],
    ["line 3: item 2 of case 1 is 0, but must be at least 1", gameOf(list(int({ min: 1 }))), "1\n2\n1 0"],
    ["line 3: in case 2, 7 is not a valid position of this game, which needs n < 7", gameOf(int(), { valid: (n) => n < 7 }), "2\n6\n7"],
    ["line 4: row 2 of case 1 has 1 cell, but the width is 2", gameOf(grid(".#")), "1\n2 2\n..\n.\n"],
  ])("is refused: %s", (message, game, input) => {
    expect(() => read(game, input)).toThrow(InputError);
    expect(() => read(game, input)).toThrow(message);
  });

  test("can be read by the rules themselves", () => {
    const shape = tuple({ a: list(int()), b: list(int()) });
    const twoRows = (input) => {
      const n = input.count("n");
      return [input.list(int(), n), input.list(int(), n)];
    };
    const game = gameOf(shape, { judge: { read: twoRows } });
    expect(read(game, "1\n2\n1 2\n3 4")).toBe("[[[1,2],[3,4]]]");
    expect(() => writeCases(game, [[[1], [2]]])).toThrow("a read but no write");
    expect(() => read(gameOf(int(), { judge: { read: () => 1, counted: false } }), "1")).toThrow(RulesError);
    expect(() => read(gameOf(int(), { judge: { word: {} } }), "1 1")).toThrow('no field "word"');
  });
});

describe("a judge's answers", () => {
  const winners = (game, output) =>
    readAnswers(game, output)
      .answers.map(({ winner }) => winner[0])
      .join("");

  test("are the game's words or the usual ones, in any case", () => {
    expect(writeAnswers(queens, [{ winner: "bob" }, { winner: "alice" }])).toBe("Bob will win\nAlice will win\n");
    expect(winners(queens, "Bob will win\r\nALICE  WILL WIN\nfirst Second yes NO True false Draw bob")).toBe(
      "baabababdb",
    );
    expect(winners(gameOf(int(), { judge: { words: { alice: "No", bob: "Yes" } } }), "yes no")).toBe("ba");
  });

  test("stop at what cannot be read", () => {
    expect(readAnswers(coins, "Bob\nBobby Tables\nAlice")).toEqual({
      answers: [{ winner: "bob" }],
      unreadable: { line: 2, text: "Bobby Tables" },
    });
  });

  test("are exact leads in a scored game", () => {
    const game = scored({ position: int(), moves: () => [] });
    const answers = [
      { winner: "bob", score: -4 },
      { winner: "draw", score: 0 },
      { winner: "alice", score: 2n ** 53n + 1n },
    ];
    expect(writeAnswers(game, answers)).toBe("-4\n0\n9007199254740993\n");
    expect(readAnswers(game, writeAnswers(game, answers))).toEqual({ answers });
  });
});
