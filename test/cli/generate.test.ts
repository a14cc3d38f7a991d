import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, whowins, whowinsJson } from "./run.js";

test("prints one input, which judge answers as --json does", async () => {
  const args = ["generate", "coins", "--count", "6", "--to", "1e18", "--seed", "5"];
  const [{ stdout, code }, { cases }] = await Promise.all([whowins(args), whowinsJson(args)]);
  expect(code).toBe(0);
  const judged = await whowins(["judge", "coins"], { input: stdout });
  expect(judged.stdout.toLowerCase()).toBe(cases.map(({ winner }) => `${winner}\n`).join(""));
});

test("writes files, and overwrites only when forced", async () => {
  const cwd = folderWith();
  const read = (name) => readFileSync(join(cwd, "a/b", name), "utf8");
  const args = ["generate", "buddy-nim", "--count", "5", "--per-file", "3", "--out", "a/b"];
  expect((await whowins(args, { cwd })).code).toBe(0);
  expect(readdirSync(join(cwd, "a/b")).sort()).toEqual(["01.ans", "01.in", "02.ans", "02.in"]);
  expect((await whowins(["judge", "buddy-nim", "a/b/02.in"], { cwd })).stdout).toBe(read("02.ans"));
  const before = read("02.in");
  const refused = await whowins([...args, "--seed", "2"], { cwd });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
  expect(read("02.in")).toBe(before);
  expect((await whowins([...args, "--seed", "2", "--force"], { cwd })).code).toBe(0);
  expect(read("02.in")).not.toBe(before);
});

test("a claim answers a partizan game at any size", async () => {
  const args = ["generate", "coins", "--to", "1e18", "--claim", "floor(x / 2) > floor(y / 2)"];
  expect(await whowinsJson(args)).toMatchObject({ status: "tested", lost: 10 });
});

test("answers by a claim only once it has passed its check", async () => {
  const cwd = folderWith();
  const args = ["generate", "subtract:1,2,3", "--to", "1e15", "--claim"];
  const { cases, status, lost } = await whowinsJson([...args, "n % 4 != 0"]);
  expect({ status, lost }).toEqual({ status: "tested", lost: 10 });
  for (const { position, winner } of cases) expect(winner).toBe(position % 4 === 0 ? "bob" : "alice");
  expect((await whowins([...args, "n % 5 != 0", "--out", "tests"], { cwd })).code).toBe(1);
  expect(readdirSync(cwd)).toEqual([]);
});
