// Runs the built command as users do. `npm test` builds it first.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).bin.whowins);

export interface RunOptions {
  input?: string | Uint8Array;
  cwd?: string;
  env?: Record<string, string>;
}

export interface Ran {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

/** Starts the command, for a test that talks to it or signals it. It is killed when the test ends. */
export function start(args: string[], { cwd = ROOT, env }: RunOptions = {}) {
  const child: ChildProcessWithoutNullStreams = spawn(process.execPath, [MAIN, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {});
  const ended = new Promise<Ran>((resolve) =>
    child.on("close", (code, signal) => resolve({ code, signal, ...output })),
  );
  /** Resolves once `pattern` is in the output so far. */
  const printed = (name: "stdout" | "stderr", pattern: RegExp) =>
    new Promise<void>((resolve, reject) => {
      const look = () => pattern.test(output[name]) && resolve();
      child[name].on("data", look);
      ended.then(() => reject(new Error(`it ended without printing ${pattern}: ${JSON.stringify(output)}`)));
      look();
    });
  return { child, ended, printed };
}

export function whowins(args: string[], options: RunOptions = {}): Promise<Ran> {
  const { child, ended } = start(args, options);
  child.stdin.end(options.input);
  return ended;
}

/** The result under --json, whatever the exit code. */
export async function whowinsJson(args: string[], options?: RunOptions) {
  const { stdout, stderr } = await whowins([...args, "--json"], options);
  if (stdout === "") throw new Error(`no result: ${stderr}`);
  return JSON.parse(stdout);
}

/** A new folder outside the checkout that holds `files`. It is removed when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "whowins-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A folder with `g.ts`, an impartial game on a number `n`. `moves` is the rule's body, and `more` ends the file. */
export const folderOf = (moves: string, more = ""): string =>
  folderWith({
    "g.ts": `import { impartial, int } from "whowins";\nexport default impartial({ position: int(), moves(n) {\n${moves}\n} });\n${more}`,
  });

/** On Linux only. A process that has ended but has not been waited for counts as gone. */
export function isAlive(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
