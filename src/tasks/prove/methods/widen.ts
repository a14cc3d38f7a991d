// A law speaks of the positions that play starts from, with Alice to move. An induction may need one for more: for every
// state that `start` and the moves make, or for Bob to move. These are games whose own laws say that.
import { States } from "../../../engine/compiled/states.js";
import type { Type } from "../../../lang/form/form.js";
import type { TypedRules } from "../../../lang/reader/rules.js";
import { positionsBySize } from "../../../rules/enumerate.js";
import { type AnyGame, impartial, partizan, scored } from "../../../rules/game.js";
import { callGoal } from "../../../rules/guard.js";
import { move } from "../../../rules/options.js";
import type { Player } from "../../../rules/players.js";
import { ended, isAdmissible, opening, payoffAt, type State, stateKey, turns } from "../../../rules/referee.js";
import { int, list, type Shape, tuple } from "../../../rules/shapes.js";
import { Obstacle } from "../obstacle.js";

const SAMPLED = { positions: 2000, starts: 150, states: 1500, moves: 20 };

const CONSTRUCTORS = { impartial, partizan, scored };

interface Change {
  readonly position: Shape;
  valid?(position: unknown): boolean;
  start?(position: unknown): unknown;
  /** The state of the real game. */
  real(state: unknown): unknown;
  own(real: unknown): unknown;
  /** The mover can only hand the turn over. */
  passes?(state: unknown): boolean;
}

/** `game`, with other states. The real rules still make every move. */
function restated(game: AnyGame, { real, own, passes, ...fields }: Change): AnyGame {
  const { rules } = game;
  const whole = (state: unknown): State => ({ parts: [real(state)], apart: false });
  return (CONSTRUCTORS[game.kind] as (fields: object) => AnyGame)({
    ...fields,
    ...(rules.misere && { misere: true }),
    ...(rules.goal && { goal: (state: unknown) => callGoal(rules, real(state)) }),
    ...(rules.payoff && { payoff: (state: unknown, player: Player) => payoffAt(game, whole(state), player) }),
    ...(rules.ending && {
      ending: (state: unknown, player: Player) => (passes?.(state) ? undefined : ended(game, whole(state), player)),
    }),
    *moves(state: unknown, player: Player = "alice"): Generator<unknown> {
      if (passes?.(state)) return yield own(real(state));
      for (const { into, next, points } of turns(game, whole(state), player)) {
        if (into.length !== 1) throw new Obstacle("a move splits a state that `start` made", { rule: "moves" });
        yield move(own(into[0]), { again: next === player, ...(points !== 0 && { points: Number(points) }) });
      }
    },
  });
}

/** Its law says when Alice wins, or by how much, if Bob moves first. */
export function withBobFirst(game: AnyGame): AnyGame {
  type Own = { readonly state: unknown; readonly passes: boolean };
  return restated(game, {
    position: game.position,
    ...(game.valid && { valid: game.valid }),
    start: (state): Own => ({ state, passes: true }),
    real: (own) => (own as Own).state,
    own: (state): Own => ({ state, passes: false }),
    passes: (own) => (own as Own).passes,
  });
}

/** States that play reaches from small positions. */
function sampleStates(game: AnyGame): unknown[] {
  const found = new Map<string, State>();
  const add = (state: State): unknown =>
    state.parts.length === 1 && found.size < SAMPLED.states && found.set(stateKey(state), state);
  let scanned = 0;
  for (const position of positionsBySize(game.position)) {
    if (isAdmissible(game, position)) add(opening(game, position));
    if (++scanned === SAMPLED.positions || found.size === SAMPLED.starts) break;
  }
  for (const state of found.values()) {
    for (const player of ["alice", "bob"] as const) {
      let left = SAMPLED.moves;
      for (const turn of ended(game, state, player) ? [] : turns(game, state, player))
        if (turn.wins || !add(turn.to) || --left === 0) break;
    }
  }
  return [...found.values()].map(({ parts }) => parts[0]);
}

/** A shape for values of `type`, with the lower bounds that `samples` suggest. */
function shapeOf(type: Type, samples: readonly unknown[]): Shape {
  if (type.kind === "bool") return int({ max: 1 });
  if (type.kind === "int") return int({ min: Math.min(1, ...(samples as number[])) });
  if (type.kind === "list") return list(shapeOf(type.item, samples.flat().slice(0, SAMPLED.states)), { minLength: 0 });
  if (type.kind !== "tuple")
    throw new Obstacle(
      "a state holds text, a fraction or a dictionary, and a law for all states is sought only in whole numbers",
      { rule: "start" },
    );
  return tuple(
    Object.fromEntries(
      type.fields.map((field, at) => [
        `item${at}`,
        shapeOf(
          field,
          samples.map((row) => (row as unknown[])[at]),
        ),
      ]),
    ),
  );
}

/** `value` with each condition in it changed. */
function withConditions(value: unknown, type: Type, change: (condition: unknown) => unknown): unknown {
  if (type.kind !== "list" && type.kind !== "tuple") return type.kind === "bool" ? change(value) : value;
  return (value as unknown[]).map((part, at) =>
    withConditions(part, type.kind === "list" ? type.item : type.fields[at], change),
  );
}

/** A game whose positions are the states of `game`, as a tuple of their fields. `own` gives that for a real state. */
export function gameOfStates(
  game: AnyGame,
  { state, fields }: TypedRules,
): { readonly game: AnyGame; own(real: unknown): unknown } {
  const states = States.of(state);
  const type: Type = { kind: "tuple", fields: fields.map((field) => field.type) };
  const own = (real: unknown): unknown => withConditions(states.fieldsOf(real), type, Number);
  const samples = sampleStates(game).map(own) as unknown[][];
  const nameOf = (at: number): string =>
    fields.findIndex(({ name }) => name === fields[at].name) === at ? fields[at].name : `${fields[at].name}${at}`;
  const position = tuple(
    Object.fromEntries(
      fields.map((field, at) => [
        nameOf(at),
        shapeOf(
          field.type,
          samples.map((row) => row[at]),
        ),
      ]),
    ),
  );
  const real = (row: unknown): unknown => states.stateOf(withConditions(row, type, Boolean) as unknown[]);
  return { game: restated(game, { position, real, own }), own };
}
