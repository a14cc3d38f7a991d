// One compiled search with its table, as work that can be paused.
import type { Running } from "../../backends/javascript.js";
import type { TypedRules } from "../../lang/reader/rules.js";
import { holdsMap, type Keeping } from "../../lang/search/layout.js";
import type { Plan } from "../../lang/search/search.js";
import { marksOf } from "../../lang/search/solvers.js";
import { sameData } from "../../rules/data.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget, Work } from "../../rules/limits.js";
import { compare } from "../../rules/positions.js";
import { Audit, type Auditing } from "./audit.js";
import { preparedFor } from "./prepared.js";
import { States } from "./states.js";

/** In rounds of the compiled loops: between two looks at the clock, in one step of `Work`, and between two pauses. */
const TANK = 2 ** 13;
export const STEP = 2 ** 15;
const SLICE = 2 ** 18;
/** In rounds too: what a new state costs, how long a draft runs, and how long the moves of one state may take. */
const NEW_STATE = 16;
const LONGEST_DRAFT = 2 ** 20;
const LONGEST_LISTING = 2 ** 28;
const SMALL_BYTES = 2 ** 16;

/** A draft has run for so long that a faster program will pay for its compiling. */
export class Outgrown extends Error {}

/** Play, or one call of the rules, has gone so far that it may have no end. The search on the rules as written says so. */
export class Runaway extends RangeError {}

export interface RunOptions extends Auditing {
  /** Search gives up on a state that has far more options than this. */
  readonly maxOptions?: number | undefined;
  /** Whether the caller wants to stop. */
  readonly isLate?: (() => boolean) | undefined;
  /** The search pauses by its rounds alone, so it takes the same steps on every machine. */
  readonly isSteady?: boolean | undefined;
}

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  // A few items stand for all, and the least of them, so that one long list among many does not count many times.
  if (Array.isArray(value))
    return 48 + value.length * (8 + Math.min(...[0, value.length >> 1, -1].map((at) => bytesIn(value.at(at)))));
  return typeof value === "object" && value !== null
    ? Object.values(value).reduce<number>((sum, part) => sum + bytesIn(part), 0)
    : 0;
}

type Items = ArrayLike<unknown>;

/** The numbers that stand for `value` in a key, while play started from `given`. */
function numbersFor(keeping: Keeping, value: unknown, given: unknown): unknown[] | undefined {
  if (keeping.how === "plain") return [value];
  if (keeping.how === "fixed")
    return value === given || (!holdsMap(keeping.field.type) && sameData(value, given)) ? [] : undefined;
  const [items, whole] = [value as Items, given as Items];
  if (keeping.how === "mask") {
    let [mask, found] = [0, 0];
    for (let at = 0; at < whole.length && found < items.length; at++)
      if (sameData(whole[at], items[found])) [mask, found] = [mask | (1 << at), found + 1];
    return found === items.length ? [mask] : undefined;
  }
  const last = whole.length - items.length;
  for (let from = keeping.to ? 0 : last; from >= 0 && from <= (keeping.from ? last : Math.min(last, 0)); from++) {
    let at = 0;
    while (at < items.length && sameData(items[at], whole[from + at])) at++;
    if (at === items.length) return [...(keeping.from ? [from] : []), ...(keeping.to ? [from + at] : [])];
  }
  return undefined;
}

/** After an exception it cannot be used again. */
export class Run {
  readonly audit: Audit;
  readonly plan: Plan;
  readonly keeping: readonly Keeping[];
  private readonly states: States;
  private readonly budget: Budget;
  private readonly options: RunOptions;
  private readonly entries: Readonly<Record<"enter" | "ask" | "look" | "goOn", Running>>;
  private readonly globals: () => unknown[] = () => [];
  private readonly open: number;
  private readonly fuel = new Int32Array([TANK]);
  private given: unknown[] | undefined;
  private claimed = 0;
  private filled = TANK;
  /** In rounds: when to pause, when the state that was taken up last began, and before when that must not be left. */
  private pauseAt = 0;
  private resumedAt = 0;
  private grace = -1;
  /** The round since which no new state has been met, and for how many tanks the caller has wanted to stop. */
  private readonly stuck = { listings: 0, since: 0, late: 0 };

