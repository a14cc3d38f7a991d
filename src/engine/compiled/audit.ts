// Holds compiled rules against the rules as written, on states that a search meets.
import type { Running } from "../../backends/javascript.js";
import { BOOL, INT, newVariable, type Routine, type Type } from "../../lang/form/form.js";
import type { TypedRules } from "../../lang/reader/rules.js";
import type { Search } from "../../lang/search/search.js";
import { listed, movesFrom, namesFor, optionLoop, rulesOf } from "../../lang/search/wrappers.js";
import { sameData } from "../../rules/data.js";
import type { AnyGame } from "../../rules/game.js";
import { adopt, ask, callEnding, callGoal, copyState, ruleOf } from "../../rules/guard.js";
import { opponent, type Player } from "../../rules/players.js";
import { shorten } from "../../rules/print.js";
import { formatPartState, payoffAt, turns } from "../../rules/referee.js";
import { Misfit, type States } from "./states.js";

/** The first states are all audited. After that, the gaps grow by this factor. */
const FIRST_STATES = 24;
const GROWTH = 1.2;
/** Audits get this many rounds' worth of work, and this share of the search's after that. A clock would vary from run to run. */
const FREE_ROUNDS = 3e6;
const SHARE = 0.03;
/** In rounds of the compiled loops: what the rules as written take for each of those, for an option, and for an item in one. */
const COST = { round: 10, option: 800, item: 20 };
const MOST_OPTIONS = 2000;
const ENDINGS = [undefined, "alice", "bob", "draw"];

/** The compiled rules and the real ones disagree. */
export class Difference extends Error {}

export function external(name: string, types: readonly Type[], ...results: Type[]): Routine {
  return {
    name,
    comment: [],
    generator: false,
    params: types.map((type) => newVariable("given", type)),
    results,
    body: [],
    effects: true,
    external: true,
  };
}

/** The moves of `search`, which now and then show an `Audit` all that the compiled rules say of the state. */
export function auditedMoves(search: Search): Routine {
  const { layout } = search;
  const types = layout.keeping.map(({ field }) => field.type);
  const [key, other] = [namesFor(layout.fields), namesFor(layout.fields, "other")];
  const { loop, next, points, again, more, empty } = optionLoop(layout, key, "aliceMoves");
  const ends = [
    layout.goal ? `!${empty} && goal(${next})` : "false",
    layout.ending ? `ending(${listed(next, `${again} === aliceMoves`)})` : "0",
  ];
  const others = (["parts", "canonical"] as const).map((rule) =>
    layout[rule] ? `for (const [${other}] of ${rule}(${key})) sawOther(${search.fieldsFrom(other)});` : "",
  );
  const source = `function inspect(${listed(key, "aliceMoves")}) {
  sawState(${listed("aliceMoves", search.fieldsFrom(key))});
  let isWhole = true;
  ${loop} { isWhole = sawOption(${listed([points, again, more, empty], ends, search.fieldsFrom(next))}); if (!isWhole) break; } ${others.join(" ")}
  sawAll(isWhole);${layout.payoff ? ` if (isStuck()) sawPayoff(payoff(${listed(key, "aliceMoves")}));` : ""}
}

function* audited(${listed(key, "aliceMoves")}) {
  if (isAudited()) inspect(${listed(key, "aliceMoves")});
  yield* moves(${listed(key, "aliceMoves")});
}`;
  const hooks = [
    external("isAudited", [], BOOL),
    external("sawState", [BOOL, ...types]),
    external("sawOption", [INT, BOOL, BOOL, BOOL, BOOL, INT, ...types], BOOL),
    external("sawOther", types),
    external("sawAll", [BOOL]),
    external("isStuck", [], BOOL),
    external("sawPayoff", [INT]),
  ];
  return movesFrom(source, "audited", layout.fields, {
    ...rulesOf(layout),
    ...search.externals,
    ...Object.fromEntries(hooks.map((hook) => [hook.name, hook])),
  });
}

export interface Auditing {
  /** How many of the first states are audited, whatever that takes. */
  readonly surely?: number | undefined;
  /** Told of each state that is audited. */
  readonly onState?: ((state: unknown) => void) | undefined;
}

