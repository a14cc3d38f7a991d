import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { OVERLOADS } from "../../src/lang/functions.js";

it("the manual names every function of the law language", () => {
  const manual = readFileSync(new URL("../../docs/laws.md", import.meta.url), "utf8");
  expect([...OVERLOADS.keys()].filter((name) => !new RegExp(`[\`.]${name}[(\`]`).test(manual))).toEqual([]);
});
