// The child process's main thread. It passes messages between the supervisor and the worker. As it runs no rules, it is
// always free to report the size of the process, and to end it when the supervisor is gone.
import { Worker } from "node:worker_threads";
import { type Message, SIGNALS } from "./job.js";
import { residentMemory, WATCH_EVERY_MS, WORKER_LIMITS } from "./memory.js";

/** `process.exit` would wait for the worker, which cannot be stopped inside one long native call. */
const die = (): boolean => process.kill(process.pid, "SIGKILL");

const unsent: Message[] = [];

/** Messages go in bundles, since a batch makes many small ones. */
function send(message: Message): void {
  if (unsent.push(message) === 1) setImmediate(() => process.send?.(unsent.splice(0), () => {}));
}

const [standardError, certificates] = process.argv.slice(2);
if (certificates) process.env.NODE_EXTRA_CA_CERTS = certificates;
process.on("disconnect", die);
if (!process.connected) die();
// A terminal signals both processes. What follows is the supervisor's choice.
for (const signal of SIGNALS) process.on(signal, () => {});

const worker = new Worker(new URL("./worker.js", import.meta.url), {
  workerData: Number(standardError),
  resourceLimits: WORKER_LIMITS,
});
process.on("message", (message) => worker.postMessage(message));
worker.on("message", send);
worker.on("error", (error) => send({ kind: "gone", cause: String(error.stack) }));
worker.on("exit", () => process.send?.(unsent.splice(0), die));

let reported = 0;
setInterval(() => {
  const megabytes = Math.round(residentMemory());
  if (megabytes !== reported) send({ kind: "size", megabytes });
  reported = megabytes;
}, WATCH_EVERY_MS);
