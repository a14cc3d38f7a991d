import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { startZ3 } from "../../src/node/prover.js";
import { folderWith, ROOT, whowins } from "../cli/run.js";

test("prove discovers a law, proves it, and writes obligations that stand alone", async () => {
  const cwd = folderWith();
  const { code, stdout } = await whowins(["prove", "coins", "--smt", "coins.smt2", "--timeout", "150"], { cwd });
  expect(stdout).toMatch(/^Proved for every position: Alice wins exactly when /);
  expect(stdout).toMatch("move to (x - 2, y)");
  expect(code).toBe(0);
  const z3 = await startZ3();
  const printed = await z3.run(readFileSync(join(cwd, "coins.smt2"), "utf8"), true).finally(() => z3.stop());
  expect(printed.trim().split("\n")).toEqual(Array(5).fill("unsat"));
});

test("exit codes and JSON, with no SMT file unless there is a proof", async () => {
  const cwd = folderWith();
  const refuted = await whowins(["prove", "coins", "--claim", "x > y", "--json", "--smt", "out.smt2"], { cwd });
  expect(JSON.parse(refuted.stdout)).toMatchObject({
    status: "refuted",
    law: "x > y",
    counterexample: { position: [1, 0] },
  });
  expect([refuted.code, existsSync(join(cwd, "out.smt2"))]).toEqual([1, false]);
  const unknown = await whowins(["prove", "wythoff", "--claim", "min(x, y) != floor(abs(x - y) * phi)"]);
  expect(unknown.stdout).toMatch("The law uses `phi`");
  expect(unknown.code).toBe(3);
  expect((await whowins(["prove", "coins", "--claim", "z > 0"])).code).toBe(2);
});

test("a program that proves an inline game and a built-in one ends by itself", async () => {
  const program = `import { impartial, int, prove } from "whowins";
    import { coins } from "whowins/games";
    console.log((await prove(coins, { claim: "floor(x / 2) > floor(y / 2)", timeout: 150 })).status);
    const game = impartial({ position: int(), moves: (n) => (n > 0 ? [n - 1] : []) });
    console.log((await prove(game, { claim: "n % 2 == 1", timeout: 150 })).status);`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], { cwd: ROOT });
  expect(stdout).toBe("proved\nproved\n");
});
