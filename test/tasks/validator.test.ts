// The C++ validator and `judge --strict`, on exact inputs and on damaged ones.
import { expect, test } from "vitest";
import * as whowins from "whowins";
import { scrambled } from "../../src/explore/arrangements.js";
import { restricted } from "../../src/explore/extent.js";
import { Sampler } from "../../src/explore/sampler.js";
import { builtIn } from "../../src/games/catalog.js";
import { readCases } from "../../src/io/judge/input.js";
import { isSingle } from "../../src/io/judge/layout.js";
import { writeCases } from "../../src/io/judge/writer.js";
import { Budget } from "../../src/rules/limits.js";
import { Random } from "../../src/rules/random.js";
import { validatorOf } from "../../src/tasks/generate/package/validator.js";
import { gameOf, run, TARGETS } from "../compile/programs.js";

const CPP = TARGETS.find(({ lang }) => lang === "cpp");
const RULES = {
  "numbers of either sign": "position: tuple({ x: int({ min: -9, max: 9 }), y: int({ max: 10n ** 18n }) })",
  "a sorted multiset in `valid`": `position: tuple({ k: int(), a: multiset(int({ max: 9 }), { minLength: 0 }) }),
    valid: ([k, a]) => a.every((v, i) => v !== a[i + 1]) && k / 2 <= a.length, judge: { format: "n k\\na[n]", until: "0 0" }`,
  "text and a grid": `position: tuple({ s: text("aé\\\\", { minLength: 0, maxLength: 3 }), g: grid(".#", { maxRows: 3 }) })`,
  "a tree with a vertex":
    "position: tuple({ root: vertex(), edges: tree({ edge: int({ max: 5 }) }) }), judge: { single: true }",
  "graphs, a permutation and a matrix": `position: tuple({ g: graph({ directed: true, acyclic: true, first: 0 }),
    h: graph(), p: permutation(), m: matrix(int({ max: 3 })) })`,
  "columns and a goal after start": `position: tuple({ s: text("ab"), cards: list(tuple({ up: int(), down: int() })) }),
    start: ([s, cards]) => ({ left: s.length - cards[0][0] }), goal: ({ left }) => left === 0,
    judge: { format: "n\\ns[2*n]\\ncards.up[n]\\ncards.down[n]", counted: false }`,
};
const MARKS = [" ", "\n", "0", "1", "2", "3", "-", "a", "#", ",", "\r", "e1", '""', "1000000000000000000"];

function damaged(text, random) {
  const at = random.below(text.length + 1);
  const digit = [...text.matchAll(/\d/g)].map(({ index }) => index);
  const [place, cut, mark] =
    random.below(2) === 0
      ? [random.pick(digit), 1, String(random.below(5))]
      : [at, random.below(2), random.pick(["", "", ...MARKS])];
  return text.slice(0, place) + mark + text.slice(place + cut);
}

/** How many cases `judge --strict` reads, or 0 if it refuses the input. */
function strictCount(game, input) {
  try {
    return [...readCases(game, input, { strict: true })].length;
  } catch (error) {
    expect(error.message).toMatch(/^line \d+, column \d+: |^the input is empty/);
    return 0;
  }
}

test.runIf(CPP).each([...Object.keys(RULES), "queens"])("the validator agrees with --strict on %s", async (name) => {
  const names = "impartial, int, tuple, list, multiset, text, grid, tree, graph, vertex, permutation, matrix";
  const source = `import { ${names} } from "whowins";\nexport default impartial({ moves: () => [], ${RULES[name]} });`;
  const given = RULES[name] ? await gameOf(source) : await builtIn(name);
  const game = { ...given, position: restricted(given.position, { to: 10n ** 18n }) };
  const single = isSingle(game, {});
  const command = await CPP.build(
    await validatorOf(game, { single, perFile: 2, totalLength: undefined }, new Budget()),
  );
  const random = new Random(1);
  const sampler = new Sampler(game, random, { forInput: true });
  const draw = () => scrambled(game.position, sampler.position({ to: 4, length: 4 }), random);
  const seen = new Set();
  for (let round = 0; round < 120; round++) {
    const exact = writeCases(game, Array.from({ length: single ? 1 : random.pick([1, 1, 2, 3]) }, draw));
    const input = round % 6 === 0 ? exact : damaged(exact, random);
    const count = strictCount(game, input);
    if (input === exact) expect(count, input).toBeGreaterThan(0);
    const { status, stderr } = run(command, input);
    expect(status, `${JSON.stringify(input)} ${stderr}`).toBe(count === 1 || count === 2 ? 42 : 43);
    seen.add(status);
  }
  expect(seen.size).toBe(2);
});

test.each([
  ["1\n1e3 5\n", 'line 2, column 1: expected "1000", but found "1e3"'],
  ["1\n3 05\n", 'line 2, column 3: expected "5", but found "05"'],
  ["1\n3 +5\n", 'line 2, column 3: expected "5", but found "+5"'],
  ["1\n3  5\n", 'line 2, column 3: expected "5", but found a space'],
  ["1\n3 5 \n", "line 2, column 4: expected a line break, but found a space"],
  ["1\n3 5", "line 2, column 4: expected a line break, but found the end of the input"],
  ["1\n3\n5\n", "line 2, column 2: expected a space, but found a line break"],
  ["1\n3 5\n\n", "line 3, column 1: expected the end of the input, but found a line break"],
  ["1\r\n3 5\r\n", "line 1, column 2: expected a line break, but found a carriage return"],
  ["\ufeff1\n3 5\n", "line 1, column 1: the input must be UTF-8, with no byte order mark"],
  ["1\n3 -5\n", "line 2, column 3: y of case 1 is -5, but must be at least 0"],
  ["0\n", "line 1, column 1: the number of cases is 0"],
])("--strict refuses %j", async (input, message) => {
  const bytes = new TextEncoder().encode(input);
  await expect(whowins.judge(await builtIn("coins"), bytes, { strict: true })).rejects.toThrow(message);
});

test("long lists are written as short ones are, and an exact input is answered", async () => {
  const [game, random] = [await builtIn("nim"), new Random(1)];
  for (const last of [0, 2 ** 31 - 1, 2 ** 31, 10n ** 18n]) {
    const piles = [...Array.from({ length: 300 }, () => random.below(10 ** random.below(10))), last];
    const input = writeCases(game, [piles]);
    expect(input).toBe(`1\n301\n${piles.join(" ")}\n`);
    expect((await whowins.judge(game, input, { strict: true })).output).toBe("Alice\n");
  }
});
