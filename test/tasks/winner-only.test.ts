import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, compile, emit, generate, int, judge, move, prove, scored, solve } from "whowins";
import { coins, rowEnds } from "whowins/games";
import { loadGame } from "whowins/node";
import { leader } from "../../src/rules/players.js";
import { Random } from "../../src/rules/random.js";
import { consistency } from "../../src/tasks/check/consistency.js";
import { folderWith, whowins, whowinsJson } from "../cli/run.js";
import { gameOf } from "../compile/programs.js";

const STONES = "test/fixtures/winner/stones.js";
const LAST = "test/fixtures/winner/last-standing.js";
const [stones, last] = [await loadGame(STONES), await loadGame(LAST)];
const winnerOnly = true;
const LAWS = { winnerOnly, claim: "x > y + 1", drawClaim: "x >= y" };
const CASES = "4\n5 3\n4 3\n3 3\n2 3\n";
const WINNERS = "Alice\nDraw\nDraw\nBob\n";

const python = (code, input = "") => execFileSync("python3", ["-c", code], { input, encoding: "utf8" });
const lastWith = (fields) => gameOf(readFileSync(LAST, "utf8").replace("  payoff:", `  ${fields},\n  payoff:`));
const programOf = (answer) => async (input) => {
  const cases = input.trim().split("\n").slice(1);
  return {
    end: "exit",
    status: 0,
    stderr: "",
    stdout: cases.map((line) => answer(...line.split(" ").map(Number))).join("\n"),
  };
};

describe("check", () => {
  test("a law for the winner holds where it is no lead", async () => {
    const result = await check(stones, { winnerOnly, claim: "true", large: true, timeout: 2 });
    expect(result).toMatchObject({ holds: true, measure: "winner", winnerOnly, warnings: [] });
    const asLead = await check(stones, { claim: "true", timeout: 2 });
    expect(asLead).toMatchObject({
      holds: false,
      measure: "score",
      warnings: [expect.stringContaining("--winner-only")],
    });
  });

  test("a tie is a draw", async () => {
    const refuted = async (laws) => (await check(last, { winnerOnly, to: 12, ...laws })).counterexample;
    expect(await refuted(LAWS)).toBeNull();
    expect(await refuted({ claim: LAWS.claim })).toBeNull();
    expect(await refuted({ claim: "x > y" })).toMatchObject({ position: [1, 0], claimed: "alice", expected: "draw" });
    expect(await refuted({ ...LAWS, drawClaim: "x == y" })).toMatchObject({ position: [1, 0], claimed: "bob" });
  });

  test("a program is to print the winner", async () => {
    const holds = async (answer) => (await check(last, { winnerOnly, to: 8, program: programOf(answer) })).holds;
    expect(await holds((x, y) => (x > y + 1 ? "Alice" : x >= y ? "Draw" : "Bob"))).toBe(true);
    expect(await holds((x, y) => (x > y + 1 ? "Alice" : "Bob"))).toBe(false);
    expect(await holds((x, y) => x - y - Number(x > y))).toBe(false);
  });

  test("a tie may share its word with a win", async () => {
    const game = await lastWith('judge: { words: { alice: "Yes", bob: "No", draw: "Yes" } }');
    expect((await check(game, { to: 8, program: programOf((x, y) => (x >= y ? "Yes" : "No")) })).holds).toBe(true);
    expect((await check(game, { to: 8, program: programOf((x, y) => (x > y ? "Yes" : "No")) })).holds).toBe(false);
  });

  test("--large refutes a law far beyond search", async () => {
    const claim = "x > y + 1 && x < 100000000";
    const { counterexample } = await check(last, { winnerOnly, claim, large: true, timeout: 8 });
    expect(counterexample.position[0]).toBeGreaterThanOrEqual(1e8);
    expect(counterexample.reason).toContain("make her lead at least");
  });

  test.each([1, 2, 3, 4, 5, 6])(
    "the true winners never contradict themselves, whatever the points (seed %i)",
    async (seed) => {
      const random = new Random(seed);
      const options = Array.from({ length: 40 }, (_, n) =>
        Array.from({ length: Math.min(n, 3) }, () => [
          random.below(n),
          { points: random.pick([0, 0, 1, -1, 3]), again: random.below(5) === 0 },
        ]),
      );
      const game = scored({
        position: int({ max: 39 }),
        moves: (n) => options[n].map(([to, details]) => move(to, details)),
        payoff: (_, player) => (player === "alice" ? seed % 3 : -1),
      });
      const { cases } = await judge(game, `40 ${[...options.keys()].join(" ")}`, { compile: false });
      const kinds = [true, false].flatMap((namesDraws) => {
        const claim = (n) => (cases[n].score === 0 && !namesDraws ? "bob" : leader(cases[n].score));
        return options.map((_, n) => consistency(game, claim, n, { mayDraw: false, namesDraws }).kind);
      });
      expect(new Set(kinds)).toEqual(new Set(["consistent", "skipped"]));
    },
  );
});

