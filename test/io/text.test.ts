import { describe, expect, test } from "vitest";
import { decodeLines, decodeText } from "../../src/io/text.js";
import { whowins } from "../cli/run.js";

const utf16 = (text: string): Buffer => Buffer.from(text, "utf16le");
/** In Windows-1252, `…` is the byte 0x85. */
const windows1252 = (text: string): Buffer => Buffer.from(text.replaceAll("…", "\x85"), "latin1");

describe.each<[string, (text: string) => Buffer]>([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", utf16],
  ["UTF-16 with a mark", (text) => utf16(`\ufeff${text}`)],
  ["big-endian UTF-16", (text) => utf16(text).swap16()],
  ["big-endian UTF-16 with a mark", (text) => utf16(`\ufeff${text}`).swap16()],
  ["Windows-1252", windows1252],
])("%s", (_, encode) => {
  test("is decoded whole", () => {
    for (const text of ["1\u00a02\r\n", "5…3"]) expect(decodeText(encode(text))).toBe(text);
  });

  test("is decoded as it arrives, even a byte at a time", async () => {
    const pieces = [...encode("1\u00a02\r\n\n5…3")].map((byte) => Uint8Array.of(byte));
    const lines: string[] = [];
    for await (const line of decodeLines(async () => pieces.shift())) lines.push(line);
    expect(lines).toEqual(["1\u00a02", "", "5…3"]);
  });
});

test("an empty first line does not wait for more", async () => {
  const pieces = [Uint8Array.of(10)];
  const lines = decodeLines(async () => pieces.shift() ?? new Promise(() => {}));
  expect((await lines.next()).value).toBe("");
});

test.each([
  [["judge", "subtract:1,2"], "2\n5…3\n"],
  [["solve", "nim", "--batch"], "5…3\n"],
])("%j refuses 5…3 in Windows-1252, and does not read two numbers", async (args, text) => {
  const { code, stderr } = await whowins(args, { input: windows1252(text) });
  expect([code, stderr]).toEqual([2, expect.stringContaining("…")]);
});
