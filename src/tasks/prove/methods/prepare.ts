// A model that is ready for a proof: it has been held against the real rules, and small play stays within it.
import type { AnyGame } from "../../../rules/game.js";
import { distantPoints, requireAgreement } from "../agreement.js";
import { refuseSampledFaults } from "../induction/hazards.js";
import { explore, smallPoints } from "../induction/samples.js";
import type { Point } from "../layout.js";
import { type Model, rounds } from "../model.js";
import { Obstacle, orObstacle } from "../obstacle.js";
import type { Session } from "../session.js";

export interface Prepared {
  readonly model: Model;
  /** Small positions that a user may ask about. */
  readonly points: readonly Point[];
}

/** The rules are read strictly first. Where they then stop, at a fraction or a missing item, a lenient reading allows for it. */
export async function prepare(
  game: AnyGame,
  session: Session,
  translate: (isLenient: boolean) => Promise<Model>,
): Promise<Prepared> {
  const read = async (isLenient: boolean): Promise<Prepared & { readonly reached: readonly Point[] }> => {
    const model = await translate(isLenient);
    const points = smallPoints(model);
    const reached = explore(model, rounds(model), points).points;
    refuseSampledFaults(model, reached);
    return { model, points, reached };
  };
  const strict = await orObstacle(() => read(false));
  const mayHelp = strict instanceof Obstacle && /missing|past the end|no whole number/.test(strict.message);
  const found = mayHelp ? await read(true) : strict;
  if (found instanceof Obstacle) throw found;
  for (const points of [found.reached, distantPoints(found.model)])
    await session.budget.run(requireAgreement(game, found.model, points));
  return found;
}
