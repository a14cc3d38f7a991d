// Termination: play ends if each round of moves lowers a measure that is bounded below. Without such a measure, a
// false law could obey the game's recursion too.

import type { Point, Position } from "../layout.js";
import { at, type Model, some } from "../model.js";
import { abs, atMost, less, max, min, minus, negated, plus, weighted } from "../terms/arithmetic.js";
import { and, not, or } from "../terms/logic.js";
import { absolute, FALSE, int, lesser, type SmtTerm } from "../terms/term.js";
import { type Context, nextPosition, samePosition, type WithObligations } from "./context.js";
import { constantsIn, farPoints, holdsAt, type Step, termsOf, valuationAt } from "./samples.js";
import { askByLengths } from "./splits.js";

const MAX_ATTEMPTS = 24;
const MAX_RANKS = 5;
/** How often a floor is lowered to a number that the rules name, which reads well, before it goes below them all. */
const MAX_LOWERINGS = 2;
const MAX_COMBINATIONS = 1300;

/** One place of a lexicographic measure. */
export interface Rank {
  readonly term: SmtTerm;
  /** It is at least this wherever it falls. */
  readonly floor: bigint;
}

interface Candidate {
  readonly term: SmtTerm;
  /** For each step, whether the term falls (-1), stays or rises. */
  readonly trends: number[];
  /** Set once the floor that the samples suggest has proved too high. */
  floor?: bigint;
  lowered: number;
}

function weightings(count: number): bigint[][] {
  const choices = [
    [0n, 1n, 2n, 3n, -1n, -2n],
    [0n, 1n, -1n],
    [0n, 1n],
  ].find((weights) => weights.length ** count <= MAX_COMBINATIONS);
  if (!choices) return [Array<bigint>(count).fill(1n)];
  let rows: bigint[][] = [[]];
  for (let place = 0; place < count; place++) rows = choices.flatMap((weight) => rows.map((row) => [...row, weight]));
  const cost = (row: readonly bigint[]): number =>
    row.reduce((sum, w) => sum + Number(absolute(w)) + (w < 0n ? 8 : 0), 0);
  return rows.sort((a, b) => cost(a) - cost(b)).slice(1);
}

/** Terms that might fall, plainest first. */
export function rankGuesses({ layout, variables: all }: Model): SmtTerm[] {
  const { variables } = layout;
  const linear = weightings(variables.length).map((weights) => weighted(variables, weights));
  const gaps = variables.flatMap((a, index) => variables.slice(index + 1).map((b) => abs(minus(a, b))));
  const sizes = variables.map(abs);
  const byPlace = [variables, variables.toReversed()].map((row) =>
    weighted(
      row,
      row.map((_, at) => BigInt(at + 1)),
    ),
  );
  const extremes = [variables.reduce(max), variables.reduce(min)];
  const spread = [minus(extremes[0], extremes[1]), plus(...gaps)];
  const alone = [...all, ...all.map(negated)];
  return [...new Set([...linear, ...extremes, plus(...sizes), ...sizes, ...gaps, ...spread, ...byPlace, ...alone])];
}

function falls(model: Model, ranks: readonly Rank[], to: Position): SmtTerm {
  return ranks.reduceRight((later, { term, floor }) => {
    const after = at(model, term, to);
    return or(and(less(after, term), atMost(int(floor), term)), and(atMost(after, term), later));
  }, FALSE);
}

/** Greedily, a term that rises on no step and falls on most, then another for the steps that it leaves level. */
function choose(candidates: readonly Candidate[], stepCount: number): Candidate[] | undefined {
  const chosen: Candidate[] = [];
  let level = Array.from({ length: stepCount }, (_, index) => index);
  while (level.length > 0) {
    let [best, most] = [undefined as Candidate | undefined, 0];
    for (const candidate of candidates) {
      if (level.some((index) => candidate.trends[index] > 0)) continue;
      const count = level.filter((index) => candidate.trends[index] < 0).length;
      if (count > most) [best, most] = [candidate, count];
      if (most === level.length) break;
    }
    if (!best || chosen.push(best) > MAX_RANKS) return undefined;
    const { trends } = best;
    level = level.filter((index) => trends[index] === 0);
  }
  return chosen;
}

/** Undefined if none is found. */
export async function findMeasure(
  context: Context,
  covered: SmtTerm,
): Promise<WithObligations<{ readonly ranks: readonly Rank[] }> | undefined> {
  const { model, rounds } = context;
  const { variables } = model;
  const constants = constantsIn(termsOf(model));
  const deepest = -4n * constants.reduce((sum, value) => sum + value, 1n) * BigInt(variables.length);
  let candidates: Candidate[] = rankGuesses(model).map((term) => ({ term, trends: [], lowered: 0 }));
  const steps: Step[] = [];
  const learn = (step: Step): void => {
    const [before, after] = [valuationAt(model, step.from), valuationAt(model, step.to)];
    for (const { term, trends } of candidates) trends.push(Math.sign(Number(after.of(term) - before.of(term))));
    steps.push(step);
  };
  const valueAt = (term: SmtTerm, point: Point): bigint => valuationAt(model, point).of(term);
  // Steps that change the numbers alike teach little that is new.
  const change = ({ from, to }: Step): string => `${from.map((value, index) => to[index] - value)} ${from[0] < 0n}`;
  const unlike = [...new Map(context.samples.steps.map((step) => [change(step), step])).values()];
  unlike.filter((_, index) => index % Math.ceil(unlike.length / 100) === 0).forEach(learn);
  const plain = or(...rounds.filter(({ counters }) => counters.length === 0).map(({ guard }) => guard));
  const far = farPoints(model, [], 1n << 40n, 40).filter((point) => holdsAt(model, and(covered, plain), point));
  const valuations = far.map((point) => valuationAt(model, point));
  candidates = candidates.filter(({ term }) => valuations.every((each) => each.of(term) >= deepest));

  const next = nextPosition(model);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const chosen = choose(candidates, steps.length);
    if (!chosen) break;
    const ranks = chosen.map(({ term, floor }) => {
      const least = context.samples.steps.map(({ from }) => valueAt(term, from)).reduce(lesser, 0n);
      return { term, floor: floor ?? least };
    });
    const stays = some(rounds, ({ to }) => and(not(falls(model, ranks, to)), samePosition(next, to)));
    const answer = await askByLengths(context, and(covered, stays), [...variables, ...next]);
    if (answer.kind === "unsat") {
      return { ranks, obligations: [{ title: "Play ends: each round lowers the measure.", scripts: answer.scripts }] };
    }
    if (answer.kind === "sat") {
      learn({ from: answer.values.slice(0, variables.length), to: answer.values.slice(variables.length) });
    }
    const decisive = answer.kind === "sat" ? chosen.find(({ trends }) => trends.at(-1) !== 0) : chosen[0];
    if (answer.kind === "sat" && (decisive?.trends.at(-1) ?? 0) >= 0) continue;
    // It fell, but from below its floor.
    if (decisive && decisive.floor !== deepest && answer.kind === "sat") {
      const depth = -valueAt(decisive.term, answer.values);
      const named = ++decisive.lowered <= MAX_LOWERINGS ? constants.find((value) => value >= depth) : undefined;
      decisive.floor = named === undefined ? deepest : -named;
    } else candidates = candidates.filter((candidate) => candidate !== decisive);
  }
  return undefined;
}
