import { type Region, type RegionOptions, regionOf } from "../io/table/region.js";
import type { TableRow } from "../io/table/row.js";
import { InputError } from "../rules/errors.js";
import { type AnyGame, type HeapRules, requireGame } from "../rules/game.js";
import { add, type Integer, subtract } from "../rules/integer.js";
import { Budget, type Limits, type Work } from "../rules/limits.js";
import { warnOfNoMoves } from "../rules/no-moves.js";
import { opponent, type Player, type Winner } from "../rules/players.js";
import { counted } from "../rules/print.js";
import { isAdmissible, opening, type State } from "../rules/referee.js";
import type { HeapOptions } from "../theory/heaps/values.js";
import { nimberText } from "../theory/values/notation.js";
import { Adviser } from "./adviser.js";
import { requireQuestion } from "./answer.js";
import type { Solver } from "./solver.js";
import { requireValues, rowValuer } from "./table-values.js";
import { grundyOf } from "./verdicts.js";

const MAX_ROWS = 5_000_000;
const MAX_COUNTED = 200_000_000;
/** What a row costs in the JavaScript heap, besides its position. */
const ROW_BYTES = 64;

export interface TableOptions extends RegionOptions, Limits {
  /** Table one part of a sum. */
  readonly part?: boolean | undefined;
  /** Give the figures alone, without rows. */
  readonly summary?: boolean | undefined;
  readonly first?: Player | undefined;
  /** Leave out Grundy values, which cost more than winners. */
  readonly winnerOnly?: boolean | undefined;
  /** Give each row its canonical form, as `value`. It is for the games that the function `value` takes. */
  readonly values?: boolean | undefined;
  /** Ignore the game's `solution` and the heap kernels. */
  readonly search?: boolean | undefined;
  /** For a heap game: from `heapThreads` in "whowins/node". */
  readonly threads?: HeapOptions["threads"];
  /** For a heap game: from `checkpointFile` in "whowins/node". */
  readonly checkpoint?: HeapOptions["checkpoint"];
}

export interface TableResult extends Readonly<Record<Winner, Integer>> {
  /** Left out of a summary. */
  readonly rows?: readonly TableRow[];
  readonly positions: Integer;
  /** For a heap game: the last, largest and sum of the Grundy values. */
  readonly last?: number;
  readonly max?: number;
  readonly sum?: Integer;
  /** The least period of a heap game and the first heap that is periodic. Null unless they are proved. */
  readonly period: number | null;
  readonly preperiod: number | null;
  readonly proved: boolean;
  /** The last heap that the checkpoint held. */
  readonly resumedFrom?: number;
}

/** The game whose positions a table lists. */
export function tabled(game: AnyGame, options: TableOptions): AnyGame {
  if (options.part && !game.part) throw new InputError("--part tables one part of a sum, and this game is no sum");
  return options.part && game.part ? game.part : game;
}

/** One part, with the solution of its sum: a part alone is a sum too. */
function withSolutionOf(whole: AnyGame, part: AnyGame): AnyGame {
  if (part.solution || !whole.solution) return part;
  return {
    ...part,
    solution: (position, ...rest) =>
      isAdmissible(whole, [position]) ? whole.solution?.([position], ...rest) : undefined,
  };
}

function requireCount(count: Integer, most: number, summary: boolean): void {
  if (count <= most) return;
  const asked =
    count < 1e15
      ? counted(count, "row")
      : Number(count) < Infinity
        ? `about ${Number(count).toExponential(1)} rows`
        : "more than 1e+308 rows";
  const advice = `Try a smaller --to or --length, --fix, --part for a sum${summary ? "" : ", or --summary"}.`;
  throw new InputError(`the table would have ${asked}, and the limit is ${most.toLocaleString("en")}. ${advice}`);
}

async function heapTable(heap: HeapRules, budget: Budget, options: TableOptions): Promise<TableResult> {
  const { first = "alice", to = 0 } = options;
  const positions = add(to, 1);
  if (!options.summary) {
    requireCount(positions, MAX_ROWS, false);
    budget.reserve(ROW_BYTES * Number(positions));
  }
  const values = await (await import("../theory/heaps/values.js")).heapValues(heap, to, budget, options);
  const { zeros, ...figures } = values.summary(to);
  const rowOf = (_: unknown, position: number): TableRow => {
    const grundy = values.at(position);
    return {
      position,
      winner: grundy === 0 ? opponent(first) : first,
      grundy,
      ...(options.values && { value: nimberText(grundy) }),
    };
  };
  const won = subtract(positions, zeros);
  return {
    ...(!options.summary && { rows: Array.from({ length: Number(positions) }, rowOf) }),
    positions,
    alice: first === "alice" ? won : zeros,
    bob: first === "alice" ? zeros : won,
    draw: 0,
    ...figures,
    period: values.period,
    preperiod: values.preperiod,
    proved: values.period !== null,
    ...(values.resumedFrom !== undefined && { resumedFrom: values.resumedFrom }),
  };
}

