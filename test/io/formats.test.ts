// Every shape and format is written and read back, by `judge` and by emitted programs.
import { describe, expect, it } from "vitest";
import {
  compile,
  generate,
  graph,
  grid,
  impartial,
  int,
  judge,
  list,
  matrix,
  multiset,
  permutation,
  sumOf,
  text,
  tree,
  tuple,
  vertex,
} from "whowins";
import { readCases } from "../../src/io/judge/input.js";
import { readsAsEnd, writeCases } from "../../src/io/judge/writer.js";
import { drawPosition } from "../../src/rules/draw.js";
import { normalize } from "../../src/rules/positions.js";
import { Random } from "../../src/rules/random.js";
import { namesOf } from "../../src/rules/shapes.js";
import { folderWith, whowins } from "../cli/run.js";
import { IS_FOR_JUDGES, run, TARGETS } from "../compile/programs.js";
import { gameOf } from "../rules/arbitraries.js";

const number = int({ min: -9, max: 99 });
const bounds = { minLength: 0, maxLength: 6 };
const pair = tuple({ x: number, y: text("ab", { maxLength: 3 }) });

/** Each field's shape, with the ways to write it. `@` is its name, and `#` and `%` are counts. */
const FIELDS = [
  [number, "@"],
  [text("xy", bounds), "@", "@[#]", "@[2*#]"],
  [list(number, bounds), "@[#]", "@[#+1]", "@[2]"],
  [multiset(pair, bounds), "@[#]", "@.y[#]\n@.x[#]"],
  [list(list(number, bounds), bounds), "@[#]", "@[#][%]"],
  [list(text("pq"), bounds), "@[#]", "@[#][%]"],
  [grid(".#", { maxRows: 6, maxColumns: 6 }), "@[#][%]", "@[#][#]", "@[#]"],
  [matrix(number, { maxRows: 6, maxColumns: 6 }), "@[#][%]", "@[%][3]"],
  [permutation({ maxLength: 6 }), "@[#]"],
  [tree({ maxSize: 6, edge: number }), "@[#-1]", "@.u[#-1] @.v[#-1] @.label[#-1]"],
  [graph({ maxSize: 6, directed: true }), "@.n\n@.edges[%]"],
  [pair, "@.y @.x"],
  [list(tuple({ t: tree({ maxSize: 4, first: 0 }), at: vertex() }), bounds), "@[#]"],
];

function randomGame(seed, fields) {
  const random = new Random(seed);
  const chosen = Array.from(
    { length: random.between(1, 3) },
    (_, at) => FIELDS[at === 0 ? seed % FIELDS.length : random.below(FIELDS.length)],
  );
  const isLone = chosen.length === 1 && chosen[0][0].kind !== "tuple";
  const position = isLone ? chosen[0][0] : tuple(Object.fromEntries(chosen.map(([shape], at) => ["pqr"[at], shape])));
  const body = chosen.map(([, ...ways], at) =>
    random.pick(ways).replaceAll("@", namesOf(position)[at].name).replaceAll("#", "i").replaceAll("%", "j"),
  );
  const counts = ["i", "j"].filter((count) => new RegExp(`[[*]${count}`).test(body.join()));
  const format = [...counts, ...body].map((item) => item + random.pick([" ", "\n"])).join("");
  const layout = random.pick([{ format }, { format }, { format }, {}, isLone ? {} : { layout: "lengths-first" }]);
  const game = gameOf(position, {
    judge: { ...layout, ...random.pick([{}, { counted: false }, { until: "0 0" }, { until: "END" }]), ...fields },
  });
  const drawn = Array.from({ length: 12 }, () => drawPosition(game.position, { random, to: 99, length: 5 }));
  return { game, positions: drawn.filter((own) => !readsAsEnd(game, own)) };
}

