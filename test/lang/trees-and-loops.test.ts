import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { int, list, scored, text, tuple } from "whowins";
import { compileLaw } from "../../src/lang/evaluate.js";
import { parseLaw } from "../../src/lang/law.js";
import { printExpr } from "../../src/lang/print.js";
import { emit } from "../../src/tasks/compile/emit.js";

const signed = int({ min: -100 });
const rows = list(list(signed, { minLength: 0 }), { minLength: 0 });
const SHAPE = tuple({ edges: rows, u: signed, v: signed });
const RUNS = { seed: 1, numRuns: 200 };

const value = (law, position, shape = SHAPE) => compileLaw(parseLaw(law, shape))(position);
const hash = (numbers) => numbers.reduce((h, n) => (h * 31 + n + 200) % 1000003, 1);
const hashed = (law) => `${law}.reduce((h, n) => (h * 31 + n + 200) % 1000003, 1)`;

/** The law in the evaluator, printed and read again, and emitted as JavaScript. */
async function versionsOf(law) {
  const code = await emit(law, scored({ position: SHAPE, moves: () => [] }), "js");
  const parsed = parseLaw(law, SHAPE);
  return [
    compileLaw(parsed),
    compileLaw(parseLaw(printExpr(parsed.expr), SHAPE)),
    new Function(`${code.replace("export default", "const law =")}; return law;`)(),
  ];
}

async function expectDefinition(law, positions, definition) {
  const versions = await versionsOf(law);
  const agree = (position) => {
    for (const version of versions) expect(version(position)).toBe(definition(...position));
  };
  fc.assert(fc.property(positions, agree), RUNS);
}

/** Weighted trees on any vertices, with two of the vertices. */
const trees = fc.uniqueArray(fc.integer({ min: -5, max: 15 }), { minLength: 1, maxLength: 9 }).chain((vertices) => {
  const edges = vertices.slice(1).map((vertex, index) => {
    const ends = fc.constantFrom(...vertices.slice(0, index + 1));
    return fc.tuple(ends, fc.boolean()).map(([other, flip]) => (flip ? [vertex, other, 7] : [other, vertex, 7]));
  });
  const shuffled = fc.tuple(...edges).chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));
  return fc.tuple(shuffled, fc.constantFrom(...vertices), fc.constantFrom(...vertices));
});

const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);
const verticesOf = (edges, ...more) => ascending([...edges.flatMap((edge) => edge.slice(0, 2)), ...more]);
const around = (edges, v) => ascending(edges.flatMap(([a, b]) => (a === v ? [b] : b === v ? [a] : [])));
const fold = (edges, v, combine, parent) =>
  combine(
    around(edges, v).flatMap((child) => (child === parent ? [] : [fold(edges, child, combine, v)])),
    v,
  );
const apart = (edges, u, v) => fold(edges, u, (below, w) => (w === v ? 0 : 1 + Math.min(...below)));

describe("functions on trees", () => {
  it.each([
    [
      `foldTree(edges, u, (children, w) => ${hashed("[...children, w]")})`,
      (edges, u) => fold(edges, u, (children, w) => hash([...children, w])),
    ],
    [hashed("depths(edges, u)"), (edges, u) => hash(verticesOf(edges, u).map((w) => apart(edges, u, w)))],
    [
      hashed("subtreeSizes(edges, u)"),
      (edges, u) => {
        const isBelow = (w, x) => apart(edges, u, w) + apart(edges, w, x) === apart(edges, u, x);
        return hash(verticesOf(edges, u).map((w, _, all) => all.filter((x) => isBelow(w, x)).length));
      },
    ],
    [hashed("degrees(edges)"), (edges) => hash(verticesOf(edges).map((w) => around(edges, w).length))],
    ["degree(edges, v + 1)", (edges, _, v) => around(edges, v + 1).length],
    ["distance(edges, u, v)", apart],
    [
      hashed("edges.map(([w]) => distance(edges, w, u) + 9 * degree(edges, w))"),
      (edges, u) => hash(edges.map(([w]) => apart(edges, w, u) + 9 * around(edges, w).length)),
    ],
    [
      "diameter(edges)",
      (edges) => Math.max(0, ...verticesOf(edges).flatMap((w, _, all) => all.map((x) => apart(edges, w, x)))),
    ],
  ])("%s is as defined", (law, definition) => expectDefinition(law, trees, definition));

  it.each([
    ["1 2,2 3,3 1", 1, 2, /not a tree, as they have a cycle/],
    ["1 2,2 1", 1, 2, /cycle/],
    ["1 1", 1, 1, /cycle/],
    ["1 2,3 4,4 5,5 3", 1, 2, /not connected/],
    ["1 2", 3, 1, /3 is not a vertex/],
    ["1 2", 1, 3, /3 is not a vertex/],
    ["1", 1, 1, /index 1 is out of range/],
  ])("have no value on the edges %s from %i to %i", async (edges, u, v, message) => {
    const position = [edges.split(",").map((edge) => edge.split(" ").map(Number)), u, v];
    const [evaluate, , emitted] = await versionsOf("distance(edges, u, v)");
    expect(() => evaluate(position)).toThrow(message);
    expect(() => emitted(position)).toThrow();
  });

  it("take a path of 200,000 vertices", async () => {
    const path = Array.from({ length: 199_999 }, (_, index) => [index + 2, index + 1]);
    const law = `foldTree(edges, u, (c) => xor(c.map((g) => g + 1))) + diameter(edges) + max(subtreeSizes(edges, u))
      + count(edges, ([w]) => distance(edges, w, u) == degree(edges, w))`;
    const [evaluate, , emitted] = await versionsOf(law);
    expect([evaluate([path, 1, 1]), emitted([path, 1, 1])]).toEqual([599_999, 599_999]);
  });
});

