// Answers by compiled rules, where they can be had. Undefined leaves the question to the rules as written, which also
// find any fault that the compiled ones stopped at, and give it its message and line.

import type { TypedRules } from "../../lang/reader/rules.js";
import { LONGEST_MASK } from "../../lang/search/schemes.js";
import { fallsApart, hasGrundyValues, type Plan, SMALL_BOX } from "../../lang/search/search.js";
import { CYCLE, type Method, NEAR_GOAL } from "../../lang/search/solvers.js";
import { Unsupported } from "../../lang/syntax.js";
import { isRangeError, LimitError, RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget, Work } from "../../rules/limits.js";
import { isFar } from "../../rules/listing.js";
import { isHuge } from "../../rules/positions.js";
import { isTreeOrGraph, someShape } from "../../rules/shapes.js";
import type { NimSum } from "../search/grundy.js";
import { Difference } from "./audit.js";
import { typedRulesOf } from "./prepared.js";
import { Outgrown, Run, Runaway, type RunOptions, STEP } from "./run.js";
import { Misfit, States } from "./states.js";

export interface CompiledOptions extends RunOptions {
  /** The table serves many unrelated positions, so all of a state stays in its key. */
  readonly shared?: boolean | undefined;
}

export class CompiledSearch {
  /** Whether a search has met a cycle. */
  sawCycle = false;
  private readonly game: AnyGame;
  private readonly budget: Budget;
  private readonly options: CompiledOptions;
  private readonly runs = new Map<string, Run>();
  private typed: TypedRules | undefined;

  /** Most searches are over before a fast program would be ready. */
  private isDraft = true;
  private origin: readonly unknown[] = [];
  /** Of the runs that were dropped. */
  private past = { rounds: 0, listings: 0, sawMove: false };

  constructor(game: AnyGame, budget: Budget, options: CompiledOptions) {
    this.game = game;
    this.budget = budget;
    this.options = options;
    if (budget.compiles) this.read(false);
  }

  get isPossible(): boolean {
    return this.typed !== undefined;
  }

  get size(): number {
    return [...this.runs.values()].reduce((sum, { audit }) => sum + audit.listings, this.past.listings);
  }

  get steps(): number {
    return [...this.runs.values()].reduce((sum, { rounds }) => sum + rounds, this.past.rounds) / STEP;
  }

  get sawMove(): boolean {
    return this.past.sawMove || [...this.runs.values()].some(({ audit }) => audit.sawMove);
  }

  /** Whether play from `parts` is, or may become, a sum. */
  isSum(parts: readonly unknown[]): boolean {
    return parts.length !== 1 || (this.typed !== undefined && fallsApart(this.typed));
  }

  /** Whether a state is a few numbers. Otherwise, in a sum, the searches that know more theory may be the faster. */
  get isSmall(): boolean {
    return this.typed?.fields.every(({ type }) => /^(int|bool)$/.test(type.kind)) ?? false;
  }

  get hasGrundyValues(): boolean {
    return this.typed !== undefined && hasGrundyValues(this.typed) && !this.sawCycle;
  }

  dispose(): void {
    for (const name of this.runs.keys()) this.drop(name);
  }

  *nimSum(parts: readonly unknown[]): Work<NimSum | undefined> {
    const [values, wasDraft]: [number[], boolean] = [[], this.isDraft];
    for (const part of parts) {
      const value = this.hasGrundyValues ? yield* this.valueOf("grundy", [part], true) : undefined;
      if (value === undefined) return undefined;
      values.push(value);
    }
    // The reasons need the values of all the parts in one table.
    if (wasDraft && !this.isDraft && parts.length > 1) return yield* this.nimSum(parts);
    return this.hasGrundyValues ? sumOf(values) : undefined;
  }

  knownNimSum(parts: readonly unknown[]): NimSum | undefined {
    try {
      const values = parts.map((part) => this.runs.get("grundy")?.known(part));
      return values.includes(undefined) || !this.runs.has("grundy") ? undefined : sumOf(values as number[]);
    } catch (error) {
      if (error instanceof Misfit) return undefined;
      throw error;
    }
  }

