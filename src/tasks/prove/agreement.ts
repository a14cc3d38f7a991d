// Holds the formulas against the functions that really run, so that a fault in the translation cannot prove anything.
import { RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { callGoal } from "../../rules/guard.js";
import { narrow } from "../../rules/integer.js";
import type { Work } from "../../rules/limits.js";
import type { Player } from "../../rules/players.js";
import { ended, isAdmissible, opening, payoffAt, type Turn, turns } from "../../rules/referee.js";
import { farPoints, hazardAt, holdsAt, movesAt, showPoint, termsOf, valuationAt } from "./induction/samples.js";
import type { Layout, Point } from "./layout.js";
import { admissible, type Model, type Move, partsAfter } from "./model.js";
import { Obstacle } from "./obstacle.js";

const FAR_POINTS = 400;
/** Where positions have many moves, fewer are compared: about this many moves in all. One that has too many counts as `SKIPPED`. */
const MAX_MOVES = 30_000;
const SKIPPED = 300;
/** Rules that round at so small a position are caught by the comparison itself. */
const SMALL = 1000n;

function isSafe(point: Point): boolean {
  return point.every((value) => typeof narrow(value) === "number");
}

function pointsAfter(move: Move): Point[] {
  return partsAfter(move).map((part) => part.map((term) => term.value));
}

/** The positions of `layout` that a real move leaves: its parts, or the whole of a sum. */
export function leftBy(game: AnyGame, layout: Layout, turn: Turn): (Point | undefined)[] {
  return (game.part ? [turn.to.parts] : turn.into).map((part) => layout.pointOf(part));
}

export function sameSet(a: readonly string[], b: readonly string[]): boolean {
  return String([...new Set(a)].sort()) === String([...new Set(b)].sort());
}

/** The moves that the formulas give, if they are few, exact and safe to ask the real rules for. */
export function listedMoves(model: Model, player: Player, point: Point): Move[] | undefined {
  const { options, hazards } = model.sides[player];
  const isSmall = point.every((value) => -SMALL < value && value < SMALL);
  if (
    !isSafe(point) ||
    hazardAt(
      model,
      hazards.filter(({ kind }) => !isSmall || kind !== "rounding"),
      point,
    )
  )
    return undefined;
  const moves = movesAt(model, options, point);
  return moves?.flatMap(pointsAfter).every((to) => isSafe(to) && !hazardAt(model, model.goalHazards, to))
    ? moves
    : undefined;
}

/** The rule that differs from its formula at `point`, if one does. */
function differenceAt(game: AnyGame, model: Model, point: Point, tally: { moves: number }): string | undefined {
  const { layout } = model;
  if (!isSafe(point) || hazardAt(model, model.goalHazards, point)) return undefined;
  const position = layout.positionAt(point);
  const state = opening(game, position);
  if (state.parts.some((part) => callGoal(game.rules, part)) !== holdsAt(model, model.goal, point)) return "goal";
  const isTranslated = !model.validLeftOut && !hazardAt(model, model.validHazards, point);
  if (isTranslated && holdsAt(model, admissible(model), point) === false && isAdmissible(game, position))
    return "valid";
  for (const player of game.kind === "impartial" ? (["alice"] as const) : (["alice", "bob"] as const)) {
    const expected = listedMoves(model, player, point);
    tally.moves += expected?.length ?? SKIPPED;
    if (!expected) continue;
    const { over, overWonByAlice, overDrawn, payoff } = model.sides[player];
    const result = ended(game, state, player);
    const claimed = [over, overWonByAlice, overDrawn].map((test) => holdsAt(model, test, point));
    if (String(claimed) !== String([result !== undefined, result === "alice", result === "draw"])) return "ending";
    if (result) continue;
    const real = [...turns(game, state, player)].map(
      (turn) => `${turn.next === player} ${turn.points} ${leftBy(game, layout, turn).join(" ")};`,
    );
    if (
      !sameSet(
        real,
        expected.map((move) => `${move.again} ${move.points.value} ${pointsAfter(move).join(" ")};`),
      )
    )
      return "moves";
    if (real.length === 0 && BigInt(payoffAt(game, state, player)) !== valuationAt(model, point).of(payoff))
      return "payoff";
  }
  return undefined;
}

export function disagreement(rule: string, shown: string): Obstacle {
  return new Obstacle(`at ${shown}, the real \`${rule}\` does not do what its text was read to say`, { rule });
}

/** Throws an Obstacle if the real rules differ from `model` at one of `points`. */
export function* requireAgreement(game: AnyGame, model: Model, points: readonly Point[]): Work<void> {
  const tally = { moves: 0 };
  for (const point of points) {
    if (tally.moves > MAX_MOVES) return;
    let rule: string | undefined;
    try {
      rule = differenceAt(game, model, point, tally);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      rule = error.rule ?? "moves";
    }
    if (rule) throw disagreement(rule, showPoint(model.layout, point));
    yield;
  }
}

/** Positions of every size up to 2^51 that are within the bounds. */
export function distantPoints(model: Model): Point[] {
  return farPoints(model, termsOf(model), 1n << 51n, FAR_POINTS).filter((point) => holdsAt(model, model.bounds, point));
}
