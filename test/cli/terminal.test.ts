import { expect, test } from "vitest";
import { readLines } from "../../src/cli/input.js";
import type { Host } from "../../src/cli/job.js";
import { createStyle, render } from "../../src/cli/terminal.js";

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
