// Permutations, matrices, trees, graphs, vertices and tied lengths, against definitions that share no code with them.
import { describe, expect, test } from "vitest";
import {
  check,
  generate,
  graph,
  grid,
  impartial,
  int,
  list,
  matrix,
  multiset,
  neighbours,
  permutation,
  solve,
  sumOf,
  table,
  text,
  tree,
  tuple,
  vertex,
} from "whowins";
import { extentOf } from "../../src/explore/extent.js";
import { Sampler } from "../../src/explore/sampler.js";
import { smallerThan } from "../../src/explore/shrink.js";
import { parsePosition } from "../../src/io/spelling/parse.js";
import { drawPosition } from "../../src/rules/draw.js";
import { countPositions, positionsBySize, positionsUpTo } from "../../src/rules/enumerate.js";
import { conform, inBounds } from "../../src/rules/positions.js";
import { formatPosition } from "../../src/rules/print.js";
import { Random } from "../../src/rules/random.js";
import { sizeOf } from "../../src/rules/size.js";
import { gameOf } from "./arbitraries.js";

const tied = (shape, format) => gameOf(shape, { judge: { format } }).position;
const bit = int({ max: 1 });

function reaches(edges, from, to, directed) {
  const seen = new Set([from]);
  for (const u of seen) for (const [a, b] of edges) if (a === u || (!directed && b === u)) seen.add(a + b - u);
  return seen.has(to);
}

function isGraph(n, edges, { first = 1, directed = false, acyclic = false } = {}) {
  return edges.every(([u, v], at) => {
    const others = edges.toSpliced(at, 1);
    const isTwice = others.some(([a, b]) => (a === u && b === v) || (!directed && a === v && b === u));
    return (
      u !== v &&
      Math.min(u, v) >= first &&
      Math.max(u, v) < first + n &&
      !isTwice &&
      !(acyclic && reaches(others, v, u, directed))
    );
  });
}
const isTree = (edges, first = 1) => isGraph(edges.length + 1, edges, { first, acyclic: true });

/** Each with its definition, and how many positions it has with numbers up to 1 and lengths up to 4. */
const SHAPES = {
  permutation: [permutation(), (a) => a.toSorted((x, y) => x - y).every((item, at) => item === at + 1), 1 + 2 + 6 + 24],
  "permutation from 0": [
    permutation({ first: 0, minLength: 3 }),
    (a) => a.length >= 3 && a.every((_, at) => a.includes(at)),
    30,
  ],
  matrix: [
    matrix(bit, { maxRows: 2, minColumns: 2, maxColumns: 3 }),
    (a) => a.length <= 2 && a.every((row) => row.length === a[0].length),
    4 + 8 + 16 + 64,
  ],
  "matrix that may be empty": [matrix(bit, { minRows: 0, maxRows: 1 }), (a) => a.length <= 1, 1 + 30],
  grid: [grid("ab", { minRows: 2, maxRows: 2, maxColumns: 3 }), (s) => s.length === 2 && s[0].length <= 3, 4 + 16 + 64],
  tree: [tree(), isTree, 1 + 1 + 2 + 4],
  "tree with labels": [
    tree({ minSize: 2, first: 0, edge: bit }),
    (edges) => isTree(edges, 0) && edges.every((edge) => edge.length === 3),
    2 + 8 + 32,
  ],
  graph: [graph(), ([n, edges]) => isGraph(n, edges), 1 + 2 + 8 + 64],
  digraph: [
    graph({ directed: true, maxEdges: 2 }),
    ([n, edges]) => edges.length <= 2 && isGraph(n, edges, { directed: true }),
    1 + 4 + 22 + 79,
  ],
  dag: [
    graph({ directed: true, acyclic: true }),
    ([n, edges]) => isGraph(n, edges, { directed: true, acyclic: true }),
    1 + 3 + 25 + 543,
  ],
  forest: [
    graph({ acyclic: true, first: 0 }),
    ([n, edges]) => isGraph(n, edges, { acyclic: true, first: 0 }),
    1 + 2 + 7 + 38,
  ],
  "tree and vertices": [
    tuple({ at: vertex(), edges: tree({ first: 0 }), marks: multiset(vertex(), { minLength: 0, maxLength: 1 }) }),
    ([at, edges, marks]) => isTree(edges, 0) && [at, ...marks].every((v) => v >= 0 && v <= edges.length),
    1 * 2 + 2 * 3 + 2 * 3 * 4 + 4 * 4 * 5,
  ],
  "graph and vertex": [
    tuple({ g: graph({ maxSize: 3 }), at: vertex() }),
    ([[n, edges], at]) => isGraph(n, edges) && at >= 1 && at <= n,
    1 + 4 + 24,
  ],
  "a length that is a field": [tied(tuple({ n: int(), s: text("ab") }), "n\ns[n]"), ([n, s]) => n === s.length, 30],
  "an even length": [tied(text("ab"), "n\ns[2*n]"), (s) => s.length % 2 === 0, 4 + 16],
  "a square": [tied(grid("."), "n\ns[n][n]"), (s) => s.length === s[0].length, 4],
  "a weight for each vertex": [
    tied(tuple({ edges: tree(), w: list(bit), root: vertex() }), "n root\nw[n]\nedges[n-1]"),
    ([edges, w, root]) => isTree(edges) && w.length === edges.length + 1 && root <= w.length,
    2 + 4 * 2 + 2 * 8 * 3 + 4 * 16 * 4,
  ],
  "a cost for each edge": [
    tied(tuple({ g: graph({ maxSize: 3 }), c: list(int({ max: 0 })) }), "g.n m\ng.edges[m]\nc[m]"),
    ([[n, edges], c]) => isGraph(n, edges) && c.length === edges.length,
    1 + 7,
  ],
};

