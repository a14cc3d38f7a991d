import type { Walls } from "../../io/thermograph-plot.js";
import { LimitError } from "../../rules/errors.js";
import type { Work } from "../../rules/limits.js";
import { atomicWeight, reachedNumber } from "./atomic-weight.js";
import { factsOf, type ValueFacts } from "./facts.js";
import type { Forms } from "./forms.js";
import type { Form } from "./store.js";
import { Thermographs } from "./thermograph.js";

/** All that `value` and `calc` say of a value. */
export interface Profile extends ValueFacts {
  /** Left out only where a number in the form has thousands of binary places, and a corner for each. */
  readonly thermograph?: Walls;
  /** For an all-small value: about how many ups it is worth. It is a value itself. */
  readonly atomicWeight?: string;
}

function* wallsOf(forms: Forms, g: Form): Work<Walls> {
  const thermographs = new Thermographs(forms, { belowZero: true });
  const { left, right } = yield* forms.run(() => thermographs.of(g));
  return {
    left: left.map(({ from, height }) => [String(height), String(from)]),
    right: right.map(({ from, height }) => [String(height.negated()), String(from)]),
  };
}

function* weightOf(forms: Forms, g: Form): Work<string | undefined> {
  return (yield* reachedNumber(forms, g)) ? undefined : (yield* factsOf(forms, yield* atomicWeight(forms, g))).value;
}

/** A further fact that is too large to give does not cost the user the value. */
function* unlessTooLarge<T>(work: Work<T>): Work<T | undefined> {
  try {
    return yield* work;
  } catch (error) {
    if (error instanceof LimitError && error.limit === "size") return undefined;
    throw error;
  }
}

export function* profileOf(forms: Forms, g: Form): Work<Profile> {
  const facts = yield* factsOf(forms, g);
  const thermograph = yield* unlessTooLarge(wallsOf(forms, g));
  const weight = yield* unlessTooLarge(weightOf(forms, g));
  return { ...facts, ...(thermograph && { thermograph }), ...(weight && { atomicWeight: weight }) };
}
