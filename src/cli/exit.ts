// Ending the process while a worker may still be running.
import { createRequire } from "node:module";
import type * as Wasi from "node:wasi";
import { residentMemory } from "./memory.js";

const LOOK_EVERY_MS = 4;
const PATIENCE_MS = 2000;

/**
 * `process.exit` waits for every worker, and a worker cannot be stopped inside one long native call, such as the
 * `fill` of a huge array or a blocking read. WASI's `proc_exit` is the only exit in Node that does not wait.
 * It is the last resort: Node is torn down under the running thread, which on rare occasions crashes it.
 */
function exitWithoutWaiting(code: number): void {
  const { WASI }: typeof Wasi = createRequire(import.meta.url)("node:wasi");
  const wasi = new WASI({ version: "preview1", returnOnExit: false });
  wasi.initialize({ exports: { memory: new WebAssembly.Memory({ initial: 0 }) } });
  wasi.wasiImport.proc_exit(code);
}

/** Exits once the worker has `stopped`; without it, if it grows past `megabytes` or has not stopped in two seconds. */
export function exitAfter(stopped: Promise<unknown> | undefined, code: number, megabytes: number): void {
  if (!stopped) process.exit(code);
  stopped.then(() => process.exit(code));
  const [first, until] = [residentMemory(), performance.now() + PATIENCE_MS];
  // A worker that is only collecting garbage grows a little and then stops. An array must not grow until V8 aborts.
  const ceiling = Math.max(first + 25, Math.min(megabytes, first + 200));
  setInterval(() => {
    if (performance.now() < until && residentMemory() <= ceiling) return;
    process.on("exit", () => exitWithoutWaiting(code));
    process.exit(code);
  }, LOOK_EVERY_MS);
}
