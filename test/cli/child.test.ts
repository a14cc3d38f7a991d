import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { folderOf, folderWith, isAlive, MAIN, ROOT, start, whowins } from "./run.js";

const TAKE_ONE = "return n > 0 ? [n - 1] : [];";
/** A native call that never returns, so that no thread could be ended in it. */
const BLOCK = 'fs.readFileSync("fifo");';
const IMPORT_FS = 'import * as fs from "node:fs";';

/** Runs `script` in bash, where `whowins` is the command. */
const shell = (script: string, cwd = ROOT) =>
  spawnSync("bash", ["-c", `whowins() { "${process.execPath}" "${MAIN}" "$@"; }; ${script}`], {
    cwd,
    encoding: "utf8",
  });

test("an array that V8 cannot hold is exit 3, without V8's report", async () => {
  const cwd = folderOf("const all = []; for (;;) all.push(1.5);");
  expect(await whowins(["solve", "g.ts", "3", "--max-memory", "4000"], { cwd })).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/^whowins: an array or a table grew larger .* one at a time\.\n$/),
  });
});

describe("under --max-old-space-size", () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=64" };

  test.each(["{ n }", "1.5"])(
    "an endless array of %s is exit 3, and every line of a batch has a result",
    async (item) => {
      const cwd = folderOf(`if (n < 10) ${TAKE_ONE} const all = []; for (;;) all.push(${item});`);
      const { code, stdout, stderr } = await whowins(["solve", "g.ts", "--batch"], { cwd, env, input: "1\n20\n2\n" });
      expect(code).toBe(3);
      expect(stdout).toMatch(/^1: Alice wins.*\nerror: line 2: .*\nerror: line 3: not reached within the limits\n$/);
      expect(stderr).toMatch(/^whowins: line 2: no answer within the 64 MB of Node's --max-old-space-size.*\n$/);
    },
  );

  test("a built-in solution that fills the heap is exit 3", async () => {
    const input = `1000000\n${"3 4\n".repeat(1_000_000)}`;
    const ran = await whowins(["judge", "coins", "--json"], {
      env: { NODE_OPTIONS: "--max-old-space-size=16" },
      input,
    });
    expect(ran).toMatchObject({ code: 3, stdout: "", stderr: expect.stringContaining("--max-old-space-size") });
  });
});

test("a built-in solution starts no process, and a search starts one with Node's options", () => {
  const cwd = folderWith({ "say.cjs": 'if (require("worker_threads").isMainThread) require("fs").writeSync(2, "x");' });
  const started = (...flags: string[]) =>
    String(
      spawnSync(process.execPath, ["-r", "./say.cjs", MAIN, "solve", "coins", "2", "7", ...flags], { cwd }).stderr,
    );
  expect([started(), started("--search")]).toEqual(["x", "xx"]);
});

test("Node's profiler sees the worker", () => {
  const cwd = folderOf(TAKE_ONE);
  spawnSync(process.execPath, ["--cpu-prof", MAIN, "solve", "g.ts", "3"], { cwd });
  expect(readdirSync(cwd).join("\n")).toMatch(/\.1\.\d+\.cpuprofile/);
});

test("the rules see the whole environment, and may write to descriptor 2", async () => {
  const cwd = folderOf(TAKE_ONE, `${IMPORT_FS} fs.writeSync(2, process.env.NODE_EXTRA_CA_CERTS);`);
  const env = { NODE_EXTRA_CA_CERTS: join(cwd, "none.pem") };
  writeFileSync(env.NODE_EXTRA_CA_CERTS, "");
  expect(await whowins(["solve", "g.ts", "3"], { cwd, env })).toMatchObject({
    code: 0,
    stderr: env.NODE_EXTRA_CA_CERTS,
  });
});

describe.skipIf(process.platform !== "linux")("on Linux", () => {
  test("the rules may open /dev/stderr", () => {
    const cwd = folderOf(TAKE_ONE, `${IMPORT_FS} fs.appendFileSync("/dev/stderr", "hello");`);
    shell("whowins solve g.ts 3 > out 2> err", cwd);
    expect(["out", "err"].map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual([
      expect.stringMatching(/^Alice wins/),
      "hello",
    ]);
  });

  async function stuckIn(moves: string, ...flags: string[]) {
    const cwd = folderOf(`console.log(process.pid); ${moves}`, IMPORT_FS);
    shell("mkfifo fifo", cwd);
    const running = start(["solve", "g.ts", "3", ...flags], { cwd });
    const pid = await new Promise<number>((resolve) => running.child.stderr.once("data", (text) => resolve(+text)));
    return { ...running, pid };
  }

  test.each([
    ["SIGKILL", "for (;;);"],
    ["SIGKILL", BLOCK],
    ["SIGTERM", BLOCK],
  ] as const)("%s leaves no process behind in %s", async (signal, moves) => {
    const { child, ended, pid } = await stuckIn(moves);
    expect(isAlive(pid)).toBe(true);
    child.kill(signal);
    expect(await ended).toMatchObject({ signal });
    await vi.waitFor(() => expect(isAlive(pid)).toBe(false), 10_000);
  });

  test("the timeout ends a native call", async () => {
    const { ended, pid } = await stuckIn(BLOCK, "--timeout", "4");
    expect(await ended).toMatchObject({ code: 3, stderr: expect.stringContaining("no answer within 4 s") });
    expect(isAlive(pid)).toBe(false);
  });

  test("a child that the system kills is exit 3", async () => {
    const { ended, pid } = await stuckIn(BLOCK);
    process.kill(pid, "SIGKILL");
    expect(await ended).toMatchObject({ code: 3, stderr: expect.stringContaining("the system ended the work") });
  });

  test.each(["<(echo 1 3)", "/dev/fd/3 3< <(echo 1 3)"])("a file may be %s", (file) => {
    expect(shell(`whowins judge g.ts ${file}`, folderOf(TAKE_ONE))).toMatchObject({ status: 0, stdout: "Alice\n" });
  });

  test.each([
    ["solve cram 3x5", /^Alice wins/],
    ["table octal:0.6 --to 50000 --summary --threads 2", /50,001/],
  ])("under ulimit -v, %s is answered", (words, answer) => {
    const ran = shell(`ulimit -v 6000000; whowins ${words}`);
    expect(ran).toMatchObject({ status: 0, stdout: expect.stringMatching(answer), stderr: "" });
  });

  test("where ulimit -v leaves no room for WebAssembly, the message names it", () => {
    const ran = shell("ulimit -v 1500000; whowins solve cram 3x5");
    expect(ran).toMatchObject({ status: 3, stderr: expect.stringMatching(/^whowins: .*address space.*ulimit -v/) });
  });
});