describe.each(Object.entries(SHAPES))("%s", (_, [shape, isRight, count]) => {
  const game = gameOf(shape);
  const extent = { to: 1, length: 4 };
  const all = [...positionsUpTo(shape, extent)];
  const random = new Random(5);
  const drawn = Array.from({ length: 150 }, (_, at) => drawPosition(shape, { random, to: 3, length: 2 + (at % 12) }));

  test("is enumerated once each, in both orders", () => {
    expect(all.filter((position) => !isRight(position) || !inBounds(shape, position))).toEqual([]);
    expect([all.length, new Set(all.map((position) => JSON.stringify(position))).size]).toEqual([count, count]);
    if (shape.structure?.acyclic && shape.structure.is === "graph")
      expect(countPositions(shape, extent)).toBeGreaterThan(count);
    else expect(countPositions(shape, extent)).toBe(count);
    const largest = Math.max(...all.map((position) => sizeOf(shape, position)));
    const [found, sizes] = [[], []];
    for (const position of positionsBySize(shape)) {
      if (sizeOf(shape, position) > largest) break;
      sizes.push(sizeOf(shape, position));
      if (extentOf(shape, position).length <= extent.length) found.push(JSON.stringify(position));
    }
    expect(sizes).toEqual(sizes.toSorted((a, b) => a - b));
    expect(found.sort()).toEqual(all.map((position) => JSON.stringify(position)).sort());
  });

  test("is drawn rightly at the first try, and typed as it is printed", () => {
    for (const position of drawn) {
      expect(isRight(position) && inBounds(shape, position), JSON.stringify(position)).toBe(true);
      for (const typed of [formatPosition(shape, position), JSON.stringify(position)])
        expect(parsePosition(game, typed)).toEqual(position);
    }
  });

  test("keeps its promises in a small change, and shrinks to its least size", () => {
    const sampler = new Sampler(game, random);
    const near = drawn.map((position) => sampler.near(position)).filter((position) => position !== undefined);
    expect(near.length).toBeGreaterThan(30);
    expect(near.filter((position) => !isRight(position))).toEqual([]);
    for (let position of drawn.slice(0, 30)) {
      for (
        let smaller = [...smallerThan(shape, position)];
        smaller.length > 0;
        smaller = [...smallerThan(shape, position)]
      ) {
        position = smaller[0];
        expect(isRight(position)).toBe(true);
      }
      expect(sizeOf(shape, position)).toBeLessThanOrEqual(sizeOf(shape, positionsBySize(shape).next().value) + 2);
    }
  });

  test("reaches the length that generate is asked for", async () => {
    const { cases } = await generate(game, { count: 4, length: 40, to: 1 });
    expect(cases.filter(({ position }) => !isRight(position))).toEqual([]);
    const most = Math.max(...drawn.map((position) => extentOf(shape, position).length));
    expect(Math.max(...cases.map(({ position }) => extentOf(shape, position).length))).toBe(most > 3 ? 40 : most);
  });
});

