import { describe, expect, it } from "vitest";
import {
  grid,
  impartial,
  int,
  list,
  misere,
  move,
  multiset,
  partizan,
  scored,
  solve,
  split,
  sumOf,
  tuple,
} from "whowins";
import { Random } from "../../src/rules/random.js";
import { isAdmissible } from "../../src/rules/referee.js";
import { check, runCheck } from "../../src/tasks/check/check.js";
import { consistency } from "../../src/tasks/check/consistency.js";
import { RefutedError, withClaim } from "../../src/tasks/check/with-claim.js";
import { solveByDefinition } from "../engine/definition.js";
import misereNim from "../fixtures/cases/laws/misere-nim.js";
import nim from "../fixtures/cases/laws/nim.js";
import takeAnyCard from "../fixtures/cases/laws/take-any-card.js";
import buddyNim from "../fixtures/rules/buddy-nim.js";
import coins from "../fixtures/rules/coins.js";
import fibonacciNim from "../fixtures/rules/fibonacci-nim.js";
import kayles from "../fixtures/rules/kayles.js";
import queens from "../fixtures/rules/queens.js";

const QUEENS = "a.some(([x, y]) => x == 0 || y == 0 || x == y) || xor(a.map((q) => grundy(q))) != 0";
const COINS = "floor(x / 2) > floor(y / 2)";
const takes = (n) => [1, 2, 3].filter((k) => k <= n).map((k) => n - k);
const take = impartial({ position: int(), moves: takes });

/** Ends by counts and not by the clock, so that a busy machine tests as much. */
function counted(game, claim, options = {}) {
  const plan = { small: { share: 0.3, most: 100 }, large: { share: 0.6, most: 100 }, random: false };
  return runCheck(game, { claim, large: true, timeout: 100, length: 3, ...options }, plan);
}

describe("a wrong claim gets its smallest counterexample", () => {
  it.each([
    [coins, "x > y", { position: [1, 0], expected: "bob", claimed: "alice" }],
    [buddyNim, "sum(a) != sum(b)", { position: [[2], [1, 1]], expected: "alice", claimed: "bob" }],
    [misereNim, "xor(a) != 0", { position: [0], expected: "alice", claimed: "bob" }],
    [takeAnyCard, "max(a)", { position: [1, 1], expected: 0, claimed: 1, move: { to: [1], points: 1 } }],
    [take, "n % 4 != 0 && n != 7", { position: 7, move: { to: 4 } }],
    [take, "n % 4 != 0 || n == 8", { position: 8, move: { to: 7 }, reply: { to: 4 } }],
  ])("%#", async (game, claim, expected) => {
    expect(await check(game, { claim, timeout: 100 })).toMatchObject({
      holds: false,
      counterexample: { ...expected, smallest: true },
    });
  });

  it("for Grundy values, also of one part", async () => {
    expect((await check(kayles, { claim: "n % 4", grundy: true })).counterexample).toMatchObject({
      position: 4,
      expected: 1,
      claimed: 0,
    });
    const part = await check(queens, { claim: "x ^ y", grundy: true });
    expect(part).toMatchObject({ part: true, counterexample: { position: [1, 2], expected: 0, claimed: 3 } });
  });

  it("by the rules, whatever the game's solution says", async () => {
    const lying = { ...take, solution: () => ({ winner: "alice" }) };
    expect((await check(lying, { claim: "true" })).counterexample.position).toBe(0);
  });

  it("or a shrunk one, when it fails only on larger positions of the rarer outcome", async () => {
    const piles = sumOf(impartial({ position: int(), moves: (n) => Array.from({ length: n }, (_, left) => left) }));
    const plan = { small: { share: 0.1, most: 50 }, large: { share: 0, most: 0 }, random: true };
    const { counterexample } = await runCheck(
      piles,
      { claim: "xor(a) != 0 || max(a) >= 100", length: 3, timeout: 100 },
      plan,
    );
    expect(counterexample).toMatchObject({ expected: "bob", smallest: false });
    expect(Math.max(...counterexample.position)).toBeLessThan(128);
  });
});

