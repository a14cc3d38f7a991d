// The laws of the 26 sample games, each within the default 30 seconds. It takes about three minutes.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { recordScores, scoreGame } from "../discovery.mjs";

const FOLDER = fileURLToPath(new URL("../../test/fixtures/cases/laws/", import.meta.url));

export default async function discover(bench) {
  const scores = [];
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".js"))) {
    const { small, large } = JSON.parse(readFileSync(`${FOLDER}${file}on`, "utf8"));
    scores.push(await scoreGame(bench, FOLDER + file, [...small, ...large]));
  }
  recordScores(bench, "sample games", scores, { rightAtLeast: 26, wrongAtMost: 0 });
  const chomp = bench.measure(bench.whowins("discover", "test/fixtures/rules/chomp.ts"), { runs: 1, exit: 3 });
  bench.record("chomp: time to give up", chomp.seconds, { atMost: 31, unit: "s" });
}
