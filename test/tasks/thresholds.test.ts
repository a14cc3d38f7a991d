import { describe, expect, test } from "vitest";
import { check, discover, impartial, int, list, prove, solve, sumOf, tuple } from "whowins";
import { loadGame } from "whowins/node";
import { builtIn } from "../../src/games/catalog.js";
import { variablesAround } from "../../src/node/prover.js";
import { runCheck } from "../../src/tasks/check/check.js";
import { constantsOf } from "../../src/tasks/check/constants.js";
import { emitOptionsOf } from "../../src/tasks/discover/report.js";
import { folderWith } from "../cli/run.js";
import cappedFibonacci from "../fixtures/faults/capped-fibonacci.js";
import cappedNim from "../fixtures/faults/capped-nim.js";
import cappedTake from "../fixtures/faults/capped-take.js";

const PATIENT = { timeout: 170 };
const UNPROVED = { ...PATIENT, prover: undefined };
const upTo = (n, most) => Array.from({ length: Math.min(n, most) }, (_, k) => n - k - 1);

/** Only a few small positions, and those around the rules' numbers. */
const aroundNumbers = (game, claim, options = {}) =>
  runCheck(
    { ...game, variablesAround },
    { claim, timeout: 100, ...options },
    { small: { share: 1, most: 50 }, large: { share: 0, most: 0 }, random: false, thresholds: { seconds: 100 } },
  );

describe("the numbers that rules hold", () => {
  const load = (before, cap) => {
    const rules = `import { impartial, int } from "whowins";
      ${before}
      export default impartial({
        position: int({ max: 987654321 }),
        examples: [{ position: 55555, winner: "alice" }],
        *moves(n) { for (let k = 1; k <= Math.min(n, ${cap}); k++) yield n - k; },
      });`;
    return loadGame(`${folderWith({ "rules.ts": rules, "cap.js": "export const CAP = 70 * 1000;" })}/rules.ts`);
  };

  test.each([
    ["", "70_000", true],
    ["", "7e4", true],
    ["", "7 * 10 ** 4", true],
    ["", "(1 << 16) + 4464", true],
    ["", "7 * Math.pow(10, 4)", true],
    ["", 'Number("70000")', true],
    ["const SIDE: number = 100; const CAP = 7 * SIDE * SIDE;", "CAP", true],
    ["function cap() { return 7e4; }", "cap()", true],
    ["const LIMITS = { take: 7e4 };", "LIMITS.take", true],
    ["const scaled = (k) => k * 10;", "scaled(7000)", false],
    ["let cap = 7; for (let i = 0; i < 4; i++) cap *= 10;", "cap", false],
    ["const SIEVE = new Uint8Array(70 * 1000);", "SIEVE.length", true],
    ['import { CAP } from "./cap.js";', "CAP", false],
  ])("%s %s", async (before, cap, showsInText) => {
    const game = await load(before, cap);
    const { numbers } = await constantsOf({ ...game, variablesAround });
    expect(numbers.at(-1)).toBe(70_000);
    // A browser cannot look into closures.
    if (showsInText) expect((await constantsOf(game)).numbers.at(-1)).toBe(70_000);
  });
});

describe("a claim is tested around them", () => {
  test.each([
    ["a cap on a take", cappedTake, "n != 0", 1000001],
    ["a cap in a sum", cappedNim, "xor(a) != 0", [100001]],
    ["a cap behind `start`", cappedFibonacci, "!isFibonacci(n)", 2584],
    [
      "one special position",
      impartial({ position: int(), moves: (n) => (n === 7654321 ? [] : upTo(n, 1)) }),
      "n % 2 == 1",
      7654321,
    ],
    [
      "two large numbers at once",
      impartial({
        position: tuple({ x: int(), y: int() }),
        moves: ([x, y]) => (Math.min(x, y) > 5e6 ? [] : upTo(x, 1).map((left) => [left, y])),
      }),
      "x % 2 == 1",
      [5000001, 5000001],
    ],
  ])("%s", async (_, game, claim, position) => {
    expect((await aroundNumbers(game, claim)).counterexample).toMatchObject({ position });
  });

  test("a cap on a length", async () => {
    const game = impartial({
      position: list(int()),
      moves: (a) => (a.length === 0 || a.length > 300 ? [] : [a.slice(1)]),
    });
    expect((await aroundNumbers(game, "a.length % 2 == 1")).counterexample.position).toHaveLength(301);
  });

  test("a true claim passes with no warning, and --to keeps the test within it", async () => {
    const game = impartial({ position: int(), moves: (n) => upTo(n, 5000) });
    expect(await aroundNumbers(game, "n % 5001 != 0")).toMatchObject({ holds: true, warnings: [] });
    expect(await aroundNumbers(game, "n != 0", { to: 4000 })).toMatchObject({ holds: true, warnings: [] });
  });

  test("by check, and before solve answers by it", async () => {
    expect((await check(cappedNim, { claim: "xor(a) != 0", timeout: 20 })).counterexample.position).toEqual([100001]);
    await expect(solve(cappedNim, [5], { claim: "xor(a) != 0" })).rejects.toMatchObject({ exitCode: 1 });
  });
});

