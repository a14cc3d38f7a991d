import { COSTLY, Oracle } from "../../explore/oracle.js";
import { positionsBySize } from "../../rules/enumerate.js";
import { RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import { isAdmissible, opening } from "../../rules/referee.js";
import { constantsOf } from "./constants.js";

const POSITIONS = 200;
const SECONDS = 0.2;

/** Whether `ending` can give a draw, or one of the smallest positions is tied or lets play go round. A glance, not a proof. */
export async function mayDraw(game: AnyGame, budget: Budget): Promise<boolean> {
  if ((await constantsOf(game)).endsInDraw) return true;
  const oracle = new Oracle(game, budget);
  const until = budget.seconds + SECONDS;
  let left = POSITIONS;
  try {
    for (const position of positionsBySize(game.position)) {
      if (left-- === 0 || oracle.sawCycle) break;
      if (!isAdmissible(game, position)) continue;
      if (game.kind === "scored") {
        const lead = await oracle.truth(position, until - budget.seconds);
        if (lead === 0 || lead === COSTLY) return lead === 0;
        continue;
      }
      const state = opening(game, position);
      const look = oracle.ask((solver) => solver.lookForCycle(state, "alice"));
      if ((await oracle.within(until - budget.seconds, look)) === COSTLY) break;
    }
  } catch (error) {
    // Writing a law out does not need rules that run.
    if (!(error instanceof RulesError)) throw error;
  } finally {
    oracle.dispose();
  }
  return oracle.sawCycle;
}