  /** The mover's lead, Grundy value, or result: 1 for a win, 0 for a draw and -1 for a loss. */
  *valueOf(method: Method, parts: readonly unknown[], aliceMoves: boolean): Work<number | undefined> {
    const isWhole = method !== "grundy" && this.isSum(parts);
    const name = `${method}${isWhole ? " of a sum" : ""}`;
    this.origin = parts;
    while (this.typed && !isHuge(parts)) {
      try {
        return yield* this.runFor(name, this.typed, method, isWhole, parts).valueOf(parts, aliceMoves);
      } catch (error) {
        if (error instanceof Misfit) return undefined;
        this.drop(name);
        if (error instanceof LimitError || this.budget.isAborted) throw error;
        if (!this.recover(error)) return undefined;
      }
    }
    return undefined;
  }

  private read(lenient: boolean): void {
    try {
      this.typed = typedRulesOf(this.game, lenient);
    } catch (error) {
      if (!(error instanceof Unsupported)) this.recover(error);
      this.typed = undefined;
    }
  }

  /** Whether to try again. */
  private recover(error: unknown): boolean {
    if (error instanceof RangeError && error.message === CYCLE) {
      this.sawCycle = true;
      return false;
    }
    if (error instanceof Outgrown) {
      this.isDraft = false;
      return true;
    }
    const isStrict = this.typed?.isLenient === false;
    this.dispose();
    this.typed = undefined;
    if (error instanceof Difference)
      this.budget.warn(
        () =>
          `the compiled rules differ from the rules as written at ${error.message}, so the search goes on with those, more slowly`,
      );
    else if (!(isRangeError(error) || error instanceof RulesError || error instanceof Unsupported))
      this.budget.warn(
        () => `the compiled rules failed (${error}), so the search goes on with the rules as written, more slowly`,
      );
    if (!isRangeError(error) || error instanceof Runaway || !isStrict) return false;
    // The rules may count on a fraction, or on an item that is missing.
    this.read(true);
    return true;
  }

  private drop(name: string): void {
    const run = this.runs.get(name);
    if (!run) return;
    const { rounds, listings, sawMove } = this.past;
    this.past = {
      rounds: rounds + run.rounds,
      listings: listings + run.audit.listings,
      sawMove: sawMove || run.audit.sawMove,
    };
    run.dispose();
    this.runs.delete(name);
  }

  private runFor(name: string, typed: TypedRules, method: Method, isWhole: boolean, parts: readonly unknown[]): Run {
    const known = this.runs.get(name);
    if (known?.keeping.every(({ how }) => how !== "mask")) return known;
    const isPlain = this.options.shared || isWhole || this.game.part !== undefined;
    const fields = isPlain ? [] : States.of(typed.state).fieldsOf(parts[0]);
    const short = fields.map((field) => Array.isArray(field) && field.length <= LONGEST_MASK);
    if (known?.keeping.every(({ how }, at) => how !== "mask" || short[at])) return known;
    const box = fields.reduce<number>(
      (cells, field) =>
        cells * (typeof field === "object" || typeof field === "string" ? Infinity : Math.abs(Number(field)) + 1),
      1,
    );
    const plan: Plan = {
      method,
      isWhole,
      isDraft: this.isDraft,
      fixing: isPlain ? "nothing" : box <= SMALL_BOX && !someShape(this.game.position, isTreeOrGraph) ? "lists" : "all",
      short,
    };
    const onState = (state: unknown): void => {
      if (isFar(state, this.origin)) throw new Runaway();
    };
    this.drop(name);
    const run = new Run(this.game, typed, plan, this.budget, { ...this.options, onState });
    this.runs.set(name, run);
    return run;
  }
}

function sumOf(values: readonly number[]): NimSum {
  const known = values.filter((value) => value !== NEAR_GOAL);
  return { xor: known.reduce((a, b) => a ^ b, 0), nearGoal: values.length - known.length };
}
