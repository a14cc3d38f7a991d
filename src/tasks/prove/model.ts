// A game on whole numbers as formulas, and the same formulas at other positions.
import type { Player } from "../../rules/players.js";
import { type Data, type Layout, mapData, type Position } from "./layout.js";
import type { Obstacle } from "./obstacle.js";
import { and, exists, not, or } from "./terms/logic.js";
import { Substitution, substitute } from "./terms/substitute.js";
import { type Counter, FALSE, type SmtTerm } from "./terms/term.js";

/** A move that can be made where `guard` holds. */
export interface Move {
  readonly guard: SmtTerm;
  readonly to: Position;
  /** The parts that it leaves, if it splits the position. `to` then means nothing. */
  readonly into?: readonly Position[] | undefined;
  readonly again: boolean;
  readonly points: SmtTerm;
  /** What it leaves as the rules give it, before a multiset is sorted. */
  readonly shown: readonly Data[];
}

/** One move, or one for each value of the counters at which its guard holds. */
export interface Option extends Move {
  readonly counters: readonly Counter[];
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
  /** In a model that is not partizan, "Alice" is whoever is to move. */
  readonly overWonByAlice: SmtTerm;
  readonly overDrawn: SmtTerm;
  /** In a scored game, what is added to Alice's lead where this side has no move. */
  readonly payoff: SmtTerm;
  readonly hazards: readonly RuleHazard[];
}

export interface Model {
  readonly partizan: boolean;
  readonly misere: boolean;
  readonly layout: Layout;
  /** The position that every formula here speaks of: the layout's variables, then any that a reduction adds. */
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

/** `model` with each side changed. */
export function withSides(model: Model, change: (side: Side, player: Player) => Side): Model {
  const alice = change(model.sides.alice, "alice");
  return { ...model, sides: { alice, bob: model.partizan ? change(model.sides.bob, "bob") : alice } };
}

export function at(model: Model, term: SmtTerm, position: Position): SmtTerm {
  return position === model.variables ? term : substitute(term, model.variables, position);
}

/** The positions that a user may ask about. */
export function admissible({ layout, bounds, valid, goal }: Model): SmtTerm {
  return and(layout.wellFormed, bounds, valid, not(goal));
}

export function changedMove({ guard, to, into, again, points, shown }: Move, change: (term: SmtTerm) => SmtTerm): Move {
  const moved = { guard: change(guard), to: to.map(change), into: into?.map((part) => part.map(change)) };
  return { ...moved, again, points: change(points), shown: shown.map((part) => mapData(part, change)) };
}

/** Those of `options` that may remain after `substitution`. */
export function changedOptions(options: readonly Option[], substitution: Substitution): Option[] {
  return options.flatMap((option) => {
    const [counters, { apply }] = substitution.renaming(option.counters);
    return apply(option.guard) === FALSE ? [] : [{ ...changedMove(option, apply), counters }];
  });
}

export function optionsAt(model: Model, player: Player, position: Position): Option[] {
  return changedOptions(model.sides[player].options, new Substitution(model.variables, position));
}

export function partsAfter({ to, into }: Move): readonly Position[] {
  return into ?? [to];
}

export function reachesGoal(model: Model, move: Move): SmtTerm {
  return or(...partsAfter(move).map((part) => at(model, model.goal, part)));
}

export function some(options: readonly Option[], test: (move: Move) => SmtTerm): SmtTerm {
  return or(...options.map((option) => exists(option.counters, and(option.guard, test(option)))));
}

export function canMove(model: Model, player: Player): SmtTerm {
  const options = optionsAt(model, player, model.variables);
  // This follows from the quantified form, but naming a loop's first iteration spares the solver a search.
  const first = options.map(({ counters, guard }) =>
    counters.reduceRight((body, { variable, from }) => substitute(body, [variable], [from]), guard),
  );
  return or(...first, ...options.map(({ counters, guard }) => exists(counters, guard)));
}

/** The moves of `player` after which play goes on, unless `ending` then stops it. A split counts once for each part. */
export function continuations(model: Model, player: Player, position: Position): Option[] {
  const open = not(at(model, model.sides[player].over, position));
  return optionsAt(model, player, position).flatMap((option) => {
    const guard = and(open, option.guard, not(reachesGoal(model, option)));
    return partsAfter(option).map((to) => ({ ...option, guard, to, into: undefined }));
  });
}

/** A round leads to the next position that the law speaks of: one move, or in a partizan game one of each side. */
export function rounds(model: Model): Option[] {
  const first = continuations(model, "alice", model.variables);
  if (!model.partizan) return first;
  return first.flatMap(({ counters, guard, to }) =>
    continuations(model, "bob", to).map((reply) => ({
      ...reply,
      counters: [...counters, ...reply.counters],
      guard: and(guard, reply.guard),
    })),
  );
}
