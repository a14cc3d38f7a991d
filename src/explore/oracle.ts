import { Solver } from "../engine/solver.js";
import { LimitError } from "../rules/errors.js";
import type { AnyGame } from "../rules/game.js";
import type { Integer } from "../rules/integer.js";
import { type Budget, until, type Work } from "../rules/limits.js";
import { magnitude } from "../rules/listing.js";
import type { Player, Winner } from "../rules/players.js";
import { normalize } from "../rules/positions.js";
import { ended, isPosition, opening, present, type State, turns } from "../rules/referee.js";

/** What is asked of a position, with Alice to move. */
export type Measure = "winner" | "score" | "grundy";

/** A winner, a lead or a Grundy value. A law that is false gives "bob", which also agrees with a draw. */
export type Answer = Winner | Integer;

/** Search gave up on the position. */
export const COSTLY = Symbol("costly");
/** The position has no Grundy value. */
export const VALUELESS = Symbol("valueless");

export interface OracleOptions {
  /** Alice's lead in a scored game, and else the winner, unless given. */
  readonly measure?: Measure;
  /** Search gives up on a position with more options. */
  readonly maxOptions?: number;
  /** No clock has a say in how search goes, so `effort` is the same on every machine. */
  readonly isSteady?: boolean;
}

const EFFORT_OF_PAUSE = 200;
/** For each unit of a position's magnitude, as `start` may loop that far. */
const EFFORT_OF_START = 0.002;

/** The positions that one move of `player` leads to, among the first `most` moves. */
export function* optionsOf(game: AnyGame, position: unknown, player: Player, most: number): Generator<unknown> {
  const state = opening(game, position);
  if (game.rules.start || ended(game, state, player)) return;
  for (const { to } of turns(game, state, player)) {
    if (isPosition(game, to)) yield present(game, to);
    if (--most === 0) return;
  }
}

/** The truth, from search on the rules and never from a `solution`. All questions share one table. */
export class Oracle {
  /** Whether search has met a cycle or an extra turn that Grundy values do not cover. */
  theoryFailed = false;
  /** How many answers were draws. */
  draws = 0;
  readonly game: AnyGame;
  readonly measure: Measure;
  private readonly budget: Budget;
  private readonly newSolver: () => Solver;
  private solver: Solver;
  private cycled = false;
  private deadline = Infinity;
  private mostEffort = Infinity;
  /** The effort that the present table does not show. */
  private otherEffort = 0;

  constructor(game: AnyGame, budget: Budget, { measure, maxOptions = 1_000_000, isSteady }: OracleOptions = {}) {
    this.game = game;
    this.measure = measure ?? (game.kind === "scored" ? "score" : "winner");
    this.budget = budget;
    this.newSolver = () =>
      new Solver(game, budget, { maxOptions, isSteady, shared: true, isLate: () => this.isLate() });
    this.solver = this.newSolver();
  }

  get sawCycle(): boolean {
    return this.cycled || this.solver.sawCycle;
  }

  /** The work so far, as `Solver` counts it. */
  get effort(): number {
    return this.otherEffort + this.solver.effort;
  }

  /** Notes work of the rules that search does not see. */
  addEffort(effort: number): void {
    this.otherEffort += effort;
  }

  /** The search for the answer at `position`. It throws a `LimitError` where that is too large. */
  answer(position: unknown, measure = this.measure): Work<Answer | typeof VALUELESS> {
    const { game } = this;
    if (game.rules.start) this.addEffort(EFFORT_OF_START * magnitude(position));
    return this.ask((solver) => this.measured(solver, opening(game, normalize(game.position, position)), measure));
  }

  /** The answer, if search finds it within `seconds`. */
  truth(position: unknown, seconds: number): Promise<Answer | typeof COSTLY | typeof VALUELESS> {
    return this.within(seconds, this.answer(position));
  }

  /** Any work on the table. One that is full is dropped, so that later questions have room. */
  *ask<T>(query: (solver: Solver) => Work<T>): Work<T> {
    try {
      return yield* query(this.solver);
    } catch (error) {
      if (error instanceof LimitError && error.limit === "memory") {
        this.cycled = this.sawCycle;
        this.otherEffort = this.effort;
        this.solver.dispose();
        this.solver = this.newSolver();
      }
      throw error;
    }
  }

  /** Runs work from `ask` for at most `seconds`, so that no one position takes all the time. */
  async within<T>(seconds: number, work: Work<T>): Promise<T | typeof COSTLY> {
    if (this.budget.due) await this.budget.pause();
    this.deadline = performance.now() + 1000 * seconds;
    try {
      return await this.budget.run(until(work, () => this.isLate(), COSTLY));
    } catch (error) {
      if (error instanceof LimitError) return COSTLY;
      throw error;
    } finally {
      this.deadline = Infinity;
    }
  }

  /** `within`, by effort and not by the clock. */
  *withinEffort<T>(effort: number, work: Work<T>): Work<T | typeof COSTLY> {
    let least = this.effort;
    const isOver = (): boolean => {
      // Some searches count nothing but their pauses.
      least += EFFORT_OF_PAUSE;
      this.addEffort(Math.max(0, least - this.effort));
      return this.isLate();
    };
    this.mostEffort = least + effort;
    try {
      return yield* until(work, isOver, COSTLY);
    } catch (error) {
      if (error instanceof LimitError) return COSTLY;
      throw error;
    } finally {
      this.mostEffort = Infinity;
    }
  }

  dispose(): void {
    this.solver.dispose();
  }

  private isLate(): boolean {
    return this.mostEffort < Infinity ? this.effort > this.mostEffort : performance.now() > this.deadline;
  }

  private *measured(solver: Solver, state: State, measure: Measure): Work<Answer | typeof VALUELESS> {
    if (measure === "score") return yield* solver.score(state, "alice");
    if (measure === "winner") {
      const winner = yield* solver.winner(state, "alice");
      if (winner === "draw") this.draws++;
      return winner;
    }
    const sum = yield* solver.nimSum(state.parts);
    if (!sum) this.theoryFailed = true;
    return sum?.nearGoal === 0 ? sum.xor : VALUELESS;
  }
}
