// Where no move scores, the sign of `payoff` names the winner. That is a partizan game with an `ending`.
import type { Player } from "../../rules/players.js";
import { canMove, type Model, type RuleHazard, type Side } from "./model.js";
import { equal, less, ZERO } from "./terms/arithmetic.js";
import { and, not } from "./terms/logic.js";
import type { SmtTerm } from "./terms/term.js";

/** `model` with play over where the mover is stuck. A move with points is among its hazards already. */
export function withPayoff(model: Model, payoffOf: (player: Player) => [SmtTerm, RuleHazard[]]): Model {
  const [alice, bob] = (["alice", "bob"] as const).map((player): Side => {
    const { options, hazards } = model.sides[player];
    const over = not(canMove(model, player, model.variables));
    const [lead, atEnd] = payoffOf(player);
    return {
      options,
      over,
      overWonByAlice: and(over, less(ZERO, lead)),
      overDrawn: and(over, equal(lead, ZERO)),
      hazards: [...hazards, ...atEnd.map((hazard) => ({ ...hazard, when: and(over, hazard.when) }))],
    };
  });
  return { ...model, sides: { alice, bob } };
}