type RowResult = Omit<TableRow, "position">;

function* searched(solver: Solver, state: State, first: Player, withGrundy: boolean): Work<RowResult> {
  const grundy = withGrundy ? yield* solver.grundy(state) : undefined;
  if (grundy !== undefined) return { winner: grundy === 0 ? opponent(first) : first, grundy };
  const { winner, score } = yield* solver.result(state, first);
  return score === undefined ? { winner } : { winner, score };
}

/** A solution's answer, where it has all that the row needs. */
async function recalled(
  adviser: Adviser,
  state: State,
  first: Player,
  withGrundy: boolean,
): Promise<RowResult | undefined> {
  const known = await adviser.recall(state, first);
  if (!known) return undefined;
  const { winner, score } = known;
  if (!withGrundy) return score === undefined ? { winner } : { winner, score };
  const grundy = await grundyOf(state, known.verdict);
  return grundy === undefined ? undefined : { winner, grundy };
}

async function fill(game: AnyGame, region: Region, budget: Budget, options: TableOptions): Promise<TableResult> {
  const { first = "alice", summary = false } = options;
  requireCount(region.count, summary ? MAX_COUNTED : MAX_ROWS, summary);
  if (!summary) budget.reserve(2 * ROW_BYTES * region.count);
  const withGrundy = game.kind === "impartial" && !game.rules.misere && !summary && !options.winnerOnly;
  const adviser = new Adviser(game, budget, options);
  const solver = await adviser.solver();
  const valued = options.values && rowValuer(game, budget, first);
  const rowOf = async (position: unknown): Promise<TableRow> => {
    if (valued && !withGrundy) return budget.run(valued(position));
    const state = opening(game, position);
    const found =
      (await recalled(adviser, state, first, withGrundy)) ??
      (await budget.run(searched(solver, state, first, withGrundy)));
    if (!valued) return { position, ...found };
    // With no Grundy value there is a cycle or an extra turn, and the search for a form says which.
    if (found.grundy === undefined) return budget.run(valued(position));
    return { position, ...found, value: nimberText(found.grundy) };
  };
  const rows: TableRow[] = [];
  const counts = { alice: 0, bob: 0, draw: 0 };
  let done = 0;
  for (const position of region.positions()) {
    budget.report(done++, "rows", region.count);
    if (budget.due) await budget.pause();
    if (!isAdmissible(game, position)) continue;
    const row = await rowOf(position);
    counts[row.winner]++;
    if (!summary) rows.push(row);
  }
  const isStill = solver.size > 0 ? !solver.sawMove : valued && rows.every((row) => row.value === "0");
  if (isStill) warnOfNoMoves(game, budget);
  const positions = counts.alice + counts.bob + counts.draw;
  return { ...(!summary && { rows }), positions, ...counts, period: null, preperiod: null, proved: false };
}

/** The values of all positions with numbers up to `to` and lists up to `length`, from one state table. */
export async function table(whole: AnyGame, options: TableOptions): Promise<TableResult> {
  requireGame(whole, "table");
  requireQuestion(options);
  const game = tabled(whole, options);
  if (options.values && (options.summary || options.winnerOnly)) {
    throw new InputError(`give --values or ${options.summary ? "--summary" : "--winner-only"}, not both`);
  }
  if (options.values) requireValues(game);
  const region = regionOf(game.position, options);
  const budget = new Budget(options);
  budget.advice = "a smaller --to";
  budget.check();
  const { heap } = game.rules;
  if (heap && !game.part && !options.search) return heapTable(heap, budget, options);
  if (options.checkpoint) {
    throw new InputError("--checkpoint is for one heap of subtract:SET, octal:CODE or grundy, in normal play");
  }
  return fill(game === whole ? game : withSolutionOf(whole, game), region, budget, options);
}
