// The worker inside the sandbox. Its first message brings the rules and a port, and then the port brings jobs, and Z3's answers.
import type { Limits } from "../../../src/rules/limits.js";
import { inspect, shorten } from "../../../src/rules/print.js";
import { type Job, MAX_TEXT, type Message, type Z3Reply } from "../sandbox/protocol.js";
import { compile } from "./compile.js";
import { faultOf } from "./faults.js";
import { Jobs } from "./jobs.js";
import { RemoteZ3 } from "./remote-z3.js";

const MAX_MEMORY_MB = 1024;
const PROGRESS_EVERY_MS = 200;
/** For each job. Rules that print in a loop would otherwise bury the page in messages. */
const MAX_PRINTS = 100;

function serve(rules: string, port: MessagePort): void {
  // Bound before the rules run, so that they cannot get at the port by replacing the method.
  const send: (message: Message) => void = port.postMessage.bind(port);
  const z3 = new RemoteZ3(send);
  let jobs: Promise<Jobs> | undefined;
  let prints = 0;
  let lastProgress = 0;

  function print(...values: unknown[]): void {
    if (++prints > MAX_PRINTS + 1) return;
    const text = values.map((value) => (typeof value === "string" ? value : inspect(value))).join(" ");
    send({ type: "print", text: prints > MAX_PRINTS ? "(the rest is not shown)" : shorten(text, MAX_TEXT) });
  }

  const limits: Limits = {
    maxMemory: MAX_MEMORY_MB,
    onProgress({ done, total, unit }): void {
      if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
      lastProgress = performance.now();
      send({ type: "progress", progress: { done, total, unit } });
    },
    onWarning: (warning) => print("Warning:", warning),
  };

  Object.assign(console, { log: print, info: print, debug: print, warn: print, error: print, table: print });
  // The frame does not listen, but a flood of messages would still keep its thread, which may be the page's, busy.
  Object.assign(self, { postMessage: undefined });
  for (const type of ["error", "unhandledrejection"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      print("Uncaught:", String("reason" in event ? event.reason : event.error));
    });
  }

  port.onmessage = async ({ data }: MessageEvent<{ id: number; job: Job; request: never } | Z3Reply>) => {
    if ("z3" in data) return z3.receive(data);
    const { id, job, request } = data;
    prints = 0;
    try {
      jobs ??= compile(rules).then((game) => new Jobs(game, limits, z3.start));
      send({ type: "done", id, reply: await (await jobs)[job](request) });
    } catch (error) {
      send({ type: "failed", id, fault: faultOf(error, rules) });
    }
  };
  send({ type: "ready" });
}

addEventListener("message", (event) => serve(event.data, event.ports[0]), { once: true });
