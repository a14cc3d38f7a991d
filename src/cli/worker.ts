// The thread of the child process that runs users' rules and searches. The supervisor may kill it at any moment.
import { once } from "node:events";
import { writeSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { strayFault } from "../node/faults.js";
import { RulesError } from "../rules/errors.js";
import { execute, outcomeOf } from "./execute.js";
import type { Host, Job, Message, Outcome, Reply } from "./job.js";

const port = parentPort as MessagePort;
const send = (message: Message): void => port.postMessage(message);
const waiting = new Map<number, (value: never) => void>();
let calls = 0;

function tell(method: keyof Host): (...args: unknown[]) => void {
  return (...args) => send({ kind: "call", method, args });
}

function ask<T>(method: keyof Host): () => Promise<T> {
  return () =>
    new Promise((resolve) => {
      waiting.set(++calls, resolve);
      send({ kind: "call", method, args: [], id: calls });
    });
}

const host: Host = {
  write: tell("write"),
  note: tell("note"),
  progress: tell("progress"),
  loaded: tell("loaded"),
  ownChild: tell("ownChild"),
  nextAnswer: tell("nextAnswer"),
  drain: ask("drain"),
  read: ask("read"),
  interrupted: ask("interrupted"),
};

/** The descriptor of the command's own standard error. */
const standardError = workerData as number;
const nap = new Int32Array(new SharedArrayBuffer(4));

/** A worker's own streams need its event loop, and would lose what rules print just before they hang. */
function writeToStandardError(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(standardError, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
      Atomics.wait(nap, 0, 0, 2);
    }
  }
  const done = rest.at(-1);
  if (typeof done === "function") done();
  return true;
}

const { exit } = process;

function end(outcome: Outcome): void {
  send({ kind: "end", outcome });
  exit();
}

process.stdout.write = writeToStandardError;
process.stderr.write = writeToStandardError;
process.exit = (): never => {
  throw new RulesError("the rules called process.exit()", { cause: new Error() });
};
process.on("uncaughtException", (error) => end(outcomeOf(strayFault(error))));
const [job] = await once(port, "message");
port.on("message", ({ id, value }: Reply) => {
  waiting.get(id)?.(value as never);
  waiting.delete(id);
});
setInterval(() => send({ kind: "alive" }), 100);

end(await execute(job as Job, host));
