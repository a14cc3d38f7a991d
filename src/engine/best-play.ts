import type { Work } from "../rules/limits.js";
import { cannotList } from "../rules/listing.js";
import { opponent, type Player } from "../rules/players.js";
import { ended, type PartTurn, type State, type Turn, turns } from "../rules/referee.js";
import { type Adviser, type Assessment, looksSmall, MAX_TRIED } from "./adviser.js";
import { bestMoves, growth } from "./best-moves.js";
import type { ResultWithLength, Solver } from "./solver.js";
import { fromVerdict, turnOrNone } from "./verdicts.js";

// The length of best play needs the whole graph, which a sum or a solution never builds. It is tried within these.
const MAX_PARTS = 12;
const FIRST_STEPS = 150;
const LATER_STEPS = 25;

/** Chooses the moves of one game. The winner hurries and the loser delays: exactly, where the graph is small enough. */
export class BestPlay {
  /** How many moves kept the result but were not chosen by the length of play. */
  guesses = 0;
  private readonly adviser: Adviser;
  private failures = 0;
  private turnsToWait = 0;

  constructor(adviser: Adviser) {
    this.adviser = adviser;
  }

  /** The move of best play. Undefined when play is over. */
  async next(state: State, player: Player): Promise<Turn | undefined> {
    const { adviser } = this;
    const { budget, game } = adviser;
    if (ended(game, state, player)) return undefined;
    const known = await adviser.assess(state, player);
    if (game.kind === "scored") return this.byMoves(state, player, known);
    if (known.verdict?.bestLine) return this.byVerdict(state, player, known);
    const solver = await (known.verdict ? adviser.sideSolver() : adviser.solver());
    const exact = await this.tryLength(solver, state, player, known);
    if (exact) return budget.run(this.byLength(solver, state, player, exact));
    if (known.verdict) return this.byVerdict(state, player, known);
    const turn = await budget.run(this.bySize(solver, state, player, known));
    if (solver.sawCycle) return this.next(state, player);
    if (turn && !turn.wins) this.guesses++;
    return turn;
  }

  private async tryLength(
    solver: Solver,
    state: State,
    player: Player,
    known: Assessment,
  ): Promise<ResultWithLength | undefined> {
    // With cycles, only the length of play makes sure that the winner gets anywhere.
    if (solver.sawCycle && !known.verdict) return this.adviser.budget.run(solver.withLength(state, player));
    if (state.parts.length > MAX_PARTS || (known.verdict && !looksSmall(state))) return undefined;
    if (this.turnsToWait-- > 0 && !solver.knowsLength(state, player)) return undefined;
    // A costly search for the winner justifies a costlier one for the length.
    const extra = known.verdict || (known.method === "Grundy values" && state.apart) ? 0 : 4 * solver.steps;
    const steps = this.failures === 0 ? FIRST_STEPS + extra : LATER_STEPS;
    const exact = await this.adviser.attempt(solver.withLength(state, player), steps);
    // After each failure, more turns pass before the next try.
    if (!exact) this.turnsToWait = Math.floor(1.3 ** this.failures++) - 1;
    return exact ?? (solver.sawCycle && !known.verdict ? this.tryLength(solver, state, player, known) : undefined);
  }

  private *byLength(solver: Solver, state: State, player: Player, here: ResultWithLength): Work<Turn | undefined> {
    let quickest: Turn | undefined;
    for (const turn of turns(this.adviser.game, state, player)) {
      if (turn.wins) return turn;
      const after = yield* solver.withLength(turn.to, turn.next);
      if (after.winner !== here.winner || (here.winner !== "draw" && after.turns + 1 !== here.turns)) continue;
      // A move to the goal is plainer than an equally quick one that leaves the other side stuck.
      if (here.turns > 1 || !this.adviser.game.rules.goal) return turn;
      quickest ??= turn;
    }
    return quickest;
  }

  private async byMoves(state: State, player: Player, known: Assessment): Promise<Turn | undefined> {
    const { turns, cut } = await bestMoves(this.adviser, state, player, known, 1);
    const mayBeSlow = cut && known.winner === player && known.score === undefined && !known.verdict?.bestLine;
    if (mayBeSlow && !turns[0]?.wins) this.guesses++;
    if (turns.length > 0 || !cut) return turns[0];
    throw cannotList(state, "Try a smaller position.");
  }

  private async byVerdict(state: State, player: Player, known: Assessment): Promise<Turn | undefined> {
    const { adviser } = this;
    const { verdict } = known;
    if (known.winner !== opponent(player)) return this.byMoves(state, player, known);
    if (!verdict?.resist) {
      const [first] = await adviser.someTurns(state, player, 1);
      if (first) this.guesses++;
      return first;
    }
    const option = await fromVerdict(state, () => verdict.resist?.());
    const turn = turnOrNone(adviser.game, state, player, option);
    if (turn && !verdict.bestLine) this.guesses++;
    return turn;
  }

  /**
   * The winner leaves as little as possible. The loser leaves as much, and keeps away from the goal. Among many parts,
   * the first that has such a move is taken, or each turn would list the moves of them all.
   */
  private *bySize(solver: Solver, state: State, player: Player, known: Assessment): Work<Turn | undefined> {
    const losing = known.winner === opponent(player);
    let sized: { readonly turn: PartTurn; readonly change: number }[] = [];
    let fallback: Turn | undefined;
    function* choose(): Work<Turn | undefined> {
      sized.sort((a, b) => (losing ? b.change - a.change : a.change - b.change));
      fallback ??= sized[0]?.turn;
      for (const { turn } of sized) {
        if (losing && !solver.knownNimSum(turn.into)?.nearGoal) return turn;
        if (!losing && (yield* solver.after(state, player, turn)).winner === known.winner) return turn;
      }
      sized = [];
      return undefined;
    }
    for (const turn of turns(this.adviser.game, state, player)) {
      if (turn.wins) return turn;
      const nextPart = state.parts.length > MAX_PARTS && sized.length > 0 && sized[0].turn.index !== turn.index;
      const chosen = nextPart ? yield* choose() : undefined;
      if (chosen) return chosen;
      if (sized.push({ turn, change: growth(turn) }) % 256 === 0) yield;
      if (losing && sized.length === MAX_TRIED) break;
    }
    return (yield* choose()) ?? fallback;
  }
}
