import { Adviser } from "../../engine/adviser.js";
import { caseOutput } from "../../engine/asks.js";
import { requireExamples } from "../../engine/examples.js";
import { scrambled } from "../../explore/arrangements.js";
import { whole } from "../../explore/fields.js";
import { isSingle } from "../../io/judge/layout.js";
import { InputError } from "../../rules/errors.js";
import { type AnyGame, requireGame } from "../../rules/game.js";
import { Budget } from "../../rules/limits.js";
import { Random, shuffled } from "../../rules/random.js";
import { sizeOf } from "../../rules/size.js";
import { asAsked } from "../../rules/winner-only.js";
import { type AgainstOptions, type AgainstResult, catches, putIn, Suspect, type Written } from "./against.js";
import { type AimOptions, aim, type MutantReport } from "./aim.js";
import { choose, FEW_CASES } from "./choose.js";
import { casesByFile, type TestCase, type TestFileOptions } from "./files.js";
import { CaseFinder, type Found, isLost } from "./finder.js";
import { lengthBounds, type Reached, reachedBy, type SizeOptions, sizesFor } from "./sizes.js";

export interface GenerateOptions extends SizeOptions, TestFileOptions, AimOptions, AgainstOptions {
  /** How many cases: 20 unless given. */
  readonly count?: number | undefined;
  /** The same seed gives the same cases: 1 unless given. */
  readonly seed?: number | undefined;
  /** Ignore the game's `solution`. */
  readonly search?: boolean | undefined;
}

export interface GenerateResult extends Reached {
  /** Smallest first. */
  readonly cases: readonly TestCase[];
  /** How many of the cases Alice loses. */
  readonly lost: number;
  /** How many different positions they hold. A position is repeated only where no other of its outcome was found. */
  readonly distinct: number;
  /** How the cases fare against mutants of the law and of the rules. Three cases or fewer are not aimed at any. */
  readonly mutants?: MutantReport;
  readonly against?: readonly AgainstResult[];
  /** A sentence for each size that was asked for and not reached. */
  readonly shortfalls: readonly string[];
  /** Set when the answers rest on a law that was tested, not proved. */
  readonly status?: "tested";
}

export const MAX_CASES = 1_000_000;
const PROGRAM_SECONDS = 2;

/** The most that `totalLength` allows most cases, and one long case. They differ only where all are in one input. */
function lengthCaps(game: AnyGame, count: number, perFile: number | undefined, options: GenerateOptions): number[] {
  if (options.totalLength === undefined) return [Infinity, Infinity];
  const total = whole(options.totalLength, "totalLength", 0, Number.MAX_SAFE_INTEGER) as number;
  const [least, most] = lengthBounds(game.position);
  if (most === 0) throw new InputError("--total-length adds up lengths, but this game has no list, text or grid");
  const together = perFile === undefined ? count : 1;
  if (together * least > total)
    throw new InputError(`--total-length must be at least ${together * least}: no case is shorter than ${least}`);
  if (together === 1) return [total, total];
  const long = Math.min(options.length ?? most, most, total >> 1);
  const usual = Math.max(least, Math.min(Math.floor((total - long) / (count - 1)), Math.floor(total / count)));
  return [usual, total - (count - 1) * usual];
}

/** Puts a case of `longer`'s largest size in place of one with the same outcome. */
async function lengthen(cases: Found[], longer: CaseFinder): Promise<void> {
  const at = Math.max(
    0,
    cases.findLastIndex(({ kind, isFixed }) => kind === "largest" && !isFixed),
  );
  const found = await longer.find("largest", isLost(cases[at]));
  if (found) cases[at] = { ...found, isFixed: true };
}

/** Smallest first, with each multiset in a random order. */
function arranged({ position: shape }: AnyGame, cases: readonly Found[], random: Random): Written<Found>[] {
  return shuffled(cases, random)
    .map((found) => ({ found, size: sizeOf(shape, found.position) }))
    .sort((a, b) => Number(!a.found.isFirst) - Number(!b.found.isFirst) || a.size - b.size)
    .map(({ found }) => ({ ...found, written: found.written ?? scrambled(shape, found.position, random) }));
}

/**
 * Tests for a judge: edge cases, the largest sizes, near misses and cases that kill mutants. Alice loses 40% to 60% of
 * them where positions of both outcomes can be found. The answers come from the game's `solution`, or from search.
 */
export async function generate(given: AnyGame, options: GenerateOptions = {}): Promise<GenerateResult> {
  requireGame(given, "generate");
  const game = asAsked(given, options);
  const { against = [], programTimeout: seconds = PROGRAM_SECONDS, signal } = options;
  const count = whole(options.count ?? 20, "count", 1, MAX_CASES) as number;
  if (against.length > count) throw new InputError("--count must be at least the number of programs in --against");
  const single = isSingle(game, options);
  const perFile =
    options.perFile === undefined ? (single ? 1 : undefined) : Number(whole(options.perFile, "perFile", 1));
  const random = new Random(whole(options.seed ?? 1, "seed", 0, Number.MAX_SAFE_INTEGER) as number);
  const [usual, long] = lengthCaps(game, count, perFile, options);
  const budget = new Budget(options);
  const adviser = new Adviser(game, budget, options);
  const finderFor = (cases: number, longest: number): CaseFinder => {
    const { shape, ...space } = sizesFor(game, cases, options, longest);
    return new CaseFinder(adviser, shape, { ...space, random });
  };
  const finder = finderFor(count, usual);
  budget.check();
  await requireExamples(game, budget);
  budget.advice = "a smaller --to or --length, or a law in --claim";

  const chosen = await choose(finder, count, (perFile ?? 1) > 1 ? (perFile as number) : 0);
  if (chosen.length === 0) {
    const { to, length } = finder.space;
    throw new InputError(`no valid position was found with numbers up to ${to} and lengths up to ${length}`);
  }
  const longer = long > usual ? finderFor(1, long) : finder;
  if (longer.space.length > finder.space.length) await lengthen(chosen, longer);
  const suspects = against.map(({ program, run }) => new Suspect(program, run, finder, { seconds, single, signal }));
  for (const suspect of suspects) {
    const found = await suspect.counterexample(chosen);
    if (found) putIn(chosen, found);
  }
  const mutants = count > FEW_CASES ? await aim(chosen, finder, options) : undefined;

  const ordered = arranged(game, chosen, random);
  const cases: TestCase[] = [];
  let tested = finder.tested || longer.tested;
  for (const { written: position, winner, score, kind } of ordered) {
    const output = game.judge?.answer && (await caseOutput(adviser, position));
    cases.push({
      position,
      winner,
      ...(score !== undefined && { score }),
      kind,
      ...(output && { answer: output.text }),
    });
    tested ||= output?.tested === true;
  }
  const results: AgainstResult[] = [];
  for (const suspect of suspects) {
    const byTest = await catches(suspect, ordered, casesByFile(game, cases, { ...options, perFile }));
    // In one input, a program may also fail only because of the cases before.
    const isAlone = perFile !== undefined || byTest.failedOn !== null;
    results.push(isAlone ? byTest : await catches(suspect, ordered, [[...cases.keys()]]));
  }
  const positions = cases.map(({ position }) => position);
  const { shortfalls, ...reached } = reachedBy(game, positions, options);
  return {
    cases,
    lost: chosen.filter(isLost).length,
    distinct: new Set(chosen.map(({ position }) => position)).size,
    ...reached,
    shortfalls: count > FEW_CASES ? shortfalls : [],
    ...(mutants && { mutants }),
    ...(results.length > 0 && { against: results }),
    ...(tested && { status: "tested" }),
  };
}
