// The moves that keep the result: winning moves, or best moves in a scored or drawn game.
import type { Work } from "../rules/limits.js";
import { magnitude } from "../rules/listing.js";
import { opponent, type Player } from "../rules/players.js";
import { ended, type State, type Turn, turnKey, turns } from "../rules/referee.js";
import { type Adviser, type Assessment, looksSmall, MAX_TRIED } from "./adviser.js";
import { type Result, sameResult } from "./result.js";
import type { Solver } from "./solver.js";
import { verdictTurns } from "./verdicts.js";

/** A pruned search may have passed a cycle by. This many steps are spent on each way of looking for one. */
const CYCLE_STEPS = 40;
/** Where a cycle is likely, the look may cost this many times what the search did. */
const CYCLE_EFFORT = 4;

/** Different turns, up to a count, and whether more were offered or may exist. */
export class TurnList {
  readonly turns: Turn[] = [];
  cut = false;
  private readonly count: number;
  private readonly keys = new Set<string>();

  constructor(count: number) {
    this.count = count;
  }

  /** False once the list is cut. */
  add(turn: Turn): boolean {
    const key = turnKey(turn);
    if (this.keys.has(key)) return true;
    this.cut ||= this.turns.length >= this.count;
    if (this.cut) return false;
    this.keys.add(key);
    this.turns.push(turn);
    return true;
  }
}

function* searchTurns(
  adviser: Adviser,
  solver: Solver,
  state: State,
  player: Player,
  result: Result,
  list: TurnList,
): Work<void> {
  const { game } = adviser;
  let tried = 0;
  // Moves that win at once come first.
  for (const atOnce of game.rules.goal ? [true, false] : [false]) {
    for (const turn of turns(game, state, player)) {
      if (++tried % 256 === 0) yield;
      if (turn.wins !== atOnce) continue;
      if (sameResult(yield* solver.after(state, player, turn), result) && !list.add(turn)) return;
    }
  }
}

/** With cycles, a move to a lost position may only go round. One that is nearer the end, or past returning, cannot. */
function* progressTurns(adviser: Adviser, solver: Solver, state: State, player: Player, list: TurnList): Work<void> {
  const here = yield* solver.withLength(state, player);
  const found: { readonly turn: Turn; readonly turns: number }[] = [];
  for (const turn of turns(adviser.game, state, player)) {
    const after = turn.wins
      ? { winner: player, turns: -1, component: 0 }
      : yield* solver.withLength(turn.to, turn.next);
    const progress = after.turns < here.turns || after.component !== here.component;
    if (after.winner === player && progress) found.push({ turn, turns: after.turns });
  }
  found.sort((a, b) => a.turns - b.turns).every(({ turn }) => list.add(turn));
}

/** By how much a turn makes the position larger. */
export function growth({ from, into }: Turn): number {
  return magnitude(into) - into.length - magnitude(from);
}

/** Whether a look for cycles finds one. Only the whole graph could rule them out, so the look is bounded. */
async function hasCycle(
  adviser: Adviser,
  solver: Solver,
  state: State,
  player: Player,
  winning: readonly Turn[],
): Promise<boolean> {
  // Where one winning move makes the position smaller and another larger, the larger may well lead back here.
  const changes = winning.map(growth);
  const likely = changes.some((change) => change > 0) && changes.some((change) => change <= 0);
  const steps = CYCLE_STEPS + (likely ? CYCLE_EFFORT * solver.steps : 0);
  const seenAll = !solver.sawCycle && (await adviser.attempt(solver.lookForCycle(state, player), CYCLE_STEPS));
  if (!seenAll && !solver.sawCycle) await adviser.attempt(solver.lookForReturn(state, player), steps);
  return solver.sawCycle;
}

async function bySearch(
  adviser: Adviser,
  state: State,
  player: Player,
  result: Result,
  count: number,
): Promise<TurnList> {
  const { budget, game } = adviser;
  const solver = await adviser.solver();
  let list = new TurnList(count);
  if (ended(game, state, player)) return list;
  await budget.run(searchTurns(adviser, solver, state, player, result, list));
  // The only winning move is the quickest, whatever cycles there are.
  if (result.winner !== player || (list.turns.length < 2 && !list.cut) || solver.isLoopFree(state)) return list;
  if (!(await hasCycle(adviser, solver, state, player, list.turns))) return list;
  list = new TurnList(count);
  await budget.run(progressTurns(adviser, solver, state, player, list));
  return list;
}

async function byVerdict(
  adviser: Adviser,
  state: State,
  player: Player,
  known: Assessment,
  count: number,
): Promise<TurnList> {
  const list = new TurnList(count);
  if (known.verdict?.moves) {
    for await (const turn of verdictTurns(adviser.game, state, player, known.verdict)) if (!list.add(turn)) break;
    list.cut ||= known.verdict.movesCut === true;
    return list;
  }
  const listed = adviser.listTurns(state, player);
  list.cut = listed === undefined;
  let left = listed ? MAX_TRIED / Math.max(1, state.parts.length) : 0;
  for (const turn of listed ?? []) {
    const after = left-- > 0 ? await adviser.tryTurn(player, turn) : undefined;
    list.cut = after === undefined;
    if (!after || (sameResult(after, known) && !list.add(turn))) break;
  }
  const several = list.turns.length > 1 || (list.turns.length > 0 && list.cut);
  if (!several || known.winner !== player || known.score !== undefined) return list;
  // A law knows nothing of cycles. Where the game is small enough, search tells which of its moves get anywhere.
  if (!looksSmall(state)) return list;
  const solver = await adviser.sideSolver();
  const exact = await adviser.attempt(solver.withLength(state, player), CYCLE_STEPS);
  if (exact?.winner !== player || !solver.sawCycle) return list;
  const onward = new TurnList(count);
  await adviser.budget.run(progressTurns(adviser, solver, state, player, onward));
  return onward;
}

export async function bestMoves(
  adviser: Adviser,
  state: State,
  player: Player,
  known: Assessment,
  count: number,
): Promise<TurnList> {
  const lost = known.winner === opponent(player) && known.score === undefined;
  if (count === 0 || lost) return new TurnList(0);
  return (known.verdict ? byVerdict : bySearch)(adviser, state, player, known, count);
}
