// Seeks a law that is the same as a given one, and easier to read. The given law answers at once, so it serves as the oracle.
import { extentOfShape } from "../../explore/extent.js";
import type { Expr } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { CaseFitter } from "./cases.js";
import type { Level } from "./fit.js";
import type { Learner } from "./learner.js";
import { LARGEST } from "./operators.js";
import { MILD, obscurity, price, TRICK } from "./price.js";
import { spread } from "./sample.js";
import { simplified } from "./simplify.js";
import { Survey } from "./survey.js";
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

/** The plainest law found that agrees with `law` on all examples, and on many more positions, large ones too. */
export function* plainer(law: Expr, learner: Learner): Work<Expr> {
  if (isShort(law)) return law;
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
  const examples = [...spread(solved), ...oracle.examples];
  function* isSame(expr: Expr): Work<boolean> {
    return (yield* learner.isRight(expr, oracle.examples)) && (yield* learner.isRight(expr, solved));
  }
  let best = law;
  function* offer(found: LazyExpr | undefined): Work<void> {
    const expr = found && simplified(found.expr());
    const tidy = expr && (yield* isSame(expr)) && (yield* polished(expr, isSame));
    if (tidy && price(tidy) < price(best)) best = tidy;
  }
  yield* offer(yield* learner.periodic(examples));
  function* refit(most: number): Work<void> {
    yield* offer(
      (yield* learner.fit(examples, { ...(obscurity(best) >= TRICK ? THOROUGH : QUICK), obscurity: most })).law,
    );
  }
  if (!isShort(best)) yield* refit(0);
  const hasLists = extentOfShape(question.shape).length > 0;
  if (!isShort(best) && (!hasLists || obscurity(best) >= TRICK))
    yield* offer(yield* new CaseFitter(learner, LEAF).byValues(examples));
  if (obscurity(best) >= TRICK) yield* refit(MILD);
  return best;
}
