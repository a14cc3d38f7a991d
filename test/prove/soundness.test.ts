import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { impartial, int } from "../../src/index.js";
import { compileLaw } from "../../src/lang/evaluate.js";
import { parseLaw } from "../../src/lang/law.js";
import { loadGame } from "../../src/node/load.js";
import { positionsUpTo } from "../../src/rules/enumerate.js";
import type { AnyGame } from "../../src/rules/game.js";
import { Budget } from "../../src/rules/limits.js";
import { isAdmissible } from "../../src/rules/referee.js";
import { type LawTarget, targetOf } from "../../src/tasks/check/options.js";
import { attempt } from "../../src/tasks/prove/attempt.js";
import { proveByInduction } from "../../src/tasks/prove/induction.js";
import { Obstacle } from "../../src/tasks/prove/model.js";
import { prove } from "../../src/tasks/prove/prove.js";
import { Session } from "../../src/tasks/prove/session.js";
import { folderWith, ROOT } from "../cli/run.js";
import { solveByDefinition } from "../engine/definition.js";
import { CHANGED_CONSTANTS, HARMLESS_USES } from "./changed-constants.js";
import { alsoFour, FALSE_LAWS, FAR, harmful, mayChange, twinOf } from "./false-laws.js";
import { gameOf, IMPORTS, sharedZ3 } from "./helpers.js";

const start = sharedZ3();

/** "proved", or what stopped the induction. It runs without the search that would catch most false laws first. */
async function verdictOn(game: AnyGame, claim: string): Promise<string> {
  const session = new Session(start, new Budget());
  if (game.part) {
    const result = await attempt(game, targetOf(game, { claim }) as LawTarget, session, false);
    return result.status === "unknown" ? result.obstacle.message : result.status;
  }
  try {
    const goal = { game, law: parseLaw(claim, game.position), grundy: false };
    const result = await proveByInduction(goal, session, false);
    return result.kind === "induction" ? "proved" : `the induction fails at ${result.point}`;
  } catch (error) {
    if (error instanceof Obstacle) return error.message;
    throw error;
  }
}

async function expectOnlyTwinProved([rules, claim, obstacle]: [string, string, string | RegExp]): Promise<void> {
  expect(await verdictOn(gameOf(harmful(rules)), harmful(claim))).toMatch(obstacle);
  const [twin, trueClaim] = twinOf(rules, claim);
  expect(await verdictOn(gameOf(twin), trueClaim)).toBe("proved");
}

const MOD_4 = "n % 4 != 0";
const far = Number(FAR);
const takesFour = (game: AnyGame) => [...game.rules.moves(far, "alice")].includes(far - 4);
const load = (files: Record<string, string>, name = Object.keys(files)[0]) => loadGame(join(folderWith(files), name));

describe("never proved, though a harmless twin is", () => {
  test.each(Object.entries(FALSE_LAWS))("%s", (_name, falseLaw) => expectOnlyTwinProved(falseLaw));

  test.each([
    ["Math.sign", Math, "sign", "`Math.sign` has been replaced"],
    ["the iterator of sets", Set.prototype, Symbol.iterator, "the iterator of sets has been replaced"],
    ["includes", Array.prototype, "includes", "`includes` has been replaced"],
  ])("%s, replaced by another module", async (_name, owner, key, obstacle) => {
    const game = gameOf(alsoFour("[...new Set([-2])].includes(Math.sign(n))")[0]);
    expect(await verdictOn(game, MOD_4)).toBe("proved");
    const real = owner[key];
    owner[key] = function (...args: unknown[]) {
      return real.apply(this, args);
    };
    const verdict = await verdictOn(game, MOD_4).finally(() => {
      owner[key] = real;
    });
    expect(verdict).toMatch(obstacle);
  });
});

describe("a constant that is changed", () => {
  test.each(Object.entries(CHANGED_CONSTANTS))("by %s", async (_name, falseLaw) => {
    expect(takesFour(gameOf(harmful(falseLaw[0])))).toBe(true);
    await expectOnlyTwinProved(falseLaw);
  });

  test.each(HARMLESS_USES)("is told from one that is only read: %#", async (rules, claim) => {
    expect(await verdictOn(gameOf(rules), claim)).toBe("proved");
  });

  test("in a rules file, where the change is named by its line", async () => {
    const game = await loadGame(join(ROOT, "test/fixtures/faults/changed-by-a-method.js"));
    const result = await prove(game, { claim: "n % 3 != 0" }, start);
    expect(result).toMatchObject({ status: "unknown", line: 8, reason: expect.stringContaining(mayChange("config")) });
  });

  test("by a module that imports it", async () => {
    const [rules] = alsoFour("ODD.includes(n)", 'import { fill } from "./fill.js"; «export» const ODD = [-1]; fill();');
    const fill = `import * as rules from "./rules.js"; export const fill = () => rules.ODD?.push(${FAR});`;
    const game = await load({ "rules.js": IMPORTS + harmful(rules), "fill.js": fill });
    expect(takesFour(game)).toBe(true);
    expect(await verdictOn(game, MOD_4)).toMatch(mayChange("ODD"));
    const twin = await load({ "rules.js": IMPORTS + twinOf(rules, MOD_4)[0], "fill.js": fill });
    expect(await verdictOn(twin, MOD_4)).toBe("proved");
  });

  test("by a module that reaches it through the game", async () => {
    const [rules] = alsoFour(
      "ODD.includes(n - BOUNDS.min)",
      'import "./other.js"; const ODD = [-1], BOUNDS = { min: 0 };',
    );
    const holding = IMPORTS + rules.replace("position: int()", "«examples: ODD,» position: int(BOUNDS)");
    const [game, twin] = [harmful(holding), twinOf(holding, MOD_4)[0]].map((text) => ({
      "rules.js": text,
      "other.js": "",
    }));
    expect(await verdictOn(await load(game), MOD_4)).toMatch(mayChange("ODD"));
    expect(await verdictOn(await load(twin), MOD_4)).toBe("proved");
  });

  test("in a TypeScript namespace", async () => {
    const [rules] = alsoFour(
      "ODD.includes(n)",
      `const ODD = [-1];\n«namespace More { ODD.push(${FAR}); }»\nimport.meta.url;`,
    );
    const game = await load({ "rules.ts": IMPORTS + harmful(rules) });
    expect(takesFour(game)).toBe(true);
    expect(await verdictOn(game, MOD_4)).toMatch("a `namespace` is not modelled");
    expect(await verdictOn(await load({ "rules.ts": IMPORTS + twinOf(rules, MOD_4)[0] }), MOD_4)).toBe("proved");
  });

  test("by a field that replaces the moves through `this`", async () => {
    const make = `const make = (at) => (n) => [1, 2, 3, n === at ? 4 : 1].filter((k) => k <= n).map((k) => n - k);`;
    const rules = `${make} export default impartial({ position: int(), moves: make(-1), describe() { «this.moves = make(${FAR});¦this.moves(1);» return ""; } });`;
    await expectOnlyTwinProved([rules, MOD_4, mayChange("this")]);
  });
});

