import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grid, impartial, int, list, multiset, text, tree, tuple, vertex } from "whowins";
import { Solver } from "../../src/engine/solver.js";
import { builtIn } from "../../src/games/catalog.js";
import { compileLaw } from "../../src/lang/evaluate.js";
import { makeLaw, parseLaw } from "../../src/lang/law.js";
import { printExpr } from "../../src/lang/print.js";
import { variable } from "../../src/lang/tree.js";
import { positionsBySize } from "../../src/rules/enumerate.js";
import { LimitError } from "../../src/rules/errors.js";
import { Budget } from "../../src/rules/limits.js";
import { inBounds } from "../../src/rules/positions.js";
import { Random } from "../../src/rules/random.js";
import { isAdmissible, opening } from "../../src/rules/referee.js";
import { rowsWhere } from "../../src/tasks/discover/bits.js";
import { CaseFitter } from "../../src/tasks/discover/cases.js";
import { addConditions, ConditionSet, rowsOf } from "../../src/tasks/discover/conditions.js";
import { Features } from "../../src/tasks/discover/features.js";
import { fitSample } from "../../src/tasks/discover/fit.js";
import { guessHeapRules } from "../../src/tasks/discover/heap-rules.js";
import { Learner } from "../../src/tasks/discover/learner.js";
import { findPeriod, periodicLaw } from "../../src/tasks/discover/periods.js";
import { plainer } from "../../src/tasks/discover/plainer.js";
import { simplified } from "../../src/tasks/discover/simplify.js";
import { sourcesOf } from "../../src/tasks/discover/sources.js";
import { stageAt } from "../../src/tasks/discover/stages.js";
import { Survey } from "../../src/tasks/discover/survey.js";
import { enumerateTerms } from "../../src/tasks/discover/terms.js";
import { LawTester } from "../../src/tasks/discover/tester.js";
import { inWords } from "../../src/tasks/discover/words.js";

const run = (work) => new Budget().run(work);
const valuesOf = (expr, shape, positions) => positions.map(compileLaw(makeLaw(expr, shape))).map(Number);

function draw(shape, count, scale) {
  const random = new Random(7);
  return Array.from({ length: count }, () => random.pick(sourcesOf(shape)).draw(random, scale));
}

const SHAPES = {
  numbers: tuple({ x: int({ min: -9 }), y: int({ min: 1 }), z: int({ max: 7 }) }),
  pair: tuple({ x: int({ min: 1 }), y: int() }),
  list: list(int(), { minLength: 0 }),
  bits: list(int({ max: 1 })),
  tables: tuple({ v: multiset(int()), i: multiset(int({ min: 1 })), k: int({ min: 1 }) }),
  pairs: multiset(tuple({ a: int(), v: int() })),
  lists: list(list(int())),
  text: text('$#"'),
  digits: text("0123456789"),
  parallel: tuple({ a: list(int()), b: list(int()), x: int({ min: 1 }), y: int({ min: 1 }) }),
  tree: tuple({ edges: tree(), root: vertex() }),
  grid: grid(".#"),
};

// The search works on columns of its own, so what it prints must be shown to mean what it computed.
test.each(Object.entries(SHAPES))("terms and conditions on %s have the values that they print", async (_, shape) => {
  const drawn = draw(shape, 40, 9);
  const positions = drawn.filter((position) => inBounds(shape, position));
  // Only bits cannot always be made distinct within their bounds.
  if (shape === SHAPES.bits) expect(positions.length).toBeGreaterThan(25);
  else expect(positions).toEqual(drawn);
  const sample = positions.map((position) => ({ position, value: 0 }));
  const atoms = await run(new Features({ shape }).atoms(sample, { maxFeatureCost: 14, itemTerms: 60 }));
  const terms = await run(enumerateTerms(atoms, sample.length, 1500));
  const set = new ConditionSet(sample.length);
  await run(addConditions(set, terms, 500));
  const conditions = set.finish();
  const random = new Random(3);
  const reread = (lazy) => parseLaw(printExpr(simplified(lazy.expr())), shape).expr;
  for (let tries = 0; tries < 60; tries++) {
    const term = random.pick(terms);
    expect(valuesOf(reread(term), shape, positions), printExpr(term.expr())).toEqual([...term.values]);
    const index = random.below(conditions.exprs.length);
    const truths = valuesOf(reread(conditions.exprs[index]), shape, positions);
    expect(rowsWhere(truths.length, (row) => truths[row] === 1)).toEqual(rowsOf(conditions, index));
  }
});

