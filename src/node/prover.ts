// Z3 in a thread of its own. A question can then be dropped at any moment, and nothing of Z3 outlives the proof.
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { LimitError } from "../rules/errors.js";
import type { Z3 } from "../tasks/prove/session.js";
import { variablesAround } from "./closures.js";

// The package's own `eval_smtlib2_string` starts a further thread for each call, and a timer that keeps the process
// alive if the call is dropped. So the C function is called directly.
const THREAD = `(async () => {
  const { parentPort, workerData } = await import("node:worker_threads");
  const { createRequire } = await import("node:module");
  const { em, Z3 } = await createRequire(workerData)(workerData).init({ print() {}, printErr() {} });
  const config = Z3.mk_config();
  let context = Z3.mk_context(config);
  parentPort.on("message", ({ bytes, afresh }) => {
    if (afresh) {
      Z3.del_context(context);
      context = Z3.mk_context(config);
    }
    const text = em._malloc(bytes.length);
    em.HEAPU8.set(bytes, text);
    parentPort.postMessage(em.UTF8ToString(em._Z3_eval_smtlib2_string(context, text)));
    em._free(text);
  });
})();`;

export { variablesAround };

/** Starts Z3, which takes about half a second. */
export async function startZ3(): Promise<Z3> {
  const workerData = createRequire(import.meta.url).resolve("z3-solver");
  const worker = new Worker(THREAD, { eval: true, workerData, execArgv: [], resourceLimits: { stackSizeMb: 32 } });
  let waiting: { resolve(printed: string): void; reject(error: Error): void } | undefined;
  let failure: Error | undefined;
  worker.on("message", (printed: string) => waiting?.resolve(printed));
  worker.on("error", (error: unknown) => {
    failure = new LimitError("memory", `Z3 stopped: ${error instanceof Error ? error.message : "it ran out of room"}`);
    waiting?.reject(failure);
  });
  return {
    run: (commands: string, afresh: boolean): Promise<string> =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        if (failure) reject(failure);
        else worker.postMessage({ bytes: new TextEncoder().encode(`${commands}\0`), afresh });
      }),
    async stop(): Promise<void> {
      await worker.terminate();
    },
  };
}
