import { LimitError } from "../rules/errors.js";
import type { AnyGame, HeapRules } from "../rules/game.js";
import { type Budget, bounded, type Work } from "../rules/limits.js";
import { canList, cannotList, canStart, magnitude } from "../rules/listing.js";
import type { Player } from "../rules/players.js";
import { normalize } from "../rules/positions.js";
import { ended, type PartTurn, type State, stateKey, type Turn, turnKey, turns } from "../rules/referee.js";
import type { Verdict } from "../rules/solution.js";
import type { Method } from "./answer.js";
import type { HeapSolver } from "./heap-verdict.js";
import { type Result, withPoints } from "./result.js";
import type { Solver } from "./solver.js";
import { askSolution, fromVerdict, type MaybePromise, turnOrNone, verdictTurns } from "./verdicts.js";

/** A search that only adds to a solution's answer gives up at a position with more options than this. */
const FEW_OPTIONS = 20_000;
/** Where a solution does not name its moves, this many are tried one by one before the list is called cut. */
export const MAX_TRIED = 200_000;
const MAX_MAGNITUDE = 20_000;
const MAX_POSITIONS = 1_000_000;

export interface Assessment extends Result {
  readonly method: Method;
  readonly compiled?: boolean;
  /** Where the answer did not come from search. */
  readonly verdict?: Verdict;
}

/** Whether the whole graph may be small. Its size is guessed as the product of the different numbers in the state. */
export function looksSmall({ parts }: State): boolean {
  if (magnitude(parts) > MAX_MAGNITUDE) return false;
  const numbers = new Set(parts.flat(Infinity).filter((item) => typeof item === "number"));
  return [...numbers].reduce((count, number) => count * (Math.abs(number) + 1), 1) <= MAX_POSITIONS;
}

function andThen<A, B>(value: MaybePromise<A>, next: (value: A) => MaybePromise<B>): MaybePromise<B> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** Answers about one game, by its `solution` where that speaks and otherwise by search, on one shared table. */
export class Adviser {
  readonly game: AnyGame;
  readonly budget: Budget;
  private readonly searchOnly: boolean;
  private readonly solvers = new Map<number, Solver>();
  private heaps: HeapSolver | undefined;
  private hasSearched = false;

  constructor(game: AnyGame, budget: Budget, options: { readonly search?: boolean | undefined } = {}) {
    this.game = game;
    this.budget = budget;
    this.searchOnly = options.search === true;
  }

  /** The search. It is loaded only now, since an answer by a solution should start quickly. */
  async solver(maxOptions = Infinity): Promise<Solver> {
    let solver = this.solvers.get(maxOptions);
    if (!solver) {
      const { Solver } = await import("./solver.js");
      solver = new Solver(this.game, this.budget, { maxOptions });
      this.solvers.set(maxOptions, solver);
    }
    return solver;
  }

  /** A search that is only worth a few steps. Undefined if it needs more, or more memory than is left. */
  async attempt<T>(work: Work<T>, steps: number): Promise<T | undefined> {
    try {
      return await this.budget.run(bounded(work, steps));
    } catch (error) {
      if (error instanceof LimitError && error.limit !== "time") return undefined;
      throw error;
    }
  }

  /** A search for what a solution does not give, such as the length of play. It gives up where moves are many. */
  sideSolver(): Promise<Solver> {
    return this.solver(FEW_OPTIONS);
  }

  /** The answer, where it needs no search. */
  recall(state: State, player: Player): MaybePromise<Assessment | undefined> {
    if (this.searchOnly) return undefined;
    return andThen(askSolution(this.game, state, player, this.budget), (verdict) => {
      if (!verdict) return this.game.rules.heap && this.byKernel(this.game.rules.heap, state, player);
      return { winner: verdict.winner, score: verdict.score, method: verdict.status ? "law" : "solution", verdict };
    });
  }

  async search(state: State, player: Player): Promise<Assessment> {
    const solver = await this.solver();
    const result = await this.budget.run(solver.result(state, player));
    if (!this.hasSearched) {
      this.hasSearched = true;
      if (!solver.sawMove) (await import("../rules/no-moves.js")).warnOfNoMoves(this.game, this.budget);
    }
    return { ...result, method: solver.method, compiled: solver.wasCompiled };
  }

  assess(state: State, player: Player): MaybePromise<Assessment> {
    return andThen(this.recall(state, player), (known) => known ?? this.search(state, player));
  }

  /** The result of a turn from a state that a solution answered. Undefined where it is beyond a short search. */
  async tryTurn(player: Player, turn: Turn): Promise<(Result & { readonly verdict?: Verdict }) | undefined> {
    if (this.budget.due) await this.budget.pause();
    if (turn.wins) return { winner: player };
    const { to, next } = turn;
    let result: Result | undefined = await this.recall(to, next);
    if (!result && canList(this.game.rules, to.parts, next)) {
      result = await this.attempt((await this.sideSolver()).result(to, next), 250);
    }
    return result && withPoints(result, player, turn.points);
  }

  /** The legal moves, or undefined where there are too many even to start on. */
  listTurns(state: State, player: Player): Iterable<PartTurn> | undefined {
    if (!canStart(this.game.rules, state) || !canList(this.game.rules, state.parts, player)) return undefined;
    return ended(this.game, state, player) ? [] : turns(this.game, state, player);
  }

  /** Up to `count` different legal moves. Where the rules cannot list them, those that the solution names. */
  async someTurns(state: State, player: Player, count: number): Promise<Turn[]> {
    const found = new Map<string, Turn>();
    for await (const turn of this.listTurns(state, player) ?? this.namedTurns(state, player)) {
      if (found.size >= count) break;
      if (!found.has(turnKey(turn))) found.set(turnKey(turn), turn);
    }
    return [...found.values()];
  }

  /** The legal move to `position`, a position of the game's shape. Undefined if there is none. */
  async findTurn(state: State, player: Player, position: unknown): Promise<Turn | undefined> {
    const { game } = this;
    const wanted = normalize(game.position, position);
    const verdict = (await this.recall(state, player))?.verdict;
    if (verdict?.reach) {
      return turnOrNone(game, state, player, await fromVerdict(state, () => verdict.reach?.(wanted)));
    }
    const key = stateKey({ parts: game.part ? (wanted as unknown[]) : [wanted], apart: false });
    const listed = this.listTurns(state, player);
    if (!listed) throw cannotList(state, "Choose one by its number.");
    for (const turn of listed) {
      if (stateKey(turn.to) === key) return turn;
      if (this.budget.due) await this.budget.pause();
    }
    return undefined;
  }

  private async byKernel(heap: HeapRules, state: State, player: Player): Promise<Assessment> {
    this.heaps ??= new (await import("./heap-verdict.js")).HeapSolver(heap, this.budget);
    const verdict = await this.heaps.verdict(state, player);
    return { winner: verdict.winner, method: "heap kernel", verdict };
  }

  private async *namedTurns(state: State, player: Player): AsyncGenerator<Turn> {
    const verdict = (await this.recall(state, player))?.verdict;
    if (!verdict?.moves) throw cannotList(state, "Try a smaller position.");
    yield* verdictTurns(this.game, state, player, verdict);
    const option = verdict.winner === player ? undefined : await fromVerdict(state, () => verdict.resist?.());
    const turn = turnOrNone(this.game, state, player, option);
    if (turn) yield turn;
  }
}
