// The command's own process. It owns the streams, the signals and the hard limits, and it gives the exit code.
import { fstatSync, readFileSync } from "node:fs";
import type { Writable } from "node:stream";
import { killGroup } from "../node/process-family.js";
import type { Progress } from "../rules/limits.js";
import { BatchRest } from "./batch-rest.js";
import type { Child } from "./child.js";
import type { Command } from "./command.js";
import { type Host, INTERRUPTED, type Job, type Message, type Outcome, SIGNALS } from "./job.js";
import { residentMemory, SUPERVISOR, WATCH_EVERY_MS } from "./memory.js";
import { output, outputFailed } from "./output.js";
import { ProgressLine } from "./progress.js";
import { visible } from "./terminal.js";
import { Watchdog } from "./watchdog.js";

/** A worker that has finished gets this long to leave by itself, as Node's profilers need. */
const PATIENCE_MS = 1000;

async function* standardInput(): AsyncGenerator<Uint8Array, undefined> {
  // One read is much quicker than a stream, and a file never keeps us waiting.
  if (fstatSync(0).isFile()) yield readFileSync(0);
  else yield* process.stdin;
}

/** Resolves once all that was written has been taken, with the error if it could not be. */
const flushed = (stream: Writable): Promise<unknown> => new Promise((resolve) => stream.write("", resolve));

export class Supervisor implements Host {
  private readonly job: Job;
  private readonly command: Command;
  private readonly watchdog: Watchdog;
  private readonly progressLine = new ProgressLine();
  private readonly input = standardInput();
  private readonly groups = new Set<number>();
  private readonly batch: BatchRest | undefined;
  private child: Child | undefined;
  private childMemory = 0;
  private onInterrupt: (() => void) | undefined;
  private ending = false;

  constructor(job: Job, command: Command) {
    this.job = job;
    this.command = command;
    this.watchdog = new Watchdog(job, command);
    this.batch = job.flags.batch ? new BatchRest() : undefined;
    output.on("error", async (error) => {
      this.cleanUp();
      this.ending = true;
      const code = outputFailed(error);
      await this.child?.end();
      process.exit(code);
    });
    process.stderr.on("error", () => {});
  }

  /** Runs the job on this thread, where Ctrl-C ends the process at once. */
  async runHere(): Promise<void> {
    const { execute } = await import("./execute.js");
    this.watch();
    await this.end(await execute(this.job, this));
  }

  runIn(child: Child): void {
    this.child = child;
    for (const signal of SIGNALS) process.on(signal, () => this.signalled(signal));
    child.run(this.job, (message) => this.receive(message));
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

  loaded(): void {
    this.watchdog.restart();
  }

  nextAnswer(): void {
    this.watchdog.restart();
  }

  ownChild(pid: number, owned: boolean): void {
    if (owned) this.groups.add(pid);
    else this.groups.delete(pid);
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

  private async receive(message: Message): Promise<void> {
    if (this.ending) return;
    if (message.kind === "size") {
      this.childMemory = message.megabytes;
      return this.look();
    }
    this.watchdog.alive();
    if (message.kind === "end") return this.end(message.outcome, PATIENCE_MS);
    if (message.kind === "gone") return this.end(this.watchdog.explain(message.cause));
    if (message.kind !== "call") return;
    const result = Reflect.apply(this[message.method], this, message.args);
    if (message.id !== undefined) this.child?.send({ id: message.id, value: await result });
  }

  private watch(): void {
    if (this.command.searches) setInterval(() => this.look(), WATCH_EVERY_MS);
  }

  private look(): void {
    if (this.ending) return;
    // Work on this thread has just yielded, or this would not run.
    if (!this.child) this.watchdog.alive();
    const megabytes = this.child ? this.childMemory + SUPERVISOR : residentMemory();
    const error = this.watchdog.objection(megabytes);
    if (error) this.end({ code: 3, error });
    else if (!this.watchdog.waiting) this.progressLine.show(this.watchdog.progress, this.watchdog.seconds, megabytes);
  }

  private signalled(signal: (typeof SIGNALS)[number]): void {
    const { onInterrupt } = this;
    this.onInterrupt = undefined;
    if (onInterrupt) {
      onInterrupt();
      return;
    }
    this.cleanUp();
    this.child?.end();
    // Dying of the signal tells a shell script to stop too.
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
    process.exit(INTERRUPTED);
  }

  private cleanUp(): void {
    this.progressLine.clear();
    for (const pid of this.groups) killGroup(pid);
    this.groups.clear();
  }

  private async end({ code, error }: Outcome, patienceMs = 0): Promise<undefined> {
    if (this.ending) return;
    this.ending = true;
    this.cleanUp();
    const childEnded = this.child?.end(patienceMs);
    if (this.batch && code === 3 && error !== undefined) {
      error = await this.batch.report(this, error, this.job.flags.json === true);
    }
    if (await flushed(output)) return;
    await childEnded;
    if (error !== undefined) process.stderr.write(`whowins: ${visible(error)}\n`);
    await flushed(process.stderr);
    process.exit(code);
  }
}