describe("a right claim passes, also against itself on large positions", () => {
  it.each([
    [coins, COINS],
    [buddyNim, "!same(a.filter((v) => v > 0), b.filter((v) => v > 0))"],
    [misereNim, "max(a) <= 1 ? xor(a) == 0 : xor(a) != 0"],
    [queens, QUEENS],
    [takeAnyCard, "alternatingSum(reversed(a))"],
    [misere(take), "n % 4 != 1"],
  ])("%#", async (game, claim) => {
    const result = await counted(game, claim, game === queens || game === buddyNim ? { to: 12 } : {});
    expect(result).toMatchObject({ holds: true, counterexample: null, tested: 100 });
    expect(result.large.tested).toBeGreaterThan(50);
  });

  it("and a finite shape ends early", async () => {
    expect(await check(coins, { claim: COINS, to: 9, timeout: 1000 })).toMatchObject({ tested: 100, complete: true });
    const board = impartial({ position: grid("ab"), moves: () => [] });
    expect(await check(board, { claim: "false", length: 2, timeout: 1000 })).toMatchObject({
      tested: 26,
      complete: true,
    });
  });

  it("where false stands for a draw too", async () => {
    const game = impartial({ position: int({ max: 9 }), moves: (n) => (n === 5 ? [5] : n > 0 ? [n - 1] : []) });
    expect(await check(game, { claim: "n < 5 && n % 2" })).toMatchObject({ holds: true, outcomes: { draw: 5 } });
    expect((await check(game, { claim: "n % 2" })).counterexample).toMatchObject({ position: 5, expected: "draw" });
  });
});

