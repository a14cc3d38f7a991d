import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { solveByDefinition } from "../../src/engine/definition.js";
import { compileLaw } from "../../src/laws/language/evaluate.js";
import { parseLaw } from "../../src/laws/language/law.js";
import { attempt } from "../../src/proof/attempt.js";
import { proveByInduction } from "../../src/proof/induction.js";
import { Obstacle } from "../../src/proof/model.js";
import { Session } from "../../src/proof/prover.js";
import { positionsUpTo } from "../../src/rules/enumerate.js";
import type { AnyGame } from "../../src/rules/game.js";
import { Budget } from "../../src/rules/limits.js";
import { isAdmissible } from "../../src/rules/referee.js";
import { FALSE_LAWS } from "./false-laws.js";
import { gameOf, sharedZ3 } from "./helpers.js";

const start = sharedZ3();

/** The induction alone, without the search that would catch most false laws first. */
async function isProved(game: AnyGame, claim: string) {
  const session = new Session(start, new Budget());
  if (game.part) return (await attempt(game, claim, false, session, false)).status === "proved";
  try {
    const goal = { game, law: parseLaw(claim, game.position), grundy: false };
    return (await proveByInduction(goal, session, false)).kind === "induction";
  } catch (error) {
    if (error instanceof Obstacle) return false;
    throw error;
  }
}

describe("never proved", () => {
  test.each(Object.entries(FALSE_LAWS))("%s", async (_name, [rules, claim]) => {
    expect(await isProved(gameOf(rules), claim)).toBe(false);
  });

  test("a built-in that another module has replaced", async () => {
    const game = gameOf(
      "export default impartial({ position: int(), moves: (n) => (Math.sign(n) > 0 ? [n - 1] : []) });",
    );
    expect(await isProved(game, "n % 2 == 1")).toBe(true);
    const { sign } = Math;
    Math.sign = (n) => (n === 7654321 ? 0 : sign(n));
    try {
      expect(await isProved(game, "n % 2 == 1")).toBe(false);
    } finally {
      Math.sign = sign;
    }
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
  for (const original of ORIGINALS) expect(await isProved(...parse(original)), original).toBe(true);
  let refuted = 0;
  const property = fc.asyncProperty(
    fc.constantFrom(...ORIGINALS),
    fc.nat(999),
    fc.nat(5),
    async (original, place, choice) => {
      const [game, claim] = parse(mutate(original, place, choice));
      if (!searchRefutes(game, claim)) return;
      refuted++;
      expect(await isProved(game, claim)).toBe(false);
    },
  );
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.MUTANTS ?? 24) });
  expect(refuted).toBeGreaterThan(10);
});
