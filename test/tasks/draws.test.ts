import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { check, discover, emit, generate, impartial, int, judge, partizan, prove, solve, tuple } from "whowins";
import { coins, rowEnds } from "whowins/games";
import { emitOptionsOf } from "../../src/tasks/discover/report.js";
import { whowins } from "../cli/run.js";
import farDrawLaw from "../fixtures/faults/far-draw-law.js";
import farDraws from "../fixtures/faults/far-draws.js";

const PATIENT = { timeout: 170 };
const FAR_DRAWS = "test/fixtures/faults/far-draws.js";
const TRUE_LAWS = { claim: "x > y", drawClaim: "x == y && x >= 1e5" };
const python = (code, input) => execFileSync("python3", ["-c", code], { input, encoding: "utf8" });
const CASES = "4\n7 7\n100000 100000\n100001 100001\n100002 100001\n";

describe("a law for draws has its own status", () => {
  test.each([
    [farDraws, "x == y && x >= 100000", "Bob\nDraw\nDraw\nAlice\n"],
    [farDrawLaw, "x == y && x <= 100000", "Draw\nDraw\nBob\nAlice\n"],
  ])("and a program that is called proved is right %#", async (game, drawLaw, output) => {
    const result = await discover(game, PATIENT);
    expect(result).toMatchObject({ law: "x > y", status: "proved", drawLaw, drawStatus: "proved", warnings: [] });
    const code = await emit(game, result.law, "python", emitOptionsOf(result, "python"));
    expect(code).toContain("Proved for every position");
    expect(python(code, CASES)).toBe(output);
  });

  const onlyWins = async () => ({ status: "proved" });
  const race = (ending) =>
    partizan({ position: tuple({ x: int(), y: int() }), ending, moves: ([x, y]) => [[x - 1, y - 1]] });

  test("a proof of when Alice wins does not make the program proved, but does the JS module", async () => {
    const game = race(([x, y]) => (x > 0 && y > 0 ? undefined : x === y ? "draw" : x > y ? "alice" : "bob"));
    const result = await discover(game, { ...PATIENT, prover: onlyWins });
    expect(result).toMatchObject({ status: "proved", drawLaw: "x == y", drawStatus: "tested" });
    expect(emitOptionsOf(result, "cpp").status).toMatch(/^Tested on .* Not proved: .* not the draws/);
    expect(emitOptionsOf(result, "js").status).toMatch(/^Proved for every position/);
  });

  test("that there are no draws needs a proof too", async () => {
    const game = race(([x, y]) => (x > 0 && y > 0 ? undefined : x > y ? "alice" : x + y < 0 ? "draw" : "bob"));
    const unproved = await discover(game, { ...PATIENT, prover: onlyWins });
    expect(unproved.warnings).toEqual([expect.stringContaining("may allow a draw")]);
    expect(emitOptionsOf(unproved, "cpp").status).toMatch(/^Tested on/);
    expect(emitOptionsOf(await discover(game, PATIENT), "cpp").status).toMatch(/^Proved for every position/);
  });

  test.each([farDraws, farDrawLaw])(
    "with no prover, far draws are found, and no program is written %#",
    async (game) => {
      const result = await discover(game, { ...PATIENT, prover: undefined });
      expect(result).toMatchObject({
        law: "x > y",
        status: "tested",
        warnings: [expect.stringContaining("(100001, 100001)")],
      });
      expect(result.drawLaw).toBeUndefined();
      expect(() => emitOptionsOf(result, "python")).toThrow(/must tell a draw from Bob's win/);
    },
  );
});

describe("a claim alone does not give a draw to Bob in silence", () => {
  test("in solve, judge and generate", async () => {
    const warnings = [];
    const options = { claim: "x > y", onWarning: (warning) => warnings.push(warning) };
    expect((await solve(farDraws, [100000, 100000], options)).winner).toBe("draw");
    expect((await judge(farDraws, CASES, options)).output).toBe("Bob\nDraw\nDraw\nAlice\n");
    for (const {
      position: [x, y],
      winner,
    } of (await generate(farDraws, { ...options, to: 100010, count: 12 })).cases)
      expect(winner).toBe(x > y ? "alice" : x === y && x >= 1e5 ? "draw" : "bob");
    expect(warnings).toEqual(Array(3).fill(expect.stringContaining("--draw-claim")));
    await expect(solve(farDraws, [10n ** 18n, 10n ** 18n], options)).rejects.toThrow(/whether this is a draw/);
  });

  test("where play goes round only far away", async () => {
    const game = partizan({
      position: int(),
      moves: (n, player) => (n >= 5e6 ? [n] : player === "bob" && n > 0 ? [n - 1] : []),
    });
    expect((await solve(game, 6e6, { claim: "false" })).winner).toBe("draw");
  });

  test("in a program, whether `ending` or a cycle gives the draw", async () => {
    const looping = impartial({ position: int(), moves: (n) => (n === 5 ? [5] : n > 0 ? [n - 1] : []) });
    for (const [game, law] of [
      [farDraws, "x > y"],
      [looping, "n < 5 && n % 2 == 1"],
    ]) {
      const warnings = [];
      const code = await emit(game, law, "python", { onWarning: (warning) => warnings.push(warning) });
      expect(warnings).toEqual([expect.stringContaining("may allow a draw")]);
      expect(code).toContain("# These rules may allow a draw");
    }
    expect(await emit(coins, "x > y", "python")).not.toContain("draw");
  });
});

describe("--draw-claim", () => {
  const flags = ["--claim", TRUE_LAWS.claim, "--draw-claim", TRUE_LAWS.drawClaim];

  test("answers at any size, with no warning", async () => {
    const input = "3\n1e18 1e18\n5 5\n1e18 2e18\n";
    const ran = await whowins(["judge", FAR_DRAWS, ...flags], { input });
    expect(ran).toMatchObject({ code: 0, stdout: "Draw\nBob\nBob\n", stderr: expect.not.stringContaining("warning") });
    const emitted = await whowins(["discover", FAR_DRAWS, "--emit", "python", ...flags]);
    expect(emitted.stderr).toBe("");
    expect(python(emitted.stdout, CASES)).toBe("Bob\nDraw\nDraw\nAlice\n");
  });

  test("names the mover's draw in an impartial game", async () => {
    const game = impartial({ position: int(), moves: (n) => (n === 5 ? [5] : n > 0 ? [n - 1] : []) });
    const laws = { claim: "n < 5 && n % 2 == 1", drawClaim: "n >= 5" };
    expect(await solve(game, 10n ** 18n, { ...laws, first: "bob" })).toMatchObject({
      winner: "draw",
      status: "tested",
    });
  });

  test("is checked", async () => {
    expect((await check(farDraws, { ...TRUE_LAWS, timeout: 2, large: true })).holds).toBe(true);
    const wrong = await check(farDrawLaw, { claim: "x > y", drawClaim: "x == y", timeout: 4 });
    expect(wrong.counterexample).toMatchObject({ position: [100001, 100001], claimed: "draw" });
    const never = await check(farDrawLaw, { claim: "x > y", drawClaim: "false", timeout: 4 });
    expect(never.counterexample).toMatchObject({ position: [0, 0], expected: "draw", claimed: "bob" });
  });

  test("is proved or refuted", async () => {
    expect(await prove(farDraws, { ...TRUE_LAWS, ...PATIENT })).toMatchObject({
      status: "proved",
      drawLaw: TRUE_LAWS.drawClaim,
    });
    expect(await prove(farDraws, { claim: "x > y", drawClaim: "x == y && x > 1e5", ...PATIENT })).toMatchObject({
      status: "refuted",
      counterexample: { position: [100000, 100000], expected: "draw", claimed: "bob" },
    });
    const law = "floor(x / 2) > floor(y / 2)";
    expect((await prove(coins, { claim: law, drawClaim: "false", ...PATIENT })).status).toBe("proved");
    expect((await prove(coins, { claim: law, drawClaim: "x == 123456789", ...PATIENT })).status).toBe("refuted");
  });

  test.each([
    [() => solve(coins, [1, 1], { drawClaim: "x == y" }), /goes with --claim/],
    [() => prove(coins, { drawClaim: "x == y" }), /goes with --claim/],
    [() => check(rowEnds, { claim: "1", drawClaim: "true" }), /scored/],
    [() => check(coins, { claim: "x", drawClaim: "true", grundy: true }), /--grundy/],
  ])("is refused where it has no meaning %#", async (run, message) => {
    await expect(run()).rejects.toMatchObject({ exitCode: 2, message: expect.stringMatching(message) });
  });
});
