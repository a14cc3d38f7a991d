import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadGame } from "whowins/node";
import { folderWith, whowins } from "./run.js";

/** Each kind, with a judge's input and its answers. */
const KINDS = [
  ["row", "2\n4\n1 2 3 7\n2\n-1 5\n", "-1\n4\n"],
  ["tree", "2\n3\n1 2\n1 3\n3\n1 2\n2 3\n", "Second\nFirst\n"],
  ["graph", "2\n3 2 1\n1 2\n2 3\n3 2 2\n1 2\n2 3\n", "Second\nFirst\n"],
  ["piles", "2\n2 2 4\n1000 1000\n3 1 3\n4 8 5\n", "Bob\nAlice\n"],
];

describe.each(KINDS)("--like %s", (kind, input, output) => {
  test.each(["game.ts", "game.js"])("%s solves the position that is suggested", async (file) => {
    const cwd = folderWith({ [kind]: "a program of that name" });
    const { stdout } = await whowins(["new", file, "--like", kind], { cwd });
    const [, position] = /whowins solve \S+ '(.*)'\n$/.exec(stdout) ?? [];
    const solved = await whowins(["solve", file, position], { cwd });
    expect(solved).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/^Alice wins/) });
  });

  test("the judge and the compiled search read its format", async () => {
    const cwd = folderWith();
    await whowins(["new", "game.ts", "--like", kind], { cwd });
    expect(await whowins(["judge", "game.ts"], { cwd, input })).toMatchObject({ code: 0, stdout: output });
    const compiled = await whowins(["compile", "game.ts", "--search"], { cwd });
    expect(compiled.code, compiled.stderr).toBe(0);
    writeFileSync(join(cwd, "main.cpp"), compiled.stdout);
    execFileSync("g++", ["-o", "main", "main.cpp"], { cwd });
    expect(execFileSync(join(cwd, "main"), { input, encoding: "utf8" })).toBe(output);
  });
});

test("the help and the message for an unknown name list the kinds", async () => {
  const cwd = folderWith();
  const kinds = KINDS.map(([kind]) => kind).join(", ");
  expect((await whowins(["new", "--help"])).stdout.replace(/\s+/g, " ")).toContain(kinds);
  const { code, stderr } = await whowins(["new", "game.ts", "--like", "grpah"], { cwd });
  expect(code).toBe(2);
  expect(stderr).toContain(`Did you mean graph? The kinds of problem to start from are ${kinds}.`);
});

test("a built-in is still copied by its name", async () => {
  const cwd = folderWith();
  const { stdout } = await whowins(["new", "game.ts", "--like", "row-ends"], { cwd });
  expect(stdout).toContain("whowins solve game.ts POSITION");
  expect(readFileSync(join(cwd, "game.ts"), "utf8")).toContain("take the right card");
});

describe("a file in another language, where rules are expected", () => {
  test.each([
    ["solve there.py 3", "--program 'python3 there.py'"],
    ["solve missing.py 3", "--program 'python3 missing.py'"],
    ["discover src/main.cpp", "in C++ against those rules, compile it and run"],
    ["check A.CC --claim true", "--program ./solution"],
    ["judge Main.java", "--program 'java Main.java'"],
    ["new game.ts --like there.py", "there.py is Python"],
    ["new game.cpp", "game.cpp is C++"],
  ])("%s", async (command, words) => {
    const cwd = folderWith({ "there.py": "print(1)\n" });
    const { code, stdout, stderr } = await whowins(command.split(" "), { cwd });
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toMatch(
      /^whowins: .*TypeScript or JavaScript.*whowins new game\.ts\n.*check game\.ts --program .*\n$/,
    );
    expect(stderr).toContain(words);
    expect(existsSync(join(cwd, "game.ts"))).toBe(false);
  });

  test("loadGame refuses it too", async () => {
    await expect(loadGame("solution.py")).rejects.toThrow("solution.py is Python");
  });
});
