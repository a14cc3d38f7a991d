// A game on whole numbers as formulas, and the same formulas at other positions.
import type { Player } from "../../rules/players.js";
import { and, exists, not, or } from "./terms/logic.js";
import { Substitution, substitute } from "./terms/substitute.js";
import type { Counter, SmtTerm } from "./terms/term.js";

export type Position = readonly SmtTerm[];

/** A move to `to` where `guard` holds: one, or one for each such value of the counters. */
export interface Option {
  readonly counters: readonly Counter[];
  readonly guard: SmtTerm;
  readonly to: Position;
}

/** What keeps a proof from going on, and where that is written. */
export class Obstacle extends Error {
  /** The rule, and the line of the game's file. */
  readonly place: { readonly rule?: string | undefined; readonly line?: number | undefined };

  constructor(message: string, place: Obstacle["place"] = {}) {
    super(message);
    this.place = place;
  }
}

/** The formulas are exact wherever no hazard's `when` holds. */
export interface RuleHazard {
  readonly counters: readonly Counter[];
  readonly when: SmtTerm;
  /** `rounding` is a number past 2^53. `long` is no fault: the real rules would take long to run there. */
  readonly kind: "fault" | "rounding" | "long";
  readonly obstacle: Obstacle;
}

export interface Side {
  readonly options: readonly Option[];
  /** `ending` gives a result when this side is to move. */
  readonly over: SmtTerm;
  readonly overWonByAlice: SmtTerm;
  readonly overDrawn: SmtTerm;
  readonly hazards: readonly RuleHazard[];
}

export interface Model {
  readonly partizan: boolean;
  readonly misere: boolean;
  /** The position that every formula here speaks of. */
  readonly variables: Position;
  readonly bounds: SmtTerm;
  /** It holds at least where the game's `valid` does. */
  readonly valid: SmtTerm;
  readonly validHazards: readonly RuleHazard[];
  /** Why `valid` was left out, so that more positions are covered than need be. */
  readonly validLeftOut: Obstacle | undefined;
  readonly goal: SmtTerm;
  readonly goalHazards: readonly RuleHazard[];
  readonly sides: Readonly<Record<Player, Side>>;
}

/**
 * The same game, but a draw by `ending` is Alice's win.
 * Where play always ends, she wins it exactly when Bob does not win the real one.
 */
export function withDrawsWon(model: Model): Model {
  const [alice, bob] = [model.sides.alice, model.sides.bob].map((side) => ({
    ...side,
    overWonByAlice: or(side.overWonByAlice, side.overDrawn),
  }));
  return { ...model, sides: { alice, bob: model.partizan ? bob : alice } };
}

export function at(model: Model, term: SmtTerm, position: Position): SmtTerm {
  return position === model.variables ? term : substitute(term, model.variables, position);
}

/** The positions that a user may ask about. */
export function admissible({ bounds, valid, goal }: Model): SmtTerm {
  return and(bounds, valid, not(goal));
}

export function optionsAt(model: Model, player: Player, position: Position): Option[] {
  const moved = new Substitution(model.variables, position);
  return model.sides[player].options.map((option) => {
    const [counters, { apply }] = moved.renaming(option.counters);
    return { counters, guard: apply(option.guard), to: option.to.map(apply) };
  });
}

export function some(options: readonly Option[], test: (to: Position) => SmtTerm): SmtTerm {
  return or(...options.map(({ counters, guard, to }) => exists(counters, and(guard, test(to)))));
}

export function canMove(model: Model, player: Player, position: Position): SmtTerm {
  const options = optionsAt(model, player, position);
  // This follows from the quantified form, but naming a loop's first iteration spares the solver a search.
  const first = options.map(({ counters, guard }) =>
    counters.reduceRight((body, { variable, from }) => substitute(body, [variable], [from]), guard),
  );
  return or(...first, ...options.map(({ counters, guard }) => exists(counters, guard)));
}

/** The moves of `player` after which play goes on, unless `ending` then stops it. */
export function continuations(model: Model, player: Player, position: Position): Option[] {
  const open = not(at(model, model.sides[player].over, position));
  return optionsAt(model, player, position).map((option) => ({
    ...option,
    guard: and(open, option.guard, not(at(model, model.goal, option.to))),
  }));
}

/** A round leads to the next position that the law speaks of: one move, or in a partizan game one of each side. */
export function rounds(model: Model): Option[] {
  const first = continuations(model, "alice", model.variables);
  if (!model.partizan) return first;
  return first.flatMap(({ counters, guard, to }) =>
    continuations(model, "bob", to).map((reply) => ({
      counters: [...counters, ...reply.counters],
      guard: and(guard, reply.guard),
      to: reply.to,
    })),
  );
}
