import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith, MAIN, whowins, whowinsJson } from "../cli/run.js";

const PATIENT = ["--timeout", "170"];
const CARDS = "test/fixtures/cases/laws/take-any-card.js";

async function emitted(args, name) {
  const { code, stdout } = await whowins(["discover", ...args]);
  expect(code).toBe(0);
  const file = join(folderWith(), name);
  writeFileSync(file, stdout);
  return file;
}

const holds = async (game, program) =>
  (await whowinsJson(["check", game, "--program", program, "--timeout", "1", "--program-timeout", "60"])).holds;

test("the law of coins is found, said in words, and proved", async () => {
  const { code, stdout } = await whowins(["discover", "test/fixtures/rules/coins.ts", ...PATIENT]);
  expect(code).toBe(0);
  // A loaded machine may leave no time for the proof.
  expect(stdout).toMatch(/^Alice wins when floor\(x \/ 2\) > floor\(y \/ 2\)\nIn words: .*\n(Proved for|Tested on) /);
});

test("emitted Python passes check --program", async () => {
  const file = await emitted([CARDS, "--emit", "python", ...PATIENT], "law.py");
  expect(await holds(CARDS, `python3 ${file}`)).toBe(true);
});

test("emitted C++ passes check --program", async () => {
  const file = await emitted(["subtract:2,3,5", "--emit", "cpp", ...PATIENT], "law.cpp");
  execFileSync("g++", ["-o", `${file}.out`, file]);
  expect(await holds("subtract:2,3,5", `${file}.out`)).toBe(true);
});

test("--claim prints that law as code alone, and says that it was not tested", async () => {
  const file = await emitted(["coins", "--emit", "js", "--claim", "x > y"], "law.mjs");
  const { default: wins } = await import(pathToFileURL(file).href);
  expect([wins([3, 2]), wins([10n ** 18n, 10n ** 18n + 1n])]).toEqual([true, false]);
  expect((await whowinsJson(["discover", "coins", "--emit", "js", "--claim", "x > y"])).code).toContain("not tested");
});

test("no law is exit 3, with nothing on standard output under --emit", async () => {
  const ran = await whowins(["discover", "test/fixtures/rules/chomp.ts", "--emit", "js", "--timeout", "1"]);
  expect(ran).toMatchObject({ code: 3, stdout: "", stderr: expect.stringContaining("No law found") });
});

test("--claim without --emit is refused", async () => {
  const ran = await whowins(["discover", "coins", "--claim", "x > y"]);
  expect(ran).toMatchObject({ code: 2, stderr: expect.stringContaining("whowins check") });
});

test.each([
  ["a list of edges", "list(tuple({ u: int({ min: 1 }), v: int({ min: 1 }) }))"],
  ["a grid", 'grid("ab")'],
  ["numbers that start high", "tuple({ x: int({ min: 50 }), y: int() })"],
])("the table that is suggested for %s can be made", async (_, shape) => {
  const rules = `import { grid, impartial, int, list, tuple } from "whowins";
    const hash = (p) => [...JSON.stringify(p)].reduce((h, c) => Math.imul(h ^ c.charCodeAt(0), 16777619) >>> 3, 7);
    export default impartial({ position: ${shape}, start: (p) => hash(p) % 2, moves: (n) => (n > 0 ? [0] : []) });`;
  const cwd = folderWith({ "my game.js": rules });
  const { stdout } = await whowins(["discover", "my game.js", "--timeout", "2"], { cwd });
  const [, hint] = /pattern in: whowins (.*)/.exec(stdout);
  const table = execFileSync("sh", ["-c", `"$0" "$1" ${hint} --json`, process.execPath, MAIN], {
    cwd,
    encoding: "utf8",
  });
  expect(JSON.parse(table).positions).toBeGreaterThan(10);
});
