import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, ROOT, start, whowins } from "./run.js";

test.each([
  ["in moves", "for (;;);", ""],
  ["while loading", "return [];", "for (;;);"],
  ["on a promise", "return [];", "await new Promise(() => {});"],
])("rules that hang %s end at the timeout", async (_, moves, more) => {
  const ran = await whowins(["solve", "g.ts", "3", "--timeout", "0.5", "--json"], { cwd: folderOf(moves, more) });
  expect(ran).toMatchObject({
    code: 3,
    stdout: "",
    stderr: expect.stringMatching(/^whowins: no answer within 0\.5 s.*\n$/),
  });
});

test.each([
  ["an endless game", "return [n + 1];", /within 150 MB of memory, after [\d,]+ positions.* as far as \d+, so look/],
  ["an endless array", "const all = []; for (;;) all.push(1.5);", /allocate without end/],
  ["an array that is filled in one native call", "return new Array(2e8).fill(0);", /allocate without end/],
])("%s ends at the memory cap", async (_, moves, message) => {
  const cwd = folderOf(moves);
  const env = {
    NODE_OPTIONS: `--require "${join(ROOT, "bench/peak-memory.cjs")}"`,
    PEAK_MEMORY_FILE: join(cwd, "peak"),
  };
  const ran = await whowins(["solve", "g.ts", "3", "--max-memory", "150"], { cwd, env });
  expect(ran).toMatchObject({ code: 3, stdout: "", stderr: expect.stringMatching(message) });
  // How soon the supervisor can end runaway rules depends on the machine's load. The engine stops by itself.
  if (moves.startsWith("return [n")) expect(Number(readFileSync(join(cwd, "peak"), "utf8")) / 1024).toBeLessThan(200);
});

test("Ctrl-C ends rules that hang, and what they printed is not lost", async () => {
  const { child, printed, ended } = start(["solve", "g.ts", "3"], {
    cwd: folderOf('console.log("one"); console.log("two"); for (;;);'),
  });
  await printed("stderr", /two/);
  child.kill("SIGINT");
  expect(await ended).toEqual({ code: null, signal: "SIGINT", stdout: "", stderr: "one\ntwo\n" });
});

test.each([
  ["process.exit(0);", "", 2, "whowins: g.ts:3: the rules called process.exit()\n"],
  ["return [n + 1];", 'setTimeout(() => { throw new Error("late"); });', 2, "whowins: g.ts:5: late\n"],
  ["return n > 0 ? [0] : [];", "setInterval(() => {}, 5);", 0, ""],
])("rules cannot end or hold the process: %s %s", async (moves, more, code, stderr) => {
  expect(await whowins(["solve", "g.ts", "3"], { cwd: folderOf(moves, more) })).toMatchObject({ code, stderr });
});

test("a line of a batch that runs out of memory does not cost the next their answers", async () => {
  const cwd = folderOf("return n > 10 ? [n + 1] : n > 0 ? [n - 1] : [];");
  const ran = await whowins(["solve", "g.ts", "--batch", "--max-memory", "150"], { cwd, input: "20\n30\n5\n" });
  expect(ran).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^error: line 1: .*\nerror: line 2: .*\n5: Alice wins/),
  });
});

test.each([
  ["search goes on", "return [n + 1];"],
  ["the rules hang", "for (;;);"],
])("each line of a batch that was not reached has an error in its place, when %s", async (_, endless) => {
  const cwd = folderOf(`if (n < 10) return n > 0 ? [n - 1] : [];\n${endless}`);
  // The input is longer than one read.
  const input = `1\r\n\r\n20\r\n${"2\r\n".repeat(50_000)}3`;
  const { code, stdout } = await whowins(["solve", "g.ts", "--batch", "--timeout", "1.5"], { cwd, input });
  const lines = stdout.trimEnd().split("\n");
  expect([code, lines.length]).toEqual([3, 50_003]);
  expect(lines[0]).toMatch(/^1: Alice wins/);
  expect(lines[1]).toMatch(/^error: line 3: no answer within/);
  expect(lines.at(-1)).toBe("error: line 50004: not reached within the limits");
});
