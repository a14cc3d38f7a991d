import { LimitError } from "../../rules/errors.js";
import type { Work } from "../../rules/limits.js";
import type { Forms, Outcome } from "./forms.js";
import { Notation } from "./notation.js";
import type { Form } from "./store.js";
import { Thermographs } from "./thermograph.js";
import { Uptimals } from "./uptimal.js";

/** What is known of a value. Numbers are exact text, such as `3/2`. Alice is Left. */
export interface ValueFacts {
  /** The canonical form, in CGSuite's notation. */
  readonly value: string;
  /** Who wins: `L` Alice and `R` Bob whoever starts, `N` the one who starts, `P` the other. */
  readonly outcome: Outcome;
  /** How urgent it is to move. An integer has -1, and m/2^k has -1/2^k. */
  readonly temperature: string;
  /** What each of many copies is worth. */
  readonly mean: string;
  /** The number that best play reaches when Alice starts. */
  readonly leftStop: string;
  /** The same when Bob starts. */
  readonly rightStop: string;
}

export function* factsOf(forms: Forms, g: Form): Work<ValueFacts> {
  const thermographs = new Thermographs(forms);
  const notation = new Notation(forms, new Uptimals(forms), thermographs);
  const outcome = yield* forms.run(() => forms.outcome(g));
  const graph = yield* forms.run(() => thermographs.of(g));
  const [temperature, mean, leftStop, rightStop] = [graph.temperature, graph.mean, g.leftStop, g.rightStop].map(String);
  try {
    return { value: yield* forms.run(() => notation.write(g)), outcome, temperature, mean, leftStop, rightStop };
  } catch (error) {
    if (!(error instanceof LimitError) || error.limit !== "size") throw error;
    const known = `Its outcome is ${outcome}, its mean ${mean} and its temperature ${temperature}.`;
    throw new LimitError("size", `${error.message}. ${known}`);
  }
}
