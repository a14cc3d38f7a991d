import { Solver } from "../../engine/solver.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget, Work } from "../../rules/limits.js";
import type { Option } from "../../rules/options.js";
import type { Player } from "../../rules/players.js";
import { opening } from "../../rules/referee.js";
import type { Answer, Measure } from "./result.js";

/** Search gave up on the position. */
export const COSTLY = Symbol("costly");
/** The position has no Grundy value. */
export const VALUELESS = Symbol("valueless");

const MAX_OPTIONS = 1_000_000;
const CLOCK_EVERY = 16;

/** The truth, from search on the rules and never from a `solution`. No one position can take all the time. */
export class Oracle {
  /** Whether search has met a cycle or an extra turn that Grundy values do not cover. */
  theoryFailed = false;
  readonly game: AnyGame;
  readonly measure: Measure;
  /** The game with `moves` that keep the deadline. */
  private readonly timed: AnyGame;
  private readonly budget: Budget;
  private solver: Solver;
  private cycled = false;
  private deadline = Infinity;
  private calls = 0;

  constructor(game: AnyGame, measure: Measure, budget: Budget) {
    const { rules } = game;
    // The solver yields after thousands of positions, which is too late when the rules are slow.
    const moves = (state: unknown, player: Player): Iterable<Option<unknown>> => {
      if (++this.calls % CLOCK_EVERY === 0) this.keepDeadline();
      return rules.moves(state, player);
    };
    this.game = game;
    this.timed = { ...game, rules: { ...rules, moves } };
    this.measure = measure;
    this.budget = budget;
    this.solver = new Solver(this.timed, budget, { maxOptions: MAX_OPTIONS });
  }

  get sawCycle(): boolean {
    return this.cycled || this.solver.sawCycle;
  }

  /** The answer at a normalised position, if search finds it within `seconds`. */
  truth(position: unknown, seconds: number): Promise<Answer | typeof COSTLY | typeof VALUELESS> {
    return this.search((solver) => this.value(solver, position), seconds);
  }

  /** Any work on the shared table, for at most `seconds`. */
  async search<T>(query: (solver: Solver) => Work<T>, seconds: number): Promise<T | typeof COSTLY> {
    if (this.budget.due) await this.budget.pause();
    this.deadline = performance.now() + 1000 * seconds;
    const work = query(this.solver);
    try {
      for (;;) {
        const step = work.next();
        if (step.done) return step.value;
        this.keepDeadline();
        if (this.budget.due) await this.budget.pause();
      }
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      if (error.limit === "memory") this.restart();
      return COSTLY;
    } finally {
      work.return(undefined as T);
    }
  }

  dispose(): void {
    this.solver.dispose();
  }

  private restart(): void {
    this.cycled = this.sawCycle;
    this.solver.dispose();
    this.solver = new Solver(this.timed, this.budget, { maxOptions: MAX_OPTIONS });
  }

  private keepDeadline(): void {
    if (performance.now() > this.deadline) throw new LimitError("time", "this position is too costly");
  }

  private *value(solver: Solver, position: unknown): Work<Answer | typeof VALUELESS> {
    const state = opening(this.game, position);
    if (this.measure === "winner") return yield* solver.winner(state, "alice");
    if (this.measure === "score") return yield* solver.score(state, "alice");
    const sum = yield* solver.nimSum(state.parts);
    if (!sum) this.theoryFailed = true;
    return sum?.nearGoal === 0 ? sum.xor : VALUELESS;
  }
}
