// What it takes for a law to obey the game's own recursion. Where play ends, the recursion has one solution, by
// induction on the measure, so a law that obeys it is true.
import type { Player } from "../../../rules/players.js";
import type { Point } from "../layout.js";
import {
  admissible,
  at,
  canMove,
  continuations,
  type Model,
  type Move,
  optionsAt,
  partsAfter,
  reachesGoal,
  some,
} from "../model.js";
import { atMost, equal, less, ZERO } from "../terms/arithmetic.js";
import { xor } from "../terms/bits.js";
import { and, choose, exists, iff, not, or } from "../terms/logic.js";
import { substitute } from "../terms/substitute.js";
import { bool, FALSE, type SmtTerm, TRUE, variable } from "../terms/term.js";
import { unlessTooLong } from "../terms/valuation.js";
import { type Context, nextPosition, samePosition } from "./context.js";
import { distinct, holdsAt, targets, valuationAt } from "./samples.js";
import { withEachLength, within } from "./splits.js";
import type { Requirement } from "./strategy.js";

export interface Recursion {
  /** Conditions on one position, each of which must be unsatisfiable. */
  readonly checks: readonly { readonly title: string; readonly violation: SmtTerm }[];
  readonly requirements: readonly Requirement[];
  /** Where the recursion fails, in whatever way. */
  readonly violation: SmtTerm;
}

/**
 * Where play can go round, the positions that the law gives to `player` are won only if that side makes progress: each
 * round lowers `rank`, which is not negative. For the other side it is enough to stay out of them.
 */
export interface Progress {
  readonly player: Player;
  readonly rank: SmtTerm;
}

/** Whether a move wins, where the law `wins` speaks of the side that moves next. */
function isWinningMove(model: Model, wins: SmtTerm, move: Move): SmtTerm {
  const after = at(model, wins, move.to);
  return or(reachesGoal(model, move), move.again ? after : not(after));
}

/** In misère play, a side that cannot move has won, so it needs no good move. */
function mustMove(model: Model, player: Player): SmtTerm {
  return model.misere ? canMove(model, player) : TRUE;
}

/** When Alice wins with Bob to move, given that he has a winning move exactly where `answered` holds. */
function winsAfter(model: Model, answered: SmtTerm): SmtTerm {
  const { over, overWonByAlice } = model.sides.bob;
  return or(model.goal, choose(over, overWonByAlice, and(mustMove(model, "bob"), not(answered))));
}

/** Whether a move of Alice's wins, if `wins` is right at the next position where she moves. */
function goodForAlice(model: Model, wins: SmtTerm): (move: Move) => SmtTerm {
  if (!model.partizan) return (move) => isWinningMove(model, wins, move);
  const after = winsAfter(
    model,
    some(optionsAt(model, "bob", model.variables), (move) => isWinningMove(model, wins, move)),
  );
  return ({ to }) => at(model, after, to);
}

/** Whether Alice wins, if each move is as `good` says. */
function unfold(model: Model, good: (move: Move) => SmtTerm): SmtTerm {
  const { over, overWonByAlice } = model.sides.alice;
  return choose(
    over,
    overWonByAlice,
    or(not(mustMove(model, "alice")), some(optionsAt(model, "alice", model.variables), good)),
  );
}

/**
 * A law says nothing of positions that a user may not ask about, but the induction needs values there too. These are
 * ways to give them: by the law itself; by the rules where play is over; by the rules one round ahead.
 */
export function extensions(model: Model, law: SmtTerm, grundy: boolean): (() => SmtTerm)[] {
  const { over, overWonByAlice } = model.sides.alice;
  const ended = (): SmtTerm => {
    const stuck = not(canMove(model, "alice"));
    const atEnd = grundy
      ? choose(stuck, ZERO, law)
      : choose(over, overWonByAlice, choose(stuck, bool(model.misere), law));
    return choose(admissible(model), law, atEnd);
  };
  const ahead = (): SmtTerm => choose(admissible(model), law, unfold(model, goodForAlice(model, ended())));
  return [() => law, ended, ...(grundy ? [] : [ahead])];
}

/** Alice must have a move that is `good` wherever `needed` holds. */
function alicesRequirement(
  { model, samples }: Context,
  title: string,
  needed: SmtTerm,
  good: Requirement["good"],
): Requirement {
  const { variables } = model;
  return {
    title,
    player: "alice",
    options: optionsAt(model, "alice", variables),
    variables,
    samples: samples.points.filter((point) => holdsAt(model, needed, point)),
    good,
    violation: (works, split) => within(split, and(needed, not(works))),
    wanted: variables,
  };
}

