// The kinds of law that `discover` knows, each on one game; and that its work does not depend on the clock.
import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { compile, impartial, int, list, move, multiset, partizan, scored, text, tuple } from "whowins";
import { loadGame } from "whowins/node";
import { compileLaw } from "../../src/lang/evaluate.js";
import { parseLaw } from "../../src/lang/law.js";
import { normalize } from "../../src/rules/positions.js";
import { discover } from "../../src/tasks/discover/discover.js";
import { describeDiscovery } from "../../src/tasks/discover/report.js";

const PATIENT = { timeout: 170 };
const CASES = "test/fixtures/cases";

const valueBy = (game, law) => {
  const run = compileLaw(parseLaw(law, game.position));
  return (position) => Number(run(normalize(game.position, position)));
};

test.each([
  ["a tree given as a list of edges", "contest/cut-rooted-tree-edges"],
  ["cases over a list of pairs", "contest/flip-then-take-card"],
  ["sums over inner lists", "contest/top-cards-bottom-cards"],
  ["quotients by a parameter", "contest/right-down-or-jump"],
  ["a boundary in the digits of items", "contest/reverse-or-concatenate"],
  ["a recursion", "laws/plus-one-or-double"],
])("%s", async (_, name) => {
  const game = await loadGame(`${CASES}/${name}.js`);
  const { small, large } = JSON.parse(readFileSync(`${CASES}/${name}.json`, "utf8"));
  const { law, words } = await discover(game, PATIENT);
  const value = valueBy(game, law);
  for (const { position, answer } of [...small, ...large]) expect(value(position)).toBe(Number(answer));
  expect(words).toMatch(/Alice/);
});

test("a field with a small bound is tried value by value", async () => {
  const takes = [
    [1, 2],
    [2, 7],
    [1, 4, 10],
  ];
  const game = impartial({
    position: tuple({ k: int({ max: 2 }), n: int() }),
    moves: ([k, n]) => takes[k].flatMap((take) => (take <= n ? [[k, n - take]] : [])),
  });
  const value = valueBy(game, (await discover(game, PATIENT)).law);
  for (const [k, own] of takes.entries()) {
    const won = [];
    for (let n = 0; n < 50_000; n++) won.push(Number(own.some((take) => won[n - take] === 0)));
    expect(won.map((_, n) => value([k, n]))).toEqual(won);
  }
});

test("letters that play treats alike are a class", async () => {
  const game = impartial({
    position: text("abcdefghijklmnopqrstuvwxyz"),
    moves: (s) => [...s].flatMap((letter, at) => ("aeiou".includes(letter) ? [s.slice(0, at) + s.slice(at + 1)] : [])),
  });
  expect((await discover(game, PATIENT)).law).toBe('count(s, (v) => "aeiou".includes(v)) % 2 == 1');
});

test("a law that few positions stand behind has a warning", async () => {
  const { law, warnings } = await discover(await loadGame(`${CASES}/contest/strike-prime-and-multiples.js`), PATIENT);
  expect(law).toBe("primeCount(n) % 2 == 1");
  expect(warnings).toEqual([expect.stringMatching(/^search reaches only \d\d positions/)]);
});

describe("only the winner of a scored game", () => {
  const ends = (a) =>
    a.length === 0 ? [] : [move(a.slice(1), { points: a[0] }), move(a.slice(0, -1), { points: a.at(-1) })];

  test("has a law where the lead has none", async () => {
    const game = scored({
      position: list(int({ min: 1 })),
      valid: (a) => a.length % 2 === 0 && a.reduce((x, y) => x + y) % 2 === 1,
      moves: ends,
    });
    const result = await discover(game, { ...PATIENT, winnerOnly: true });
    expect(result).toMatchObject({ law: "true", winnerOnly: true, draws: 0 });
    expect(describeDiscovery(game, result)[0]).toBe("Alice wins when true");
  });

  test("is what compile seeks for a judge with words, and a tie gets its own law", async () => {
    const game = scored({
      position: multiset(int({ min: 1, max: 1e9 }), { maxLength: 1e5 }),
      moves: (a) => a.map((points, at) => move(a.toSpliced(at, 1), { points })),
      judge: { words: { alice: "First", bob: "Second", draw: "Tie" } },
    });
    const { law, drawLaw } = await discover(game, { ...PATIENT, winnerOnly: true });
    const [wins, ties] = [law, drawLaw].map((own) => valueBy(game, own));
    expect(
      [
        [5, 5, 9, 9],
        [5, 9, 9],
      ].map((a) => [wins(a), ties(a)]),
    ).toEqual([
      [0, 1],
      [1, 0],
    ]);
    expect(await compile(game, { ...PATIENT, lang: "js" })).toMatchObject({ method: "law", law });
  });
});

test("the law for draws is as plain as that for wins", async () => {
  const game = partizan({
    position: int(),
    ending: (n) => (n < 11 ? (n === 3 || n === 7 ? "draw" : n === 0 ? "alice" : "bob") : undefined),
    moves: (n) => [n - 11],
  });
  expect(await discover(game, PATIENT)).toMatchObject({ law: "n % 11 == 0", drawLaw: "n % 11 == 3 || n % 11 == 7" });
});

describe("the result is the same", () => {
  afterEach(() => vi.restoreAllMocks());

  test.each(["bench/games/keep-the-spread.js", `${CASES}/laws/knight-to-corner.js`])(
    "on a slower machine, for %s",
    async (file) => {
      const game = await loadGame(file);
      const { large, ...first } = await discover(game, PATIENT);
      const now = performance.now.bind(performance);
      vi.spyOn(performance, "now").mockImplementation(() => 5 * now());
      expect(await discover(game, { timeout: 1000 })).toMatchObject(first);
      expect([first.status, large.tested > 0]).toEqual(["tested", true]);
    },
  );
});
