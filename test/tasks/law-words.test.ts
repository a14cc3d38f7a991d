import { describe, expect, it } from "vitest";
import { int, list, partizan, scored, text, tree, tuple } from "whowins";
import { compileLaw } from "../../src/lang/evaluate.js";
import { FUNCTIONS } from "../../src/lang/functions.js";
import { parseLaw } from "../../src/lang/law.js";
import { printExpr } from "../../src/lang/print.js";
import { BOOL } from "../../src/lang/types.js";
import { Random } from "../../src/rules/random.js";
import { describeDiscovery, linesOfLaw } from "../../src/tasks/discover/report.js";
import { drawInWords, inWords } from "../../src/tasks/discover/words.js";
import { CALLABLE, LawMaker, SHAPE as WIDE } from "../lang/random-laws.js";

const SHAPE = tuple({
  x: int(),
  y: int(),
  z: int({ min: -9 }),
  a: list(int()),
  pairs: list(tuple({ up: int(), diameter: int() })),
  s: text("ab"),
  t: tree(),
});
const said = (law, numeric = false, shape = SHAPE) => inWords(parseLaw(law, shape).expr, numeric, shape);

describe("a law in words", () => {
  it.each([
    ["floor(x / 2) > ceil(y / 2)", "half of x (rounded down) is greater than half of y (rounded up)."],
    ["xor(a)", "the XOR of a is not 0."],
    ["!(x % 2)", "x is even."],
    ["z % 2 != 0", "z is odd."],
    ["z % 2 == 1", "z is a positive odd number."],
    ["(x - y) % 2 != 1", "x - y is not a positive odd number."],
    ["x % 2 == 2", "x modulo 2 is 2."],
    ["xor(a) % 3 == 1", "the XOR of a leaves remainder 1 on division by 3."],
    ["z % 3 == 1", "the remainder of z divided by 3 is 1. A remainder has the sign of the number that is divided."],
    ["x > 1 && (y == 1 || x == y)", "x is greater than 1, and either y is 1 or x equals y."],
    ["!((x > 1 || y < 2) && x != 7)", "both x is at most 1 and y is at least 2, or x is 7."],
    ["(x > 1) != (y > 1)", "exactly one of these holds: x is greater than 1; y is greater than 1."],
    ["!((x > 1) ^ isPrime(y))", "both or neither of these hold: x is greater than 1; y is prime."],
    ["!a.some((v) => v > x)", "for every v in a, v is at most x."],
    ["a.every((v) => v > 1) || x == 0", "v is greater than 1 for every v in a, or x is 0."],
    ["count(a, (v) => v % 2 == 1) > x", "the number of odd items in a is greater than x."],
    ["sum(a.map((v) => v > x)) % 2", "P is odd. Here P is the number of items v in a for which v is greater than x."],
    ["max(a, x) > max(x, y)", "the largest of the items of a and x is greater than the larger of x and y."],
    ["pairs[0].diameter > diameter(t)", "(the first of pairs).diameter is greater than the diameter of the tree t."],
    [
      "xor(a.map((n) => [0, 1, 3][n % 3]))",
      "the XOR of P(n) over all n in a is not 0. Here P(n) is 0, 1 or 3 when n modulo 3 is 0, 1 or 2 respectively.",
    ],
    [
      "foldTree(t, 1, (below) => xor(below.map((g) => g + 1))) % 2 == 1",
      "the P-value of the root is odd. Here the P-value of a vertex in the tree t with root 1 is the XOR of g + 1 over all g in below, where below lists the P-values of its children.",
    ],
    [
      "a.some((v) => recur(v, (n) => n < x ? n : again(n - 2)) == 1)",
      "for some v in a, P(v) is 1. Here P(n) is n if n is less than x; otherwise P(n - 2).",
    ],
  ])("%s", (law, words) => expect(said(law)).toBe(`Alice wins when ${words}`));

  it.each([
    [
      "y == 0 ? x % 2 : y == 1 ? true : x > y ? false : x > 3",
      "If y is 0, Alice wins when x is odd. If y is 1, Alice wins. Otherwise, if x is greater than y, Alice does not win. Otherwise Alice wins when x is greater than 3.",
    ],
    [
      "recur(x + 1, (e) => e < y || (e % 2 == 0 && again(e - 3)))",
      "Start with x + 1 as e. If e is less than y, Alice wins. Otherwise, if e is odd, Alice does not win. Otherwise the answer is the same as with e - 3 in place of e.",
    ],
  ])("has a sentence for each case of %s", (law, words) => expect(said(law)).toBe(words));

  it.each([
    ["x > y", "1 if x is greater than y; otherwise 0."],
    ["x || y", "x if x is not 0; otherwise y."],
    ["x - (y - 2 * z)", "x - (y - 2 * z)."],
    ["(-2) ** x * -(y + 1)", "(-2) ** x * (-(y + 1))."],
    ["2 * sum(a) - popcount(x)", "2 * P - Q. Here P is the sum of a. Q is the number of 1 bits in x."],
  ])("gives the lead %s", (law, words) => expect(said(law, true)).toBe(`Alice's lead is ${words}`));

  it("sums up a long table", () => {
    const entries = Array.from({ length: 2000 }, (_, index) => index % 7);
    expect(said(`[${entries}][x % 2000]`, true)).toBe(
      "Alice's lead is the item at index (x modulo 2000) of P. Here P is the law's table of 2,000 items, which starts 0, 1, 2, 3, 4, 5. Indices count from 0.",
    );
  });

  it("says when it is a draw", () => {
    const draw = (law) => drawInWords(parseLaw(law, SHAPE).expr, SHAPE);
    expect(draw("x == y")).toBe("Where Alice does not win, it is a draw when x equals y.");
    expect(draw("x > 1 ? true : false")).toBe(
      "Suppose that Alice does not win. If x is greater than 1, it is a draw. Otherwise Bob wins.",
    );
  });

  it("leaves no code in the words of a random law", () => {
    const maker = new LawMaker(new Random(1));
    const names = Object.entries(FUNCTIONS).map(([id, { name = id }]) => name);
    const code = new RegExp(`\\b(${names.join("|")})\\(|=>|[?%^&|!<>$@]|undefined|\\[object`);
    for (const law of [0, 1, 2].flatMap((depth) => CALLABLE.map((id) => maker.around(id, depth)))) {
      for (const numeric of [false, true]) expect(said(law, numeric, WIDE), law).not.toMatch(code);
    }
  });

  it("is the same for two laws only if they agree", () => {
    const random = new Random(2);
    const number = (depth) => {
      if (depth === 0) return random.pick(["x", "z", "2"]);
      const [left, right] = [number(depth - 1), number(random.below(depth))];
      const forms = ["+", "-", "*", "^"].map((op) => `(${left} ${op} ${right})`);
      return random.pick([...forms, `(${left} % 2)`, `abs(${left})`, `floor(${left} / 2)`, `ceil(${left} / 2)`, left]);
    };
    const condition = (depth) => {
      if (depth === 0) return random.pick(["(x > 1)", "(z > 1)", "(y > 1)"]);
      const [left, right] = [condition(random.below(depth)), condition(depth - 1)];
      return random.pick([`!${right}`, ...["&&", "||", "!="].map((op) => `(${left} ${op} ${right})`)]);
    };
    const positions = [0, 1, 2, 3].flatMap((x) => [0, 2].flatMap((y) => [-3, -2, 1, 2].map((z) => [x, y, z])));
    const meanings = new Map();
    for (let round = 0; round < 3000; round++) {
      const law = parseLaw(round % 2 ? condition(3) : `${number(2)} == 1`, SHAPE);
      const meaning = String(positions.map(compileLaw(law, { result: BOOL })));
      const words = inWords(law.expr, false, SHAPE);
      expect(meanings.get(words) ?? meaning, words).toBe(meaning);
      meanings.set(words, meaning);
    }
  });
});

