import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grid, InputError, int, list, multiset, RulesError, sumOf, text, tuple } from "whowins";
import { parseInteger } from "../../src/io/spelling/integer.js";
import { parsePosition } from "../../src/io/spelling/parse.js";
import { formatPosition, toJson } from "../../src/rules/print.js";
import { gameOf, shapeAndPosition } from "../rules/arbitraries.js";

const pair = tuple({ x: int(), y: int() });
const piles = multiset(int(), { minLength: 0 });
const SHAPES = {
  int: int({ min: -5 }),
  pair,
  piles: list(int()),
  tables: tuple({ a: piles, b: piles }),
  pairs: multiset(pair),
  rows: list(list(int())),
  limited: tuple({ k: int(), a: list(int()) }),
  text: text("xo."),
  brackets: text("()"),
  words: multiset(text("TF.")),
  grid: grid(".#"),
  chequered: grid("xo.", { tile: ["xo", "ox"] }),
  boards: multiset(grid(".#")),
};
const parse = (shape, input) => parsePosition(gameOf(SHAPES[shape]), input);

// biome-ignore format: a table
const SPELLINGS = [
  ["int", "7", ["7", " 7\r\n", "+7", "(7)", "n = 7", "7.0", "0.7e1", "\ufeff7\u00a0", '"7"']],
  ["int", "-3", ["-3", "−3"]],
  ["int", "1000000000000000000", ["1e18", "10^18", "10**18", "1E+18", "1_000_000_000_000_000_000", "100*10^16"]],
  ["pair", "[2,7]", ["2 7", "2,7", "[2,7]", "(2, 7)", "{2 7}", "x = 2, y = 7", "y=7 x=2", "X: 2; Y: 7",
    '{"y":7,"x":2}', "2\n7", "2\u00a07", "2 | 7", ["2", "7"], ["x", "=", "2,", "y", "=", "7"], ["(2,", "7)"]]],
  ["pair", "[9007199254740993,1]", ["9007199254740993 1", "[9007199254740993,1]"]],
  ["pair", "[1,500]", ["1,500"]],
  ["piles", "[4,1,2]", ["4 1 2", "[4,1,2]", "{4, 1, 2}", "4,1,2,", "4;1;2", "piles = [4,1,2]", ["4", "1", "2"], ["4 1", "2"],
    ["[4,", "1,", "2]"], "4\r\n1\r\n\r\n2"]],
  ["tables", "[[1,2,0],[2,1]]", ["1 2 0 | 2 1", "1,2,0 2,1", "{1,2,0} {2,1}", "[[1,2,0],[2,1]]", "1, 2, 0|2, 1", "1 2 0, 2 1",
    "1 2 0\n2 1", "1 2 0; 2 1", "b = 2 1, a = 1 2 0", "a=[1,2,0] b=[2,1]", '{"a":[1,2,0],"b":[2,1]}', "([1, 2, 0], [2, 1])",
    "[1 2 0] 2 1", "(1 2 0 | 2 1)", ["1 2 0", "2 1"], ["1", "2", "0", "|", "2", "1"], ["1,2,0", "2,1"]]],
  ["tables", "[[],[1,2]]", ["| 1 2", "[] [1,2]", "[] | 1 2", "{} {1,2}", ["", "1 2"], ["|", "1", "2"]]],
  ["tables", "[[1,2],[]]", ["1 2 |", ["1 2", ""]]],
  ["tables", "[[],[]]", ["|", "[[],[]]"]],
  ["tables", "[[1],[1]]", ["1 | 1", "1 1", ["1", "1"]]],
  ["pairs", "[[3,4],[1,5]]", ["(3,4) (1,5)", "[[3,4],[1,5]]", "{3,4} {1,5}", "3,4 1,5", "3 4, 1 5", "3 4 | 1 5", "3 4\n1 5",
    "(3,4),(1,5)", "(3,4)(1,5)", "[(3, 4), (1, 5)]", "x=3 y=4 x=1 y=5", '[{"x":3,"y":4},{"y":5,"x":1}]', ["3 4", "1 5"]]],
  ["pairs", "[[3,4]]", ["(3,4)", "3 4", "3,4", "[3,4]", "[[3,4]]", "x=3 y=4", '{"x":3,"y":4}', ["3", "4"]]],
  ["rows", "[[3,2],[1]]", ["[3,2] [1]", "3,2 1", "3 2 | 1", "[[3,2],[1]]", ["3 2", "1"]]],
  ["rows", "[[3,2]]", ["[3,2]", "3,2", "[[3,2]]"]],
  ["limited", "[2,[5,6]]", ["2 | 5 6", "2 5 6", "2 [5,6]", "[2,[5,6]]", "k=2 a=5 6", "a = [5,6], k = 2"]],
  ["text", '""', ["", '""']],
  ["grid", "[]", ["", "[]", "0x3"]],
  ["text", '"xoxo."', ["xoxo.", "XOxo.", '"xoxo."', " xoxo.\r\n", 's = "xoxo."']],
  ["brackets", '"(()"', ["(()", '"(()"']],
  ["words", '["T.F","TT"]', ["T.F TT", "t.f tt", '["T.F","TT"]', "T.F, TT", ["T.F", "TT"]]],
  ["grid", '["..#","..."]', ["..#|...", "..#\r\n...\r\n", "..# | ...", "..# ...", "..#/...", ". . #\n. . .", '["..#","..."]',
    ["..#", "..."]]],
  ["grid", '["...","..."]', ["2x3", "2×3", "2 X 3"]],
  ["chequered", '["xox","oxo","xox"]', ["3x3", "XOX|OXO|XOX"]],
  ["boards", '[["..",".."],["..#"]]', ["2x2 ..#", "..|.. ..#", ".. | .., ..#", "..\n..\n\n..#", '[["..",".."],["..#"]]',
    '["2x2","..#"]', '["..|..","..#"]', ["2x2", "..#"], ["..\n..", "..#"], ['["..",".."]', "..#"]]],
  ["boards", '[["..",".."]]', ["2x2", "..|..", '[["..",".."]]']],
];