it("judge reads back what is written, in 400 random formats", () => {
  for (let seed = 0; seed < 400; seed++) {
    const { game, positions } = randomGame(seed);
    const input = writeCases(game, positions);
    const expected = positions.map((position) => normalize(game.position, position));
    for (const saved of [input, `\ufeff${input.replaceAll("\n", " \r\n")}`, input.replaceAll("\n", " ")])
      expect([...readCases(game, saved)], `${JSON.stringify(game.judge)}\n${input}`).toEqual(expected);
  }
});

describe.each(TARGETS)("a program for $name", ({ name, lang, build }) => {
  const seeds = Array.from(
    { length: IS_FOR_JUDGES ? 4 : FIELDS.length * (name === "node" ? 3 : 1) },
    (_, at) => at + 100 * name.length,
  );

  it.each(seeds)("reads back random format %i", async (seed) => {
    const { game, positions } = randomGame(seed, { answer: (position) => `<${position}>` });
    const command = await build((await compile(game, { lang, search: true })).code);
    expect(run(command, writeCases(game, positions)), JSON.stringify(game.judge)).toMatchObject({
      status: 0,
      lines: positions.map((position) => `<${position}>`),
    });
  });
});

const cards = tuple({ k: int(), cards: list(tuple({ up: int(), down: int() })) });

it.each([
  [tuple({ k: int(), a: list(int()) }), "n k\na[n]", [7, [1, 2]], "2 7\n1 2"],
  [list(int()), "n a[ n + 1 ]", [1, 2], "1 1 2"],
  [
    cards,
    "n cards[n] k",
    [
      7,
      [
        [1, 2],
        [3, 4],
      ],
    ],
    "2\n1 2\n3 4\n7",
  ],
  [
    cards,
    "n k\ncards.down[n]\ncards.up[n]",
    [
      7,
      [
        [1, 2],
        [3, 4],
      ],
    ],
    "2 7\n2 4\n1 3",
  ],
  [grid(".#"), "w h\ns[h][w]", ["..#"], "3 1\n..#"],
  [
    matrix(int()),
    undefined,
    [
      [1, 2],
      [3, 4],
      [5, 6],
    ],
    "3 2\n1 2\n3 4\n5 6",
  ],
  [
    tree(),
    undefined,
    [
      [1, 2],
      [3, 1],
    ],
    "3\n1 2\n3 1",
  ],
  [tree(), undefined, [], "1"],
  [tuple({ g: graph({ edge: int() }), at: vertex() }), undefined, [[3, [[1, 2, 9]]], 2], "3 1\n1 2 9\n2"],
  [graph(), "m n\nedges[m]", [3, [[1, 2]]], "1 3\n1 2"],
])("writes case %# with its line breaks", (shape, format, position, written) => {
  expect(writeCases(gameOf(shape, { judge: { format, single: true } }), [position])).toBe(`${written}\n`);
});

it.each([
  ["n\ncards[n]", "it leaves out k. Add k"],
  ["n k\ncards.up[n]", "it leaves out cards.down. Add cards.down[n]"],
  ["n k\ndeck[n]", 'at "deck[n]", character 1 of its line 2: there is no field deck. The fields are k, cards'],
  ["n K k cards[n]", 'at "K", character 3: K is no field, and no length further on'],
  ["k cards[n] n", "n is not read before it is used as a length"],
  ["k cards", "cards needs a length, as in cards[n]"],
  ["n k[n] cards[n]", "k takes no length"],
  ["n k cards[n][n]", "cards takes one length"],
  ["n k k cards[n]", "k is given twice"],
  ["n k cards[n*n]", "a length is a name or a number"],
  ["n, k cards[n]", "an item is a name"],
  ["n k cards.top[n]", "cards has no part top; its parts are up, down"],
  ["n m k cards.up[n] cards.down[m]", "must all have one length"],
  ["n k cards[n] cards.up[n]", "both whole and by its columns"],
  ["k cards[0]", "allow no length"],
  [5, "must be a string"],
])("refuses the format %j as the rules load", (format, message) => {
  expect(() => gameOf(cards, { judge: { format } })).toThrow(message);
});

