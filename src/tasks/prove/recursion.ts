// What it takes for a law to obey the game's own recursion. Where play ends, the recursion has one solution, by
// induction on the measure, so a law that obeys it is true.
import { type Context, nextPosition, samePosition } from "./context.js";
import { admissible, at, canMove, continuations, type Model, optionsAt, type Position, some } from "./model.js";
import type { Duty } from "./replies.js";
import { distinct, holdsAt, type Point, targets, valuationAt } from "./samples.js";
import { atMost, equal, less, ZERO } from "./terms/arithmetic.js";
import { and, choose, exists, iff, not, or } from "./terms/logic.js";
import { bool, FALSE, type Term, TRUE, variable } from "./terms/term.js";
import { unlessTooLong } from "./terms/valuation.js";

export interface Recursion {
  /** Each is a case, at one position, that must be impossible. */
  readonly checks: readonly { readonly title: string; readonly breach: Term }[];
  readonly duties: readonly { readonly title: string; readonly duty: Duty }[];
  /** The recursion fails here, in whatever way. */
  readonly breach: Term;
}

/** A move of either side in an impartial game, or of Bob's, that leaves the next mover lost. */
function stops(model: Model, wins: Term, to: Position): Term {
  return or(at(model, model.goal, to), not(at(model, wins, to)));
}

/** In misère play, a side that cannot move has won, so it has no duty. */
function mustMove(model: Model, player: "alice" | "bob"): Term {
  return model.misere ? canMove(model, player, model.variables) : TRUE;
}

/** Alice wins with Bob to move, if he can stop her only where `answered` holds. */
function winsAfter(model: Model, answered: Term): Term {
  const { over, overWonByAlice } = model.sides.bob;
  return or(model.goal, choose(over, overWonByAlice, and(mustMove(model, "bob"), not(answered))));
}

/** Whether a move of Alice's to the position wins, if `wins` is right at the next position where she moves. */
function goodForAlice(model: Model, wins: Term): Term {
  if (!model.partizan) return stops(model, wins, model.variables);
  return winsAfter(
    model,
    some(optionsAt(model, "bob", model.variables), (to) => stops(model, wins, to)),
  );
}

/** Whether Alice wins, if `wins` is right one round later. */
function unfold(model: Model, wins: Term): Term {
  const good = goodForAlice(model, wins);
  const { over, overWonByAlice } = model.sides.alice;
  const byMove = some(optionsAt(model, "alice", model.variables), (to) => at(model, good, to));
  return choose(over, overWonByAlice, or(not(mustMove(model, "alice")), byMove));
}

/**
 * A law says nothing of positions that a user may not ask about, but the induction needs values there too. These are
 * ways to give them: by the law itself; by the rules where play is over; by the rules one round ahead.
 */
export function extensions(model: Model, law: Term, grundy: boolean): Term[] {
  const { over, overWonByAlice } = model.sides.alice;
  const stuck = not(canMove(model, "alice", model.variables));
  const atEnd = grundy
    ? choose(stuck, ZERO, law)
    : choose(over, overWonByAlice, choose(stuck, bool(model.misere), law));
  const ended = choose(admissible(model), law, atEnd);
  return grundy ? [law, ended] : [law, ended, choose(admissible(model), law, unfold(model, ended))];
}

function samplesWhere({ model, samples }: Context, formula: Term): Point[] {
  return samples.points.filter((point) => holdsAt(model, formula, point));
}

function bobsDuty(context: Context, lost: Term, wins: Term, law: Term): Duty {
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
    good: (to) => stops(model, wins, to),
    breach(works: Term): Term {
      const unanswered = winsAfter(model, works);
      const escapes = (to: Position): Term => and(at(model, unanswered, to), samePosition(next, to));
      return and(lost, some(optionsAt(model, "alice", variables), escapes));
    },
    wanted: [...next, ...variables],
  };
}

/** `wins` is `law`, extended to all that is `covered`. */
export function outcomeRecursion(context: Context, covered: Term, wins: Term, law: Term): Recursion {
  const { model } = context;
  const { variables } = model;
  const { over, overWonByAlice } = model.sides.alice;
  const [won, lost] = [and(covered, not(over), wins, mustMove(model, "alice")), and(covered, not(over), not(wins))];
  const good = goodForAlice(model, wins);
  const alices: Duty = {
    player: "alice",
    variables,
    samples: samplesWhere(context, won),
    hints: [law],
    good: (to) => at(model, good, to),
    breach: (works) => and(won, not(works)),
    wanted: variables,
  };
  const escapes = model.partizan ? FALSE : some(optionsAt(model, "alice", variables), alices.good);
  const checks = [
    {
      title: "Where `ending` gives a result, the law agrees.",
      breach: and(covered, over, not(iff(wins, overWonByAlice))),
    },
    { title: "A position with no move is won.", breach: and(lost, not(mustMove(model, "alice"))) },
    { title: "No move from a lost position reaches a lost one or a goal.", breach: and(lost, escapes) },
  ];
  const duties = [{ title: "From a won position, one of the listed moves wins.", duty: alices }];
  if (model.partizan) {
    duties.push({ title: "From a lost position, Bob answers every move.", duty: bobsDuty(context, lost, wins, law) });
  }
  return { checks, duties, breach: and(covered, not(iff(wins, unfold(model, wins)))) };
}

/** The Grundy value is the mex of the options' values: none of them equals it, and each lower value is among them. */
export function mexRecursion(context: Context, covered: Term, value: Term, law: Term): Recursion {
  const { model } = context;
  const lower = variable(model.variables.some(({ name }) => name === "g") ? "g'" : "g");
  const variables = [...model.variables, lower];
  const samples = context.samples.points.flatMap((point, index) => {
    const top = unlessTooLong(() => valuationAt(model, point).of(value)) ?? 0n;
    return top > 0n ? distinct([0n, top - 1n, BigInt(index) % top].map((below) => [...point, below])) : [];
  });
  const duty: Duty = {
    player: "alice",
    variables,
    samples,
    hints: [law],
    good: (to) => equal(at(model, value, to), lower),
    breach: (works) => and(covered, atMost(ZERO, lower), less(lower, value), not(works)),
    wanted: variables,
  };
  const options = optionsAt(model, "alice", model.variables);
  const below = { variable: lower, from: ZERO, step: 1n, proceeds: less(lower, value) };
  const repeats = or(
    less(value, ZERO),
    some(options, (to) => equal(at(model, value, to), value)),
  );
  return {
    checks: [{ title: "The value is not negative, and no option has it too.", breach: and(covered, repeats) }],
    duties: [{ title: "Each lower value is that of one of the listed options.", duty }],
    breach: and(covered, or(repeats, exists([below], duty.breach(some(options, duty.good))))),
  };
}