describe("prove", () => {
  test("where only the payoff scores, the winner and the ties are proved", async () => {
    expect(await prove(last, LAWS)).toMatchObject({ status: "proved", winnerOnly });
  });

  test.each([
    { claim: "x > y + 1 && x < 1e12" },
    { ...LAWS, drawClaim: "x >= y && x < 1e12" },
    { ...LAWS, drawClaim: "false" },
  ])("a false law is not: %o", async (laws) => {
    expect((await prove(last, { winnerOnly, ...laws })).status).toBe("refuted");
  });

  test("points that only large positions have, and ties that only they have, stop the proof", async () => {
    const rules = (moves, payoff) =>
      gameOf(`import { int, move, scored } from "whowins";
export default scored({ position: int(), moves: (n) => (n > 0 ? [${moves}] : []), payoff: (n, player) => ${payoff} });`);
    const points = await rules("move(0, { points: n * 3 > 3e12 ? -5 : 0 })", "1");
    expect((await prove(points, { winnerOnly, claim: "true" })).status).not.toBe("proved");
    const ties = await rules("-n", "(n < -1e12 ? 0 : -1)");
    expect((await prove(ties, { winnerOnly, claim: "false" })).status).toBe("proved");
    expect((await prove(ties, { winnerOnly, claim: "false", drawClaim: "false" })).status).toBe("refuted");
  });

  test("the command words the claim as a winner", async () => {
    const { code, stdout } = await whowins(["prove", LAST, "--winner-only", "--claim", LAWS.claim]);
    expect([code, stdout.split("\n")[0]]).toEqual([0, "Proved for every position: Alice wins exactly when x > y + 1"]);
  });
});

describe("judge and generate", () => {
  test("print the winner, by search, by a solution and by a law", async () => {
    expect((await judge(last, CASES)).output).toBe("1\n0\n0\n-1\n");
    expect((await judge(last, CASES, { winnerOnly })).output).toBe(WINNERS);
    expect((await judge(rowEnds, "2 2 1 1 3 1 5 1", { winnerOnly })).output).toBe("Draw\nBob\n");
    const huge = await judge(last, "2 1000000000000000002 1000000000000000000 1000000000000000 1000000000000000", LAWS);
    expect(huge).toMatchObject({ output: "Alice\nDraw\n", status: "tested" });
  });

  test("without a law for ties, what Alice does not win is searched", async () => {
    expect((await judge(last, CASES, { winnerOnly, claim: LAWS.claim })).output).toBe(WINNERS);
  });

  test("an `answer` still gets the lead", async () => {
    const game = await lastWith('judge: { answer: (p, ask) => [ask.winner(p), ask.winner(p, "bob"), ask.lead(p)] }');
    expect((await judge(game, CASES, LAWS)).output).toBe((await judge(game, CASES)).output);
    await expect(compile(game, LAWS)).rejects.toThrow(/a law cannot answer/);
  });

  test("the answer files hold the winner", async () => {
    const out = join(folderWith(), "tests");
    const { cases } = await whowinsJson([
      "generate",
      LAST,
      "--winner-only",
      "--count",
      "6",
      "--per-file",
      "6",
      "--out",
      out,
    ]);
    const words = cases.map(({ position: [x, y] }) => (x > y + 1 ? "Alice\n" : x >= y ? "Draw\n" : "Bob\n"));
    expect(readFileSync(join(out, "01.ans"), "utf8")).toBe(words.join(""));
  });

  test("a law gives tests beyond search, with no lead", async () => {
    const { cases } = await generate(last, { ...LAWS, to: 1e15, count: 8 });
    expect(cases.map(({ winner, score }) => [winner, score])).toEqual(
      cases.map(({ position: [x, y] }) => [leader(x - y - Number(x > y)), undefined]),
    );
  });
});

describe("programs", () => {
  const lang = "python";

  test("print the winner, by a law and by search", async () => {
    expect(python((await compile(last, { lang, ...LAWS })).code, CASES)).toBe(WINNERS);
    expect(python((await compile(last, { lang, winnerOnly, search: true })).code, CASES)).toBe(WINNERS);
    expect(python(await emit(last, LAWS.claim, lang, { winnerOnly, draw: LAWS.drawClaim }), CASES)).toBe(WINNERS);
  });

  test("ties need a law, or a warning where nothing is checked", async () => {
    await expect(compile(last, { winnerOnly, claim: LAWS.claim })).rejects.toThrow(/--draw-claim/);
    expect(await emit(last, LAWS.claim, lang, { winnerOnly })).toContain("may allow a draw");
  });

  test("a judge's words imply the flag, and a claim may still be the lead", async () => {
    const game = await lastWith('judge: { words: { alice: "Yes", bob: "No", draw: "No" } }');
    for (const claim of [LAWS.claim, "x > y ? x - y - 1 : x - y"])
      expect(python((await compile(game, { lang, claim })).code, CASES)).toBe("Yes\nNo\nNo\nNo\n");
  });

  test("a condition that is a lead of 1 or 0 needs no law for ties", async () => {
    const game = scored({
      position: int(),
      moves: (n) => (n > 0 ? [move(n - 1, { points: 1 })] : []),
      judge: { words: {} },
    });
    expect(python((await compile(game, { lang, claim: "n % 2 == 1" })).code, "2 3 4")).toBe("Alice\nDraw\n");
  });

  test("a function returns whether Alice wins, unless there are ties", async () => {
    for (const way of [{ search: true }, { claim: "true" }]) {
      const { code } = await compile(stones, { lang, winnerOnly, function: "wins", ...way });
      expect(python(`${code}\nprint(wins([5, 3, 4, 5]))`)).toBe("True\n");
    }
    await expect(compile(last, { winnerOnly, search: true, function: "wins" })).rejects.toThrow(/can be drawn/);
  });

  test("an `answer` that asks only for winners rests on the law", async () => {
    const game = await lastWith("judge: { answer: (p, ask) => ask.winner(p) }");
    expect(python((await compile(game, { lang, ...LAWS })).code, CASES)).toBe(WINNERS.toLowerCase());
  });
});

test("the flag changes nothing without a score, and on `solve` a claim stays the lead", async () => {
  const question = { claim: "floor(x / 2) > floor(y / 2)", to: 9 };
  expect(await check(coins, { ...question, winnerOnly })).toEqual(await check(coins, question));
  expect(await solve(last, [9, 3], { winnerOnly, claim: "x > y ? x - y - 1 : x - y" })).toMatchObject({ score: 5 });
});