it("points at the line of a wrong format, whatever the command", async () => {
  const rules = (judge) =>
    `import { impartial, int } from "whowins";\nexport default impartial({\n  position: int(),\n  moves: () => [],\n  judge: {\n    ${judge},\n  },\n});`;
  const cwd = folderWith({ "a.ts": rules('format: "x"'), "b.ts": rules('format: "n", layout: "standard"') });
  expect(await whowins(["solve", "a.ts", "1"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a\.ts:6: .*The position is called n/),
  });
  expect(await whowins(["solve", "b.ts", "1"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/b\.ts:6: .*format and layout/),
  });
});

const row = (judge) => gameOf(tuple({ k: int(), a: list(int()) }), { judge: { format: "n k\na[n]", ...judge } });

it.each([
  [row(), "1\n1000000000 1\n1 2", "line 2: n of case 1 is 1000000000, but the input has 3 more values"],
  [row(), "1\n3 1\n1 2", "line 3: a of case 1 has 2 items, but n is 3"],
  [
    row({ names: { a: { list: "the row", item: "coin", length: "N" } } }),
    "1\n3 1\n1 2",
    "the row of case 1 has 2 coins, but N is 3",
  ],
  [row({ until: "0 0" }), "1 1\n5\n", 'the input ends after 1 case, without the closing "0 0"'],
  [row({ until: "0 0" }), "1 1\n5\n0 0\n7", 'line 4: "7" is left over after 1 case and the closing "0 0"'],
  [row({ single: true }), "1 1\n5\n1 1\n5", "left over after 1 case"],
  [row({ single: true, until: "0" }), "1 1\n5", "until cannot go with single"],
  [gameOf(text("ab"), { judge: { format: "n\ns[n]" } }), "1\n3\nab", "line 3: s of case 1 has 2 letters, but n is 3"],
  [
    gameOf(tuple({ n: int(), a: list(int()) }), { judge: { format: "n a[2*n]" } }),
    "1 1e15 1",
    "n of case 1 is 1000000000000000, but the input has 1 more value",
  ],
  [gameOf(matrix(int())), "1\n2 2\n1 2\n3", "row 2 of case 1 has 1 item, but the width is 2"],
  [gameOf(tree()), "2\n2\n1 2\n5\n1 2\n2 3\n3 1\n4 5", "line 7: in case 2, edge 3 closes a cycle"],
  [gameOf(tree()), "1\n4\n1 2\n2 3", "case 1 has 2 edges, but n - 1 is 3"],
  [gameOf(tree()), "1\n0", "the number of vertices of case 1 is 0, but must be at least 1"],
  [gameOf(graph()), "1\n3 2\n1 2\n\n2 4", "line 5: in case 1, v of edge 2 is 4, but the vertices are 1 to 3"],
])("refuses input %#", async (game, input, message) => {
  await expect(judge(game, input)).rejects.toThrow(message);
});

it("never writes a case that would be read as the end", async () => {
  const game = gameOf(tuple({ x: int(), y: int() }), { judge: { until: "0 0" } });
  const positions = (await generate(game, { to: 1, count: 8 })).cases.map(({ position }) => position);
  expect(new Set(positions.map(String))).toEqual(new Set(["0,1", "1,0", "1,1"]));
  expect((await judge(game, writeCases(game, positions))).cases).toHaveLength(8);
  expect((await judge(game, "0 0\n")).output).toBe("");
  expect(() => writeCases(game, [[0, 0]])).toThrow("would be read as the end");
});

it("reads a sum by its columns", async () => {
  const part = impartial({ position: tuple({ x: int(), y: int() }), moves: ([x, y]) => (x > y ? [[x - 1, y]] : []) });
  expect(
    (await judge(sumOf(part, { judge: { format: "n\na.x[n]\na.y[n]" } }), "2\n2\n3 1\n2 1\n2\n3 2\n2 1")).output,
  ).toBe("Alice\nBob\n");
});