// biome-ignore format: a table
const REFUSALS = [
  ["int", "", "the position is missing"],
  ["int", "1.5", 'the position is "1.5", not a whole number'],
  ["int", "1e-1", "not a whole number"],
  ["int", "0x10", "not a whole number"],
  ["int", "-6", "is -6, but must be at least -5"],
  ["int", "1 2", "has 2 items, but must be one number"],
  ["int", "1,234", 'has "1,234", which may be one number or two'],
  ["int", "1.000", "the point may part thousands"],
  ["int", "10^10^10", "a tower of powers"],
  ["int", "10^10000000000", "100,000 digits"],
  ["int", "1e99999999999999999999", "100,000 digits"],
  ["int", "9".repeat(300_000), "100,000 digits"],
  ["pair", "2", "y is missing"],
  ["pair", "x = 2", "y is missing"],
  ["pair", "x = 2, y =", "y has no value"],
  ["pair", "x=2 x=3", "gives x twice"],
  ["pair", "x=2 z=3", 'has no field "z"; its fields are x, y'],
  ["pair", "2 y=3", "names only some of its fields"],
  ["pair", "1 2 3", "has 3 items, but needs 2: x, y"],
  ["pair", "2 -7", "y is -7, but must be at least 0"],
  ["pair", "1,000", "may be one number or two"],
  ["pair", "2,,7", 'the "," at character 3 has no value before it'],
  ["pair", "(2, 7", 'the "(" at character 1 is never closed'],
  ["pair", "(2, 7]", 'the "]" at character 6 does not match'],
  ["pair", "2 7)", "closes nothing"],
  ["pair", "[2,null]", 'y is "null", not a whole number'],
  ["piles", "[]", "has 0 items, but needs at least 1"],
  ["piles", "1,500 2,300", "may be one number or two"],
  ["piles", "1 000", "may be one number or two"],
  ["piles", "1,5 2", "commas and spaces"],
  ["piles", "1 2 | 3", "is a single list"],
  ["piles", "[[1],[2]]", "item 1 is an array, not a number"],
  ["piles", "[".repeat(100_000), "nested more than 64 deep"],
  ["tables", "1 2 3", "does not show where each field ends; write a | b"],
  ["tables", "1,2", "does not show where each field ends"],
  ["tables", "[1 2]", "b is missing"],
  ["tables", "1 | 2 | 3", "has 3 parts, but needs 2"],
  ["tables", "1 | 2 x", 'item 2 of b is "x", not a whole number'],
  ["pairs", ["3", "4", "3", "5"], "does not show which values belong together"],
  ["pairs", "(1,2) (3)", "y of item 2 is missing"],
  ["rows", "3 2", "may be one list or several"],
  ["text", "xaxo", 'has "a" at place 2'],
  ["grid", "..|...", "row 2 has 3 cells, but row 1 has 2"],
  ["grid", ". . .", "may be one row or one column"],
  ["grid", "99999x99999", "at most 1,000,000 cells"],
  ["boards", '["..",".."]', "may be one board or several"],
];

