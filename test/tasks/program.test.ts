import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, vi } from "vitest";
import { impartial, int } from "whowins";
import queens from "../../src/games/queens.js";
import { neverStarted, program } from "../../src/node/program.js";
import { check, runCheck } from "../../src/tasks/check/check.js";
import { isAlive, start } from "../cli/run.js";

const take = impartial({ position: int(), moves: (n) => [1, 2, 3].filter((k) => k <= n).map((k) => n - k) });
const folder = mkdtempSync(join(tmpdir(), "whowins-program-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** A program that needs no process. `answer` gets each case with its place in the input. */
function fake(answer, runs = []) {
  return async (input) => {
    const cases = input.trim().split(/\s+/).slice(1).map(Number);
    runs.push(cases.length);
    const lines = cases.map((n, index) => answer(n, index) ?? (n % 4 ? "Alice" : "Bob"));
    const stop = lines.find((line) => typeof line === "object");
    return { end: "exit", status: 0, stdout: lines.join("\n"), stderr: "", ...stop };
  };
}

const against = (runner, options = {}) =>
  check(take, { program: runner, to: 400, timeout: 200, programTimeout: 30, ...options });

describe("a program's answers", () => {
  it("are asked for many at a time, in any of the usual words", async () => {
    const runs = [];
    const result = await against(
      fake((n) => (n % 4 ? ["FIRST", "yes", "True"] : ["second", "NO", "false"])[n % 3], runs),
    );
    expect(result).toMatchObject({ holds: true, tested: 401, complete: true });
    expect(runs.length).toBeLessThan(20);
  });

  it("get one warning where they are not spelt as the judge spells them", async () => {
    const { holds, warnings } = await against(fake((n) => (n % 4 ? "YES" : "Bob")));
    expect([holds, ...warnings]).toEqual([true, expect.stringContaining('prints "YES" where the rules say "Alice"')]);
    expect((await against(fake(() => undefined))).warnings).toEqual([]);
  });

  it.each([
    ["crash", { status: 3, stderr: "boom" }],
    ["crash", { end: "signal", status: "SIGSEGV" }],
    ["hang", { end: "timeout" }],
    ["too few answers", ""],
    ["too many answers", "Alice Alice"],
    ["unreadable answer", "maybe"],
  ])("narrow a %s to the case that causes it", async (failure, reply) => {
    const { counterexample } = await against(fake((n) => (n === 77 || n === 90 ? reply : undefined)));
    expect(counterexample).toMatchObject({ position: 77, failure, claimed: null, input: "1\n77\n", smallest: true });
  });

  it("give a wrong answer before a later crash", async () => {
    const { counterexample } = await against(fake((n) => (n === 77 ? { status: 1 } : n === 60 ? "Alice" : undefined)));
    expect(counterexample).toMatchObject({ position: 60, expected: "bob", claimed: "alice", input: "1\n60\n" });
  });

  it("keep the earlier cases that a fault needs", async () => {
    const wrong = await against(fake((_, index) => (index > 0 ? "Alice" : undefined)));
    expect(wrong.counterexample).toMatchObject({
      input: "2\n3\n4\n",
      reason: expect.stringContaining("after other cases"),
    });
    const crash = await against(fake((_, index) => (index > 4 ? { status: 1 } : undefined)));
    expect(crash.counterexample).toMatchObject({ failure: "crash", input: expect.stringMatching(/^6\n/) });
  });

  it("may be slow, so long as each case is in time", async () => {
    expect((await against(fake((_, index) => (index > 9 ? { end: "timeout" } : undefined)))).holds).toBe(true);
  });

  it("are held against themselves beyond search", async () => {
    const plan = { small: { share: 0.3, most: 50 }, large: { share: 0.6, most: 300 }, random: false };
    const large = (answer) => runCheck(take, { program: fake(answer), large: true, timeout: 100 }, plan);
    expect((await large(() => undefined)).large.tested).toBeGreaterThan(250);
    expect((await large((n) => (n > 2 ** 24 ? "Alice" : undefined))).counterexample).toMatchObject({
      position: 2 ** 24 + 4,
      expected: null,
    });
  });
});

it.each([
  [1, "'pyton' is not recognized as an internal or external command,\r\noperable program or batch file.\r\n", true],
  [1, "The system cannot find the path specified.\r\n", true],
  [9009, "", true],
  [1, "Traceback (most recent call last):\r\n", false],
  [127, "", false],
])("on Windows, exit code %i with %j means a missing command: %s", (code, stderr, missing) => {
  expect(neverStarted(code, stderr, true)).toBe(missing);
});

describe.skipIf(process.platform === "win32")("a real process", () => {
  const script = (name, code) => {
    writeFileSync(join(folder, name), code);
    return program(`"${process.execPath}" ${name}`, { cwd: folder });
  };

  it("that XORs plain Wythoff values is caught", async () => {
    const wythoff = script(
      "wythoff.cjs",
      `const known = new Map();
      function value(x, y) {
        if (known.has(x + " " + y)) return known.get(x + " " + y);
        const seen = new Set();
        for (let k = 1; k <= Math.max(x, y); k++) {
          for (const [a, b] of [[x - k, y], [x, y - k], [x - k, y - k]]) if (a >= 0 && b >= 0) seen.add(value(a, b));
        }
        let mex = 0;
        while (seen.has(mex)) mex++;
        return known.set(x + " " + y, mex) && mex;
      }
      const arrays = require("fs").readFileSync(0, "utf8").match(/{.*}/g).map((text) => text.match(/\\d+/g).map(Number));
      for (let at = 0; at < arrays.length; at += 2) {
        console.log(arrays[at].reduce((xor, x, i) => xor ^ value(x, arrays[at + 1][i]), 0) ? "Alice will win" : "Bob will win");
      }`,
    );
    const { counterexample } = await check(queens, { program: wythoff, timeout: 200, programTimeout: 30 });
    expect(counterexample).toMatchObject({
      expected: "alice",
      claimed: "bob",
      input: "{0,0}\n{1,1}\n",
      smallest: true,
    });
  });

  it("may read one case", async () => {
    const single = program("read n; [ $((n % 4)) = 0 ] && echo Bob || echo Alice");
    expect(await against(single, { single: true, to: 8 })).toMatchObject({ holds: true, tested: 9 });
  });

  it.each([
    ["echo oops >&2; exit 4", { failure: "crash", stderr: "oops\n" }],
    ["yes Alice", { failure: "too many answers" }],
    ["sleep 600", { failure: "hang" }],
  ])("fails by %s", async (command, found) => {
    const programTimeout = found.failure === "hang" ? 0.2 : 30;
    expect((await against(program(command), { programTimeout })).counterexample).toMatchObject(found);
  });

  it("that cannot start is bad usage", async () => {
    await expect(against(program("./no-such-program"))).rejects.toMatchObject({ exitCode: 2 });
    expect(() => program("echo 'open")).toThrow(/cannot start/);
  });

  describe.skipIf(process.platform !== "linux")("leaves no descendant", () => {
    const pidIn = (name) =>
      vi.waitUntil(() => existsSync(join(folder, name)) && Number(readFileSync(join(folder, name), "utf8")), 60_000);
    const expectGone = (pid) => vi.waitFor(() => expect(isAlive(pid)).toBe(false), 10_000);

    it("when it ends", async () => {
      const command = "timeout 600 sleep 600 >/dev/null 2>&1 & echo $! > ends; echo Bob";
      expect((await against(program(command, { cwd: folder }), { to: 0 })).holds).toBe(true);
      await expectGone(await pidIn("ends"));
    });

    it.each(["SIGINT", "SIGKILL"])("when the command gets %s", async (signal) => {
      const args = ["check", "coins", "--program", `sleep 600 & echo $! > ${signal}; wait`, "--program-timeout", "600"];
      const { child, ended } = start(args, { cwd: folder });
      const pid = await pidIn(signal);
      expect(isAlive(pid)).toBe(true);
      child.kill(signal);
      await ended;
      await expectGone(pid);
    });
  });
});
