import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { whowins, whowinsJson } from "./run.js";

it("value gives the form, the outcome and the temperature", async () => {
  expect(await whowinsJson(["value", "domineering", "2x2"])).toMatchObject({
    value: "+-1",
    outcome: "N",
    temperature: "1",
  });
  const { stdout } = await whowins(["value", "domineering", "--sum", "2x2", "2x1", "2x1"]);
  expect(stdout).toBe("{3|1}\nAlice wins, whoever starts (outcome L). Temperature 1, mean 2, stops 3 and 1.\n");
});

it("value gives the walls of the thermograph, and draws them", async () => {
  const folder = mkdtempSync(join(tmpdir(), "whowins-"));
  const file = join(folder, "walls.svg");
  const { thermograph } = await whowinsJson(["value", "domineering", "...#|....|....|...#", "--plot", file]);
  const svg = readFileSync(file, "utf8");
  rmSync(folder, { recursive: true });
  // These corners are from cgt-tools' tests.
  expect(thermograph.left.join(" ")).toBe("2,-1 2,-1/2 3/4,3/4");
  expect(thermograph.right.join(" ")).toBe("0,-1 0,0 3/4,3/4");
  expect(svg).toMatch(/>mast 3\/4<.*>stop<.*>3\/2<.*>stop<.*>0</s);
});

it("value refuses misère play with the reason", async () => {
  const { code, stdout, stderr } = await whowins(["value", "cram", "2x2", "--misere"]);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("misère");
});

it("calc takes an expression that starts with a minus, or is several arguments", async () => {
  expect((await whowinsJson(["calc", "-1/2", "-", "*"])).value).toBe("-1/2*");
  expect(await whowins(["calc", "^ > *"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^false\n.*confused/),
  });
});

it("calc points at a fault, and stops at a limit", async () => {
  expect(await whowins(["calc", "1 + 1/3"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("\n  1 + 1/3\n      ^"),
  });
  expect((await whowins(["calc", "*100000 + {1|0}", "--timeout", "0.3"])).code).toBe(3);
});
