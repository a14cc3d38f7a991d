import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ARITHMETIC, ceilDiv, floorDiv } from "../../src/lang/arithmetic.js";
import { Fault, LawError } from "../../src/lang/errors.js";
import { compileLaw } from "../../src/lang/evaluate.js";
import { OPERATIONS } from "../../src/lang/functions.js";
import { makeLaw, parseLaw } from "../../src/lang/law.js";
import { divisorCount, isPrime, primeCount, primeFactors } from "../../src/lang/primes.js";
import { printExpr } from "../../src/lang/print.js";
import { typeLaw } from "../../src/lang/typing.js";
import { narrow } from "../../src/rules/integer.js";
import { normalize } from "../../src/rules/positions.js";
import { Random } from "../../src/rules/random.js";
import { grid, int, list, multiset, text, tuple } from "../../src/rules/shapes.js";
import { LawMaker, randomCase, SEARCHES, SHAPE } from "./random-laws.js";

const pair = tuple({ x: int(), y: int() });
const piles = list(int());

function value(law, shape = int(), position = 0) {
  const parsed = parseLaw(law, shape);
  const found = compileLaw(parsed)(position);
  expect(compileLaw(parseLaw(printExpr(parsed.expr), shape))(position)).toEqual(found);
  return found;
}

describe("values", () => {
  it.each([
    ["-7 % 3", -1],
    ["floor(-7 / 2)", -4],
    ["ceil(-7 / 2)", -3],
    ["Math.floor(7 / -2)", -4],
    ["floor(7 / 2 + 7 / 2)", 7],
    ["floor(100 * 0.29)", 29],
    ["2 ** 64 + 1", 2n ** 64n + 1n],
    ["1e18 + 1 - 1_000_000_000_000_000_000", 1],
    ["9007199254740993 % 2", 1],
    ["(1 << 40) ^ 1", 2 ** 40 + 1],
    ["-5 >> 1", -3],
    ["(0 || 5) + (2 && 3)", 8],
    ["(1 < 2) + true", 2],
    ["0 && 1 % 0", 0],
    ["floor(1e18 * phi)", 1618033988749894848n],
    ["floor(1e18 * (1 + Math.sqrt(5)) / 2)", 1618033988749894848n],
    ["floor(1e18 / phi)", 618033988749894848n],
    ["floor(1e18 * phi * phi)", 2618033988749894848n],
    ["floor(1e18 * phi ** 2) + floor(3 ** 2 / 2)", 2618033988749894852n],
    ["floor(-1 * phi)", -2],
    ["ceil(sqrt(17)) * 10 + ceil(sqrt(16))", 54],
    ["floor((sqrt(8 * 10 + 1) - 1) / 2)", 4],
    ["floor(sqrt(50) / (n - 2))", -4],
    ["floor(log2(1023)) * 100 + ceil(log2(1024))", 910],
    ["isqrt(10 ** 36 - 1)", 10n ** 18n - 1n],
    ["popcount(2 ** 60 - 1) + bitLength(2 ** 53) + trailingZeros(3 << 40)", 154],
    ["highBit(100) + lowBit(100)", 68],
    ["digitSum(10 ** 18 - 1)", 162],
    ["same(quotients(-43, 19), [2, 3, 1, 4]) && quotients(5, 0).length == 0", true],
    ["zeckendorfLow(100)", 3],
    ["isFibonacci(679891637638612258)", true],
    ["smallestPrimeFactor(999999937 * 999999929)", 999999929],
    ["smallestPrimeFactor(999999937 ** 2)", 999999937],
    ["divisorCount(897612484786617600)", 103680],
    ["isPrime(3825123056546413051)", false],
    ["primeCount(1e9)", 50847534],
    ["gcd(12, -18) + lcm(4, 6)", 18],
    ["max([], 0) + min(4, [3, 9])", 3],
  ])("%s is %s", (law, expected) => expect(value(law)).toBe(expected));

  it.each([
    ["xor(a)", 3],
    ["Math.max(...a) + a.at(-1) + a.length", 10],
    ["a.reduce((total, v, i) => total + v * i, 0)", 22],
    ["sum(a.map((v) => v > 1))", 3],
    ["sum(a.map(popcount))", 6],
    ["same(multiplicities(a), [2, 2, 1]) && same(runs(a), [2, 1, 1, 1]) && same(runs(a, 3), [1, 1])", false],
    ["same(multiplicities(a), [2, 2, 1]) && same(runs(a), [2, 1, 1, 1]) && same(runs(a, 2), [1, 1])", true],
    ["leading(a, 1) * 10 + mex([0, ...a])", 24],
    ["inversions(a)", 1],
    ["alternatingSum(reversed(sorted(a)))", 3],
    ["a.filter((v, i) => a.indexOf(v) == i).length", 3],
    ["a.every((v) => v > 9 ? min([]) : count(a, v) <= 2)", true],
  ])("%s is %s on a list", (law, expected) => expect(value(law, piles, [1, 1, 2, 3, 2])).toBe(expected));

  it("reads text, grids and tuples", () => {
    expect(value('s[0] == "x" && count(s, "o") == 2 && s.includes("oo")', text("xo"), "xoo")).toBe(true);
    expect(value('s == reversed(s) && [...s].filter((c) => c == "x").length', text("xo"), "xox")).toBe(2);
    expect(value('sum(columns(s).map((c) => c.startsWith("#")))', grid(".#"), ["#.#", "..."])).toBe(2);
    expect(value("sum(a.map(([x, y]) => x * y)) + a[0].y", multiset(pair), [[2, 3]])).toBe(9);
  });

  it("allows fields named like functions and keywords", () => {
    const shape = tuple({ max: int(), class: int(), new: int(), phi: int(), length: int() });
    expect(value("max(max, class) + new * floor(phi / 2) + length", shape, [1, 2, 3, 9, 5])).toBe(19);
  });
});

