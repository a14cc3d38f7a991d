// Scores `compile` as a contestant would meet it: the C++ is built, and is run on a problem's cases.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { writeCases } from "../dist/io/judge/writer.js";
import { loadGame } from "../dist/node/index.js";

const WORDS = { true: "Alice", false: "Bob", draw: "Draw" };
/** For all the cases of one problem together. */
const SECONDS = 10;

/** Integers past 2^53 are kept exact. */
function readCases(file) {
  const text = readFileSync(file, "utf8").replace(/(?<=[[,:]\s*)-?\d{16,}(?=\s*[\],}])/g, '{"digits":"$&"}');
  const { samples, small, large } = JSON.parse(text, (_, value) => (value?.digits ? BigInt(value.digits) : value));
  return [...samples, ...small, ...large];
}

/** The verdict on one problem: "right", "wrong", or "none" where there is no program or it does not finish. */
export async function scoreProblem(bench, file) {
  const name = basename(file, ".js");
  const [node, ...args] = bench.whowins("compile", file, "--lang", "cpp", "--json");
  const started = performance.now();
  const compiled = spawnSync(node, args, { encoding: "utf8" });
  const seconds = (performance.now() - started) / 1000;
  if (compiled.status !== 0 && compiled.status !== 3) throw new Error(`compile ${file}: ${compiled.stderr}`);
  const { code, law } = compiled.status === 0 ? JSON.parse(compiled.stdout) : {};
  let verdict = "none";
  if (code) {
    const cases = readCases(`${file}on`);
    const input = writeCases(
      await loadGame(file),
      cases.map(({ position }) => position),
    );
    const program = bench.compile(bench.file(`${name}.cpp`, code));
    const limited = ["-c", 'ulimit -v 1048576; exec "$0"', program];
    const { stdout } = spawnSync("sh", limited, { input, encoding: "utf8", timeout: 1000 * SECONDS });
    const lines = stdout.split("\n").slice(0, -1);
    const isWrong = lines.some((line, at) => line !== String(WORDS[cases[at].answer] ?? cases[at].answer));
    verdict = isWrong ? "wrong" : lines.length === cases.length ? "right" : "none";
  }
  console.log(
    `  ${name.padEnd(30)} ${verdict.padEnd(5)} ${seconds.toFixed(1).padStart(4)} s  ${code ? (law ?? "by search") : ""}`,
  );
  return { name, verdict, seconds };
}
