import { LimitError } from "../rules/errors.js";
import type { AnyGame, Rules } from "../rules/game.js";
import { type Integer, negate } from "../rules/integer.js";
import type { Budget, Work } from "../rules/limits.js";
import { magnitude } from "../rules/listing.js";
import { leader, opponent, type Player, type Winner } from "../rules/players.js";
import type { PartTurn, State } from "../rules/referee.js";
import { factsOf, type ValueFacts } from "../theory/values/facts.js";
import type { Method } from "./answer.js";
import { type CompiledOptions, CompiledSearch } from "./compiled/compiled.js";
import { FormSearch } from "./form-search.js";
import { PartGraph, STEP, TheoryFails } from "./parts.js";
import { type Result, withPoints } from "./result.js";
import { GrundySolver, isWon, type NimSum } from "./search/grundy.js";
import { OutcomeSearch } from "./search/outcome.js";
import { race } from "./search/race.js";
import { Retrograde } from "./search/retrograde.js";
import { canReturn } from "./search/returns.js";
import { ScoreSearch } from "./search/score.js";
import { WholeGraph, winnerOf } from "./whole.js";

/** With more parts than this, a move's value is worked out from the one part that changed. */
const FEW_PARTS = 8;
/** In a race, the compiled rules get this many steps alone, and then a sixteenth of them. */
const HEAD_START = 8;
const CLOCK_EVERY = 16;
/** For an option and a unit of magnitude as written, and for a step and a state of compiled rules. A small state is a few numbers. */
const EFFORT = { option: 1, magnitude: 0.002, smallStep: 350, smallState: 0.15, step: 1500, state: 1.5 };

/** A result with the length of best play. Play can come back to a state only within its `component`. */
export interface ResultWithLength extends Result {
  readonly turns: number;
  readonly component: number;
}

/** A search yields after thousands of positions, which is too late when the rules are slow. */
function interruptible(rules: Rules, isLate: () => boolean, onMoves?: (state: unknown) => void): Rules {
  let calls = 0;
  const moves: Rules["moves"] = (state, player) => {
    onMoves?.(state);
    if (++calls % CLOCK_EVERY === 0 && isLate()) throw new LimitError("time", "this position is too costly");
    return rules.moves(state, player);
  };
  return { ...rules, moves };
}

function* unlessTheoryFails<T>(work: Work<T>): Work<T | undefined> {
  try {
    return yield* work;
  } catch (error) {
    if (error instanceof TheoryFails) return undefined;
    throw error;
  }
}

/**
 * Exact search on a game's rules, never its `solution`. It chooses the method, and all its queries share one table.
 * A query that is dropped or hits a limit leaves it usable. Run one query at a time.
 */
export class Solver {
  /** How the last answer was found. */
  method: Method = "outcome search";
  /** Whether compiled rules found the last answer. */
  wasCompiled = false;
  private readonly compiled: CompiledSearch;
  /** Whether the rules as written have won a race with the compiled ones. */
  private wonRace = false;
  private readonly parts: PartGraph;
  private readonly whole: WholeGraph;
  private readonly nimbers: GrundySolver | undefined;
  private readonly outcomes: OutcomeSearch;
  private readonly retrograde: Retrograde;
  private readonly scores: ScoreSearch | undefined;
  private forms: FormSearch | undefined;
  /** Of the states that the rules as written were given. Their loops cannot be counted, and may run that far. */
  private magnitudes = 0;
  private formsWon = false;
  private formsFail = false;
  private base: { readonly state: State; readonly sum: NimSum | undefined } | undefined;

  constructor(game: AnyGame, budget: Budget, options: CompiledOptions = {}) {
    const onMoves = (state: unknown): void => {
      this.magnitudes += magnitude(state);
    };
    const rules = options.isLate
      ? interruptible(game.rules, options.isLate, options.isSteady ? onMoves : undefined)
      : game.rules;
    this.compiled = new CompiledSearch(game, budget, options);
    this.parts = new PartGraph(rules, budget, options.maxOptions);
    this.whole = new WholeGraph(this.parts);
    this.nimbers = rules.kind === "impartial" && !rules.misere ? new GrundySolver(this.parts) : undefined;
    this.outcomes = new OutcomeSearch(this.whole);
    this.retrograde = new Retrograde(this.whole);
    this.scores = rules.kind === "scored" ? new ScoreSearch(this.whole) : undefined;
  }

  /** How many positions are in the table. */
  get size(): number {
    return this.parts.size + this.compiled.size;
  }

  /** How many steps of `Work` all queries have taken. */
  get steps(): number {
    return Math.ceil(this.parts.effort / STEP + this.compiled.steps);
  }

  /** The work of all queries, in microseconds of a usual machine. It is counted, not timed. */
  get effort(): number {
    const { parts, compiled } = this;
    const state = compiled.isSmall ? EFFORT.smallState : EFFORT.state;
    return (
      EFFORT.option * parts.effort +
      EFFORT.magnitude * this.magnitudes +
      (compiled.isSmall ? EFFORT.smallStep : EFFORT.step) * compiled.steps +
      state * compiled.size
    );
  }

