import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "./run.js";

test.each([
  ["a timer", "setTimeout(stop, 20)"],
  ["a message", "const { port1, port2 } = new MessageChannel(); port1.once('message', stop); port2.postMessage(0)"],
  ...(process.platform === "win32" ? [] : [["a signal", "process.once('SIGHUP', stop).kill(process.pid, 'SIGHUP')"]]),
])("a pause needs no timer, gives %s its turn, and lets the process exit", (_, arrange) => {
  const script = `
    import { Budget } from "./dist/rules/limits.js";
    let stopped = false;
    const stop = () => (stopped = true);
    ${arrange};
    globalThis.setTimeout = undefined;
    let pauses = 0;
    for (const budget = new Budget(); !stopped; pauses++) {
      await budget.pause();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40);
    }
    console.log(pauses);`;
  const ran = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT, timeout: 20_000 });
  expect([ran.status, String(ran.stderr)]).toEqual([0, ""]);
  expect(Number(String(ran.stdout))).toBeLessThan(4);
});