  constructor(game: AnyGame, typed: TypedRules, plan: Plan, budget: Budget, options: RunOptions = {}) {
    const { keeping, runner } = preparedFor(typed, plan);
    this.plan = plan;
    this.keeping = keeping;
    this.budget = budget;
    this.options = options;
    this.open = marksOf(plan.method).open;
    this.states = States.of(typed.state);
    this.audit = new Audit(game, typed, this.states, options, () => this.rounds);
    const allocate = <T>(Kind: new (length: number) => T, length: number): T => {
      const bytes = length * (Kind as unknown as Int8ArrayConstructor).BYTES_PER_ELEMENT;
      if (bytes > SMALL_BYTES) this.claim(this.bytes + bytes);
      return new Kind(length);
    };
    const { entries, globals } = runner(
      { fuel: this.fuel, refuel: () => this.refuel(), allocate },
      { ...this.audit.hooks, isTired: (depth: number) => this.isTired(depth) },
    );
    const [enter, ask, look, goOn] = entries;
    this.entries = { enter, ask, look, goOn };
    this.globals = globals;
  }

  /** How many rounds the compiled loops have made. */
  get rounds(): number {
    return this.filled - this.fuel[0];
  }

  get bytes(): number {
    return bytesIn({ ...this.globals() });
  }

  dispose(): void {
    this.claim(0);
  }

  /** The value for its mover of the state that `parts` make. There is one part, unless the plan takes them together. */
  *valueOf(parts: readonly unknown[], aliceMoves: boolean): Work<number> {
    const fields = this.fieldsOf(parts);
    let key = this.keyOf(fields);
    if (!key) {
      this.entries.enter(...fields);
      this.given = fields;
      this.audit.restart();
      key = this.keyOf(fields) as unknown[];
    }
    let counted = this.rounds;
    this.pauseAt = counted + SLICE;
    this.isTired(0);
    for (let value = this.entries.ask(...key, aliceMoves); ; value = this.entries.goOn()) {
      this.budget.report(this.audit.listings, "positions");
      if (value !== this.open) return value || 0;
      this.claim(this.bytes);
      for (counted += STEP; counted + STEP <= this.rounds; counted += STEP) yield;
      yield;
      this.pauseAt = this.rounds + SLICE;
      this.stuck.late = 0;
    }
  }

  /** The value, if it needs no more search. */
  known(part: unknown): number | undefined {
    const key = this.keyOf(this.fieldsOf([part]));
    const value = key && this.entries.look(...key, true);
    return value > this.open ? value : undefined;
  }

  private fieldsOf(parts: readonly unknown[]): unknown[] {
    const all = parts.map((part) => this.states.fieldsOf(part));
    return this.plan.isWhole ? [all.map((fields) => (fields.length === 1 ? fields[0] : fields)).sort(compare)] : all[0];
  }

  private keyOf(fields: readonly unknown[]): readonly unknown[] | undefined {
    const { given, keeping, plan } = this;
    if (plan.isWhole || !given) return plan.isWhole ? fields : undefined;
    const key: unknown[] = [];
    for (let at = 0; at < keeping.length; at++) {
      const numbers = numbersFor(keeping[at], fields[at], given[at]);
      if (!numbers) return undefined;
      key.push(...numbers);
      // The next question is likely to bring the same array, which then needs no comparing.
      if (keeping[at].how === "fixed") given[at] = fields[at];
    }
    return key;
  }

  private claim(bytes: number): void {
    if (bytes > this.claimed) this.budget.reserve(bytes - this.claimed);
    else this.budget.release(this.claimed - bytes);
    this.claimed = bytes;
  }

  // A state that is left is listed again when it is taken up. So its search gets at least as long as that took.
  private isTired(depth: number): boolean {
    this.fuel[0] -= NEW_STATE;
    if (this.fuel[0] < 0) this.refuel();
    const now = this.filled - this.fuel[0];
    if (depth === 0) [this.resumedAt, this.grace] = [now, -1];
    else if (this.grace < 0) this.grace = 2 * now - this.resumedAt;
    return now > this.pauseAt && now > this.grace;
  }

  private refuel(): void {
    const { budget, audit, stuck } = this;
    const { isLate, isSteady, maxOptions = Infinity } = this.options;
    this.filled += TANK - this.fuel[0];
    this.fuel[0] = TANK;
    budget.report(audit.listings, "positions");
    budget.check();
    if (this.plan.isDraft && this.rounds > LONGEST_DRAFT) throw new Outgrown();
    if (stuck.listings !== audit.listings) stuck.since = this.rounds;
    stuck.listings = audit.listings;
    stuck.late += Number(isLate?.() ?? 0);
    if (stuck.late > 0 || (!isSteady && budget.due)) this.pauseAt = 0;
    if (stuck.late * TANK > SLICE) throw new LimitError("time", "this position is too costly");
    if (this.rounds - stuck.since > 64 * maxOptions) throw new LimitError("size", "a position has too many moves");
    if (this.rounds - stuck.since > LONGEST_LISTING) throw new Runaway();
  }
}