  /** The last position that search met, in words, if it is so far from the first that play may have no end. */
  runaway(): string | undefined {
    return this.parts.runaway();
  }

  get sawMove(): boolean {
    return this.parts.sawMove || this.compiled.sawMove;
  }

  get sawCycle(): boolean {
    return this.retrograde.sawCycle || this.compiled.sawCycle;
  }

  /** Play has gone round, which a pruned search may never see. */
  noteCycle(): void {
    this.retrograde.sawCycle = true;
  }

  /** Gives the table's memory back to the budget. */
  dispose(): void {
    this.parts.memory.dispose();
    this.forms?.dispose();
    this.compiled.dispose();
  }

  *winner(state: State, player: Player): Work<Winner> {
    if (this.scores) return leader(yield* this.score(state, player));
    return yield* this.either(state.parts, this.compiledWinner(state.parts, player), this.writtenWinner(state, player));
  }

  /** By the compiled rules, unless they give up. In a sum, theory may beat their speed, so there the two race. */
  private *either<T>(parts: readonly unknown[], compiled: Work<T | undefined>, written: Work<T>): Work<T> {
    const races = this.compiled.isSum(parts) && !(this.compiled.hasGrundyValues && this.compiled.isSmall);
    this.wasCompiled = false;
    if (!this.compiled.isPossible) return yield* written;
    const quick = { hasGivenUp: false };
    const answer = yield* race(this.unlessGivenUp(compiled, quick), written, (steps) =>
      quick.hasGivenUp ? 1 : !races ? 0 : this.wonRace || steps >= HEAD_START ? 15 / 16 : 0,
    );
    this.wonRace ||= !this.wasCompiled && !quick.hasGivenUp;
    return answer;
  }

  // These are methods because V8 gives each new generator function a prototype, which costs more than a known answer does.
  private *unlessGivenUp<T>(compiled: Work<T | undefined>, status: { hasGivenUp: boolean }): Work<T> {
    const answer = yield* compiled;
    status.hasGivenUp = answer === undefined;
    while (answer === undefined) yield;
    this.wasCompiled = true;
    return answer;
  }

  private *writtenScore(scores: ScoreSearch, state: State, player: Player): Work<Integer> {
    return yield* scores.solve(this.whole.node(this.parts.add(state.parts), player));
  }

  private *writtenNimSum(nimbers: GrundySolver, parts: readonly unknown[]): Work<NimSum | undefined> {
    return yield* unlessTheoryFails(nimbers.sum(this.parts.add(parts)));
  }

  private *compiledWinner(parts: readonly unknown[], player: Player): Work<Winner | undefined> {
    const { compiled } = this;
    const isSum = compiled.isSum(parts);
    const sum = compiled.knownNimSum(parts) ?? (isSum ? yield* compiled.nimSum(parts) : undefined);
    if (sum) {
      this.method = isSum ? "Grundy values" : "outcome search";
      return isWon(sum) ? player : opponent(player);
    }
    if (isSum && hasCanonicalForms(this.parts.rules)) return undefined;
    for (const method of ["outcome", "retrograde"] as const) {
      const result =
        this.sawCycle === (method === "retrograde")
          ? yield* compiled.valueOf(method, parts, player === "alice")
          : undefined;
      if (result === undefined) continue;
      this.method = method === "outcome" ? "outcome search" : "retrograde analysis";
      return result === 0 ? "draw" : result > 0 ? player : opponent(player);
    }
    return undefined;
  }

  private *writtenWinner(state: State, player: Player): Work<Winner> {
    const ids = this.parts.add(state.parts);
    const won = this.nimbers && (yield* unlessTheoryFails(this.nimbers.wins(ids)));
    if (won !== undefined) {
      this.method = this.parts.hasSplit ? "Grundy values" : "outcome search";
      return won ? player : opponent(player);
    }
    // Once a cycle is known, a search that gives up at cycles would only be repeated in vain.
    const winner = this.sawCycle ? undefined : yield* unlessTheoryFails(this.loopFreeWinner(ids, player));
    return winner ?? (yield* this.withLength(state, player)).winner;
  }

  /** The canonical form of `parts`, after an answer by that method. */
  *valueOf(parts: readonly unknown[]): Work<ValueFacts | undefined> {
    const { forms } = this;
    return forms && (yield* factsOf(forms.forms, yield* forms.value(this.parts.add(parts))));
  }

  /** Alice's lead, in a scored game. */
  *score(state: State, player: Player): Work<Integer> {
    const { scores } = this;
    if (!scores) throw new TypeError("only a scored game has a score");

    const lead = yield* this.either<Integer>(
      state.parts,
      this.compiled.valueOf("score", state.parts, player === "alice"),
      this.writtenScore(scores, state, player),
    );
    this.method = "score minimax";
    return player === "alice" ? lead : negate(lead);
  }

  *result(state: State, player: Player): Work<Result> {
    if (!this.scores) return { winner: yield* this.winner(state, player) };
    const score = yield* this.score(state, player);
    return { winner: leader(score), score };
  }

