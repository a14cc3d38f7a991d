import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { shellWord } from "../../src/rules/print.js";

test("a shell reads a quoted law back as one word", () => {
  const laws = [
    "n % 4 != 0 && !(n > 9)",
    "s == 'xo'",
    's == "a\\b"',
    "$HOME `echo x` $(echo y) *",
    "\\'",
    "",
    "-n",
    "~",
  ];
  const read = execFileSync("sh", ["-c", `printf '%s\\n' ${laws.map(shellWord).join(" ")}`], { encoding: "utf8" });
  expect(read.split("\n").slice(0, -1)).toEqual(laws);
});

test("plain words stay bare, and control characters never reach the terminal", () => {
  expect(["buddy-nim", "rules.ts"].map(shellWord)).toEqual(["buddy-nim", "rules.ts"]);
  expect(shellWord("a\nb\x1b[201~\u202ec")).toBe("'a b [201~ c'");
});
