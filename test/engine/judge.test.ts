import { expect, test } from "vitest";
import { InputError, impartial, int, LimitError } from "whowins";
import { judge } from "../../src/engine/judge.js";
import buddyNim from "../../src/games/buddy-nim.js";
import queens from "../../src/games/queens.js";
import rowEnds from "../../src/games/row-ends.js";

const countdown = (onMove = () => {}) =>
  impartial({
    position: int(),
    moves(n) {
      onMove();
      return n > 0 ? [n - 1] : [];
    },
  });

test.each([false, true])("prints the judge's words (search: %s)", async (search) => {
  const tables = "4\n3 1\n1 1 1\n3\n3 1\n1 2 4\n7\n3 2\n1 2 4\n2 5\n1 1\n1\n1\n";
  expect((await judge(buddyNim, tables, { search })).output).toBe("Alice\nAlice\nAlice\nBob\n");
  expect((await judge(queens, "{3,4}\n{3,5}\n{1 } {2 }", { search })).output).toBe("Alice will win\nBob will win\n");
  expect(await judge(rowEnds, "5 1 3 1 5 2", { search, single: true })).toEqual({
    output: "-4\n",
    cases: [{ winner: "bob", score: -4 }],
  });
  expect((await judge(buddyNim, "0\n", { search })).output).toBe("");
});

test("long tables are compared exactly, in any order and size", async () => {
  for (const largest of [10n ** 9n, 2n ** 31n, 2n ** 53n + 1n]) {
    const piles = Array.from({ length: 1000 }, (_, at) => largest - BigInt((at * 7919) % 1000));
    const input = (other) => `${piles.length} ${other.length}\n${piles.join(" ")}\n${other.join(" ")}\n`;
    const { output } = await judge(
      buddyNim,
      `2\n${input([0, ...piles.toReversed()])}${input(piles.with(0, largest - 1n))}`,
    );
    expect(output).toBe("Bob\nAlice\n");
  }
});

test("all cases share one table", async () => {
  let calls = 0;
  const counting = countdown(() => calls++);
  await judge(counting, `300 ${"1000 ".repeat(300)}`);
  expect(calls).toBeLessThan(3000);
});

test("a fault anywhere refuses the input, even after a case that is beyond search", async () => {
  await expect(judge(countdown(), `1000 ${"1 ".repeat(999)} x`)).rejects.toThrow("case 1000");
  await expect(judge(countdown(), `1000 1e18 ${"1 ".repeat(998)} x`)).rejects.toThrow(InputError);
  await expect(judge(countdown(), "2 1 1e18")).rejects.toThrow(LimitError);
  await expect(judge(countdown(), "2 1 1e18")).rejects.toThrow("case 2: ");
});

test("stops when it is aborted", async () => {
  await expect(judge(countdown(), "1 1", { signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow("stop");
});
