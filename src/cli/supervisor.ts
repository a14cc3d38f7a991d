// The main thread. It owns the streams, the signals and the hard limits, and it alone ends the process.
import { fstatSync, readFileSync } from "node:fs";
import type { Writable } from "node:stream";
import type { Progress } from "../rules/limits.js";
import { BatchRest } from "./batch-rest.js";
import type { Command } from "./command.js";
import { exitAfter } from "./exit.js";
import { type Host, INTERRUPTED, type Job, type Message, type Outcome, type Reply } from "./job.js";
import { lastMemory, residentMemory, workerLimits } from "./memory.js";
import { output, outputFailed } from "./output.js";
import { ProgressLine } from "./progress.js";
import { visible } from "./terminal.js";
import { Watchdog } from "./watchdog.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const WATCH_EVERY_MS = 8;

async function* standardInput(): AsyncGenerator<Uint8Array, undefined> {
  // One read is much quicker than a stream, and a file never keeps us waiting.
  if (fstatSync(0).isFile()) yield readFileSync(0);
  else yield* process.stdin;
}

function killGroup(pid: number): void {
  for (const target of [-pid, pid]) {
    try {
      process.kill(target, "SIGKILL");
    } catch {
      // It leads no group, or it is gone already.
    }
  }
}

/** Resolves once all that was written has been taken, with the error if it could not be. */
const flushed = (stream: Writable): Promise<unknown> => new Promise((resolve) => stream.write("", resolve));

export class Supervisor implements Host {
  private readonly job: Job;
  private readonly command: Command;
  private readonly watchdog: Watchdog;
  private readonly progressLine = new ProgressLine();
  private readonly input = standardInput();
  private readonly children = new Set<number>();
  private readonly batch: BatchRest | undefined;
  private stopWorker: (() => Promise<unknown>) | undefined;
  private onInterrupt: (() => void) | undefined;
  private ending = false;

  constructor(job: Job, command: Command) {
    this.job = job;
    this.command = command;
    this.watchdog = new Watchdog(job, command);
    this.batch = job.flags.batch ? new BatchRest() : undefined;
    output.on("error", (error) => {
      this.cleanUp();
      this.ending = true;
      exitAfter(this.stopWorker?.(), outputFailed(error), lastMemory(job.maxMemory));
    });
    process.stderr.on("error", () => {});
  }

  /** Runs the job on this thread, where Ctrl-C ends the process at once. */
  async runHere(): Promise<void> {
    const { execute } = await import("./execute.js");
    this.watch();
    await this.end(await execute(this.job, this));
  }

  async runInWorker(): Promise<void> {
    const { Worker } = await import("node:worker_threads");
    const resourceLimits = workerLimits(this.job.maxMemory);
    const worker = new Worker(new URL("./worker.js", import.meta.url), { workerData: this.job, resourceLimits });
    this.stopWorker = () => worker.terminate();
    for (const signal of SIGNALS) process.on(signal, () => this.signalled(signal));
    worker.on("message", async (message: Message) => {
      this.watchdog.alive();
      if (message.kind === "end") await this.end(message.outcome);
      if (message.kind !== "call" || this.ending) return;
      const result = Reflect.apply(this[message.method], this, message.args);
      if (message.id !== undefined) worker.postMessage({ id: message.id, value: await result } satisfies Reply);
    });
    worker.on("error", (error) => this.end({ code: 70, error: `internal error: ${error.stack}` }));
    this.watch();
  }

  write(text: string): void {
    this.progressLine.clear();
    if (this.batch) this.batch.results++;
    output.write(text);
  }

  note(text: string): void {
    this.progressLine.clear();
    process.stderr.write(text);
  }

  progress(progress: Progress): void {
    this.watchdog.progress = progress;
  }

  loaded(hasRules: boolean): void {
    this.watchdog.hasRules = hasRules;
    this.watchdog.restart();
  }

  nextAnswer(): void {
    this.watchdog.restart();
  }

  ownChild(pid: number, owned: boolean): void {
    if (owned) this.children.add(pid);
    else this.children.delete(pid);
  }

  async drain(): Promise<void> {
    await this.watchdog.whileWaiting(flushed(output));
  }

  async read(): Promise<Uint8Array | undefined> {
    this.progressLine.clear();
    try {
      const { value } = await this.watchdog.whileWaiting(this.input.next());
      if (value && !this.ending) await this.batch?.add(value);
      return value;
    } catch (error) {
      return this.end({ code: 2, error: `cannot read standard input: ${(error as Error).message}` });
    }
  }

  interrupted(): Promise<void> {
    return new Promise((resolve) => {
      this.onInterrupt = resolve;
    });
  }

  private watch(): void {
    if (!this.command.searches) return;
    setInterval(() => {
      if (this.ending) return;
      // Work on this thread has just yielded, or this timer would not run.
      if (!this.stopWorker) this.watchdog.alive();
      const megabytes = residentMemory();
      const error = this.watchdog.objection(megabytes);
      if (error) this.end({ code: 3, error }, { stuck: true });
      else if (!this.watchdog.waiting) this.progressLine.show(this.watchdog.progress, this.watchdog.seconds, megabytes);
    }, WATCH_EVERY_MS);
  }

  private signalled(signal: (typeof SIGNALS)[number]): void {
    const { onInterrupt } = this;
    this.onInterrupt = undefined;
    if (onInterrupt) {
      onInterrupt();
      return;
    }
    this.cleanUp();
    // Dying of the signal needs no help from the worker, and tells a shell script to stop too.
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
    process.exit(INTERRUPTED);
  }

  private cleanUp(): void {
    this.progressLine.clear();
    for (const pid of this.children) killGroup(pid);
    this.children.clear();
  }

  private async end({ code, error }: Outcome, { stuck = false } = {}): Promise<undefined> {
    if (this.ending) return;
    this.ending = true;
    this.cleanUp();
    const stopped = this.stopWorker?.();
    if (this.batch && code === 3 && error !== undefined) {
      error = await this.batch.report(this, error, this.job.flags.json === true);
    }
    if (await flushed(output)) return;
    if (error !== undefined) process.stderr.write(`whowins: ${visible(error)}\n`);
    await flushed(process.stderr);
    // A worker that has finished is in no native call, and may take its time to free a large table.
    exitAfter(stuck ? stopped : undefined, code, lastMemory(this.job.maxMemory));
  }
}