describe("where that cannot be done", () => {
  const game = impartial({ position: int(), moves: (n) => upTo(n, 10 ** 12) });

  test("discover says so in its warnings, and so does the program's comment", async () => {
    const result = await discover(game, UNPROVED);
    expect(result).toMatchObject({ law: "n != 0", status: "tested" });
    expect(result.warnings).toEqual([
      expect.stringMatching(/1,000,000,000,000, .* could not be tested at 1000000000001/),
    ]);
    expect(emitOptionsOf(result, "python").status).toContain(result.warnings[0]);
  });

  test("prove says that the rules could not be asked", async () => {
    const huge = impartial({
      position: int(),
      *moves(n) {
        for (let k = 1; k <= Math.min(n, 10 ** 12); k++) yield n - k;
      },
    });
    const { status, reason } = await prove(huge, { claim: "n != 0", ...PATIENT });
    expect(status).toBe("unknown");
    expect(reason).toMatch(/at 1000000000001, and the rules could not be asked there/);
  });
});

describe("the place where a proof fails is followed up", () => {
  test.each([
    [cappedTake, "n != 0", 1000001],
    [cappedNim, "xor(a) != 0", [100001]],
  ])("by prove %#", async (game, claim, position) => {
    expect(await prove(game, { claim, ...PATIENT })).toMatchObject({ status: "refuted", counterexample: { position } });
  });

  test("beside another part, where the wrong value alone gives the right winner", async () => {
    const claim = "xor(a.map((n) => n == 3000001 ? 2 : n % 2)) != 0";
    const { status, counterexample } = await prove(sumOf(await builtIn("subtract:1")), { claim, ...PATIENT });
    expect(status).toBe("refuted");
    expect(counterexample.position).toEqual([1, 3000001]);
  });

  test("by discover, which then proves the true law", async () => {
    expect(await discover(cappedNim, PATIENT)).toMatchObject({
      law: "xor(a.map((n) => n % 100001)) != 0",
      status: "proved",
      warnings: [],
    });
  });
});

describe("discover gives no law that fails further on", () => {
  test("past a cap, nor one that is bent to the first few failures", async () => {
    // On compiled rules, search gets past the cap before any law is thought of.
    const { law, warnings } = await discover(cappedFibonacci, { timeout: 25, compile: false });
    expect(law).toBeNull();
    expect(warnings).toContain("the law !isFibonacci(n) fitted the smaller positions, but fails at 2584");
  });

  test("where a kernel knows better", async () => {
    const { law, findings } = await discover(await builtIn("octal:0.1305"), { timeout: 8 });
    expect(law).toBeNull();
    expect(findings.lost.slice(0, 6)).toEqual([0, 3, 9, 13, 139, 5577]);
    expect(findings.period).toBeUndefined();
  });

  // These rules show none of their lost positions as a number, like those of an octal game.
  const lostAt = (...lost) => {
    const marks = new Map(lost.map((n) => [`heap ${n}`, true]));
    return impartial({ position: int(), moves: (n) => (n === 0 || marks.has(`heap ${n}`) ? [] : [0]) });
  };

  test("a list of lost positions is tested to a hundred times the last, and is warned of even then", async () => {
    const listed = await discover(lostAt(3, 9, 13, 139), UNPROVED);
    expect(listed.law).toBe("![0, 3, 9, 13, 139].includes(n)");
    expect(listed.largest).toBeGreaterThanOrEqual(13_900);
    expect(listed.warnings).toEqual([expect.stringMatching(/only lists the exceptions.*139/)]);
  });
});
