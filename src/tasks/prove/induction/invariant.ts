// The positions that the induction covers: all that a user may ask about, and all that play reaches from them.

import type { Point } from "../layout.js";
import { admissible, at, some } from "../model.js";
import { Obstacle } from "../obstacle.js";
import { atMost, minus, negated, plus } from "../terms/arithmetic.js";
import { and, conjuncts, not, or } from "../terms/logic.js";
import { greater, int, lesser, type SmtTerm } from "../terms/term.js";
import { type Context, nextPosition, samePosition, type WithObligations } from "./context.js";
import { holdsAt, valuationAt } from "./samples.js";
import { askByLengths } from "./splits.js";

export interface Invariant {
  /** Goals are never covered, as play ends there. */
  readonly covered: SmtTerm;
  /** `covered`, before the goals are taken out. */
  readonly region: SmtTerm;
  /** Play leaves the positions that a user may ask about. */
  readonly wider: boolean;
}

function sampled({ samples }: Context): Point[] {
  return [...samples.points, ...samples.steps.map((step) => step.to)];
}

/** Lower bounds that the samples suggest for each number, its negative, and sums and differences. */
function guesses(context: Context, kept: readonly SmtTerm[]): SmtTerm[] {
  const { model } = context;
  const { variables } = model;
  const valuations = sampled(context).map((point) => valuationAt(model, point));
  const bound = (term: SmtTerm): SmtTerm => {
    const least = valuations.map((each) => each.of(term)).reduce(lesser);
    return least < 0n && term.op === "sum" && term.args.length === 1
      ? atMost(negated(term), int(-least))
      : atMost(int(least), term);
  };
  const lost = conjuncts(and(model.bounds, model.valid)).filter((part) => !kept.includes(part));
  // What was lost as it stands may hold with some slack: a pile of at least 1 may run down to 0.
  const slack = lost.flatMap((part) => {
    const [a, b] = part.op === "not" ? part.args[0].args.toReversed() : part.args;
    const compares = (part.op === "not" ? part.args[0] : part).op === "<=";
    return compares ? [a.op === "int" ? b : b.op === "int" ? negated(a) : minus(b, a)] : [];
  });
  const natural = variables.map((term) => atMost(int(0), term));
  return [
    ...slack.map(bound),
    ...natural,
    ...(variables.length > 1 && lost.length > 0 ? [bound(plus(...variables))] : []),
  ];
}

/** Drops each bound on a term that a stronger one implies. */
function strongest(parts: readonly SmtTerm[]): SmtTerm[] {
  const isBound = ({ op, args }: SmtTerm): boolean => op === "<=" && args[0].op === "int";
  const bounds = parts.filter(isBound);
  const floorOf = (term: SmtTerm): bigint | undefined => {
    const lows = bounds.filter(({ args }) => args[1] === term).map(({ args }) => args[0].value);
    return lows.length > 0 ? lows.reduce(greater) : undefined;
  };
  return parts.filter((part) => {
    if (!isBound(part)) return true;
    const [{ value }, term] = part.args;
    if (floorOf(term) !== value) return false;
    const floors =
      term.op === "sum" && term.weights.every((weight) => weight === 1n) ? term.args.map(floorOf) : [undefined];
    return floors.includes(undefined) || floors.reduce<bigint>((sum, low) => sum + (low ?? 0n), term.value) < value;
  });
}

/** Houdini's method: from a set of guesses, drop each that a start or a move breaks, until the rest keep each other. */
export async function findInvariant(context: Context): Promise<WithObligations<Invariant>> {
  const { model, rounds } = context;
  const stated = conjuncts(and(model.bounds, model.valid));
  const survive = (parts: readonly SmtTerm[], points: readonly Point[]): SmtTerm[] =>
    parts.filter((part) => points.every((point) => holdsAt(model, part, point) !== false));
  let kept = survive(stated, sampled(context));
  let guessed = false;
  const next = nextPosition(model);
  for (;;) {
    const wider = stated.some((part) => !kept.includes(part));
    if (wider && !guessed && context.samples.points.length > 0) {
      kept = [...new Set([...kept, ...survive(guesses(context, kept), sampled(context))])];
      guessed = true;
    }
    const region = and(...strongest(kept));
    const covered = and(model.layout.wellFormed, region, not(model.goal));
    const starts = and(admissible(model), not(covered), samePosition(next, model.variables));
    const leaves = some(rounds, ({ to }) => and(not(at(model, covered, to)), samePosition(next, to)));
    const answer = await askByLengths(context, or(wider ? starts : or(), and(covered, leaves)), next);
    if (answer.kind === "unsat") {
      const title = "The positions covered hold every start, and play stays among them.";
      return { covered, region, wider, obligations: [{ title, scripts: answer.scripts }] };
    }
    const fewer = answer.kind === "sat" ? survive(kept, [answer.values]) : kept;
    // Without a position to learn from, the guess that is likeliest to be hard goes.
    const hard = kept.findLast((part) => part.args.some((arg) => arg.args.length > 0));
    if (fewer.length === kept.length && !hard) throw new Obstacle("Z3 could not settle which positions play can reach");
    kept = fewer.length < kept.length ? fewer : kept.filter((part) => part !== hard);
  }
}
