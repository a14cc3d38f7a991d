// The laws of the games in bench/games/, held against each file's own `law`.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Random } from "../../dist/rules/random.js";
import { isAdmissible } from "../../dist/rules/referee.js";
import { sourcesOf } from "../../dist/tasks/discover/sources.js";
import { recordScores, scoreGame } from "../discovery.mjs";

const FOLDER = new URL("../games/", import.meta.url);
// The middle scales are there because the rarer outcome hardly ever falls on a random large position.
const SCALES = [6, 30, 300, 1e4, 1e6, 1e9];
const LARGEST = 1e9;
const DRAWS = 100;

function casesOf({ default: game, law }) {
  const random = new Random(5);
  const draws = ({ draw }) => SCALES.flatMap((scale) => Array.from({ length: DRAWS }, () => draw(random, scale)));
  return sourcesOf(game.position)
    .flatMap(draws)
    .filter((position) => ![position].flat(3).some((number) => number > LARGEST) && isAdmissible(game, position))
    .map((position) => ({ position, answer: law(position) }));
}

export default async function discoverFurther(bench) {
  const scores = [];
  for (const name of readdirSync(FOLDER).filter((file) => file.endsWith(".js"))) {
    const file = new URL(name, FOLDER);
    scores.push(await scoreGame(bench, fileURLToPath(file), casesOf(await import(file))));
  }
  recordScores(bench, "further games", scores, { rightAtLeast: 66, wrongAtMost: 0 });
}
