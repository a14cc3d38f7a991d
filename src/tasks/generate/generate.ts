import { Adviser } from "../../engine/adviser.js";
import { caseOutput } from "../../engine/asks.js";
import { requireExamples } from "../../engine/examples.js";
import { scrambled } from "../../explore/arrangements.js";
import { mostValues } from "../../explore/extent.js";
import type { Space } from "../../rules/draw.js";
import { InputError } from "../../rules/errors.js";
import { type AnyGame, requireGame } from "../../rules/game.js";
import { type Integer, narrow } from "../../rules/integer.js";
import { Budget, type Limits } from "../../rules/limits.js";
import type { Winner } from "../../rules/players.js";
import { counted, inspect } from "../../rules/print.js";
import { Random, shuffled } from "../../rules/random.js";
import { isTreeOrGraph, someShape } from "../../rules/shapes.js";
import { sizeOf } from "../../rules/size.js";
import { asAsked, type WinnerOnly } from "../../rules/winner-only.js";
import { CaseFinder, type CaseKind, type Found } from "./finder.js";

export interface GenerateOptions extends WinnerOnly, Limits {
  /** How many cases: 20 unless given. */
  readonly count?: number | undefined;
  /** The largest number in a case: 100 unless given. */
  readonly to?: Integer | undefined;
  /** The longest list, text or side of a grid, and the most vertices: 3 unless given, or 8 with a tree or a graph. */
  readonly length?: number | undefined;
  /** The same seed gives the same cases: 1 unless given. */
  readonly seed?: number | undefined;
  /** Ignore the game's `solution`. */
  readonly search?: boolean | undefined;
}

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

export interface GenerateResult {
  /** Smallest first. */
  readonly cases: readonly TestCase[];
  /** How many of the cases Alice loses. */
  readonly lost: number;
  /** How many different positions they hold. A position is repeated only where no other of its outcome was found. */
  readonly distinct: number;
  /** Set when the answers rest on a law that was tested, not proved. */
  readonly status?: "tested";
}

export const MAX_CASES = 1_000_000;
/** Numbers and letters in all, if every case were of the largest size. */
export const MAX_VALUES = 50_000_000;
const LEAST_SHARE = 0.4;
const FEW_CASES = 3;

/** The kinds that each outcome gets, in turn. A lookalike is made from a large lost case, so those come first. */
const KINDS: readonly CaseKind[] = [
  "largest",
  "near miss",
  "random",
  "lookalike",
  "edge",
  "near miss",
  "lookalike",
  "random",
];
/** A kind that fails this many times in a row is given up. */
const MOST_FAILURES = 2;

function whole(value: Integer, name: string, min: number, max = Infinity): Integer {
  const exact = typeof value === "bigint" || Number.isSafeInteger(value);
  if (exact && value >= min && value <= max) return narrow(BigInt(value));
  const range = max === Infinity ? `${min} or more` : `from ${min} to ${max}`;
  throw new InputError(`${name} must be a whole number, ${range}, not ${inspect(value)}`);
}

/** The cases of one outcome. */
class Side {
  readonly cases: Found[] = [];
  exhausted = false;
  private readonly lost: boolean;
  private readonly finder: CaseFinder;
  private readonly failures = new Map<CaseKind, number>();
  private turn: number;

  constructor(finder: CaseFinder, lost: boolean, firstTurn: number) {
    this.turn = firstTurn;
    this.finder = finder;
    this.lost = lost;
  }

  async grow(): Promise<void> {
    let found: Found | undefined;
    for (let tried = 0; !found && tried < KINDS.length; tried++) {
      const kind = KINDS[this.turn++ % KINDS.length];
      const failures = this.failures.get(kind) ?? 0;
      if (failures === MOST_FAILURES) continue;
      found = await this.finder.find(kind, this.lost);
      this.failures.set(kind, found ? 0 : failures + 1);
    }
    found ??= await this.finder.sweep(this.lost);
    if (found) this.cases.push(found);
    else this.exhausted = true;
  }

  /** `count` cases, with repeats if there are too few. */
  filled(count: number): Found[] {
    return Array.from({ length: count }, (_, at) => this.cases[at % this.cases.length]);
  }
}

