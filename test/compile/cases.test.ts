// The contest problems in the repository, compiled.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { compile, judge, solve } from "whowins";
import { loadGame } from "whowins/node";
import { writeCases } from "../../src/io/judge/writer.js";
import { readRules } from "../../src/lang/reader/rules.js";
import { variablesAround } from "../../src/node/prover.js";
import { IS_FOR_JUDGES, run, TARGETS } from "./programs.js";

const filesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => /\.[jt]s$/.test(name))
    .map((name) => `${folder}/${name}`);
const ANSWERED = ["contest", "laws"].flatMap((folder) => filesIn(`test/fixtures/cases/${folder}`));
const SEARCHES = readdirSync("bench/searches").filter((name) => !name.includes("."));
const WORDS = { true: "Alice", false: "Bob", draw: "Draw" };

it.skipIf(IS_FOR_JUDGES).each([...filesIn("bench/games"), ...filesIn("examples")])("%s compiles", async (file) => {
  expect(readRules({ ...(await loadGame(file)), variablesAround }).moves.body).not.toEqual([]);
});

it.skipIf(IS_FOR_JUDGES).each(ANSWERED)("the compiled rules of %s give the expected answers", async (file) => {
  const game = await loadGame(file);
  const { small } = JSON.parse(readFileSync(`${file}on`, "utf8"));
  const warnings = [];
  const { output } = await judge(
    game,
    writeCases(
      game,
      small.map(({ position }) => position),
    ),
    { onWarning: (warning) => warnings.push(warning) },
  );
  expect(output).toBe(small.map(({ answer }) => `${WORDS[answer] ?? answer}\n`).join(""));
  expect(warnings).toEqual([]);
  const { compiled, method } = await solve(game, small.at(-1).position, { moves: 0, winnerOnly: true });
  expect(compiled).toBe(method !== "canonical forms");
});

describe.each(SEARCHES)("the program for %s", (name) => {
  // Each gets one language in turn, since measuring a search takes seconds.
  const { lang, build } = TARGETS[SEARCHES.indexOf(name) % TARGETS.length];

  it(`agrees with the rules as written, in ${lang}`, async () => {
    const game = await loadGame(`bench/searches/${name}/rules.js`);
    const input = (await import(`../../bench/searches/${name}/make.mjs`)).default("small");
    const result = await compile(game, { lang, search: true });
    expect(result).toMatchObject({ method: "search", status: "exact", law: null });
    expect(result.code.split("\n").length).toBeLessThan(260);
    const { output } = await judge(game, input, { compile: false });
    expect(run(await build(result.code), input).lines).toEqual(output.split("\n").slice(0, -1));
  });
});