export class Audit {
  /** How many times the moves of a state have been listed, and how many of those were audited. */
  listings = 0;
  audited = 0;
  sawMove = false;
  private readonly game: AnyGame;
  private readonly typed: TypedRules;
  private readonly states: States;
  private readonly auditing: Auditing;
  private readonly rounds: () => number;
  private next = 0;
  private spent = 0;
  private now!: {
    readonly state: unknown;
    readonly player: Player;
    /** The rounds that have been charged for. */
    since: number;
    readonly options: Iterator<unknown[]>;
    readonly others: unknown[][];
    seen: number;
  };

  constructor(game: AnyGame, typed: TypedRules, states: States, auditing: Auditing, rounds: () => number) {
    this.rounds = rounds;
    this.game = game;
    this.typed = typed;
    this.states = states;
    this.auditing = auditing;
  }

  get hooks(): Record<string, Running> {
    return {
      isAudited: (): boolean => ++this.listings >= this.next && this.isDue(),
      sawState: (aliceMoves: boolean, ...fields: unknown[]): void =>
        this.begin(this.states.stateOf(fields), aliceMoves ? "alice" : "bob"),
      sawOption: (...option: unknown[]): boolean => this.compare(option),
      sawOther: (...fields: unknown[]): void => this.demand(sameData(this.now.others.shift(), fields)),
      isStuck: (): boolean => this.now.seen === 0,
      sawPayoff: (points: number): void =>
        this.demand(points === payoffAt(this.game, { parts: [this.now.state], apart: false }, this.now.player)),
      sawAll: (isWhole: boolean): void => {
        this.demand(this.now.others.length === 0 && (!isWhole || this.now.options.next().done === true));
        this.charge([]);
      },
    };
  }

  /** The next search starts elsewhere, so its first states are audited too. */
  restart(): void {
    this.next = Math.min(this.next, this.listings);
  }

  private charge(fields: readonly unknown[]): void {
    const items = fields.reduce<number>((sum, field) => sum + ((field as { length?: number })?.length ?? 0), 0);
    this.spent += COST.option + COST.item * items + COST.round * (this.rounds() - this.now.since);
    this.now.since = this.rounds();
  }

  private get isAffordable(): boolean {
    return this.listings <= (this.auditing.surely ?? 0) || this.spent < FREE_ROUNDS + SHARE * this.rounds();
  }

  private isDue(): boolean {
    this.next = this.listings < (this.auditing.surely ?? FIRST_STATES) ? 0 : this.listings * GROWTH;
    return this.isAffordable;
  }

  private demand(agrees: boolean): void {
    if (!agrees) throw new Difference(shorten(formatPartState(this.typed.rules, this.now.state), 80));
  }

  private fieldsOf(state: unknown): unknown[] {
    try {
      return this.states.fieldsOf(state);
    } catch (error) {
      this.demand(!(error instanceof Misfit));
      throw error;
    }
  }

  /** What `sawOption` should be given. */
  private *optionsOf(state: unknown, player: Player): Generator<unknown[]> {
    const { rules } = this.typed;
    for (const { into, points, next } of turns(this.game, { parts: [state], apart: false }, player)) {
      const again = next !== opponent(player);
      if (into.length === 0) yield [points, again, false, true];
      for (const [at, part] of into.entries()) {
        const ending = ENDINGS.indexOf(callEnding(rules, copyState(rules, part), next));
        yield [points, again, at < into.length - 1, false, callGoal(rules, part), ending, ...this.fieldsOf(part)];
      }
    }
  }

  private begin(state: unknown, player: Player): void {
    const { rules, parts, canonical } = this.typed;
    this.audited++;
    this.now = { state, player, since: this.rounds(), options: this.optionsOf(state, player), others: [], seen: 0 };
    this.auditing.onState?.(state);
    const others = ask("parts", state, () => [
      ...((parts && ruleOf(rules, "parts")?.(copyState(rules, state))) ?? []),
      ...(canonical ? [ruleOf(rules, "canonical")?.(copyState(rules, state))] : []),
    ]);
    for (const other of others) this.now.others.push(this.fieldsOf(adopt(rules, other, "parts", state)));
  }

  private compare(option: readonly unknown[]): boolean {
    const { value: real } = this.now.options.next();
    this.sawMove = true;
    this.demand(real !== undefined && sameData(real, option.slice(0, real.length)));
    this.charge(option);
    return ++this.now.seen < MOST_OPTIONS && (this.now.seen === 1 || this.isAffordable);
  }
}
