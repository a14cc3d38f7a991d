// A step of the induction is proved case by case: for each set of lengths, and if need be for each value of a small field.
import type { Layout } from "../layout.js";
import type { Z3Answer } from "../session.js";
import { equal } from "../terms/arithmetic.js";
import { and, not, or } from "../terms/logic.js";
import { rangesWhere } from "../terms/ranges.js";
import { Substitution } from "../terms/substitute.js";
import { FALSE, int, mentions, type SmtTerm, TRUE } from "../terms/term.js";
import type { Context } from "./context.js";

const MAX_VALUES = 16n;

/** The positions at which some unknowns have certain values. */
export interface Split {
  readonly condition: SmtTerm;
  /** Puts those values in. */
  readonly values: Substitution;
  /** What it adds to the lengths of the lists. */
  readonly fields: SmtTerm;
}

export const WHOLE: Split = { condition: TRUE, values: new Substitution(), fields: TRUE };

/** `formula`, within a split. */
export function within({ condition, values }: Split, formula: SmtTerm): SmtTerm {
  const own = values.apply(formula);
  return own === FALSE ? FALSE : and(condition, own);
}

/** Every position of `layout` is in one of these. */
export function byLengths({ variables, arrangements }: Layout): Split[] {
  return arrangements.map(({ position }) => ({
    condition: and(...variables.map((term, at) => equal(term, position[at]))),
    values: new Substitution(variables, position),
    fields: TRUE,
  }));
}

/** `formula`, written out for each set of lengths. */
export function withEachLength(layout: Layout, formula: SmtTerm): SmtTerm {
  return or(...byLengths(layout).map((split) => within(split, formula)));
}

/** Asks `formula`, which must imply that the position is well formed, for one set of lengths at a time. */
export async function askByLengths(
  { model, session }: Context,
  formula: SmtTerm,
  wanted: readonly SmtTerm[],
): Promise<Z3Answer> {
  const scripts: string[] = [];
  for (const split of byLengths(model.layout)) {
    const answer = await session.ask(within(split, formula), wanted);
    if (answer.kind !== "unsat") return answer;
    scripts.push(...answer.scripts);
  }
  return { kind: "unsat", scripts: [...new Set(scripts)] };
}

/**
 * `split`, divided by the field that has the fewest values where `region` holds and that stands in `formula`. The last
 * part has all other values, so nothing rests on `region`. Undefined if no field is small.
 */
export function bySmallField(
  split: Split,
  variables: readonly SmtTerm[],
  region: SmtTerm,
  formula: SmtTerm,
): Split[] | undefined {
  const [ranges, own] = [rangesWhere(split.values.apply(region)), split.values.apply(formula)];
  const sized = variables.flatMap((field) => {
    const [low, high] = ranges.get(field) ?? [0n, MAX_VALUES];
    return high - low < MAX_VALUES && mentions(own, field) && !mentions(split.fields, field)
      ? [{ field, low, count: Number(high - low) + 1 }]
      : [];
  });
  const [smallest] = sized.sort((a, b) => a.count - b.count);
  if (!smallest) return undefined;
  const { field, low, count } = smallest;
  const narrowed = (test: SmtTerm, values: Substitution): Split => ({
    condition: and(split.condition, test),
    values,
    fields: and(split.fields, test),
  });
  const parts = Array.from({ length: count }, (_, at) => {
    const value = int(low + BigInt(at));
    return narrowed(
      equal(field, value),
      new Substitution(
        variables,
        variables.map((term) => (term === field ? value : split.values.apply(term))),
      ),
    );
  });
  const others = not(or(...Array.from({ length: count }, (_, at) => equal(field, int(low + BigInt(at))))));
  return [...parts, narrowed(others, split.values)];
}
