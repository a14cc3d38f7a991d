// Seeks a law that is the same as a given one, and easier to read. The given law answers at once, so it serves as the oracle.
import { conditional, type Expr } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { CaseFitter } from "./cases.js";
import type { Level } from "./fit.js";
import type { Learner } from "./learner.js";
import { LARGEST } from "./operators.js";
import { obscurity, price, TRICK } from "./price.js";
import { recurs } from "./recursion.js";
import { simplified } from "./simplify.js";
import { type Example, Survey } from "./survey.js";
import type { LazyExpr } from "./terms.js";
import { polished } from "./variations.js";

/** For a law with a trick in it, and for one that is only long or needs a little thought. */
const THOROUGH: Level = { terms: 1500, itemTerms: 30, maxFeatureCost: 10, limit: 44, effort: 10 };
const QUICK: Level = { terms: 500, itemTerms: 12, maxFeatureCost: 7, limit: 34, effort: 6 };
const LEAF: Level = { terms: 300, itemTerms: 12, maxFeatureCost: 7, limit: 22, effort: 3, obscurity: 0 };
/** Up to this price, a law without obscurity is left as it is. */
const SHORT = 16;
/** How many positions the law is asked about, in at most this much work. */
const ASKED = { count: 4000, work: 250_000 };

function isShort(law: Expr): boolean {
  return obscurity(law) === 0 && price(law) <= SHORT;
}

/** The plainest expression found that agrees with `law` on `examples`. */
function* refitted(law: Expr, learner: Learner, examples: readonly Example[]): Work<Expr> {
  let best = law;
  const offer = (found: LazyExpr | undefined): void => {
    const expr = found && simplified(found.expr());
    if (expr && price(expr) < price(best)) best = expr;
  };
  const levelFor = (most: number): Level => ({ ...(obscurity(best) >= TRICK ? THOROUGH : QUICK), obscurity: most });
  const cases = new CaseFitter(learner, LEAF);
  if (!isShort(best)) offer(yield* learner.periodic(examples));
  if (!isShort(best)) offer((yield* learner.fit(examples, levelFor(0))).law);
  if (!isShort(best) && (!cases.hasLists || obscurity(best) >= TRICK)) offer(yield* cases.byValues(examples));
  if (obscurity(best) >= TRICK) offer(yield* cases.bySplit(examples));
  if (obscurity(best) >= TRICK) offer((yield* learner.fit(examples, levelFor(TRICK - 1))).law);
  if (obscurity(best) < TRICK || best.kind !== "conditional") return best;
  const { test, yes, no } = best;
  const sides = learner.divided(examples, test);
  return sides
    ? conditional(test, yield* refitted(yes, learner, sides[0]), yield* refitted(no, learner, sides[1]))
    : best;
}

/** The plainest law found that agrees with `law` on all examples, and on many more positions, large ones too. */
export function* plainer(law: Expr, learner: Learner): Work<Expr> {
  if (isShort(law) || recurs(law)) return law;
  const { question, examples: solved } = learner.survey;
  const guess = learner.guess(law);
  function* answer(position: unknown): Work<number | undefined> {
    const value = guess(position);
    yield;
    return value !== undefined && Math.abs(value) < LARGEST ? value : undefined;
  }
  const oracle = new Survey({ shape: question.shape, numeric: question.numeric, admits: question.admits, answer });

  oracle.guess = guess;
  yield* oracle.grow(ASKED.work, ASKED.count);
  const examples = [...solved, ...oracle.examples];
  const found = yield* refitted(law, learner, examples);
  const tidy =
    found === law ? law : yield* polished(simplified(found), question.shape, (expr) => learner.isRight(expr, examples));
  return price(tidy) < price(law) ? tidy : law;
}
