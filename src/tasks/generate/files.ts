import { extentOf } from "../../explore/extent.js";
import { isSingle } from "../../io/judge/layout.js";
import { writeAnswers } from "../../io/judge/output.js";
import { writeCases } from "../../io/judge/writer.js";
import { InputError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Integer } from "../../rules/integer.js";
import type { Winner } from "../../rules/players.js";
import { asAsked, type WinnerOnly } from "../../rules/winner-only.js";
import type { CaseKind } from "./finder.js";

export interface TestCase {
  /** A multiset comes in a random order, so that a program that forgets to sort fails. */
  readonly position: unknown;
  readonly winner: Winner;
  /** Alice's lead, in a scored game, unless a law for the winner alone gave the answer. */
  readonly score?: Integer;
  readonly kind: CaseKind;
  /** What the rules' `judge.answer` gives, as it is printed. */
  readonly answer?: string;
}

export interface TestFile {
  /** `01`, `02`, …, all of one width. */
  readonly name: string;
  /** The indices of its cases. */
  readonly cases: readonly number[];
  /** The text of `NAME.in`. */
  readonly input: string;
  /** The text of `NAME.ans`. */
  readonly answer: string;
}

export interface TestFileOptions extends WinnerOnly {
  /** How many cases a file holds. Without it, `generate` takes all of them to be one input. */
  readonly perFile?: number | undefined;
  /** The lengths of one file's cases add up to at most this. A file ends early where its next case would pass it. */
  readonly totalLength?: number | undefined;
  /** One case a file, with no count before it. */
  readonly single?: boolean | undefined;
}

/** For each file, the indices of its cases. A file holds one unless `perFile` is given. */
export function casesByFile(
  game: AnyGame,
  cases: readonly Pick<TestCase, "position">[],
  options: TestFileOptions,
): number[][] {
  const { perFile = 1, totalLength = Infinity } = options;
  if (isSingle(game, options) && perFile > 1)
    throw new InputError("a file with no count holds one case, so perFile must be 1");
  const files: number[][] = [];
  let total = 0;
  for (const [at, { position }] of cases.entries()) {
    const length = totalLength === Infinity ? 0 : extentOf(game.position, position).length;
    const last = files.at(-1);
    const fits = last !== undefined && last.length < perFile && total + length <= totalLength;
    if (fits) last.push(at);
    else files.push([at]);
    total = fits ? total + length : length;
  }
  return files;
}

/** `cases` as input and answer files in the game's judge format. */
export function* testFiles(
  game: AnyGame,
  cases: readonly Omit<TestCase, "kind">[],
  options: TestFileOptions = {},
): Generator<TestFile> {
  const files = casesByFile(game, cases, options);
  for (const [at, indices] of files.entries()) {
    const name = String(at + 1).padStart(Math.max(2, String(files.length).length), "0");
    const own = indices.map((index) => cases[index]);
    const positions = own.map(({ position }) => position);
    yield {
      name,
      cases: indices,
      input: writeCases(game, positions, options),
      answer: writeAnswers(asAsked(game, options), own),
    };
  }
}
