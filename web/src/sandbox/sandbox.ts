// The rules run in a worker, made from a blob, inside a frame that has no origin and may load nothing (sandbox.html).
// They share that worker with the library, so all that comes back is checked before the page believes its form.
import * as v from "valibot";
import { shorten } from "../../../src/rules/print.js";
import engineUrl from "../worker/main.ts?worker&url";
import { Z3Relay } from "../z3/relay.js";
import { type Fault, type Job, Message, type Progress, REPLIES, type Replies, type Requests } from "./protocol.js";

const FRAME_URL = "sandbox.html";
const START_WITHIN_MS = 60_000;
/** The only jobs during which the sandbox may ask Z3. */
const PROVING: readonly Job[] = ["prove", "compile"];

/** A job ended without an answer. */
export class JobError extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.message);
    this.fault = fault;
  }
}

export interface Listener {
  onProgress(progress: Progress): void;
  onPrint(text: string): void;
}

interface Pending {
  readonly id: number;
  readonly job: Job;
  readonly listener: Listener;
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

const pageFault = (message: string): JobError => new JobError({ kind: "page", message });
const unreadable = (): JobError => pageFault("the sandbox sent an answer that the page cannot read.");

async function download(url: string): Promise<string> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response.text();
  throw pageFault("the page's server does not answer. Start it again and press Run: your rules are kept.");
}

let engine: Promise<string> | undefined;

/** The worker's code. The page fetches it, as the sandbox cannot. */
export function loadEngine(): Promise<string> {
  engine ??= download(engineUrl).catch((error: Error) => {
    engine = undefined;
    throw error;
  });
  return engine;
}

/** One text of rules in one worker, which does one job at a time. */
export class Sandbox {
  readonly rules: string;
  private readonly frame = document.createElement("iframe");
  private readonly port: MessagePort;
  private readonly failures: MessagePort;
  private readonly z3 = new Z3Relay((reply) => this.port.postMessage(reply));
  private readonly watchdog: number;
  private pending: Pending | undefined;
  private jobs = 0;
  private ended: Error | undefined;

  constructor(rules: string) {
    this.rules = rules;
    const [jobs, failures] = [new MessageChannel(), new MessageChannel()];
    this.port = jobs.port1;
    this.port.onmessage = (event) => this.receive(event.data);
    this.failures = failures.port1;
    this.failures.onmessage = ({ data }) =>
      this.close(pageFault(`the solver cannot run in this browser: ${shorten(String(data))}`));
    this.watchdog = window.setTimeout(
      () => this.close(pageFault("the solver did not start. This browser, or the page's host, may forbid its frame.")),
      START_WITHIN_MS,
    );
    this.frame.sandbox.add("allow-scripts");
    this.frame.hidden = true;
    this.frame.title = "Sandbox for the rules";
    this.frame.src = FRAME_URL;
    const loaded = new Promise((resolve) => this.frame.addEventListener("load", resolve));
    document.body.append(this.frame);
    // A frame says "load" also where it failed to, so only a request of the page's own shows that the server is gone.
    Promise.all([loadEngine(), download(FRAME_URL), loaded]).then(
      // A frame without an origin has none to name as the target.
      ([code]) => this.frame.contentWindow?.postMessage({ engine: code, rules }, "*", [jobs.port2, failures.port2]),
      (error: Error) => this.close(error),
    );
  }

  get closed(): boolean {
    return this.ended !== undefined;
  }

  async call<J extends Job>(job: J, request: Requests[J], listener: Listener): Promise<Replies[J]> {
    if (this.ended) throw this.ended;
    const reply = await new Promise((resolve, reject) => {
      this.pending = { id: ++this.jobs, job, listener, resolve, reject };
      this.port.postMessage({ id: this.jobs, job, request });
    });
    const checked = v.safeParse(REPLIES[job], reply, { abortEarly: true });
    if (!checked.success) throw unreadable();
    return checked.output as Replies[J];
  }

  /** Ends the worker at once, whatever it is doing. */
  close(reason: Error = new DOMException("The sandbox was closed.", "AbortError")): void {
    this.ended ??= reason;
    clearTimeout(this.watchdog);
    this.port.close();
    this.failures.close();
    this.z3.close();
    this.frame.remove();
    this.pending?.reject(reason);
    this.pending = undefined;
  }

  private receive(data: unknown): void {
    clearTimeout(this.watchdog);
    const checked = v.safeParse(Message, data, { abortEarly: true });
    if (!checked.success) {
      this.close(unreadable());
      return;
    }
    const { pending } = this;
    const message = checked.output;
    if (message.type === "ready" || !pending) return;
    if (message.type === "print") pending.listener.onPrint(message.text);
    else if (message.type === "progress") pending.listener.onProgress(message.progress);
    else if (message.type === "z3-stop") this.z3.stop(message.z3);
    else if (message.type === "z3") {
      if (PROVING.includes(pending.job)) this.z3.ask(message);
    } else if (message.id === pending.id) {
      this.pending = undefined;
      if (message.type === "done") pending.resolve(message.reply);
      else pending.reject(new JobError(message.fault));
    }
  }
}
