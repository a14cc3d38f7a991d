// Loads rules from text, and builds and runs programs.
import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";
import { loadGame } from "whowins/node";

const folder = mkdtempSync(join(tmpdir(), "whowins-compile-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;

export function saved(text, ending) {
  const file = join(folder, `file${files++}.${ending}`);
  writeFileSync(file, text);
  return file;
}

export const gameOf = (source) => loadGame(saved(source, "js"));

const STRICT = ["-std=c++17", "-Wall", "-Werror", "-ftrapv", "-D_GLIBCXX_ASSERTIONS"];

function cpp(...flags) {
  return async (code) => {
    const file = saved(code, "cpp");
    await promisify(execFile)("g++", [...STRICT, ...flags, "-o", `${file}.out`, file]);
    return [`${file}.out`];
  };
}

const TOOLS = {
  node: { lang: "js", build: (code) => [process.execPath, saved(code, "js")] },
  "g++": { lang: "cpp", build: cpp() },
  python3: { lang: "python", build: (code) => ["python3", saved(code, "py")] },
  "g++ -m32": { lang: "cpp", build: cpp("-m32", "-O2") },
  pypy3: { lang: "python", build: (code) => ["pypy3", saved(code, "py")] },
};

const has = (tool) => spawnSync(tool, ["--version"]).status === 0;

/** `npm run test:judges` asks for the tools that judges have, and fails without them. */
export const IS_FOR_JUDGES = process.env.JUDGES !== undefined;
export const TARGETS = (IS_FOR_JUDGES ? ["g++ -m32", "pypy3"] : ["node", "g++", "python3"].filter(has)).map((name) => ({
  name,
  ...TOOLS[name],
}));

/** With the 8 MB of stack that a judge gives. */
export function run(command, input) {
  const { stdout, stderr, status } = spawnSync("sh", ["-c", 'ulimit -s 8192; exec "$@"', "sh", ...command], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stderr, lines: stdout.split("\n").slice(0, -1) };
}
