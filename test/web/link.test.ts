import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeLink, encodeLink, LinkError } from "../../web/src/store/link.js";
import stored from "../release/0.1.0/stored.json" with { type: "json" };

const [WITH_RULES, BUILT_IN] = stored.links.map(({ fragment }) => fragment);

const packed = (content: string | Buffer) => `#v1.${deflateSync(content).toString("base64url")}`;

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

test("a link of version 1 may hold a claim", async () => {
  const shared = { game: "nim", position: "1 2", first: "alice", claim: "n", grundy: true } as const;
  expect(
    await decodeLink(
      "#v1.eJyrVkpPzE1VslLKy8xV0lEqyC_OLMnMzwMKGCoYAQXSMouKS4C8xJzM5FQgPzknEagQqBzITi8qzUupVLIqKSpNrQUAPmwW-A",
    ),
  ).toEqual(shared);
  expect(await decodeLink(await encodeLink(shared))).toEqual(shared);
});
