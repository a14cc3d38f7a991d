// Scores `discover` as a user would meet it: the command prints JavaScript, and that is run on positions.
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The verdict on one rules file: "right", "wrong" or "none". `cases` are `{ position, answer }`. */
export async function scoreGame(bench, file, cases) {
  const name = basename(file, ".js");
  const [node, ...args] = bench.whowins("discover", file, "--emit", "js", "--json");
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(node, args, { cwd: ROOT, encoding: "utf8" });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0 && status !== 3) throw new Error(`discover ${file} ended with ${status}: ${stderr}`);
  const { law, code } = JSON.parse(stdout);
  const emitted = law && (await import(pathToFileURL(bench.file(`${name}.mjs`, code)))).default;
  const right = ({ position, answer }) => {
    try {
      return emitted(position) === answer;
    } catch {
      return false;
    }
  };
  const verdict = !law ? "none" : cases.every(right) ? "right" : "wrong";
  console.log(
    `  ${name.padEnd(28)} ${verdict.padEnd(5)} ${seconds.toFixed(1).padStart(4)} s  ${law ?? ""}`.slice(0, 150),
  );
  return { name, verdict, seconds };
}

/** Records how many laws were right, how many wrong, and the median time to a right one. */
export function recordScores(bench, what, scores, { rightAtLeast, wrongAtMost, noun = "law" }) {
  const named = (verdict) => scores.filter((score) => score.verdict === verdict);
  const names = (verdict) =>
    named(verdict)
      .map(({ name }) => name)
      .join(", ");
  const unit = `of ${scores.length}`;
  const detail = named("none").length > 0 ? `no ${noun}: ${names("none")}` : "";
  bench.record(`${what}: right ${noun}s`, named("right").length, { atLeast: rightAtLeast, unit, detail });
  bench.record(`${what}: wrong ${noun}s`, named("wrong").length, { atMost: wrongAtMost, unit, detail: names("wrong") });
  const times = named("right")
    .map(({ seconds }) => seconds)
    .sort((a, b) => a - b);
  bench.record(`${what}: median time to a right ${noun}`, times[times.length >> 1] ?? Number.NaN, { unit: "s" });
}
