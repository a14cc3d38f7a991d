import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, MAIN } from "./run.js";

/** Runs the command where no file may pass one block, as on a disk that is nearly full. */
const cramped = (words: string, cwd: string) =>
  spawnSync("sh", ["-c", `ulimit -f 1; exec "$0" "$1" ${words}`, process.execPath, MAIN], { cwd, encoding: "utf8" });

describe.skipIf(process.platform === "win32")("a short write", () => {
  test.each([
    "judge coins many.in",
    "generate coins --count 500",
    "discover subtract:2,3 --emit cpp",
    "solve coins --batch < pairs",
    "solve --help",
  ])("of the output of %s is exit 2", (words) => {
    const pairs = "3 4\n".repeat(1000);
    const { status, stderr } = cramped(`${words} > out`, folderWith({ pairs, "many.in": `1000\n${pairs}` }));
    expect(stderr).toContain("whowins: cannot write the output: it would pass the limit on the size of a file\n");
    expect(status).toBe(2);
  });

  test("leaves no cut file, and keeps the older tests", () => {
    const cwd = folderWith({ "01.in": "older" });
    expect(cramped("generate coins --count 500 --per-file 500 --out . --force", cwd).status).toBe(2);
    expect(cramped("new mine.ts --like queens", cwd).status).toBe(2);
    expect(readdirSync(cwd)).toEqual(["01.in"]);
    expect(readFileSync(join(cwd, "01.in"), "utf8")).toBe("older");
  });
});
