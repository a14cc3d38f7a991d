import { expect, test } from "vitest";
import { check, int, move, partizan, scored, solve, split, sumOf } from "whowins";
import { Adviser } from "../../src/engine/adviser.js";
import { Match } from "../../src/engine/match.js";
import { Budget } from "../../src/rules/limits.js";
import { Random } from "../../src/rules/random.js";

test("the lead is that of plain minimax, on random games with points and extra turns", async () => {
  const random = new Random(2);
  for (let round = 0; round < 12; round++) {
    const ends = Array.from({ length: 20 }, () => random.between(-9, 9));
    const steps = Array.from({ length: 6 }, () => [random.between(1, 4), random.between(-3, 3), random.below(4)]);
    const own = (n, player) =>
      steps.filter(([take], at) => take <= n && (at + n + (player === "bob" ? 1 : 0)) % 3 === 0);
    const payoff = (n, player) => ends[n + (player === "bob" ? 10 : 0)];
    const game = scored({
      position: int(),
      moves: (n, player) =>
        own(n, player).map(([take, points, again]) => move(n - take, { points, again: again === 0 })),
      payoff,
    });
    const lead = (n, player) => {
      const [sign, other] = player === "alice" ? [1, "bob"] : [-1, "alice"];
      const leads = own(n, player).map(
        ([take, points, again]) => points + sign * lead(n - take, again === 0 ? player : other),
      );
      return leads.length === 0 ? payoff(n, player) : sign * Math.max(...leads) || 0;
    };
    for (const [n, first] of [
      [9, "alice"],
      [8, "bob"],
      [0, "alice"],
      [0, "bob"],
    ]) {
      for (const compile of [true, false])
        expect(await solve(game, n, { first, compile })).toMatchObject({ score: lead(n, first), compiled: compile });
    }
  }
});

const lastOne = scored({
  position: int(),
  moves: (n) => (n > 0 ? [n - 1] : []),
  payoff: (_, player) => (player === "alice" ? -2 : 5),
});

test("the reason, the line and a match all count it", async () => {
  expect((await solve(lastOne, 0)).reason).toBe("Alice has no move. The payoff is 2 points to Bob.");
  expect((await solve(lastOne, 3, { line: true })).lineEnd).toBe(
    "Bob cannot move, so play is over. The payoff is 5 points to Alice.",
  );
  const match = await Match.start(new Adviser(lastOne, new Budget({})), 0, "bob");
  expect([match.ending.winner, match.points]).toEqual(["alice", { alice: 5, bob: 0 }]);
});

test("a claim is held against it, and answers by it with Bob first", async () => {
  const claim = "n % 2 == 0 ? -2 : 5";
  expect((await check(lastOne, { claim, large: true, timeout: 1 })).holds).toBe(true);
  expect((await solve(lastOne, 0, { claim, first: "bob" })).score).toBe(5);
});

test("it is refused in a sum, without a score, and where it is no whole number", async () => {
  const fields = { position: int(), moves: () => [], payoff: () => 1 };
  expect(() => sumOf(lastOne)).toThrow("`payoff` has no meaning in a sum");
  expect(() => partizan(fields)).toThrow("cannot have payoff");
  for (const compile of [true, false]) {
    const splitting = scored({ ...fields, moves: (n) => (n > 1 ? [split(1, n - 1)] : []) });
    await expect(solve(splitting, 2, { compile })).rejects.toThrow("`payoff` has no meaning in a sum");
    await expect(solve(scored({ ...fields, payoff: (n) => n / 2 }), 1, { compile })).rejects.toThrow(
      "payoff gave 0.5 at 1",
    );
  }
});
