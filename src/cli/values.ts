import type { ValueFacts } from "../theory/values/facts.js";
import type { Outcome } from "../theory/values/forms.js";
import type { Style } from "./terminal.js";

const WINNERS: Readonly<Record<Outcome, string>> = {
  L: "Alice wins, whoever starts",
  R: "Bob wins, whoever starts",
  N: "Whoever starts wins",
  P: "Whoever starts loses",
};

/** The value on a line of its own, then what follows from it. */
export function renderValue(
  { value, outcome, temperature, mean, leftStop, rightStop }: ValueFacts,
  style: Style,
): string {
  const figures = leftStop === rightStop ? "" : `, mean ${mean}, stops ${leftStop} and ${rightStop}`;
  return `${style.bold(value)}\n${WINNERS[outcome]} (outcome ${outcome}). Temperature ${temperature}${figures}.`;
}
