import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isSingle } from "../../io/judge/layout.js";
import { writeCases } from "../../io/judge/writer.js";
import { fileFault, writeUserFiles } from "../../node/files.js";
import { InputError } from "../../rules/errors.js";
import { counted } from "../../rules/print.js";
import { asAsked } from "../../rules/winner-only.js";
import { type TestFile, testFiles } from "../../tasks/generate/files.js";
import { type GenerateResult, generate, MAX_CASES } from "../../tasks/generate/generate.js";
import { CLAIM_FLAGS, claimed, WINNER_ONLY } from "../claim.js";
import { gameCommand } from "../command.js";
import { bigInteger, integer, toggle, withDefault, words } from "../flags.js";

const TEST_FILE = /^\d+\.(in|ans)$/;

/** The tests that `folder` holds already. */
function earlierTests(folder: string): string[] {
  try {
    const names = existsSync(folder) ? readdirSync(folder).sort() : [];
    return names.filter((name) => TEST_FILE.test(name)).map((name) => join(folder, name));
  } catch (error) {
    throw fileFault("write tests in", folder, error);
  }
}

/** Writes the files, and gives their paths. */
function save(files: readonly TestFile[], folder: string): string[] {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw fileFault("make the folder", folder, error);
  }
  const texts = new Map<string, string>();
  for (const { name, input, answer } of files) texts.set(`${name}.in`, input).set(`${name}.ans`, answer);
  writeUserFiles(folder, texts);
  return [...texts.keys()].map((name) => join(folder, name));
}

function summary({ cases, lost, distinct, status }: GenerateResult): string {
  const lines = [`${counted(cases.length, "case")}, of which Alice loses ${lost.toLocaleString("en")}.`];
  if (cases.length > 1 && (lost === 0 || lost === cases.length)) {
    lines.push(`No position of these sizes was found that she ${lost === 0 ? "loses" : "does not lose"}.`);
  }
  if (distinct < cases.length) {
    lines.push(`Too few positions were found, so some repeat: ${counted(distinct, "case is", "cases are")} different.`);
  }
  if (status) lines.push("The answers rest on the claim, which is tested, not proved.");
  return lines.join("\n");
}

export default gameCommand({
  flags: {
    count: integer("k", "how many cases (default: 20, or 1 with --single and no --out)", { min: 1, max: MAX_CASES }),
    to: withDefault(bigInteger("n", "the largest number"), 100),
    length: integer("l", "the longest list, text or side of a grid (default: 3), and the most vertices (default: 8)"),
    seed: withDefault(integer("s", "the same seed gives the same tests"), 1),
    out: words("dir", "write 01.in, 01.ans, … in this folder, in place of one input on standard output"),
    perFile: integer("k", "with --out, how many cases a file holds (default: 1)", { min: 1 }),
    force: toggle("with --out, overwrite files of the same names"),
    single: toggle("one case an input, with no count before it"),
    ...CLAIM_FLAGS,
    winnerOnly: WINNER_ONLY,
    search: toggle("ignore the game's solution"),
  },
  examples: [
    "generate coins --count 10 --to 1e9",
    "generate buddy-nim --count 40 --to 1e9 --length 1000 --out tests --per-file 4",
    'generate my-game.ts --to 1e18 --claim "n % 4 != 0" --out tests',
  ],
  async run(context) {
    const { game, flags, limits, write, note, report } = context;
    const { out, force } = flags;
    const single = isSingle(game, flags);
    const count = flags.count ?? (single && out === undefined ? 1 : 20);
    if (out === "") throw new InputError("--out needs the name of a folder");
    if (out === undefined && flags.perFile !== undefined) throw new InputError("--per-file needs --out");
    if (single && (flags.perFile ?? 1) > 1)
      throw new InputError(
        `${flags.single ? "--single" : "`single` in the rules"} writes one case a file, so --per-file must be 1`,
      );
    const earlier = out === undefined ? [] : earlierTests(out);
    if (earlier.length > 0 && !force) {
      throw new InputError(`${earlier[0]} exists already; add --force to overwrite, or name another folder`);
    }
    const answering = await claimed({ ...context, game: asAsked(context.game, flags) }, flags);
    const result = await generate(answering, { ...flags, ...limits, count });
    if (out !== undefined) {
      // All the text is made first, so that a fault in the rules' `write` leaves no half of a test set.
      const files = save([...testFiles(game, result.cases, flags)], out);
      const written = new Set(files);
      const kept = earlier.filter((path) => !written.has(path));
      if (kept.length > 0) note(`Kept ${counted(kept.length, "older file")}, from ${kept[0]} on.`);
      report({ ...result, files }, () => `Wrote ${files[0]} to ${files.at(-1)}.\n${summary(result)}`);
    } else if (flags.json) {
      report(result, () => summary(result));
    } else {
      const positions = result.cases.map(({ position }) => position);
      const inputs = single ? positions.map((position) => [position]) : [positions];
      write(inputs.map((input) => writeCases(game, input, flags)).join(""));
      note(summary(result));
    }
  },
});