describe("sortedBy and columns", () => {
  const matrices = fc
    .nat(3)
    .chain((width) => fc.array(fc.array(fc.nat(9), { minLength: width, maxLength: width })))
    .map((matrix) => [matrix, 0, 0]);

  it("sort stably", () =>
    expectDefinition(hashed("sortedBy(edges, (row) => -sum(row) % 3).flat()"), matrices, (matrix) => {
      const key = (row) => -row.reduce((a, b) => a + b, 0) % 3;
      return hash(matrix.toSorted((a, b) => key(a) - key(b)).flat());
    }));

  it("transpose", () =>
    expectDefinition(hashed("columns(edges).flat()"), matrices, (matrix) =>
      hash((matrix[0] ?? []).flatMap((_, column) => matrix.map((row) => row[column]))),
    ));

  it("keep text, and refuse ragged rows", () => {
    expect(value('sortedBy(s, (c) => c == "a") == "cbaa"', "acab", text("abc"))).toBe(true);
    expect(() => value("columns(edges).length", [[[1], []], 0, 0])).toThrow(/differ in length/);
  });
});

describe("recur", () => {
  const pairs = fc.tuple(fc.constant([]), fc.nat(5000), fc.nat(60));
  const wins = (e, s) =>
    e % 2 === 1 ? s % 2 === 0 : 2 * s > e ? s % 2 === 1 : 4 * s > e || e === 0 || wins(Math.floor(e / 4), s);
  const strip = (n, k) => (n < 10 ? n - k : n % 3 === 0 ? strip(n - 7, k) : n % 5 === 0 ? n : strip(n >> 1, k));

  it.each([
    [
      "0 + recur(u, (u) => u % 2 == 1 ? v % 2 == 0 : 2 * v > u ? v % 2 == 1 : 4 * v > u || u == 0 || again(floor(u / 4)))",
      (_, u, v) => Number(wins(u, v)),
    ],
    [
      "recur(u, (n) => n < 10 ? n - v : n % 3 == 0 ? again(n - 7) : n % 5 == 0 ? n : again(n >> 1))",
      (_, u, v) => strip(u, v),
    ],
    ["0 + recur(u, (n) => n == 0 || (n % 4 < 3 && again(n >> 2)))", (_, u) => Number(!u.toString(4).includes("3"))],
    ["recur(v, (n) => recur(n, (m) => m < 7 ? m : again(m - 7)) ? again(n - 1) : n)", (_, __, v) => v - (v % 7)],
  ])("%s is as defined", (law, definition) => expectDefinition(law, pairs, definition));

  it.each(["n", "n + 1", "-1"])("has no value at again(%s)", async (next) => {
    const [evaluate, , emitted] = await versionsOf(`recur(u, (n) => n == 3 ? again(${next}) : 0)`);
    expect(() => evaluate([[], 3, 0])).toThrow(/column 26 .* at least 0 and less than 3/);
    expect(() => emitted([[], 3, 0])).toThrow();
  });

  it("can be interrupted", () => {
    const check = (() => {
      let calls = 0;
      return () => {
        if (++calls > 3) throw new Error("stopped");
      };
    })();
    const evaluate = compileLaw(parseLaw("recur(n, (n) => n == 0 || again(n - 1))", int()), { check });
    expect(() => evaluate(10n ** 18n)).toThrow("stopped");
  });
});

it.each([
  ["again(u)", /only inside the arrow of recur/],
  ["recur(u, (n) => n < 1 ? 0 : 1 + again(n - 1))", /nothing left to do after it/],
  ["recur(u, (n) => again(n - 1) || n < 1)", /nothing left to do after it/],
  ["recur(u, (n) => n < 1 ? 0 : again(again(n - 1)))", /nothing left to do after it/],
  ["recur(u, (n) => n < 1 ? 5 : n > 3 && again(n - 1))", /gives a number, so again\(\) cannot follow/],
  ["recur(u, (n) => n < 1 || again(n, 1))", /again takes one number/],
  ["recur(u, (n) => [n])", /gives a number or a condition, but this is a list/],
  ["recur(u, v)", /recur takes a number and an arrow/],
  ["diameter([u, v])", /diameter takes \(a list of edges\), not \(a list of numbers\)/],
  ["foldTree(edges, u, (children) => children)", /a list of numbers, where a number is needed/],
])("%s is refused", (law, message) => expect(() => parseLaw(law, SHAPE)).toThrow(message));

it.each(["distance", "degrees", "diameter", "recur", "again", "sortedBy"])("a field may be called %s", (name) => {
  const shape = tuple({ [name]: int(), a: list(tuple({ x: int(), [name]: int() })) });
  const law = `max(${name}, a[0].${name})`;
  const printed = printExpr(parseLaw(law, shape).expr);
  expect([law, printed].map((text) => value(text, [3, [[9, 5]]], shape))).toEqual([5, 5]);
});
