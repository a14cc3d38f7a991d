// What it takes for a law to obey the game's own recursion. Where play ends, the recursion has one solution, by
// induction on the measure, so a law that obeys it is true.
import { type Context, nextPosition, samePosition } from "./context.js";
import { admissible, at, canMove, continuations, type Model, optionsAt, type Position, some } from "./model.js";
import { distinct, holdsAt, type Point, targets, valuationAt } from "./samples.js";
import type { Requirement } from "./strategy.js";
import { atMost, equal, less, ZERO } from "./terms/arithmetic.js";
import { and, choose, exists, iff, not, or } from "./terms/logic.js";
import { bool, FALSE, type SmtTerm, TRUE, variable } from "./terms/term.js";
import { unlessTooLong } from "./terms/valuation.js";

export interface Recursion {
  /** Conditions on one position, each of which must be unsatisfiable. */
  readonly checks: readonly { readonly title: string; readonly violation: SmtTerm }[];
  readonly requirements: readonly { readonly title: string; readonly requirement: Requirement }[];
  /** Where the recursion fails, in whatever way. */
  readonly violation: SmtTerm;
}

/** Whether a move to `to` wins, where the law `wins` speaks of the side that moves next. */
function isWinningMove(model: Model, wins: SmtTerm, to: Position): SmtTerm {
  return or(at(model, model.goal, to), not(at(model, wins, to)));
}

/** In misère play, a side that cannot move has won, so it needs no good move. */
function mustMove(model: Model, player: "alice" | "bob"): SmtTerm {
  return model.misere ? canMove(model, player, model.variables) : TRUE;
}

/** When Alice wins with Bob to move, given that he has a winning move exactly where `answered` holds. */
function winsAfter(model: Model, answered: SmtTerm): SmtTerm {
  const { over, overWonByAlice } = model.sides.bob;
  return or(model.goal, choose(over, overWonByAlice, and(mustMove(model, "bob"), not(answered))));
}

/** Whether a move of Alice's to the position wins, if `wins` is right at the next position where she moves. */
function goodForAlice(model: Model, wins: SmtTerm): SmtTerm {
  if (!model.partizan) return isWinningMove(model, wins, model.variables);
  return winsAfter(
    model,
    some(optionsAt(model, "bob", model.variables), (to) => isWinningMove(model, wins, to)),
  );
}

/** Whether Alice wins, if `wins` is right one round later. */
function unfold(model: Model, wins: SmtTerm): SmtTerm {
  const good = goodForAlice(model, wins);
  const { over, overWonByAlice } = model.sides.alice;
  const byMove = some(optionsAt(model, "alice", model.variables), (to) => at(model, good, to));
  return choose(over, overWonByAlice, or(not(mustMove(model, "alice")), byMove));
}

/**
 * A law says nothing of positions that a user may not ask about, but the induction needs values there too. These are
 * ways to give them: by the law itself; by the rules where play is over; by the rules one round ahead.
 */
export function extensions(model: Model, law: SmtTerm, grundy: boolean): SmtTerm[] {
  const { over, overWonByAlice } = model.sides.alice;
  const stuck = not(canMove(model, "alice", model.variables));
  const atEnd = grundy
    ? choose(stuck, ZERO, law)
    : choose(over, overWonByAlice, choose(stuck, bool(model.misere), law));
  const ended = choose(admissible(model), law, atEnd);
  return grundy ? [law, ended] : [law, ended, choose(admissible(model), law, unfold(model, ended))];
}

function samplesWhere({ model, samples }: Context, formula: SmtTerm): Point[] {
  return samples.points.filter((point) => holdsAt(model, formula, point));
}

function bobsRequirement(context: Context, lost: SmtTerm, wins: SmtTerm, law: SmtTerm): Requirement {
  const { model } = context;
  const { variables } = model;
  const next = nextPosition(model);
  const moves = continuations(model, "alice", variables);
  const reached = samplesWhere(context, lost).flatMap((point) => targets(model, moves, point) ?? []);
  const open = not(model.sides.bob.over);
  return {
    player: "bob",
    variables,
    samples: distinct(reached).filter((point) => holdsAt(model, open, point)),
    hints: [law],
    good: (to) => isWinningMove(model, wins, to),
    violation(works: SmtTerm): SmtTerm {
      const unanswered = winsAfter(model, works);
      const escapes = (to: Position): SmtTerm => and(at(model, unanswered, to), samePosition(next, to));
      return and(lost, some(optionsAt(model, "alice", variables), escapes));
    },
    wanted: [...next, ...variables],
  };
}

/** `wins` is `law`, extended to all that is `covered`. */
export function outcomeRecursion(context: Context, covered: SmtTerm, wins: SmtTerm, law: SmtTerm): Recursion {
  const { model } = context;
  const { variables } = model;
  const { over, overWonByAlice } = model.sides.alice;
  const [won, lost] = [and(covered, not(over), wins, mustMove(model, "alice")), and(covered, not(over), not(wins))];
  const good = goodForAlice(model, wins);
  const alices: Requirement = {
    player: "alice",
    variables,
    samples: samplesWhere(context, won),
    hints: [law],
    good: (to) => at(model, good, to),
    violation: (works) => and(won, not(works)),
    wanted: variables,
  };
  const escapes = model.partizan ? FALSE : some(optionsAt(model, "alice", variables), alices.good);
  const checks = [
    {
      title: "Where `ending` or `payoff` gives a result, the law agrees.",
      violation: and(covered, over, not(iff(wins, overWonByAlice))),
    },
    { title: "A position with no move is won.", violation: and(lost, not(mustMove(model, "alice"))) },
    { title: "No move from a lost position reaches a lost one or a goal.", violation: and(lost, escapes) },
  ];
  const requirements = [{ title: "From a won position, one of the listed moves wins.", requirement: alices }];
  if (model.partizan) {
    requirements.push({
      title: "From a lost position, Bob answers every move.",
      requirement: bobsRequirement(context, lost, wins, law),
    });
  }
  return { checks, requirements, violation: and(covered, not(iff(wins, unfold(model, wins)))) };
}

/** The Grundy value is the mex of the options' values: none of them equals it, and each lower value is among them. */
export function mexRecursion(context: Context, covered: SmtTerm, value: SmtTerm, law: SmtTerm): Recursion {
  const { model } = context;
  const lower = variable(model.variables.some(({ name }) => name === "g") ? "g'" : "g");
  const variables = [...model.variables, lower];
  const samples = context.samples.points.flatMap((point, index) => {
    const top = unlessTooLong(() => valuationAt(model, point).of(value)) ?? 0n;
    return top > 0n ? distinct([0n, top - 1n, BigInt(index) % top].map((below) => [...point, below])) : [];
  });
  const requirement: Requirement = {
    player: "alice",
    variables,
    samples,
    hints: [law],
    good: (to) => equal(at(model, value, to), lower),
    violation: (works) => and(covered, atMost(ZERO, lower), less(lower, value), not(works)),
    wanted: variables,
  };
  const options = optionsAt(model, "alice", model.variables);
  const below = { variable: lower, from: ZERO, step: 1n, proceeds: less(lower, value) };
  const repeats = or(
    less(value, ZERO),
    some(options, (to) => equal(at(model, value, to), value)),
  );
  return {
    checks: [{ title: "The value is not negative, and no option has it too.", violation: and(covered, repeats) }],
    requirements: [{ title: "Each lower value is that of one of the listed options.", requirement }],
    violation: and(covered, or(repeats, exists([below], requirement.violation(some(options, requirement.good))))),
  };
}
