// The child process in which a job runs, as the supervisor sees it. Its own side is relay.ts.
import { type ChildProcess, fork } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { lacksAddressSpace } from "../node/system-limits.js";
import type { Job, Message, Reply } from "./job.js";

/** How V8 and Node begin the report that they print before they abort. */
const CRASH_REPORT = /<--- Last few GCs|^# Fatal|^FATAL ERROR|^terminate called/m;
/** How long standard error is read after the child's end, where a process that the rules started keeps it open. */
const LINGER_MS = 200;
const MOST_BYTES_READ = 2 ** 20;

/** An argument, with the text of the rules file that it names. */
function withText(word: string): string {
  try {
    const file = /\.m?[jt]s$/.test(word) ? statSync(word) : undefined;
    return file?.isFile() && file.size < MOST_BYTES_READ ? `${word} ${readFileSync(word, "latin1")}` : word;
  } catch {
    // The loader will say what is wrong with the file.
    return word;
  }
}

/**
 * The child's first descriptors. It gets each one that an argument or the rules name by a path, as a shell's `<(…)`
 * does. Otherwise its standard error is a socket, which keeps a crash report from the user but cannot be opened by name.
 */
function descriptors(): (number | "pipe" | "ignore")[] {
  const text = process.argv.slice(2).map(withText).join(" ");
  const named = [...text.matchAll(/\/dev\/stderr\b|\/(?:dev|proc\/self)\/fd\/(\d+)/g)];
  const handed = [0, 1, ...named.filter(([path]) => existsSync(path)).map(([, fd = 2]) => Number(fd))];
  const length = Math.max(2, ...handed) + 1;
  return Array.from({ length }, (_, fd) => (handed.includes(fd) ? fd : fd === 2 ? "pipe" : "ignore"));
}

export class Child {
  private readonly process: ChildProcess;
  /** Resolves once the child is gone, with what is known of the cause. */
  private readonly gone: Promise<string>;

  constructor() {
    const stdio = descriptors();
    // Node takes longer to read extra certificates than to start, so the relay is left to put the variable back.
    const { NODE_EXTRA_CA_CERTS: certificates = "", ...env } = process.env;
    const child = fork(new URL("./relay.js", import.meta.url), [String(stdio.length), certificates], {
      env,
      execArgv: [...process.execArgv, ...(lacksAddressSpace() ? ["--disable-wasm-trap-handler"] : [])],
      serialization: "advanced",
      // The worker writes what the rules print straight to our own standard error, whose number is the first argument.
      stdio: [...stdio, 2, "ipc"],
    });
    let report = "";
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      if (report || CRASH_REPORT.test(text)) report += text;
      else process.stderr.write(text);
    });
    child.on("exit", () => setTimeout(() => setImmediate(() => child.stderr?.destroy()), LINGER_MS).unref());
    this.process = child;
    this.gone = new Promise((resolve) => {
      child.on("error", (error) => resolve(error.message));
      child.on("close", (code, signal) => resolve(`${signal ?? `exit code ${code}`}\n${report}`.trim()));
    });
  }

  /** Starts `job`. The last message is always "gone". */
  run(job: Job, receive: (message: Message) => void): void {
    this.process.on("message", (messages: Message[]) => messages.forEach(receive));
    this.gone.then((cause) => receive({ kind: "gone", cause }));
    this.send(job);
  }

  send(message: Job | Reply): void {
    // A failure means that the child is gone, which `run` reports.
    this.process.send?.(message, () => {});
  }

  /** Kills the child, unless it ends by itself within `patienceMs`. */
  async end(patienceMs = 0): Promise<void> {
    const kill = (): boolean => this.process.kill("SIGKILL");
    if (patienceMs > 0) setTimeout(kill, patienceMs).unref();
    else kill();
    await this.gone;
  }
}
