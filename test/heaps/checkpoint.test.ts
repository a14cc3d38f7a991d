import { existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { InputError, LimitError } from "whowins";
import { checkpointFile } from "../../src/node/checkpoint.js";
import { Budget } from "../../src/rules/limits.js";
import { heapValues } from "../../src/theory/heaps/values.js";
import { folderWith, start, whowinsJson } from "../cli/run.js";
import { listed, rulesOf, valuesByDefinition } from "./definition.js";

/** G(0) to G(300) of octal:0.6, as format 1 stores them. Every later version must still read this file. */
const SAMPLE = readFileSync(new URL("../release/0.1.0/files/officers.checkpoint", import.meta.url));

const run = (name, to, path, limits) =>
  heapValues(rulesOf(name), to, new Budget(limits), { checkpoint: checkpointFile(path) });
const fileWith = (content) => join(folderWith(content === undefined ? {} : { saved: content }), "saved");

test("a checkpoint of format 1 is resumed, under any spelling of its game", async () => {
  const values = await run("octal:.60", 500, fileWith(SAMPLE));
  expect(values.resumedFrom).toBe(300);
  expect(listed(values, 500)).toEqual(valuesByDefinition("octal:0.6", 500));
});

test.each([
  ["octal:0.6", 11_000, 20_000],
  ["grundy", 100, 5000],
  ["subtract:1-70000", 69_000, 10 ** 9],
  [`subtract:${Array.from({ length: 2000 }, (_, index) => 3 * index + 1)}`, 50, 7000],
])("a resumed run ends as an unbroken one does (%#)", async (name, first, to) => {
  const path = fileWith();
  expect((await run(name, first, path)).resumedFrom).toBeUndefined();
  const [resumed, whole] = [await run(name, to, path), await heapValues(rulesOf(name), to, new Budget())];
  expect(resumed.resumedFrom).toBe(first);
  expect([resumed.summary(to), resumed.period]).toEqual([whole.summary(to), whole.period]);
  expect(readdirSync(join(path, ".."))).toEqual(["saved"]);
});

test("a smaller run is answered from the file, and leaves it whole", async () => {
  const path = fileWith(SAMPLE);
  expect((await run("octal:0.6", 20, path)).summary(20).last).toBe(valuesByDefinition("octal:0.6", 20)[20]);
  expect(readFileSync(path)).toEqual(SAMPLE);
});

test("a symbolic link stays one", async () => {
  const path = fileWith(SAMPLE);
  symlinkSync(path, `${path}.link`);
  await run("octal:0.6", 400, `${path}.link`);
  expect([lstatSync(`${path}.link`).isSymbolicLink(), statSync(path).size]).toEqual([true, SAMPLE.length + 100]);
});

const edited = (from, to) => Buffer.from(SAMPLE.toString("latin1").replace(from, to), "latin1");

test.each([
  ["an empty file", Buffer.alloc(0), /not a whowins checkpoint/],
  ["some other text", Buffer.from("my notes\n"), /not a whowins checkpoint/],
  ["a later format", edited("checkpoint 1", "checkpoint 2"), /format 2/],
  ["another game's", edited("octal:0.6", "octal:0.7"), /of "octal:0.7", not of "octal:0.6"/],
  ["a cut one", SAMPLE.subarray(0, 200), /damaged/],
  ["a cut header", SAMPLE.subarray(0, 30), /damaged/],
  ["a longer one", Buffer.concat([SAMPLE, Buffer.from("\n")]), /damaged/],
  ["a false count", edited("301", "9007199254740991"), /damaged/],
])("%s is refused and left as it is", async (_what, content, message) => {
  const path = fileWith(content);
  const refusal = run("octal:0.6", 400, path);
  await expect(refusal).rejects.toThrow(InputError);
  await expect(refusal).rejects.toThrow(message);
  expect(readFileSync(path)).toEqual(content);
});

test("a change to any one byte is noticed", async () => {
  const path = fileWith();
  for (let index = 0; index < SAMPLE.length; index++) {
    writeFileSync(path, SAMPLE.with(index, SAMPLE[index] ^ 1));
    await expect(run("octal:0.6", 400, path)).rejects.toThrow(InputError);
  }
});

test("a place where nothing can be saved is refused before any work", async () => {
  await expect(run("octal:0.6", 10 ** 8, folderWith())).rejects.toThrow(/is not a file/);
  await expect(run("octal:0.6", 10 ** 8, join(folderWith(), "no", "saved"))).rejects.toThrow(
    /cannot use the checkpoint/,
  );
});

test("the work is saved when it is aborted", async () => {
  const path = fileWith();
  const abort = new AbortController();
  let reached = 0;
  const onProgress = ({ done }) => {
    reached = done;
    if (done > 1) abort.abort(new Error("enough"));
  };
  await expect(run("octal:0.6", 10 ** 8, path, { signal: abort.signal, onProgress })).rejects.toThrow("enough");
  expect((await run("octal:0.6", 0, path)).resumedFrom).toBe(reached - 1);
});

test("the work is saved when the time is up", async () => {
  const path = fileWith();
  await expect(run("octal:0.6", 10 ** 8, path, { timeout: 0.3 })).rejects.toThrow(LimitError);
  expect((await run("octal:0.6", 0, path)).resumedFrom).toBeGreaterThanOrEqual(0);
});

test.each(["SIGINT", "SIGKILL"])("the command resumes after %s", async (signal) => {
  const path = fileWith();
  const table = (to) => ["table", "octal:0.6", "--to", to, "--summary", "--threads", "2", "--checkpoint", path];
  const { child, ended } = start(table("10^8"));
  while (!existsSync(path) && child.exitCode === null) await sleep(20);
  child.kill(signal);
  await ended;
  const { resumedFrom, sum } = await whowinsJson(table("300"));
  expect(resumedFrom).toBeGreaterThan(0);
  expect(sum).toBe(valuesByDefinition("octal:0.6", 300).reduce((a, b) => a + b));
});
