// What the suites measure with. Every figure is of a whole process, start-up included.
import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const MAIN = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).bin.whowins;
const PEAK_PROBE = new URL("peak-memory.cjs", import.meta.url);

/** Thrown when this machine lacks what a suite needs. */
export class Skipped extends Error {}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export class Bench {
  /** The table so far: `{ what, measured, target, met }`. */
  rows = [];
  /** A folder that is removed at the end. */
  folder = mkdtempSync(join(tmpdir(), "whowins-bench-"));

  /** The command line that runs whowins with `args`. Paths are relative to the repository. */
  whowins(...args) {
    return this.node(MAIN, ...args);
  }

  node(...args) {
    return [process.execPath, ...args.map(String)];
  }

  /** Compiles a C++ file, and gives the program's path. */
  compile(source, flags = ["-O2"]) {
    const program = join(this.folder, basename(source, ".cpp"));
    try {
      execFileSync("g++", [...flags, "-o", program, source], { cwd: ROOT, stdio: "inherit" });
    } catch (error) {
      throw error.code === "ENOENT" ? new Skipped("it needs g++") : error;
    }
    return program;
  }

  /** Writes a temporary file, and gives its path. */
  file(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /**
   * Runs the command lines in turn, `runs` times over, so that a slow spell of the machine hits all alike. Gives for
   * each `{ seconds, megabytes, stdout }`: the median time and, for a Node process, the median peak of resident memory.
   * `input` is a file for standard input. An exit code other than `exit` throws.
   */
  compare(commands, { runs = 3, ...options } = {}) {
    const rounds = Array.from({ length: runs }, () => commands.map((command) => this.#runOnce(command, options)));
    return commands.map((_, index) => ({
      seconds: median(rounds.map((round) => round[index].seconds)),
      megabytes: median(rounds.map((round) => round[index].megabytes)),
      stdout: rounds[0][index].stdout,
    }));
  }

  /** `compare` for one command line. */
  measure(command, options) {
    return this.compare([command], options)[0];
  }

  /** Adds a row. Without `atLeast` or `atMost` it is a figure with no target. `detail` gives the raw measurements. */
  record(what, value, { atLeast, atMost, unit = "x", detail = "" } = {}) {
    const show = (number) => `${Number(number.toPrecision(3))}${unit === "x" ? "" : " "}${unit}`;
    const target = atLeast !== undefined ? `>= ${show(atLeast)}` : atMost !== undefined ? `<= ${show(atMost)}` : "";
    const met = target === "" ? undefined : value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
    this.rows.push({ what, measured: show(value), target, met, detail });
  }

  /** Adds a row for how many times as fast `ours` is as `baseline`. */
  faster(what, ours, baseline, atLeast) {
    const detail = `${ours.seconds.toFixed(3)} s against ${baseline.seconds.toFixed(3)} s`;
    this.record(what, baseline.seconds / ours.seconds, { atLeast, detail });
  }

  dispose() {
    rmSync(this.folder, { recursive: true, force: true });
  }

  #runOnce([program, ...args], { input, exit = 0 }) {
    const peak = this.file("peak-memory", "NaN");
    const probe = program === process.execPath ? ["--require", fileURLToPath(PEAK_PROBE)] : [];
    const stdin = input === undefined ? "ignore" : openSync(input, "r");
    const started = performance.now();
    const { error, status, stdout, stderr } = spawnSync(program, [...probe, ...args.map(String)], {
      cwd: ROOT,
      env: { ...process.env, PEAK_MEMORY_FILE: peak },
      stdio: [stdin, "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
    const seconds = (performance.now() - started) / 1000;
    if (input !== undefined) closeSync(stdin);
    if (error || status !== exit) throw new Error(`${args.join(" ")} ended with ${error ?? status}: ${stderr}`);
    return { seconds, megabytes: Number(readFileSync(peak, "utf8")) / 1024, stdout };
  }
}