/** `earlier` stands in `wins` for the `rank` of the position before Alice moved. */
function bobsRequirement(
  { model, samples }: Context,
  lost: SmtTerm,
  wins: SmtTerm,
  earlier: SmtTerm,
  rank: SmtTerm,
): Requirement {
  const { variables } = model;
  const next = nextPosition(model);
  const moves = continuations(model, "alice", variables);
  const reached = samples.points.flatMap((point): Point[] => {
    const before = valuationAt(model, point).of(rank);
    return holdsAt(model, lost, point) ? (targets(model, moves, point) ?? []).map((to) => [...to, before]) : [];
  });
  const open = not(model.sides.bob.over);
  const options = optionsAt(model, "alice", variables);
  return {
    title: "From a lost position, Bob answers every move.",
    player: "bob",
    options: optionsAt(model, "bob", variables),
    variables: [...variables, earlier],
    samples: distinct(reached).filter((point) => holdsAt(model, open, point)),
    good: (move) => isWinningMove(model, wins, move),
    violation(works, split): SmtTerm {
      const unanswered = within(split, winsAfter(model, works));
      const escapes = ({ to }: Move): SmtTerm =>
        and(substitute(unanswered, [...variables, earlier], [...to, rank]), samePosition(next, to));
      return withEachLength(model.layout, and(lost, some(options, escapes)));
    },
    wanted: [...next, rank, ...variables],
  };
}

/** `wins` is the law, extended to all that is `covered`. */
export function outcomeRecursion(context: Context, covered: SmtTerm, wins: SmtTerm, progress?: Progress): Recursion {
  const { model } = context;
  const { over, overWonByAlice } = model.sides.alice;
  const [won, lost] = [and(covered, not(over), wins, mustMove(model, "alice")), and(covered, not(over), not(wins))];
  const [earlier, rank] = [variable("earlier"), progress?.rank ?? ZERO];
  const falls = and(less(rank, earlier), atMost(ZERO, earlier));
  const goodFor = (law: SmtTerm): Requirement["good"] => {
    const good = goodForAlice(model, law);
    return progress ? (move) => substitute(good(move), [earlier], [rank]) : good;
  };
  const good = goodFor(progress?.player === "alice" ? and(wins, falls) : wins);
  const forBob = progress?.player === "bob" ? or(wins, not(falls)) : wins;
  const options = optionsAt(model, "alice", model.variables);
  const checks = [
    {
      title: "Where play is over, the law agrees with the result.",
      violation: and(covered, over, not(iff(wins, overWonByAlice))),
    },
    { title: "A position with no move is won.", violation: and(lost, not(mustMove(model, "alice"))) },
    { title: "No move from a lost position wins.", violation: model.partizan ? FALSE : and(lost, some(options, good)) },
  ];
  const requirements = [alicesRequirement(context, "From a won position, one of the listed moves wins.", won, good)];
  if (model.partizan) requirements.push(bobsRequirement(context, lost, forBob, earlier, rank));
  const unfolded = progress ? choose(wins, unfold(model, good), unfold(model, goodFor(forBob))) : unfold(model, good);
  return { checks, requirements, violation: and(covered, not(iff(wins, unfolded))) };
}

/** The positions where `near` holds are those with a move to the goal. */
export function nearGoalRecursion(context: Context, covered: SmtTerm, near: SmtTerm): Recursion {
  const { model } = context;
  const good = (move: Move): SmtTerm => reachesGoal(model, move);
  const reaches = some(optionsAt(model, "alice", model.variables), good);
  return {
    checks: [{ title: "No other part has a move to the goal.", violation: and(covered, not(near), reaches) }],
    requirements: [
      alicesRequirement(context, "The parts that the law names have a move to the goal.", and(covered, near), good),
    ],
    violation: and(covered, not(iff(near, reaches))),
  };
}

/**
 * The Grundy value is the mex of the options' values: none of them equals it, and each lower value is among them.
 * Parts that are `near` the goal have no value, and moves to them do not count.
 */
export function mexRecursion(context: Context, anyPart: SmtTerm, value: SmtTerm, near: SmtTerm): Recursion {
  const { model } = context;
  const covered = and(anyPart, not(near));
  const lower = variable(model.variables.some(({ name }) => name === "g") ? "g'" : "g");
  const variables = [...model.variables, lower];
  const samples = context.samples.points.flatMap((point, index) => {
    const top = holdsAt(model, near, point) ? 0n : (unlessTooLong(() => valuationAt(model, point).of(value)) ?? 0n);
    return top > 0n ? distinct([0n, top - 1n, BigInt(index) % top].map((below) => [...point, below])) : [];
  });
  const isWorth = (move: Move, wanted: SmtTerm): SmtTerm => {
    const parts = partsAfter(move);
    return and(
      ...parts.map((part) => not(at(model, near, part))),
      equal(xor(...parts.map((part) => at(model, value, part))), wanted),
    );
  };
  const options = optionsAt(model, "alice", model.variables);
  const isLower = and(covered, atMost(ZERO, lower), less(lower, value));
  const requirement: Requirement = {
    title: "Each lower value is that of one of the listed options.",
    player: "alice",
    options,
    variables,
    samples,
    good: (move) => isWorth(move, lower),
    violation: (works, split) => within(split, and(isLower, not(works))),
    wanted: variables,
  };
  const below = { variable: lower, from: ZERO, step: 1n, proceeds: less(lower, value) };
  const repeats = or(
    less(value, ZERO),
    some(options, (move) => isWorth(move, value)),
  );
  return {
    checks: [{ title: "The value is not negative, and no option has it too.", violation: and(covered, repeats) }],
    requirements: [requirement],
    violation: and(covered, or(repeats, exists([below], and(isLower, not(some(options, requirement.good)))))),
  };
}
