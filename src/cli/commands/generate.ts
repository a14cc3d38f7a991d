import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { basename, join, parse, resolve } from "node:path";
import { isSingle } from "../../io/judge/layout.js";
import { inputPieces } from "../../io/judge/writer.js";
import { fileFault, writeUserFiles } from "../../node/files.js";
import { program } from "../../node/program.js";
import { InputError } from "../../rules/errors.js";
import { counted } from "../../rules/print.js";
import { asAsked } from "../../rules/winner-only.js";
import { type TestFile, testFiles } from "../../tasks/generate/files.js";
import { type GenerateOptions, type GenerateResult, generate, MAX_CASES } from "../../tasks/generate/generate.js";
import { CLAIM_FLAGS, claimed, WINNER_ONLY } from "../claim.js";
import { type Exit, type GameContext, gameCommand } from "../command.js";
import { integer, positive, repeated, sizeByField, toggle, withDefault, words } from "../flags.js";
import { describeTests } from "../generate-text.js";

/** Output is copied between processes, which is quickest in chunks of about this many characters. */
const CHUNK = 2 ** 18;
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

const FLAGS = {
  count: integer("k", "how many cases (default: 20, or 1 with --single and no folder)", { min: 1, max: MAX_CASES }),
  to: sizeByField("the largest number (default: 100)"),
  length: integer("l", "the longest list, text or side of a grid (default: 3), and the most vertices (default: 8)"),
  full: toggle("sizes go to the shape's own bounds"),
  totalLength: integer("n", "the lengths of one file's cases add up to at most this"),
  seed: withDefault(integer("s", "the same seed gives the same tests"), 1),
  out: words("dir", "write 01.in, 01.ans, … in this folder, in place of one input on standard output"),
  package: words("dir", "write a problem package in the legacy Kattis format, with a validator and a solution"),
  perFile: integer("k", "with --out or --package, how many cases a file holds (default: 1)", { min: 1 }),
  force: toggle("with --out or --package, replace files of the same names"),
  single: toggle("one case an input, with no count before it"),
  against: repeated("command", "the tests hold a case that this program fails; may be given many times"),
  programTimeout: positive("seconds", "how long such a program may take on one case (default: 2)"),
  ...CLAIM_FLAGS,
  winnerOnly: WINNER_ONLY,
  search: toggle("ignore the game's solution"),
};

type Context = GameContext<typeof FLAGS>;

function optionsOf({ game, flags, limits, ownChild }: Context): GenerateOptions {
  const [single, folder] = [isSingle(game, flags), flags.out ?? flags.package];
  if (flags.out !== undefined && flags.package !== undefined)
    throw new InputError("--out and --package both name a folder: give only one of them");
  if (folder === "") throw new InputError(`${flags.out === "" ? "--out" : "--package"} needs the name of a folder`);
  if (folder === undefined && flags.perFile !== undefined) throw new InputError("--per-file needs --out or --package");
  if (flags.programTimeout !== undefined && flags.against.length === 0)
    throw new InputError("--program-timeout goes with --against");
  if (single && (flags.perFile ?? 1) > 1)
    throw new InputError(
      `${flags.single ? "--single" : "`single` in the rules"} writes one case a file, so --per-file must be 1`,
    );
  return {
    ...flags,
    ...limits,
    count: flags.count ?? (single && folder === undefined ? 1 : 20),
    perFile: folder === undefined ? undefined : (flags.perFile ?? 1),
    against: flags.against.map((command) => ({ program: command, run: program(command, { onStart: ownChild }) })),
  };
}

async function generated(context: Context, options: GenerateOptions): Promise<GenerateResult> {
  return generate(await claimed({ ...context, game: asAsked(context.game, options) }, context.flags), options);
}

async function toOutput(context: Context, options: GenerateOptions): Promise<GenerateResult> {
  const { game, flags, write, note, report } = context;
  const result = await generated(context, options);
  if (flags.json) report(result, () => "");
  else {
    const positions = result.cases.map(({ position }) => position);
    const inputs = isSingle(game, flags) ? positions.map((position) => [position]) : [positions];
    let waiting = "";
    for (const piece of inputs.flatMap((input) => inputPieces(game, input, flags))) {
      waiting += piece;
      if (waiting.length < CHUNK) continue;
      write(waiting);
      waiting = "";
    }
    write(waiting);
    note(describeTests(result));
  }
  return result;
}

async function toFolder(context: Context, options: GenerateOptions, folder: string): Promise<GenerateResult> {
  const { game, flags, note, report } = context;
  const earlier = earlierTests(folder);
  if (earlier.length > 0 && !flags.force)
    throw new InputError(`${earlier[0]} exists already; add --force to overwrite, or name another folder`);
  const result = await generated(context, options);
  // All the text is made first, so that a fault in the rules' `write` leaves no half of a test set.
  const tests = [...testFiles(game, result.cases, options)];
  const files = save(tests, folder);
  const written = new Set(files);
  const kept = earlier.filter((path) => !written.has(path));
  if (kept.length > 0) note(`Kept ${counted(kept.length, "older file")}, from ${kept[0]} on.`);
  report({ ...result, files }, () => `Wrote ${files[0]} to ${files.at(-1)}.\n${describeTests(result, tests)}`);
  return result;
}

async function toPackage(context: Context, options: GenerateOptions, folder: string): Promise<GenerateResult> {
  const { game, gameWords, flags, limits, note, report } = context;
  const { requireRoom, savePackage } = await import("../../node/package-folder.js");
  const { problemPackage } = await import("../../tasks/generate/package/package.js");
  const { quickProver } = await import("../../tasks/prove/prove.js");
  const { startZ3 } = await import("../../node/prover.js");
  requireRoom(folder, flags.force);
  const name = game.source ? parse(game.source.path).name : gameWords[0];
  const { texts, tests, result, solution } = await problemPackage(game, { ...options, name }, quickProver(startZ3));
  const { kept, replaced } = savePackage(folder, texts, flags.force);
  if (!/^[a-z0-9]+$/.test(basename(resolve(folder))))
    limits.onWarning?.("Kattis takes only small letters and digits in the name of a package's folder");
  if (replaced) note(`The files that were replaced, and older tests, are now in ${replaced}.`);
  if (kept.length > 0) note(`Kept ${counted(kept.length, "other file")}, from ${kept[0]} on.`);
  const files = [...texts.keys()].map((path) => join(folder, path));
  report({ ...result, files, solution }, () =>
    [
      `Wrote a package in ${folder}, with ${counted(tests.length, "secret test")}.`,
      describeTests(result, tests, solution.answers),
      `The solution: ${solution.about.join("\n  ")}`,
    ].join("\n"),
  );
  return result;
}

export default gameCommand({
  flags: FLAGS,
  examples: [
    "generate coins --count 10 --to 1e9",
    "generate buddy-nim --count 40 --to 1e9 --length 1000 --out tests --per-file 4",
    'generate my-game.ts --to 1e18 --claim "n % 4 != 0" --out tests --against "python3 wrong.py"',
    "generate my-game.ts --to x=1e18,k=100 --package mygame",
  ],
  bySolution: (flags) => !flags.search && (flags.claim ?? flags.package ?? flags.against[0]) === undefined,
  async run(context): Promise<Exit> {
    const [{ out, package: folder }, options] = [context.flags, optionsOf(context)];
    const { against = [] } = await (folder
      ? toPackage(context, options, folder)
      : out
        ? toFolder(context, options, out)
        : toOutput(context, options));
    return against.some(({ failedOn }) => failedOn === null) ? 3 : 0;
  },
});
