// Scores, draws and extra turns, each as a plain question of who wins.
import type { Player } from "../../../rules/players.js";
import { canMove, type Model, type Option, type Side, withSides } from "../model.js";
import { Obstacle } from "../obstacle.js";
import { atMost, between, equal, less, minus, ONE, plus, ZERO } from "../terms/arithmetic.js";
import { and, choose, not, or } from "../terms/logic.js";
import { FALSE, type SmtTerm, variable } from "../terms/term.js";
import { unlessTooLong } from "../terms/valuation.js";
import { hazardsWhere } from "../translate/translate.js";
import type { Problem } from "./induction.js";
import { valuationAt } from "./samples.js";

export function hasOption({ sides }: Model, test: (option: Option) => boolean): boolean {
  return [sides.alice, sides.bob].some(({ options }) => options.some(test));
}

/** `model`, in which to have one of the moves that pass `test` is a fault. */
export function refusing(model: Model, test: (option: Option) => boolean, reason: string): Model {
  const obstacle = new Obstacle(reason, { rule: "moves" });
  return withSides(model, (side) => {
    const faults = side.options
      .filter(test)
      .map(({ counters, guard }) => ({ counters, when: and(not(side.over), guard), kind: "fault" as const, obstacle }));
    return { ...side, options: side.options.filter((option) => !test(option)), hazards: [...side.hazards, ...faults] };
  });
}

/** The same game, but a draw by `ending` is Alice's win. She wins it exactly when Bob does not win the real one. */
export function withDrawsWon(model: Model): Model {
  return withSides(model, (side) => ({ ...side, overWonByAlice: or(side.overWonByAlice, side.overDrawn) }));
}

/** Where no move scores, the sign of `payoff` names the winner. That is a partizan game with an `ending`. */
export function withPayoff(model: Model): Model {
  return withSides({ ...model, partizan: true }, (side, player) => {
    const over = not(canMove(model, player));
    return {
      ...side,
      over,
      overWonByAlice: and(over, less(ZERO, side.payoff)),
      overDrawn: and(over, equal(side.payoff, ZERO)),
    };
  });
}

/**
 * A scored game as one that Alice wins if her lead reaches a target, which the points of each move shift. Her lead is the
 * law's exactly when she wins for all targets up to that, and for no other. `others` are further leads to change alike.
 */
export function withTarget(problem: Problem, others: readonly SmtTerm[]): [Problem, others: SmtTerm[]] {
  const { model, claim } = problem;
  const [target, lead] = [variable("target"), claim.value as SmtTerm];
  const next = ({ points, again }: Option, player: Player): SmtTerm => {
    if (model.partizan) return (player === "alice" ? minus : plus)(target, points);
    // The other side moves next, and must be kept below what it would need.
    return again ? minus(target, points) : plus(minus(points, target), ONE);
  };
  const scored = withSides(model, (side, player) => {
    const over = not(canMove(model, player));
    const options = side.options.map((option) => ({ ...option, to: [...option.to, next(option, player)] }));
    return { ...side, options, over, overWonByAlice: and(over, atMost(target, side.payoff)) };
  });
  const points = problem.points.flatMap((point) => {
    const value = unlessTooLong(() => valuationAt(model, point).of(lead)) ?? 0n;
    return [value, value + 1n].map((own) => [...point, own]);
  });
  const [value, ...rest] = [lead, ...others].map((own) => atMost(target, own));
  return [
    { ...problem, model: { ...scored, variables: [...model.variables, target] }, points, claim: { ...claim, value } },
    rest,
  ];
}

/**
 * A partizan game with extra turns, as a game whose position says who is to move. The mover "wins" where Alice moves and
 * wins, or Bob moves and she does not. `withBob` says when she wins with Bob to move.
 */
export function withTurn(problem: Problem, withBob: Problem["claim"]): Problem {
  const { model, claim } = problem;
  const turn = variable("aliceMoves");
  const isAlice = equal(turn, ONE);
  const { alice, bob } = model.sides;
  const optionsOf = ({ options }: Side, guard: SmtTerm, [same, other]: readonly SmtTerm[]): Option[] =>
    options.map((option) => ({
      ...option,
      guard: and(guard, option.guard),
      to: [...option.to, option.again ? same : other],
    }));
  const side: Side = {
    options: [...optionsOf(alice, isAlice, [ONE, ZERO]), ...optionsOf(bob, not(isAlice), [ZERO, ONE])],
    over: choose(isAlice, alice.over, bob.over),
    overWonByAlice: choose(isAlice, alice.overWonByAlice, and(bob.over, not(bob.overWonByAlice))),
    overDrawn: FALSE,
    payoff: ZERO,
    hazards: [...hazardsWhere(isAlice, alice.hazards), ...hazardsWhere(not(isAlice), bob.hazards)],
  };
  const variables = [...model.variables, turn];
  return {
    ...problem,
    model: {
      ...model,
      partizan: false,
      variables,
      bounds: and(model.bounds, between(ZERO, turn, ONE)),
      sides: { alice: side, bob: side },
    },
    points: problem.points.flatMap((point) => [1n, 0n].map((own) => [...point, own])),
    claim: {
      value: choose(isAlice, claim.value as SmtTerm, not(withBob.value as SmtTerm)),
      hazards: [...claim.hazards, ...withBob.hazards],
    },
    winner: undefined,
  };
}