describe("beyond search", () => {
  it.each([
    [take, "n % 4 != 0 || n > 1000000", { position: 1000004, claimed: "alice", options: [1000003, 1000002, 1000001] }],
    [take, "n % 4 != 0 && n < 10 ** 8", { claimed: "bob" }],
    [take, "n % 4 != 0 && n != 123456789", { claimed: "bob" }],
    [coins, `${COINS} || (x == y && x > 1e7)`, {}],
  ])("a contradiction refutes, with no expected answer (%#)", async (game, claim, found) => {
    expect((await counted(game, claim)).counterexample).toMatchObject({ ...found, expected: null });
  });

  it("Grundy values must be the mex of their options'", async () => {
    expect((await counted(take, "n % 4", { grundy: true })).holds).toBe(true);
    expect((await counted(take, "n % (n < 1e6 ? 4 : 5)", { grundy: true })).counterexample.expected).toBe(null);
  });

  it("rules that build an array of all their options are not given 10^9", async () => {
    const { holds, large } = await counted(nim, "xor(a)", { length: 1 });
    expect([holds, large.skipped > 0, large.largest < 10_000]).toEqual([true, true, true]);
  });

  it("a few positions with very many moves are examined whole", async () => {
    const game = impartial({ position: int(), moves: (n) => Array.from({ length: n >> 1 }, (_, k) => n - k - 1) });
    const plan = { small: { share: 0.1, most: 100 }, large: { share: 0.9, most: Infinity }, random: false };
    const claim = "popcount(n + 1) != 1 || n > 16000";
    const { counterexample } = await runCheck(game, { claim, large: true, timeout: 100 }, plan);
    expect(counterexample.position).toBeGreaterThan(16_000);
  });

  it("a claim that is slow on large numbers is skipped there", async () => {
    const slow = "n % 4 != 0 && (n < 1e6 || range(1e6).every((k) => primeCount(1e10 + k) > 0))";
    const plan = { small: { share: 0.3, most: 20 }, large: { share: 0.6, most: 3 }, random: false };
    expect((await runCheck(take, { claim: slow, large: true, timeout: 6 }, plan)).holds).toBe(true);
  });

  it("rules that leave 2^53 are skipped", async () => {
    const game = impartial({ position: int(), moves: (n) => (n % 2 === 1 ? [2 * n * n] : []) });
    expect(await counted(game, "n % 2")).toMatchObject({ holds: true });
  });

  it("nothing is concluded from options that the claim does not speak of", async () => {
    expect(await counted(fibonacciNim, "!isFibonacci(n)", { to: 400 })).toMatchObject({
      holds: true,
      large: { tested: 0 },
    });
    const even = impartial({ position: int(), valid: (n) => n % 2 === 0, moves: takes });
    expect((await counted(even, "n % 4 == 2", { to: 2000 })).holds).toBe(true);
  });

  it("draws that begin where search never came are no contradiction", async () => {
    const game = impartial({ position: int(), moves: (n) => (n === 1e6 ? [n] : n > 0 ? [n - 1] : []) });
    expect((await counted(game, "n < 1e6 && n % 2")).holds).toBe(true);
  });

  it("nor is play that goes on for ever without a cycle, though the claim is doubted", async () => {
    const game = impartial({ position: int(), moves: (n) => (n > 5e6 ? [n + 1] : takes(n)) });
    expect(await counted(game, "n % 4 != 0 && n <= 5e6")).toMatchObject({
      holds: true,
      warnings: [expect.stringMatching(/unless both are drawn/)],
    });
    expect((await counted(take, "n % 4 != 0 && n <= 5e6")).counterexample).toMatchObject({ claimed: "bob" });
  });

  it("the truth never contradicts itself, and a flipped answer does, in random games of every kind", () => {
    const random = new Random(7);
    let caught = 0;
    for (let round = 0; round < 100; round++) {
      const kind = random.pick([impartial, impartial, partizan, scored]);
      const loopy = kind !== scored && random.below(3) === 0;
      const table = Array.from({ length: 16 }, (_, key) =>
        Array.from({ length: key < 2 ? 0 : random.below(4) }, () => {
          const to = () => random.below(loopy ? 8 : key >> 1);
          const next = !loopy && round % 5 === 0 && key < 8 ? split(to(), to()) : to();
          return move(next, { again: random.below(6) === 0, points: kind === scored ? random.between(-3, 3) : 0 });
        }),
      );
      const endings = [{}, { misere: true }, { goal: (n) => n === 1 }];
      if (kind === partizan && round % 5 !== 0) endings.push({ ending: (n) => ["bob", "draw", "alice"][n] });
      const moves = (n, player) => table[2 * n + Number(player === "bob")];
      const game = kind({
        position: int({ min: round % 3 === 0 ? 2 : 0, max: 7 }),
        moves,
        ...(kind !== scored && random.pick(endings)),
      });
      const exact = Array.from({ length: 8 }, (_, n) => solveByDefinition(game, n)).map(
        ({ score, winner }) => score ?? winner,
      );
      const known = exact.map((answer) => (answer === "draw" ? "bob" : answer));
      for (let n = 0; n < 8; n++) {
        if (!isAdmissible(game, n)) continue;
        const found = consistency(game, (other) => known[other], n, { mayDraw: loopy });
        expect(found.kind).not.toBe("contradiction");
        const named = (claim) => consistency(game, claim, n, { mayDraw: loopy, namesDraws: true }).kind;
        expect(named((other) => exact[other])).not.toBe("contradiction");
        if (!loopy && found.kind === "consistent" && kind !== scored && exact[n] !== "alice") {
          const swapped = exact.with(n, exact[n] === "draw" ? "bob" : "draw");
          if (named((other) => exact[other]) === "consistent")
            expect(named((other) => swapped[other])).toBe("contradiction");
        }
        if (loopy || found.kind === "skipped") continue;
        const wrong = known.with(n, { alice: "bob", bob: "alice" }[known[n]] ?? known[n] + 1);
        expect(consistency(game, (other) => wrong[other], n, { mayDraw: false }).kind).toBe("contradiction");
        caught++;
      }
    }
    expect(caught).toBeGreaterThan(250);
  });
});