/** Half of each outcome; or, where one is scarce, as few of it as keeps it at 40%, so that few are repeated. */
async function choose(finder: CaseFinder, count: number, random: Random, budget: Budget): Promise<Found[]> {
  // A stress test asks for a case or two with each seed, and must not get the same landmarks every time.
  const few = count <= FEW_CASES;
  const [lost, other] = [true, false].map((side) => new Side(finder, side, few ? random.below(KINDS.length) : 0));
  const [first, second] = random.below(2) === 0 ? [lost, other] : [other, lost];
  const least = Math.min(Math.ceil(LEAST_SHARE * count), count >> 1);
  for await (const found of few ? [] : finder.landmarks()) {
    (found.winner === "bob" ? lost : other).cases.push(found);
  }
  const claimed = ({ cases, exhausted }: Side): number =>
    exhausted && cases.length > 0 ? Math.max(cases.length, least) : cases.length;
  while (claimed(lost) + claimed(other) < count && !(lost.exhausted && other.exhausted)) {
    budget.report(claimed(lost) + claimed(other), "cases", count);
    const behind = first.cases.length <= second.cases.length;
    await (second.exhausted || (behind && !first.exhausted) ? first : second).grow();
  }
  if (claimed(lost) + claimed(other) === 0) return [];
  const [low, high] = [
    Math.min(claimed(lost), count - claimed(other)),
    Math.max(claimed(lost), count - claimed(other)),
  ];
  const even = Math.max(low, Math.min(high, count >> 1));
  const losses = lost.cases.length === 0 ? 0 : other.cases.length === 0 ? count : even;
  return [...lost.filled(losses), ...other.filled(count - losses)];
}

function spaceFor(game: AnyGame, count: number, options: GenerateOptions): Space {
  const to = whole(options.to ?? 100, "to", 0);
  // Nearly every tree of three vertices is the same tree.
  const length = whole(
    options.length ?? (someShape(game.position, isTreeOrGraph) ? 8 : 3),
    "length",
    0,
    MAX_VALUES,
  ) as number;
  const seed = whole(options.seed ?? 1, "seed", 0, Number.MAX_SAFE_INTEGER) as number;
  const values = count * mostValues(game.position, length);
  if (values > MAX_VALUES) {
    const most = counted(MAX_VALUES, "value");
    throw new InputError(
      `the cases could hold more than the ${most} allowed; ask for fewer, or for a smaller --length`,
    );
  }
  if (typeof to === "bigint" && (game.valid || game.part?.valid)) {
    throw new InputError(
      "`valid` cannot be asked about numbers past 2^53, so tests for these rules must stay below it",
    );
  }
  return { to, length, random: new Random(seed) };
}

/**
 * Tests for a judge: edge cases, the largest sizes and near misses, of which Alice loses 40% to 60% where positions of
 * both outcomes can be found. The answers come from the game's `solution`, or from search.
 */
export async function generate(given: AnyGame, options: GenerateOptions = {}): Promise<GenerateResult> {
  requireGame(given, "generate");
  const game = asAsked(given, options);
  const count = whole(options.count ?? 20, "count", 1, MAX_CASES) as number;
  const space = spaceFor(game, count, options);
  const budget = new Budget(options);
  budget.check();
  await requireExamples(game, budget);
  budget.advice = "a smaller --to or --length, or a law in --claim";
  const adviser = new Adviser(game, budget, options);
  const finder = new CaseFinder(adviser, space);
  const chosen = await choose(finder, count, space.random, budget);
  if (chosen.length === 0) {
    throw new InputError(
      `no valid position was found with numbers up to ${space.to} and lengths up to ${space.length}`,
    );
  }
  const cases: TestCase[] = shuffled(chosen, space.random)
    .map((found) => ({ found, size: sizeOf(game.position, found.position) }))
    .sort((a, b) => a.size - b.size)
    .map(({ found: { position, winner, score, kind } }) => ({
      position: scrambled(game.position, position, space.random),
      winner,
      ...(score !== undefined && { score }),
      kind,
    }));
  let { tested } = finder;
  for (const [at, own] of game.judge?.answer ? cases.entries() : []) {
    const output = await caseOutput(adviser, own.position);
    cases[at] = { ...own, answer: output.text };
    tested ||= output.tested;
  }
  const lost = cases.filter(({ winner }) => winner === "bob").length;
  return { cases, lost, distinct: new Set(chosen).size, ...(tested && { status: "tested" }) };
}
