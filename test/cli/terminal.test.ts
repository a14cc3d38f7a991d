import { expect, test } from "vitest";
import { readLines } from "../../src/cli/input.js";
import type { Host } from "../../src/cli/job.js";
import { createStyle, render } from "../../src/cli/terminal.js";
import { whowins } from "./run.js";

const TEXT = "2\u00a07\r\n\r\n4 11\r5 1";

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["Windows-1252", Buffer.from(TEXT, "latin1")],
  ["UTF-16", Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16 with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
])("lines of %s are the same wherever the input is cut", async (_, bytes) => {
  for (let cut = 2; cut < bytes.length; cut++) {
    const pieces = [bytes.subarray(0, cut), bytes.subarray(cut)];
    const lines: string[] = [];
    for await (const line of readLines({ read: async () => pieces.shift() } as Host)) lines.push(line);
    expect(lines).toEqual(["2\u00a07", "", "4 11", "5 1"]);
  }
});

test("our colours reach the terminal, and users' escapes do not", () => {
  const [colour, plain] = [createStyle(true), createStyle(false)];
  expect(render(colour.bold("a\x1b[8m\u202e"), colour)).toBe("\x1b[1ma\\u001b[8m\\u202e\x1b[22m");
  expect(render(plain.bold("a\r"), plain)).toBe("a\\u000d");
});

test("styles nest, and a user's copy of our own escape is not passed on", () => {
  const style = createStyle(true);
  expect(render(`${style.bold(style.red("\x1b[39m"))}\x1b[1m`, style)).toBe(
    "\x1b[1m\x1b[31m\\u001b[39m\x1b[39m\x1b[22m\\u001b[1m",
  );
});

test("a pipe gets no colour, even under CI", async () => {
  const { stdout } = await whowins(["solve", "coins", "2", "7"], { env: { CI: "1", NO_COLOR: "" } });
  expect(stdout).toMatch(/^Bob wins\.\n/);
});
