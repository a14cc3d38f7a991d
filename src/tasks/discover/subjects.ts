// The questions that discovery asks of a game. Every answer comes from search on the rules.
import { Solver } from "../../engine/solver.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget, Work } from "../../rules/limits.js";
import { normalize } from "../../rules/positions.js";
import { ended, isAdmissible, isPosition, opening, present, type State, turns } from "../../rules/referee.js";
import { LARGEST } from "./operators.js";
import type { Subject } from "./survey.js";

const MOST_OPTIONS = 200_000;
const OPTIONS_SAMPLED = 200;
const REPLY_MS = 3;

export class Oracle {
  readonly game: AnyGame;
  /** How many positions were found to be drawn. */
  draws = 0;
  private readonly budget: Budget;
  private readonly others: Oracle[] = [];
  private solver: Solver;

  constructor(game: AnyGame, budget: Budget) {
    this.game = game;
    this.budget = budget;
    this.solver = this.freshSolver();
  }

  /** An oracle for another game, which is disposed of with this one. */
  beside(game: AnyGame): Oracle {
    const other = new Oracle(game, this.budget);
    this.others.push(other);
    return other;
  }

  dispose(): void {
    this.solver.dispose();
    for (const other of this.others) other.dispose();
  }

  /** Whether Alice wins, or her lead. */
  outcomes(): Subject {
    const { game } = this;
    return {
      shape: game.position,
      numeric: game.kind === "scored",
      admits: (position) => isAdmissible(game, position),
      answer: (position) => this.outcome(position),
      options: (position) => this.options(position),
      reply: (position) => (game.kind === "impartial" ? this.reply(position) : undefined),
    };
  }

  /** Whether play is drawn. */
  drawn(): Subject {
    return { ...this.outcomes(), answer: (position) => this.isDrawn(position), reply: undefined };
  }

  /** Undefined where the theory does not hold, or a part is one move from the goal. */
  grundy(position: unknown): Work<number | undefined> {
    return this.renewing((solver) => solver.grundy(this.start(position)));
  }

  /** Whether a move from `position` reaches the goal. */
  isNearGoal(position: unknown): boolean {
    for (const turn of turns(this.game, this.start(position), "alice")) if (turn.wins) return true;
    return false;
  }

  private start(position: unknown): State {
    return opening(this.game, normalize(this.game.position, position));
  }

  private freshSolver(): Solver {
    return new Solver(this.game, this.budget, { maxOptions: MOST_OPTIONS });
  }

  /** A full table is dropped, so that later questions have room. */
  private *renewing<T>(query: (solver: Solver) => Work<T>): Work<T> {
    try {
      return yield* query(this.solver);
    } catch (error) {
      if (error instanceof LimitError && error.limit === "memory") {
        this.solver.dispose();
        this.solver = this.freshSolver();
      }
      throw error;
    }
  }

  private *isDrawn(position: unknown): Work<number> {
    return Number((yield* this.renewing((solver) => solver.winner(this.start(position), "alice"))) === "draw");
  }

  private *outcome(position: unknown): Work<number | undefined> {
    const { winner, score } = yield* this.renewing((solver) => solver.result(this.start(position), "alice"));
    if (score !== undefined) return Math.abs(Number(score)) < LARGEST ? Number(score) : undefined;
    if (winner === "draw") this.draws++;
    return Number(winner === "alice");
  }

  /** The states one move on that are positions. */
  private *successors(position: unknown): Generator<State> {
    const { game } = this;
    const state = this.start(position);
    if (game.rules.start || ended(game, state, "alice")) return;
    for (const { to, wins } of turns(game, state, "alice")) if (!wins && isPosition(game, to)) yield to;
  }

  private options(position: unknown): unknown[] {
    const options: unknown[] = [];
    for (const state of this.successors(position))
      if (options.push(present(this.game, state)) === OPTIONS_SAMPLED) break;
    return options;
  }

  /** Search tries the options in order until one is lost, so those before it are in the table. */
  private reply(position: unknown): unknown {
    const end = performance.now() + REPLY_MS;
    for (const state of this.successors(position)) {
      const work = this.renewing((solver) => solver.winner(state, "alice"));
      const step = work.next();
      work.return("draw");
      if (step.value === "bob") return present(this.game, state);
      if (!step.done || performance.now() > end) break;
    }
    return undefined;
  }
}
