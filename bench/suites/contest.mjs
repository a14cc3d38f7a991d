// The 29 contest problems, each taken to a C++ program by `compile`. It takes about ten minutes.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { scoreProblem } from "../contest.mjs";
import { recordScores } from "../discovery.mjs";

const FOLDER = fileURLToPath(new URL("../../test/fixtures/cases/contest/", import.meta.url));

export default async function contest(bench) {
  const scores = [];
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".js")))
    scores.push(await scoreProblem(bench, FOLDER + file));
  recordScores(bench, "contest problems", scores, { rightAtLeast: 20, wrongAtMost: 0, noun: "program" });
}
