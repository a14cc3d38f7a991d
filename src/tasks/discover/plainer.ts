// Seeks a law that is the same as a given one, and easier to read. The given law answers at once, so it serves as the oracle.
import type { Expr } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { CaseFitter } from "./cases.js";
import type { Level } from "./fit.js";
import type { Learner } from "./learner.js";
import { LARGEST } from "./operators.js";
import { MILD, obscurity, price } from "./price.js";
import { spread } from "./sample.js";
import { simplified } from "./simplify.js";
import { Survey } from "./survey.js";
import type { LazyExpr } from "./terms.js";
import { polished } from "./variations.js";

const WHOLE: Level = { terms: 1500, itemTerms: 40, maxFeatureCost: 11, limit: 44, effort: 10 };
const LEAF: Level = { terms: 300, itemTerms: 20, maxFeatureCost: 8, limit: 22, effort: 3 };
/** How many positions the law is asked about, in at most this much work. */
const ASKED = { count: 5000, work: 400_000 };

/** The plainest law found that agrees with `law` on all examples, and on many more positions, large ones too. */
export function* plainer(law: Expr, learner: Learner): Work<Expr> {
  if (obscurity(law) === 0) return law;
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
  for (const most of [0, MILD]) {
    if (obscurity(best) <= most) break;
    const { law: whole } = yield* learner.fit(examples, { ...WHOLE, obscurity: most });
    yield* offer(whole);
    if (most === 0 && !(whole && whole.cost <= LEAF.limit))
      yield* offer(yield* new CaseFitter(learner, { ...LEAF, obscurity: 0 }).byValues(examples));
  }
  return best;
}