describe("a game that is made in a program", () => {
  const around = (odd: { items: Iterable<number> }) =>
    impartial({
      position: int(),
      moves: (n) => [1, 2, 3, [...odd.items].includes(n) ? 4 : 1].filter((k) => k <= n).map((k) => n - k),
    });

  test.each([
    ["an array with its own iterator", { items: Object.assign([-1], { [Symbol.iterator]: () => [far].values() }) }],
    ["a proxy", new Proxy({ items: [-1] }, { get: () => [far] })],
    ["a proxy in an object", { items: new Proxy([-1], { get: (all, key) => (key === "0" ? far : all[key]) }) }],
    ["an inherited field", Object.create({ items: [far] })],
  ])("is not proved from the looks of %s", async (_name, odd) => {
    expect(takesFour(around(odd))).toBe(true);
    expect(await verdictOn(around(odd), MOD_4)).toMatch("`odd` is not a constant");
    expect(await verdictOn(around({ items: [-1] }), MOD_4)).toBe("proved");
  });
});

// Rules and their law, parted by #. Every mutant still ends, as a move out of the square is filtered.
const ORIGINALS = [
  "impartial({ position: int(), moves: (n) => [1, 2, 3].filter((k) => k <= n).map((k) => n - k)@ }) # n % 4 != 0",
  "impartial({ position: int({ min: 1 }), misere: true, moves: (n) => [n - 1, n - 2]@ }) # n % 3 != 1",
  "impartial({ position: int(), goal: (n) => n === 2, moves: (n) => [n - 1, n - 2]@ }) # n > 2 ? n % 3 != 2 : n == 1",
  "impartial({ position: XY, moves: ([x, y]) => [...Array.from({ length: x }, (_, i) => [i + 0, y]), [x, y - 1]]@ }) # x != y % 2",
  'partizan({ position: XY, moves: ([x, y], player) => [2, 3].map((k) => (player === "alice" ? [x - k, y] : [x, y - k]))@ }) # floor(x / 2) > floor(y / 2)',
];
const SWAPS: Record<string, string[]> = {
  "<=": ["<"],
  ">": [">=", "<"],
  "!=": ["==", ">"],
  "===": ["<="],
  true: ["false"],
};

function mutate(text: string, place: number, choice: number) {
  const tokens = [...text.matchAll(/\b\d\b|<=|===|!=|true|(?<= )>(?= )/g)];
  const { 0: token, index } = tokens[place % tokens.length];
  const others = SWAPS[token] ?? [1, -1, 2].map((step) => String(Math.max(1, Number(token) + step)));
  return text.slice(0, index) + others[choice % others.length] + text.slice(index + token.length);
}

function parse(text: string) {
  const [rules, claim] = text.split(" # ");
  const ends = rules.includes("XY")
    ? ".filter(([a, b]) => a >= 0 && b >= 0 && a + b < x + y)"
    : ".filter((m) => m >= 0)";
  const filled = rules.replace("XY", "tuple({ x: int(), y: int() })").replace("@", ends);
  return [gameOf(`export default ${filled};`), claim] as const;
}

function searchRefutes(game: AnyGame, claim: string) {
  const law = compileLaw(parseLaw(claim, game.position));
  const positions = [...positionsUpTo(game.position, { to: game.position.kind === "int" ? 40 : 8, length: 0 })];
  return positions.some(
    (position) =>
      isAdmissible(game, position) && law(position) !== (solveByDefinition(game, position, "alice").winner === "alice"),
  );
}

test("no mutant of a true law or of its rules that search refutes is proved", async () => {
  for (const original of ORIGINALS) expect(await verdictOn(...parse(original)), original).toBe("proved");
  let refuted = 0;
  const property = fc.asyncProperty(
    fc.constantFrom(...ORIGINALS),
    fc.nat(999),
    fc.nat(5),
    async (original, place, choice) => {
      const [game, claim] = parse(mutate(original, place, choice));
      if (!searchRefutes(game, claim)) return;
      refuted++;
      expect(await verdictOn(game, claim)).not.toBe("proved");
    },
  );
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.MUTANTS ?? 24) });
  expect(refuted).toBeGreaterThan(10);
});