describe("a fit", () => {
  const shape = tuple({ x: int(), y: int() });
  const fitted = async (answer, numeric) => {
    const sample = draw(shape, 256, 40).map((position) => ({ position, value: Number(answer(position)) }));
    return (await run(fitSample(new Features({ shape }), sample, numeric, { ...stageAt(1), terms: 1200 }))).laws;
  };

  test.each([
    ["a case distinction", ([x, y]) => (x % 2 === 0 ? x > y : y % 3 === 0), false],
    ["an equation", ([x, y]) => 2 * x !== 3 * y + 1, false],
    ["a line of any slope", ([x, y]) => x === 9 * y || x < y, false],
    ["a remainder by any number", ([x, y]) => x % 13 !== 4 && y > 0, false],
    ["a total of Bob's", ([x, y]) => 0 - Math.max(x, 2 * y), true],
    ["a linear form", ([x, y]) => 5 * x - 7 * y + 11, true],
    ["a number by cases", ([x, y]) => (y === 0 ? 1 : x % 2 === 0 ? x + y : x - y), true],
    ["the larger of two dear terms", ([x, y]) => Math.max(Math.floor(x / 2) + y, (x % 3) + x), true],
    ["the XOR of two dear terms", ([x, y]) => (Math.floor(x / 2) + y) ^ ((y % 3) + x), true],
  ])("finds %s", async (_, answer, numeric) => {
    const [law] = await fitted(answer, numeric);
    const others = draw(shape, 300, 5000);
    expect(valuesOf(law.expr(), shape, others)).toEqual(others.map(answer).map(Number));
  });

  test.each([2, 9])("does not memorise noise with %i values", async (values) => {
    const random = new Random(values);
    expect(await fitted(() => random.below(values), values > 2)).toEqual([]);
  });
});

describe("a tester", () => {
  const shape = tuple({ x: int({ max: 400 }), y: int({ max: 400 }) });
  const trialOf = async (answer, known) => {
    const survey = new Survey({
      shape,
      numeric: false,
      admits: (position) => inBounds(shape, position),
      *answer(position) {
        yield;
        return Number(answer(position));
      },
    });
    for (const position of [...draw(shape, 1000, 400), ...known]) await run(survey.ask(position, Infinity));
    const tester = new LawTester(survey, new Budget(), {});
    return async (law, cost) => (await tester.test(parseLaw(law, shape).expr, cost)).law?.text;
  };

  test("does not believe a case that was cut to fit one large position", async () => {
    const judge = await trialOf(([x, y]) => x > y || (x === 301 && y === 377), [[301, 377]]);
    expect(await judge("x > y || x * 1000 + y == 301377", 20)).toBeUndefined();
  });

  test("believes a small exception, once all positions around it are solved", async () => {
    const judge = await trialOf(([x, y]) => x > y || x + y === 0, [[0, 0]]);
    expect(await judge("x > y || max(x, y) < 1", 20)).toBe("x > y || max(x, y) < 1");
  });

  test("does not believe a long law of one number that differs from a short one on a few large numbers", async () => {
    const lost = [2584, 3194, 4181];
    const survey = new Survey({
      shape: int(),
      numeric: false,
      admits: () => true,
      *answer(n) {
        yield;
        if (n > 7000) throw new LimitError("size", "too costly");
        return Number(n % 5 !== 0 && !lost.includes(n));
      },
    });
    for (let n = 0; n <= 7000; n++) await run(survey.ask(n, Infinity));
    const tester = new LawTester(survey, new Budget(), {});
    const trial = (law, cost) => tester.test(parseLaw(law, int()).expr, cost);
    expect((await trial("n % 5 != 0", 8)).failures).toHaveLength(3);
    expect(await trial(`n % 5 != 0 && ![${lost}].includes(n)`, 60)).toEqual({ failures: [] });
  });

  test("does not count the primes to 10^9 for each example", () => {
    const guess = new LawTester(
      new Survey({ shape: int(), numeric: true, admits: () => true }),
      new Budget(),
      {},
    ).guess(parseLaw("primeCount(n)", int()).expr);
    expect([guess(100), guess(1e9)]).toEqual([25, Number.NaN]);
  });
});

test.each([
  ["alternatingSum([x, y, z]) > 0", "x - y + z > 0"],
  ["xor([x, y, z]) != 1", "(x ^ y ^ z) != 1"],
  ["max([x, y, z]) > sum([x, y])", "max(x, y, z) > x + y"],
])("%s is simplified", (law, simple) => {
  expect(printExpr(simplified(parseLaw(law, SHAPES.numbers).expr))).toBe(simple);
});

test.each([
  ["(x - 1) ** 2 % 7 != 1", "x % 7 != 0 && x % 7 != 2"],
  ["leading(reversed(digits(x, 4)), 0) <= 1 && x != 0", "x % 16 != 0"],
  ["[x % 7, 1, x % 7 + 1, 0][x % 7 % 4] != 0", "x % 7 != 0 && x % 7 != 3"],
  ["(x ^ y) > 1", "floor(x / 2) != floor(y / 2)"],
  [
    "y == 2 ? x != 0 : y % 2 != min(floor(y / 2), x % 2)",
    "y == 0 ? false : y == 1 ? true : y == 2 ? x != 0 : (x + y) % 2 == 1",
  ],
  ["count(a, (v) => xor(a) != 0) % 2 == 0", "a.length % 2 == 0 || xor(a) == 0"],
  ["isFibonacci(x)", "isFibonacci(x)"],
])("the plainest form of %s", async (text, plain) => {
  const shape = text.includes("xor(a)")
    ? multiset(int())
    : tuple(/\by\b/.test(text) ? { x: int(), y: int() } : { x: int() });
  const law = parseLaw(text, shape);
  const value = compileLaw(law);
  const survey = new Survey({
    shape,
    numeric: false,
    admits: (position) => inBounds(shape, position),
    *answer(position) {
      yield;
      return Number(value(position));
    },
  });
  await run(survey.grow(Infinity, 1500));
  const tester = new LawTester(survey, new Budget(), {});
  const learner = new Learner(survey, new Features({ shape }), (...args) => tester.guess(...args), []);
  expect(printExpr(await run(plainer(law.expr, learner)))).toBe(plain);
});

