// Runs the user's program for `check`. It is their own command, so it goes to the shell as they typed it.

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { decodeText } from "../io/text.js";
import { InputError } from "../rules/errors.js";
import type { Program, ProgramRun } from "../tasks/check/program.js";
import { ProcessFamily } from "./process-family.js";

export interface ProgramSettings {
  /** The folder to run it in: the current one unless given. */
  readonly cwd?: string | undefined;
  /** Told of each process group that a run starts. What it returns is called once the group is gone. */
  readonly onStart?: ((pid: number) => () => void) | undefined;
}

const WINDOWS = process.platform === "win32";
const STDERR_KEPT = 4000;
/** How long output is awaited from a descendant that has left the group. */
const LINGER_MS = 200;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs the command, beside a guard that waits on descriptor 3. That pipe closes however this process ends, even by
 * SIGKILL, and the guard then kills the whole group.
 */
const GUARDED = '(read -r _ <&3; kill -s KILL 0) </dev/null >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-';

/**
 * Whether the shell could not find or run the command. `sh` has two exit codes for that. `cmd` has 9009 within a batch
 * file, but otherwise exits with 1 as any failing program may, so only its message tells, and only in English.
 */
export function neverStarted(code: number | null, stderr: string, windows: boolean = WINDOWS): boolean {
  if (!windows) return code === 126 || code === 127;
  const complaint = /^('.*' is not recognized as an internal or external|The system cannot find the path specified)/;
  return code === 9009 || (code === 1 && complaint.test(stderr));
}

function start(command: string, cwd: string | undefined): ChildProcess {
  if (WINDOWS) return spawn(command, { cwd, shell: true, windowsHide: true });
  return spawn("/bin/sh", ["-c", GUARDED, "sh", command], {
    cwd,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
}

function run(command: string, settings: ProgramSettings, ...[input, limits]: Parameters<Program>): Promise<ProgramRun> {
  return new Promise((resolve, reject) => {
    const child = start(command, settings.cwd);
    const { pid } = child;
    child.on("error", (error) => resolve({ end: "cannot start", stdout: "", stderr: error.message }));
    if (pid === undefined) return;
    const family = new ProcessFamily(pid, settings.onStart);
    const stdout: Buffer[] = [];
    let written = 0;
    let stderr = "";
    let stopped: "timeout" | "flood" | undefined;
    const kill = (): void => family.kill();
    const stop = (why: "timeout" | "flood"): void => {
      stopped ??= why;
      kill();
    };
    let timer = setTimeout(stop, Math.min(1000 * limits.seconds, LONGEST_TIMER_MS), "timeout");
    limits.signal?.addEventListener("abort", kill);
    child.stdout?.on("data", (chunk: Buffer) => {
      written += chunk.length;
      if (written > limits.maxOutput) stop("flood");
      else stdout.push(chunk);
    });
    child.stderr?.setEncoding("utf8").on("data", (chunk: string) => {
      stderr = (stderr + chunk).slice(-STDERR_KEPT);
    });
    // A program may end without reading all its input; its answers will show whether that matters.
    for (const stream of [child.stdin, child.stdio[3]]) stream?.on("error", () => {});
    child.stdin?.end(input);
    child.on("exit", () => {
      clearTimeout(timer);
      kill();
      child.stdio[3]?.destroy();
      timer = setTimeout(() => setImmediate(() => child.stdio.map((stream) => stream?.destroy())), LINGER_MS);
    });
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      limits.signal?.removeEventListener("abort", kill);
      if (limits.signal?.aborted) return reject(limits.signal.reason);
      const end = stopped ?? (signal ? "signal" : neverStarted(code, stderr) ? "cannot start" : "exit");
      resolve({ end, status: signal ?? code ?? undefined, stdout: decodeText(Buffer.concat(stdout)), stderr });
    });
  });
}

/**
 * A shell command as the `program` of `check`. Positions reach it on standard input only. When a run ends, so does
 * every process that it started.
 */
export function program(command: string, settings: ProgramSettings = {}): Program {
  if (typeof command !== "string" || command.trim() === "" || command.includes("\0")) {
    throw new InputError('the program must be a command, such as "python3 solution.py"');
  }
  const syntax = WINDOWS ? undefined : spawnSync("/bin/sh", ["-n", "-c", command], { encoding: "utf8" });
  if (syntax?.status) throw new InputError(`the program cannot start: ${syntax.stderr.trim()}`);
  return async (input, limits) => {
    limits.signal?.throwIfAborted();
    return run(command, settings, input, limits);
  };
}
