// A second solver checks the obligations of each method. `npm run test:smt` runs this; it needs cvc5.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { prove } from "../../src/tasks/prove/prove.js";
import { folderWith, ROOT } from "../cli/run.js";
import { gameIn, parts, sharedZ3 } from "./helpers.js";
import { ORIGINALS } from "./mutants.js";

const start = sharedZ3();
const BUDDY_NIM = "!same(a.filter((v) => v > 0), b.filter((v) => v > 0))";
const QUEENS = "a.some(([x, y]) => x == 0 || y == 0 || x == y) || xor(a.map((q) => grundy(q))) != 0";

async function expectUnsat(game, options) {
  const { status, reason, smt } = await prove(game, { ...options, smt: true, timeout: 150 }, start);
  expect(reason ?? status).toBe("proved");
  const { stdout } = await promisify(execFile)("cvc5", [join(folderWith({ "proof.smt2": smt }), "proof.smt2")]);
  const questions = smt.match(/^\(check-sat\)$/gm);
  expect(stdout.trim().split("\n")).toEqual(questions.map(() => "unsat"));
}

test.runIf(process.env.CVC5).each(Object.entries(ORIGINALS))("%s", async (_, { text, length, draws }) => {
  const { game, claim } = await parts(text);
  await expectUnsat(game, { claim, length, drawClaim: draws });
});

test.runIf(process.env.CVC5).each([
  ["coins", { claim: "floor(x / 2) > floor(y / 2)" }],
  ["queens", { claim: QUEENS }],
  ["buddy-nim", { claim: BUDDY_NIM, length: 2 }],
])("%s", async (name, options) => expectUnsat(await gameIn(join(ROOT, `test/fixtures/rules/${name}.ts`)), options));
