import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeLink, encodeLink, LinkError } from "../../web/src/store/link.js";

const RULES =
  'import { impartial, int } from "whowins";\n// misère\nexport default impartial({ position: int(), moves: (n) => (n ? [n - 1] : []) });\n';

// Made by format version 1. People keep links, so these must open for ever.
const WITH_RULES =
  "#v1.eJxFzkEKwjAQRuGr_MyqgUhxJaSoBzFdpJjqQDMpSWqF0vt4Dy8mFcQDfI-30M0FT4biLKQpTYPPZIjDGFPBAg6jS4XdoMFSsKJPMcDSfI8zS7bUWKlrBM7vV_JW_PMLr75301D-vFowxsyFo5itVCmNEB8-G1SicDyhEpxxEeywb2FwaRVW1djt6ifJ0IE09ZxyIUNd7Gj9ADFvP8o";
const BUILT_IN = "#v1.eJyrVkpPzE1VslIqLE1NzStW0lEqyC_OLMnMz1OyUtIw1jHWVNAw0THVVNJRSsssKi5RslJKzMlMTlWqBQALpxFG";

const packed = (content: string | Buffer) => `#v1.${deflateSync(content).toString("base64url")}`;

test("reads links of version 1", async () => {
  expect(await decodeLink(WITH_RULES)).toEqual({ game: "own", rules: RULES, position: "7", first: "bob" });
  expect(await decodeLink(BUILT_IN)).toEqual({ game: "queens", position: "(3,3) (4,5)", first: "alice" });
});

test("any text comes back as it was, through a fragment that needs no escapes", async () => {
  const text = fc.string({ unit: "binary" });
  const shared = fc.record({ game: text, rules: text, position: text, first: fc.constantFrom("alice", "bob") });
  await fc.assert(
    fc.asyncProperty(shared, async (sent) => {
      const fragment = await encodeLink(sent);
      expect(fragment).toMatch(/^#v1\.[\w-]+$/);
      expect(await decodeLink(fragment)).toEqual(sent);
    }),
    { seed: 9, numRuns: 50 },
  );
});

test("a link that is cut anywhere is called damaged", async () => {
  for (let length = 2; length < WITH_RULES.length; length++) {
    await expect(decodeLink(WITH_RULES.slice(0, length))).rejects.toThrow("damaged");
  }
});

test("a full stop or a bracket copied with a link does no harm", async () => {
  expect(await decodeLink(`${BUILT_IN}).`)).toEqual(await decodeLink(BUILT_IN));
});

test.each([
  ["a changed letter", `${BUILT_IN.slice(0, 30)}${BUILT_IN[30] === "A" ? "B" : "A"}${BUILT_IN.slice(31)}`],
  ["no version", "#queens"],
  ["no JSON", packed("queens")],
  ["no UTF-8", packed(Buffer.from([0xff, 0xfe]))],
  ["a field of the wrong type", packed('{"game":"nim","position":"1","rules":{}}')],
])("refuses %s", async (_, fragment) => {
  await expect(decodeLink(fragment)).rejects.toThrow("damaged");
});

test("says that a later version is newer, not damaged", async () => {
  await expect(decodeLink("#v2.anything at all")).rejects.toThrow(/newer playground.*version 2/);
});

test("neither makes nor unpacks a link past the size limit", async () => {
  const shared = { game: "own", rules: " ".repeat(600_000), position: "1", first: "alice" } as const;
  await expect(encodeLink(shared)).rejects.toBeInstanceOf(LinkError);
  await expect(decodeLink(packed(JSON.stringify(shared)))).rejects.toThrow("at most 500 kB");
});