describe("a law of cases", () => {
  const found = { status: "tested", tested: 1, largest: 0, longest: 0, draws: 0, warnings: [] };

  it("has a line for each", () => {
    const law = "y == 0 ? x : y == 10 ? (x > 1 ? 2 : 3) : -x";
    const [first] = describeDiscovery(scored({ position: SHAPE, moves: () => [] }), { ...found, law });
    expect(first.split("\n")).toEqual([
      "Alice's lead is",
      "    y == 0  ? x",
      "  : y == 10 ? (",
      "        x > 1 ? 2",
      "      :         3)",
      "  :           -x",
    ]);
  });

  it("is followed by the law for draws, and its words", () => {
    const game = partizan({ position: SHAPE, moves: () => [] });
    expect(describeDiscovery(game, { ...found, law: "x > y", draws: 1, drawLaw: "x == y" }).slice(0, 3)).toEqual([
      "Alice wins when x > y",
      "It is a draw when x == y",
      "In words: Where Alice does not win, it is a draw when x equals y.",
    ]);
  });

  it.each([
    "(x ? y : z) ? 1 : x > 2 ? (y ? (z ? 1 : 2) : 3) : 4",
    "recur(x, (e) => e % 2 == 1 ? y % 2 == 0 : 2 * y > e ? true : again(floor(e / 4)))",
  ])("reads back from the lines of %s", (law) => {
    const lines = linesOfLaw(law, SHAPE);
    expect(lines.length).toBeGreaterThan(3);
    expect(printExpr(parseLaw(`\n${lines.join("\n")}`, SHAPE).expr)).toBe(printExpr(parseLaw(law, SHAPE).expr));
  });
});