  /** The result of the game from `state` when `player` plays `turn`. The score counts the turn's points. */
  *after(state: State, player: Player, turn: PartTurn): Work<Result> {
    if (turn.wins) return { winner: player };
    const sum = state.parts.length > FEW_PARTS ? yield* this.nimSumAfter(state, turn) : undefined;
    if (sum) return { winner: isWon(sum) ? turn.next : opponent(turn.next) };
    return withPoints(yield* this.result(turn.to, turn.next), player, turn.points);
  }

  /** Undefined where Sprague-Grundy theory does not hold. */
  *nimSum(parts: readonly unknown[]): Work<NimSum | undefined> {
    const { nimbers } = this;
    const sum =
      nimbers &&
      (yield* this.either(parts.slice(0, 1), this.compiled.nimSum(parts), this.writtenNimSum(nimbers, parts)));
    if (sum) this.method = "Grundy values";
    return sum;
  }

  *nimSumAfter(state: State, turn: PartTurn): Work<NimSum | undefined> {
    if (this.base?.state !== state) this.base = { state, sum: yield* this.nimSum(state.parts) };
    const all = this.base.sum;
    const before = all && (yield* this.nimSum([state.parts[turn.index]]));
    const after = before && (yield* this.nimSum(turn.into));
    if (!all || !before || !after) return undefined;
    return { xor: all.xor ^ before.xor ^ after.xor, nearGoal: all.nearGoal - before.nearGoal + after.nearGoal };
  }

  /** Undefined where the theory does not hold, and where a part is one move from the goal. */
  *grundy(state: State): Work<number | undefined> {
    const sum = yield* this.nimSum(state.parts);
    return sum?.nearGoal === 0 ? sum.xor : undefined;
  }

  /** The sum of `parts` if it needs no more search. */
  knownNimSum(parts: readonly unknown[]): NimSum | undefined {
    return this.compiled.knownNimSum(parts) ?? this.nimbers?.known(this.parts.add(parts));
  }

  /** Whether the search has seen all that can follow from `state`, and no cycle in it. */
  isLoopFree(state: State): boolean {
    if (this.scores) return true;
    return !this.nimbers?.pruned && !this.parts.rules.goal && this.knownNimSum(state.parts) !== undefined;
  }

  /** Explores all that can follow, depth first, for `sawCycle`. True if it gets to the end. */
  *lookForCycle(state: State, player: Player): Work<true> {
    for (const node of this.cycleRoots(state, player)) yield* this.retrograde.solve(node);
    return true;
  }

  /** Explores from `state` outwards, and notes a cycle if play can come back to it. */
  *lookForReturn(state: State, player: Player): Work<void> {
    for (const node of this.cycleRoots(state, player)) {
      if (yield* canReturn(this.whole, node)) return this.noteCycle();
    }
  }

  knowsLength(state: State, player: Player): boolean {
    return this.retrograde.knows(this.whole.node(this.parts.add(state.parts), player));
  }

  /** The winner and the length of best play, from the whole graph. Not for a scored game. */
  *withLength(state: State, player: Player): Work<ResultWithLength> {
    const { outcome, turns, component } = yield* this.retrograde.solve(
      this.whole.node(this.parts.add(state.parts), player),
    );
    this.method = "retrograde analysis";
    return { winner: winnerOf(outcome, player), turns, component };
  }

  /** In an impartial sum a cycle lies within one part, so the parts are explored apart. */
  private cycleRoots(state: State, player: Player): number[] {
    const ids = this.parts.add(state.parts);
    const groups = this.parts.rules.kind === "impartial" ? [...new Set(ids)].map((id) => [id]) : [ids];
    return groups.map((group) => this.whole.node(group, player));
  }

  // Adding the values of parts beats a search of their sum, unless one part is large. So the two race.
  private loopFreeWinner(ids: readonly number[], player: Player): Work<Winner> {
    const { parts } = this;
    if (!hasCanonicalForms(parts.rules)) return this.byOutcome(ids, player);
    const share = (): number =>
      !parts.hasSplit || this.formsFail ? 0 : ids.length > 1 || this.formsWon ? 3 / 4 : 1 / 4;
    return race(this.byOutcome(ids, player), this.byForms(ids, player), share);
  }

  private *byOutcome(ids: readonly number[], player: Player): Work<Winner> {
    const outcome = yield* this.outcomes.solve(this.whole.node(ids, player));
    this.method = "outcome search";
    return winnerOf(outcome, player);
  }

  private *byForms(ids: readonly number[], player: Player): Work<Winner> {
    try {
      this.forms ??= new FormSearch(this.parts);
      const winner = yield* this.forms.winner(ids, player);
      this.method = "canonical forms";
      this.formsWon = true;
      return winner;
    } catch (error) {
      if (!(error instanceof TheoryFails || (error instanceof LimitError && error.limit !== "time"))) throw error;
      this.formsFail = true;
      this.forms?.dispose();
      this.forms = undefined;
      // The race gives this no more steps, and the other search goes on alone.
      for (;;) yield;
    }
  }
}

function hasCanonicalForms({ kind, misere, goal, ending }: Rules): boolean {
  return kind === "partizan" && !misere && !goal && !ending;
}