describe("parsePosition", () => {
  test.each(SPELLINGS)("%s %s", (shape, json, inputs) => {
    for (const input of inputs) expect.soft(toJson(parse(shape, input)), toJson(input)).toBe(json);
  });

  test.each(REFUSALS.map((row) => [row[0], row[2], row[1]]))("refuses for %s: %s", (shape, message, input) => {
    expect(() => parse(shape, input)).toThrow(InputError);
    expect(() => parse(shape, input)).toThrow(message);
  });

  test("reads back what is printed, and JSON, for every shape", () => {
    const roundTrip = ([shape, position]) => {
      for (const typed of [formatPosition(shape, position), toJson(position)]) {
        expect(parsePosition(gameOf(shape), typed), typed).toEqual(position);
      }
    };
    fc.assert(fc.property(shapeAndPosition, roundTrip), { seed: 1, numRuns: 4000 });
  });

  test("any text is read or refused, and nothing else is thrown", () => {
    const noise = fc.string({ unit: fc.constantFrom(...'012 ,;|()[]{}"=:xya.#\n-'), maxLength: 12 });
    const tried = ([shape], typed) => {
      try {
        parsePosition(gameOf(shape), typed);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    };
    fc.assert(fc.property(shapeAndPosition, noise, tried), { seed: 2, numRuns: 4000 });
  });

  test("tries the game's own spelling first, also for the parts of a sum", () => {
    const square = (typed) => (/^[a-h]\d$/.test(typed) ? [typed.charCodeAt(0) - 97, Number(typed[1])] : undefined);
    const game = gameOf(pair, { parse: square });
    expect(parsePosition(game, "c4")).toEqual([2, 4]);
    expect(parsePosition(game, "2 4")).toEqual([2, 4]);
    for (const typed of ["c4 a1", ["c4", "a1"], ["c4", "0,1"], "(2,4) (0,1)"]) {
      expect(toJson(parsePosition(sumOf(game), typed))).toBe("[[2,4],[0,1]]");
    }
    expect(() => parsePosition(gameOf(pair, { parse: () => [].at(0).x }), "1 2")).toThrow(RulesError);
  });

  test("lets a position in play leave the bounds", () => {
    expect(parsePosition(gameOf(list(int({ min: 1 }))), "0 2", { bounds: false })).toEqual([0, 2]);
  });
});

test("an integer is a bigint only past 2^53", () => {
  expect(["9007199254740991", "2^53", "-0"].map((typed) => parseInteger(typed))).toEqual([2 ** 53 - 1, 2n ** 53n, 0]);
});