test.each([
  [false, false],
  [true, false],
  [false, true],
  [true, true],
])("a graph (directed %s, acyclic %s) is accepted exactly when it is one", (directed, acyclic) => {
  const random = new Random(3);
  const verdicts = new Set();
  for (let tries = 0; tries < 3000; tries++) {
    // Far vertices take another path through the checks.
    const far = random.pick([0, 1e12]);
    const n = random.between(1, 6);
    const edges = Array.from({ length: random.below(7) }, () =>
      [0, 1].map(() => far + random.between(1, n + Number(tries % 9 === 0))),
    );
    const isOne = isGraph(far + n, edges, { directed, acyclic });
    expect(inBounds(graph({ directed, acyclic }), [far + n, edges])).toBe(isOne);
    expect(inBounds(tree(), edges)).toBe(isTree(edges));
    verdicts.add(isOne);
  }
  expect(verdicts.size).toBe(2);
});

test("rooted trees are as many as they should be, and no two are alike", () => {
  const code = (edges, u) =>
    `(${edges
      .filter(([parent]) => parent === u)
      .map(([, v]) => code(edges, v))
      .sort()})`;
  const trees = [...positionsUpTo(tree({ minSize: 10 }), { to: 0, length: 10 })];
  expect([trees.length, new Set(trees.map((edges) => code(edges, 1))).size]).toEqual([719, 719]);
  expect(countPositions(tree({ minSize: 15 }), { to: 0, length: 15 })).toBe(87811);
});

test("drawn trees include paths, stars and binary trees, with shuffled labels and edges", () => {
  const random = new Random(1);
  const trees = Array.from({ length: 100 }, () => drawPosition(tree({ minSize: 63 }), { random, to: 0, length: 63 }));
  const degrees = trees.map((edges) => neighbours(63, edges).map(({ length }) => length));
  const leaves = (own) => own.filter((degree) => degree === 1).length;
  expect(degrees.map(leaves)).toEqual(expect.arrayContaining([2, 62]));
  expect(degrees.some((own) => leaves(own) === 32 && Math.max(...own) === 3)).toBe(true);
  expect(trees.filter((edges) => edges.every(([u, v]) => u < v))).toEqual([]);
});

test.each([
  [tree(), "1 2, 2 3, 3 1", "edge 3 closes a cycle"],
  [tree(), "1 2, 2 5", "v of edge 2 is 5, but the vertices are 1 to 3"],
  [tree(), "0 1", "To count from 0, give the shape `first: 0`"],
  [graph(), "3 | 1 2, 2 1", "edge 2 repeats edge 1"],
  [graph(), "3 | 2 2", "edge 1 joins vertex 2 to itself"],
  [graph(), "3 2\n1 2\n2 3", "may be an edge, or n and m"],
  [graph({ directed: true, acyclic: true }), "4 | 1 2, 2 3, 3 1, 3 4, 4 1", "edge 3 closes a cycle"],
  [tuple({ g: graph(), at: vertex() }), "3 | 1 2 | 4", "at is 4, but the vertices are 1 to 3"],
  [permutation(), "1 3 3", "item 3 is 3, as item 2 is"],
  [permutation(), "1 4 2", "item 2 is 4, but this is a permutation of 1 to 3"],
  [matrix(int()), "1 2, 3", "row 2 has 1 item, but row 1 has 2 items"],
  [grid(".", { maxColumns: 2 }), "2x3", "has 3 columns, but may have at most 2"],
  [
    tied(tuple({ a: list(int()), b: list(int()) }), "n a[n] b[n+1]"),
    "1 2 | 3 4",
    "b has 2 items, but a has 2 items, so it needs 3",
  ],
  [tied(text("ab"), "n s[2*n]"), "aba", "has 3 letters, but the judge's format needs a multiple of 2"],
])("refusal %#", (shape, typed, message) => {
  expect(() => parsePosition(gameOf(shape), typed)).toThrow(message);
});

