import { expect, it } from "vitest";
import { whowins } from "./run.js";

it("exits 1 with a counterexample as JSON, and keeps a warning off standard output", async () => {
  const { code, stdout, stderr } = await whowins(["check", "subtract:1,2,3", "--claim", "n & 3 != 0", "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ holds: false, counterexample: { position: 2, expected: "alice" } });
  expect(stderr).toContain("you may want (n & 3) != 0");
});

it("says what a pass has tested, and never that it is proved", async () => {
  const { code, stdout } = await whowins(["check", "subtract:1,2,3", "--claim", "n % 4", "--to", "99"]);
  expect([code, /100 positions tested/.test(stdout), /prove/i.test(stdout)]).toEqual([0, true, false]);
});

it("exits 2 at the place of a fault in the claim", async () => {
  const { code, stderr } = await whowins(["check", "coins", "--claim", "x > z"]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/unknown name z.*\n {2}x > z\n {6}\^\n$/)]);
});
