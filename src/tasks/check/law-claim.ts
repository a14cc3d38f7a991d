import type { Answer } from "../../explore/oracle.js";
import { LawError } from "../../lang/errors.js";
import { compileLaw } from "../../lang/evaluate.js";
import type { Law } from "../../lang/law.js";
import { childrenOf, type Expr } from "../../lang/tree.js";
import { BOOL, INT } from "../../lang/types.js";
import type { Integer } from "../../rules/integer.js";
import type { Budget } from "../../rules/limits.js";
import type { Claim } from "./look-ahead.js";
import type { LawTarget } from "./options.js";
import { type PartSearch, partValues } from "./part-values.js";

function holds(expr: Expr, test: (expr: Expr) => boolean): boolean {
  return test(expr) || childrenOf(expr).some((child) => holds(child, test));
}

export function usesGrundy({ expr }: Pick<Law, "expr">): boolean {
  return holds(expr, (inner) => inner.kind === "call" && inner.name === "grundy");
}

/** What the laws say of a normalised position. It throws a `LawError` where one has no value. */
export function answersOf(
  { game, measure, law, drawLaw }: LawTarget,
  budget: Budget,
  search: PartSearch,
): (position: unknown) => Answer {
  const compile = (own: Law): ((position: unknown) => unknown) =>
    compileLaw(own, {
      result: measure === "winner" ? BOOL : INT,
      grundy: usesGrundy(own) ? partValues(game, budget, search) : undefined,
      check: search.check,
    });
  const evaluate = compile(law);
  if (measure !== "winner") return evaluate as (position: unknown) => Integer;
  const isDrawn = drawLaw && compile(drawLaw);
  return (position) => (evaluate(position) ? "alice" : isDrawn?.(position) ? "draw" : "bob");
}

/** `answer`, silent where the value is too costly to compute. */
export function whereComputable(answer: (position: unknown) => Answer): Claim {
  return (position) => {
    try {
      return answer(position);
    } catch (error) {
      if (error instanceof LawError && error.tooLarge) return undefined;
      throw error;
    }
  };
}

/** The values of a law's constant parts. A law is most often wrong just beside one. */
export function landmarksOf(law: Law): number[] {
  const found = new Set<number>();
  const visit = (expr: Expr): void => {
    const arithmetic = !holds(expr, ({ kind }) => !["literal", "unary", "binary", "divide"].includes(kind));
    if (!arithmetic) childrenOf(expr).forEach(visit);
    try {
      const value = arithmetic && compileLaw({ ...law, expr })([]);
      if (typeof value === "number") found.add(value);
    } catch (error) {
      if (!(error instanceof LawError)) throw error;
    }
  };
  visit(law.expr);
  return [...found];
}
