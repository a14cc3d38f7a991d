// Holds the formulas against the functions that really run, so that a fault in the translation cannot prove anything.
import { RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { ask, callGoal } from "../../rules/guard.js";
import { narrow } from "../../rules/integer.js";
import type { Work } from "../../rules/limits.js";
import { leader, type Player, type Winner } from "../../rules/players.js";
import { formatPosition } from "../../rules/print.js";
import { ended, payoffAt, type State, turns } from "../../rules/referee.js";
import type { Shape } from "../../rules/shapes.js";
import { type Model, Obstacle } from "./model.js";
import { distinct, hazardAt, holdsAt, type Point, targets, toPoint } from "./samples.js";

export function toPosition(shape: Shape, point: Point): unknown {
  return shape.kind === "int" ? narrow(point[0]) : point.map(narrow);
}

export function showPoint(shape: Shape, point: Point): string {
  return formatPosition(shape, toPosition(shape, point));
}

function keyOf(points: readonly Point[]): string {
  return distinct(points).map(String).sort().join(" ");
}

function isSafe(point: Point): boolean {
  return point.every((value) => typeof narrow(value) === "number");
}

/** The moves that the formulas give, if they are few, exact and safe to ask the real rules for. */
export function listedMoves(model: Model, player: Player, point: Point): Point[] | undefined {
  const { options, hazards } = model.sides[player];
  if (!isSafe(point) || hazardAt(model, hazards, point)) return undefined;
  const next = targets(model, options, point);
  return next?.every((to) => isSafe(to) && !hazardAt(model, model.goalHazards, to)) ? next : undefined;
}

/** The result, if play is over. */
function resultAt(game: AnyGame, state: State, player: Player): Winner | undefined {
  if (game.kind !== "scored") return ended(game, state, player);
  return turns(game, state, player).next().done ? leader(payoffAt(game, state, player)) : undefined;
}

/** The rule that differs from its formula at `point`, if one does. */
function differenceAt(game: AnyGame, model: Model, point: Point): string | undefined {
  const position = toPosition(game.position, point);
  const state = { parts: [position], apart: false };
  if (!isSafe(point) || hazardAt(model, model.goalHazards, point)) return undefined;
  if (callGoal(game.rules, position) !== holdsAt(model, model.goal, point)) return "goal";
  if (game.valid && !model.validLeftOut && !hazardAt(model, model.validHazards, point)) {
    if (
      Boolean(ask("valid", position, () => game.valid?.(toPosition(game.position, point)))) !==
      holdsAt(model, model.valid, point)
    )
      return "valid";
  }
  for (const player of model.partizan ? (["alice", "bob"] as const) : (["alice"] as const)) {
    const expected = listedMoves(model, player, point);
    if (!expected) continue;
    const { over, overWonByAlice, overDrawn } = model.sides[player];
    const [result, end] = [resultAt(game, state, player), game.kind === "scored" ? "payoff" : "ending"];
    if ((result !== undefined) !== holdsAt(model, over, point)) return end;
    if ((result === "alice") !== holdsAt(model, overWonByAlice, point)) return end;
    if ((result === "draw") !== holdsAt(model, overDrawn, point)) return end;
    if (result) continue;
    const real: Point[] = [];
    for (const turn of turns(game, state, player)) {
      if (turn.next === player || turn.to.apart || turn.points !== 0) return "moves";
      real.push(toPoint(turn.into[0]));
    }
    if (keyOf(real) !== keyOf(expected)) return "moves";
  }
  return undefined;
}

/** Throws an Obstacle if the real rules differ from `model` at one of `points`. */
export function* requireAgreement(game: AnyGame, model: Model, points: readonly Point[]): Work<void> {
  for (const point of points) {
    let rule: string | undefined;
    try {
      rule = differenceAt(game, model, point);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      rule = error.rule ?? "moves";
    }
    if (rule) {
      const shown = showPoint(game.position, point);
      throw new Obstacle(`at ${shown}, the real \`${rule}\` does not do what its text was read to say`, { rule });
    }
    yield;
  }
}