describe("limits and bad usage", () => {
  it("testing nothing is no pass", async () => {
    const endless = impartial({ position: int(), moves: (n) => [n + 1] });
    await expect(check(endless, { claim: "n % 2", timeout: 0.3 })).rejects.toMatchObject({ exitCode: 3 });
    const none = impartial({ position: int({ max: 5 }), valid: () => false, moves: takes });
    await expect(check(none, { claim: "true" })).rejects.toThrow(/not tested/);
  });

  it("one endless position does not hide the next", async () => {
    const game = impartial({
      position: tuple({ n: int(), up: int({ max: 0 }) }),
      moves: ([n, up]) => (n === 2 ? [[2, up + 1]] : []),
    });
    expect(await check(game, { claim: "n == 9", timeout: 8 })).toMatchObject({
      skipped: 1,
      counterexample: { position: [9, 0], smallest: false },
    });
  });

  it.each([
    [take, {}, /needs --claim/],
    [take, { claim: "m" }, /unknown name m/],
    [take, { claim: "n % 4 || 2 ** 10 ** 12 < 0" }, /too large/],
    [take, { claim: "n", to: -1 }, /to must be/],
    [take, { program: "true" }, /must be a function/],
    [coins, { claim: "x", grundy: true }, /impartial/],
    [
      impartial({ position: list(int()), moves: () => [] }),
      { claim: "a[1]" },
      /at position 0, index 1 is out of range/,
    ],
    [impartial({ position: multiset(int()), moves: () => [] }), { claim: "grundy(1)" }, /not a sum/],
    [{ ...take, examples: [{ position: 4, winner: "alice" }] }, { claim: "n % 4" }, /example 1/],
  ])("refuses %#", async (game, options, message) => {
    await expect(check(game, options)).rejects.toMatchObject({ exitCode: 2, message: expect.stringMatching(message) });
  });

  it("stops at an abort", async () => {
    await expect(check(take, { claim: "n % 4", timeout: 1000, signal: AbortSignal.timeout(50) })).rejects.toMatchObject(
      { name: "TimeoutError" },
    );
  });
});

describe("answering by a claim", () => {
  it("works at any size and for either mover, marked as tested", async () => {
    const game = await withClaim(coins, COINS);
    expect(await solve(game, [10n ** 18n, 10n ** 18n - 1n])).toMatchObject({ winner: "alice", status: "tested" });
    expect((await solve(game, [1e9, 1e9 - 1])).moves.map(({ to }) => to[0])).toEqual([1e9 - 2]);
    expect(await solve(game, [1e9, 1e9], { first: "bob" })).toMatchObject({ winner: "alice", status: "tested" });
    await expect(solve(game, [10n ** 18n, 5], { first: "bob" })).rejects.toThrow(
      /does not say who wins with Bob to move/,
    );
  });

  it("works where play starts from a state that is not the position", async () => {
    const game = await withClaim(fibonacciNim, "!isFibonacci(n)");
    expect(await solve(game, 679891637638612258n)).toMatchObject({ winner: "bob", status: "tested" });
    expect(await solve(game, 1e9)).toMatchObject({ winner: "alice", status: "tested" });
  });

  it("refuses a wrong law, with the counterexample", async () => {
    const error = await withClaim(coins, "x > y").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RefutedError);
    expect(error).toMatchObject({ exitCode: 1, counterexample: { position: [1, 0] } });
  });

  it("leaves to search whether a position that Alice does not win is a draw", async () => {
    const game = impartial({ position: int({ max: 9 }), moves: (n) => (n === 5 ? [5] : n > 0 ? [n - 1] : []) });
    const claimed = await withClaim(game, "n < 5 && n % 2");
    expect([(await solve(claimed, 7)).winner, (await solve(claimed, 4)).winner]).toEqual(["draw", "bob"]);
  });
});
