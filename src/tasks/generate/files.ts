import { isSingle } from "../../io/judge/layout.js";
import { writeAnswers } from "../../io/judge/output.js";
import { writeCases } from "../../io/judge/writer.js";
import { InputError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { asAsked, type WinnerOnly } from "../../rules/winner-only.js";
import type { TestCase } from "./generate.js";

export interface TestFile {
  /** `01`, `02`, …, all of one width. */
  readonly name: string;
  /** The text of `NAME.in`. */
  readonly input: string;
  /** The text of `NAME.ans`. */
  readonly answer: string;
}

export interface TestFileOptions extends WinnerOnly {
  /** How many cases a file holds: 1 unless given. */
  readonly perFile?: number | undefined;
  /** One case a file, with no count before it. */
  readonly single?: boolean | undefined;
}

/** The names of the files that `count` cases need. */
function testFileNames(count: number, { perFile = 1, single }: TestFileOptions = {}): string[] {
  if (!Number.isSafeInteger(perFile) || perFile < 1) throw new InputError("perFile must be a whole number, 1 or more");
  if (single && perFile > 1) throw new InputError("a file with no count holds one case, so perFile must be 1");
  const files = Math.ceil(count / perFile);
  return Array.from({ length: files }, (_, at) => String(at + 1).padStart(Math.max(2, String(files).length), "0"));
}

/** `cases` as input and answer files in the game's judge format. */
export function* testFiles(
  game: AnyGame,
  cases: readonly Omit<TestCase, "kind">[],
  options: TestFileOptions = {},
): Generator<TestFile> {
  const { perFile = 1 } = options;
  for (const [at, name] of testFileNames(cases.length, { perFile, single: isSingle(game, options) }).entries()) {
    const own = cases.slice(at * perFile, (at + 1) * perFile);
    const positions = own.map(({ position }) => position);
    yield { name, input: writeCases(game, positions, options), answer: writeAnswers(asAsked(game, options), own) };
  }
}
