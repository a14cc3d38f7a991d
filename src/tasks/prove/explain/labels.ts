// A move of a strategy in the rules' own words. The labels of sample moves give the wording, and each number in it
// becomes a term that has that value at every sample.
import type { AnyGame } from "../../../rules/game.js";
import type { Player } from "../../../rules/players.js";
import { shorten } from "../../../rules/print.js";
import { Random, shuffled } from "../../../rules/random.js";
import { describeMove, opening, turns } from "../../../rules/referee.js";
import { leftBy, listedMoves } from "../agreement.js";
import { distinct } from "../induction/samples.js";
import type { Data, Point, Position } from "../layout.js";
import { type Model, type Move, partsAfter } from "../model.js";
import { minus } from "../terms/arithmetic.js";
import { int, isInt, type SmtTerm } from "../terms/term.js";
import { Valuation } from "../terms/valuation.js";
import { inWords } from "../terms/words.js";

const MAX_SAMPLES = 24;
const SEED = 1;
/** A number that is the same in fewer labels than this may be so by chance. */
const SURE_OF_CONSTANT = 4;
const NUMBER = /\d+/g;

function leavesOf(data: Data): SmtTerm[] {
  return "op" in data ? [data] : data.flatMap(leavesOf);
}

/** The labels that the rules themselves give to the moves from `point` that end as `move` does. */
function labelsAt(
  game: AnyGame,
  { layout }: Model,
  player: Player,
  move: Move,
  here: Valuation,
  point: Point,
): string[] {
  const wanted = String(partsAfter(move).map((part) => here.all(part.slice(0, layout.variables.length))));
  const { rules } = game;
  return [...turns(game, opening(game, layout.positionAt(point)), player)]
    .filter(
      (turn) =>
        String(leftBy(game, layout, turn)) === wanted &&
        (turn.next === player) === move.again &&
        BigInt(turn.points) === here.of(move.points),
    )
    .filter(
      (turn) =>
        (rules.describe && turn.into.length === 1) || turn.label !== describeMove(rules, turn.from, turn.into, player),
    )
    .map((turn) => turn.label);
}

/** `move` is legal at each of `points`, which give the values of `variables`. Undefined if no wording fits them all. */
export function labelOf(
  game: AnyGame,
  model: Model,
  player: Player,
  move: Move,
  variables: Position,
  points: readonly Point[],
): string | undefined {
  // At random, since every third sample, say, may be of one kind.
  const usable = shuffled(distinct(points), new Random(SEED))
    .slice(0, MAX_SAMPLES)
    .filter((point) => listedMoves(model, player, point));
  const valuations = usable.map((point) => new Valuation(variables, point));
  const all = usable.map((point, at) => labelsAt(game, model, player, move, valuations[at], point));
  const wording = (label: string): string => label.replace(NUMBER, "0");
  const common = all[0]?.map(wording).find((own) => all.every((labels) => labels.map(wording).includes(own)));
  if (common === undefined) return undefined;
  const labels = all.map((own) => own.find((label) => wording(label) === common) as string);
  const numbers = labels.map((label) => (label.match(NUMBER) ?? []).map(BigInt));
  const [before, after] = [model.layout.variables, move.shown.flatMap(leavesOf)];
  const terms = [
    ...before,
    ...after,
    move.points,
    ...before.flatMap((a) => after.flatMap((b) => [minus(a, b), minus(b, a)])),
  ];
  const used: SmtTerm[] = [];
  const fitted = numbers[0].map((first, place) => {
    const all = [...terms, ...(usable.length >= SURE_OF_CONSTANT ? [int(first)] : [])];
    const fit = [...new Set(all)].filter((term) =>
      valuations.every((here, at) => here.of(term) === numbers[at][place]),
    );
    // Within one case several terms may be equal. A label tends to name the old numbers first, and then the new.
    const cost = (term: SmtTerm): number =>
      inWords(term).length + (used.includes(term) ? 1 - used.indexOf(term) / used.length : 0);
    const [plainest] = fit.sort((a, b) => cost(a) - cost(b));
    if (!plainest || (usable.length === 1 && fit.length > 1 && !isInt(plainest))) return undefined;
    used.push(plainest);
    return inWords(plainest);
  });
  if (fitted.includes(undefined)) return undefined;
  return shorten(
    labels[0].replace(/\s+/g, " ").replace(NUMBER, () => fitted.shift() as string),
    160,
  );
}