test("a decision tree does not keep an exception in each leaf", async () => {
  const shape = tuple({ k: int({ max: 3 }), n: int() });
  const treeFor = async (answer) => {
    const survey = new Survey({ shape, numeric: false, admits: () => true });
    for (let k = 0; k <= 3; k++)
      for (let n = 0; n < 200; n++) survey.add({ position: [k, n], value: Number(answer(k, n)) });
    const tester = new LawTester(survey, new Budget(), {});
    const learner = new Learner(survey, new Features({ shape }), (...args) => tester.guess(...args), []);
    return run(new CaseFitter(learner, stageAt(1).leaves).byValues(survey.examples));
  };
  expect(await treeFor((k, n) => n % [3, 5, 7, 4][k] !== 0)).toBeDefined();
  expect(await treeFor((k, n) => n !== [21, 34, 55, 13][k])).toBeUndefined();
});

describe("rules that are written out", () => {
  const heapGame = (moves) => impartial({ position: int(), moves });

  test("are known for the octal game that they are", async () => {
    const random = new Random(4);
    for (let tries = 0; tries < 40; tries++) {
      const digits = [0, ...Array.from({ length: random.below(4) }, () => random.below(8)), random.between(4, 7)];
      const { rules } = await builtIn(`octal:0.${digits.slice(1).join("")}`);
      expect(guessHeapRules(heapGame(rules.moves), [])).toEqual({ kind: "octal", digits });
    }
  });

  test("are known for a subtraction game, also with a large take", () => {
    const game = heapGame((n) => [2, 5, 300].flatMap((take) => (take <= n ? [n - take] : [])));
    expect(guessHeapRules(game, [300])).toEqual({ kind: "subtract", takes: [2, 5, 300] });
  });

  test.each([
    ["any amount", (n) => [...Array(n).keys()]],
    ["a take that one heap lacks", (n) => [1, 2].flatMap((take) => (take <= n && n + take !== 42 ? [n - take] : []))],
    ["a half", (n) => (n > 0 ? [n - 1, n >> 1] : [])],
  ])("are no heap game with %s", (_, moves) => expect(guessHeapRules(heapGame(moves), [])).toBeUndefined());
});

test("a periodic law gives the sequence, exceptions included, and goes on with it", () => {
  const entries = (most) => fc.array(fc.nat(most), { minLength: 1, maxLength: 9 });
  const sequences = fc.boolean().chain((numeric) => {
    const [most, slope] = numeric ? [5, 2] : [1, 0];
    return fc.tuple(fc.constant(numeric), entries(most), entries(most), fc.nat(slope), fc.nat(3));
  });
  const property = fc.property(sequences, ([numeric, early, cycle, saltus, first]) => {
    const value = (at) => early[at] ?? cycle[at % cycle.length] + saltus * Math.floor(at / cycle.length);
    const places = Array.from({ length: 400 }, (_, at) => at);
    const known = places.slice(0, 200).map(value);
    const law = periodicLaw(variable("n"), first, known, findPeriod(known, numeric, 8), numeric);
    const heaps = places.map((at) => first + at);
    expect(valuesOf(simplified(law), int(), heaps)).toEqual(places.map(value));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a long stretch without exceptions is no period while they keep coming", () => {
  const powers = Array.from({ length: 4000 }, (_, n) => Number((n & (n - 1)) !== 0));
  expect(findPeriod(powers, false, 4)).toBeUndefined();
});

test.each([
  ["xor(a) != 0", "Alice wins when the XOR of a is not 0."],
  ["sum(a) % 2 == 1 || max(a) > 3", "Alice wins when the sum of a is odd, or the largest of a is greater than 3."],
  ["a.some((v) => v % 2 != 0)", "Alice wins when for some v in a, v is odd."],
])("%s in words", (law, words) => {
  expect(inWords(parseLaw(law, SHAPES.list).expr, false)).toBe(words);
});

test("the laws of the benchmark's further games agree with search", async () => {
  const folder = new URL("../../bench/games/", import.meta.url);
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".js"))) {
    const { default: game, law } = await import(new URL(name, folder).href);
    const solver = new Solver(game, new Budget());
    let left = game.position.kind === "int" ? 14 : 150;
    for (const position of positionsBySize(game.position)) {
      if (left-- === 0) break;
      if (!isAdmissible(game, position)) continue;
      const { winner, score } = await run(solver.result(opening(game, position), "alice"));
      expect(law(position), `${name} at ${JSON.stringify(position)}`).toBe(score ?? winner === "alice");
    }
  }
});
