// The rules run in a worker, made from a blob, inside a frame that has no origin and may load nothing (sandbox.html).
// They share that worker with the library, so all that comes back is checked before the page believes its form.
import * as v from "valibot";
import engineUrl from "../worker/main.ts?worker&url";
import { type Fault, type Job, Message, type Progress, REPLIES, type Replies, type Requests } from "./protocol.js";

const START_WITHIN_MS = 60_000;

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
  readonly listener: Listener;
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

const unreadable = (): JobError =>
  new JobError({ kind: "page", message: "the sandbox sent an answer that the page cannot read." });
const unavailable = (): JobError =>
  new JobError({ kind: "page", message: "the solver could not be loaded. Is the page's server still running?" });

let engine: Promise<string> | undefined;

/** The worker's code. The page fetches it, as the sandbox cannot. */
export function loadEngine(): Promise<string> {
  engine ??= fetch(engineUrl)
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .catch(() => {
      engine = undefined;
      throw unavailable();
    });
  return engine;
}

/** One text of rules in one worker, which does one job at a time. */
export class Sandbox {
  readonly rules: string;
  private readonly frame = document.createElement("iframe");
  private readonly port: MessagePort;
  private readonly watchdog: number;
  private pending: Pending | undefined;
  private jobs = 0;
  private ended: Error | undefined;

  constructor(rules: string) {
    this.rules = rules;
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.port.onmessage = (event) => this.receive(event.data);
    this.watchdog = window.setTimeout(() => this.close(unavailable()), START_WITHIN_MS);
    this.frame.sandbox.add("allow-scripts");
    this.frame.hidden = true;
    this.frame.title = "Sandbox for the rules";
    this.frame.src = "sandbox.html";
    const loaded = new Promise((resolve) => this.frame.addEventListener("load", resolve));
    document.body.append(this.frame);
    Promise.all([loadEngine(), loaded]).then(
      // A frame without an origin has none to name as the target.
      ([code]) => this.frame.contentWindow?.postMessage({ engine: code, rules }, "*", [port2]),
      (error: Error) => this.close(error),
    );
  }

  get closed(): boolean {
    return this.ended !== undefined;
  }

  async call<J extends Job>(job: J, request: Requests[J], listener: Listener): Promise<Replies[J]> {
    if (this.ended) throw this.ended;
    const reply = await new Promise((resolve, reject) => {
      this.pending = { id: ++this.jobs, listener, resolve, reject };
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
    else if (message.id === pending.id) {
      this.pending = undefined;
      if (message.type === "done") pending.resolve(message.reply);
      else pending.reject(new JobError(message.fault));
    }
  }
}