describe("arithmetic", () => {
  const edge = fc.tuple(fc.constantFrom(0n, 31n, 32n, 52n, 53n, 63n), fc.bigInt(-2n, 2n), fc.constantFrom(1n, -1n));
  const integer = fc.oneof(
    edge.map(([bits, near, sign]) => sign * 2n ** bits + near),
    fc.bigInt(-(2n ** 54n), 2n ** 54n),
  );

  it("agrees with bigints around every change of representation", () => {
    const property = fc.property(integer, integer, fc.bigInt(0n, 70n), (a, b, small) => {
      const expected = { "+": a + b, "-": a - b, "*": a * b, "^": a ^ b, "&": a & b, "|": a | b };
      for (const [op, result] of Object.entries(expected))
        expect(ARITHMETIC[op](narrow(a), narrow(b))).toBe(narrow(result));
      for (const [op, result] of Object.entries({ "<<": a << small, ">>": a >> small, "**": a ** small })) {
        expect(ARITHMETIC[op](narrow(a), Number(small))).toBe(narrow(result));
      }
      if (b === 0n) return;
      const floor = (a - (((a % b) + b) % b)) / b;
      expect(ARITHMETIC["%"](narrow(a), narrow(b))).toBe(narrow(a % b));
      expect(floorDiv(narrow(a), narrow(b))).toBe(narrow(floor));
      expect(ceilDiv(narrow(-a), narrow(b))).toBe(narrow(-floor));
    });
    fc.assert(property, { seed: 1, numRuns: 600 });
  });

  it("factors by definition", () => {
    let primes = 0;
    for (let n = 1; n < 600; n++) {
      const divisors = Array.from({ length: n }, (_, d) => d + 1).filter((d) => n % d === 0).length;
      if (divisors === 2) primes++;
      expect([divisorCount(n), isPrime(n), primeCount(n)]).toEqual([divisors, divisors === 2, primes]);
    }
    const property = fc.property(fc.bigInt(2n, 10n ** 18n), (n) => {
      const factors = primeFactors(narrow(n));
      return factors.every(isPrime) && factors.reduce((product, factor) => product * BigInt(factor), 1n) === n;
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
    expect(primeCount(2 ** 24 + 1)).toBe(primeCount(2 ** 24));
  });
});

describe("printing", () => {
  it.each([
    "floor(x / 2) > floor(y / 2)",
    "(x ^ y) != 0",
    "(x + y) % 2 == 1 || (x > 0 && y > 0)",
    "x - (y - 1) < (x * y) % 3",
    "min(x, y) != floor(abs(x - y) * phi)",
    "x == 0 ? y > 0 : y == 0 ? x > 1 : !(x < y)",
    "(-x) ** 2 == -(y ** 2)",
    "[x, y].some((v, i) => v % 4 == i)",
  ])("keeps %s", (law) => expect(printExpr(parseLaw(law, pair).expr)).toBe(law));
});

describe("faults", () => {
  it.each([
    ["x + z", /column 5 .*unknown name z; .* x, y\n {2}x \+ z\n {6}\^$/],
    ["x / 2 > y", /write floor\(x \/ 2\)/],
    ["floor(x / 2 % 3)", /\/ stands only inside floor/],
    ["x // 2", /floor\(a \/ b\)/],
    ["x > 0 and y > 0", /column 7 .*write &&/],
    ["x ≠ y", /column 3 .*write !=/],
    ["x = 1", /write ==/],
    ["x >", /ends too soon/],
    ["", /empty/],
    ["x > 0.5", /not a whole number/],
    ["popCount(x)", /did you mean popcount/],
    ["constructor(x)", /unknown function/],
    ["x.constructor", /unknown function/],
    ["process.exit(1)", /unknown name process/],
    ["[x] == [y]", /same\(a, b\)/],
    ["[x, y]", /a condition or a number/],
    ["abs(x, y)", /abs takes \(a number\)/],
    ["grundy(x)", /not a sum/],
    [`${"(".repeat(20000)}x${")".repeat(20000)}`, /stack|deep/],
  ])("refuses law %#", (law, message) => {
    expect(() => parseLaw(law, pair)).toThrow(LawError);
    expect(() => parseLaw(law, pair)).toThrow(message);
  });

  it.each([
    ["1 + a[3]", /column 5 .*at position 2 0, index 3 is out of range/],
    ["a[0] % a[1]", /divides by 0/],
    ["min(a.slice(2))", /empty list has no min/],
    ["1 + a[0] ** 10 ** 12", /column 5 .*power is too large/],
    ["1 << 1e18", /too large/],
    ["range(1e12).length", /more than/],
  ])("finds no value for %s", (law, message) => expect(() => value(law, piles, [2, 0])).toThrow(message));

  it("warns where precedence surprises", () => {
    expect(parseLaw("x ^ y != 0", pair).warnings[0]).toContain("you may want (x ^ y) != 0");
    expect(parseLaw("x & 1 == 0", pair).warnings[0]).toContain("you may want (x & 1) == 0");
    expect(parseLaw("0 < x < 5", pair).warnings).toHaveLength(1);
    expect(parseLaw("(x & 1) == 0 || x > 1 ^ y > 1", pair).warnings).toEqual([]);
  });
});

it("gives the values and the faults of the plain reading, whatever it hoists or bisects", () => {
  function interpret(term, bound) {
    if (term.kind === "literal") return term.value;
    if (term.kind === "variable") return bound.get(term.variable);
    if (term.kind === "arrow") return (...args) => interpret(term.body, bind(term.params, args, bound));
    const arg = (index) => interpret(term.args[index], bound);
    const lazy = { "&&": () => arg(0) && arg(1), "||": () => arg(0) || arg(1), "?:": () => arg(arg(0) ? 1 : 2) };
    if (term.op in lazy) return lazy[term.op]();
    const args = term.args.map((_, index) => arg(index));
    return term.op === "array" ? args : OPERATIONS[term.op === "field" ? "index" : term.op].run(...args);
  }
  const bind = (params, args, outer) =>
    new Map([
      ...outer,
      ...params.flatMap((param, at) => [
        [param, args[at]],
        ...(param.fields ?? []).map((field, index) => [field, args[at][index]]),
      ]),
    ]);
  const attempt = (work) => {
    try {
      return work();
    } catch (error) {
      if (error instanceof Fault || error instanceof LawError) return "no value";
      throw error;
    }
  };
  const random = new Random(1);
  for (const law of [...SEARCHES, ...Array.from({ length: 60 }, () => new LawMaker(random).around("map", 3))]) {
    const parsed = parseLaw(law, SHAPE);
    const [evaluate, { params, body }] = [compileLaw(parsed), typeLaw(parsed.expr, SHAPE)];
    for (let round = 0; round < 10; round++) {
      const position = normalize(SHAPE, randomCase(random, 0));
      expect(
        attempt(() => evaluate(position)),
        `${law} at ${position}`,
      ).toBe(attempt(() => interpret(body, bind(params, position, []))));
    }
  }
});

it("does work that an arrow repeats only once", () => {
  const position = Array.from({ length: 50_000 }, (_, index) => index >> 1);
  let checks = 0;
  const law = "a.every((v) => a.filter((w) => w == v).length == 2 && v <= max(a.map((w) => w + 1)))";
  expect(compileLaw(parseLaw(law, piles), { check: () => expect(++checks).toBeLessThan(10) })(position)).toBe(true);
});

it.each([
  [tuple({ x: int(), phi: int() }), "floorPhi(x)", [10, 3]],
  [list(int()), "sum(a.map((phi) => floorPhi(10)))", [3]],
])("a name `phi` is not taken for the golden ratio once a law is printed", (shape, law, position) => {
  const { text } = makeLaw(parseLaw(law, shape).expr, shape);
  expect(compileLaw(parseLaw(text, shape))(position)).toBe(16);
});