test.each([
  [
    tree(),
    "3\n1 2\n2 3",
    [
      [1, 2],
      [2, 3],
    ],
  ],
  [
    tree({ edge: text("rb") }),
    "1 2 r, 2 3 b",
    [
      [1, 2, "r"],
      [2, 3, "b"],
    ],
  ],
  [
    graph(),
    "1 2, 2 4",
    [
      4,
      [
        [1, 2],
        [2, 4],
      ],
    ],
  ],
  [graph({ first: 0 }), "[[0,1]]", [2, [[0, 1]]]],
  [graph(), "5 | 1 2", [5, [[1, 2]]]],
])("spelling %#", (shape, typed, position) => {
  expect(parsePosition(gameOf(shape), typed)).toEqual(position);
});

test.each([
  [() => gameOf(vertex()), "vertex() needs a tree or a graph"],
  [() => gameOf(tuple({ a: list(int()), at: vertex() })), "vertex() needs a tree or a graph"],
  [() => tuple({ a: tree(), b: tree(), at: vertex() }), "two trees or graphs"],
  [() => tree({ maxLength: 3 }), 'has no field "maxLength"'],
  [() => tree({ minSize: 5, maxSize: 2 }), "maxSize 2 is below minSize 5"],
  [() => graph({ first: 2 }), "first must be 0 or 1"],
])("a shape that makes no sense: %#", (make, message) => {
  expect(make).toThrow(message);
});

test("a move may break the promises of a shape", async () => {
  const game = impartial({ position: tree(), moves: (edges) => edges.map((_, at) => edges.toSpliced(at, 1)) });
  for (const compile of [true, false]) {
    const { winner, moves } = await solve(game, "1 2, 2 3, 3 4", { compile });
    expect([winner, moves[1].to, moves[1].label]).toEqual([
      "alice",
      [
        [1, 2],
        [3, 4],
      ],
      "remove [2, 3]",
    ]);
  }
  expect(conform(matrix(int()), [[1], []], false)).toEqual([[1], []]);
});

test("a check of trees is never complete, since it leaves relabellings to chance", async () => {
  const game = impartial({
    position: tree({ maxSize: 4 }),
    moves: (edges) => (edges.length > 0 ? [edges.slice(1)] : []),
  });
  expect(await check(game, { claim: "a.length % 2 == 1", timeout: 1 })).toMatchObject({ holds: true, complete: false });
  const { holds } = await check(game, { claim: "a.length % 2 == 1 && a.every(([u, v]) => u < v)", timeout: 2 });
  expect(holds).toBe(false);
});

test("a sum keeps to its bounds", async () => {
  const game = sumOf(impartial({ position: bit, moves: (n) => (n ? [0] : []) }), { minLength: 2, maxLength: 3 });
  await expect(solve(game, "1")).rejects.toThrow("has 1 item, but needs at least 2");
  expect(await check(game, { claim: "xor(a) != 0" })).toMatchObject({ complete: true, tested: 3 + 4 });
});

test("a table pins a field, and what is tied to it follows", async () => {
  const positions = async (shape, options) =>
    (await table(gameOf(shape), options)).rows.map(({ position }) => position);
  expect(await positions(SHAPES["a length that is a field"][0], { fix: { n: 5 } })).toHaveLength(32);
  expect(await positions(graph(), { fix: { n: 3 } })).toHaveLength(8);
  const g = [5, [[1, 2]]];
  expect(await positions(tuple({ g: graph(), at: vertex() }), { fix: { g } })).toEqual(
    [1, 2, 3, 4, 5].map((at) => [g, at]),
  );
});

test("neighbours are indexed by vertex", () => {
  const edges = [
    [1, 2, "x"],
    [3, 1, "y"],
  ];
  expect(neighbours(3, edges)).toEqual([[], [2, 3], [1], [1]]);
  expect(neighbours(3, edges, { directed: true })).toEqual([[], [2], [], [1]]);
});
