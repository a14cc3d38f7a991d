import type { Outcome } from "../theory/values/forms.js";
import type { Profile } from "../theory/values/profile.js";
import type { Style } from "./terminal.js";

const WINNERS: Readonly<Record<Outcome, string>> = {
  L: "Alice wins, whoever starts",
  R: "Bob wins, whoever starts",
  N: "Whoever starts wins",
  P: "Whoever starts loses",
};

/** The value on a line of its own, then what follows from it. */
export function renderValue(
  { value, outcome, temperature, mean, leftStop, rightStop, atomicWeight }: Profile,
  style: Style,
): string {
  const figures = leftStop === rightStop ? "" : `, mean ${mean}, stops ${leftStop} and ${rightStop}`;
  // Every nimber weighs 0, which says nothing to someone with an impartial game.
  const weight = atomicWeight === undefined || /^(0|\*\d*)$/.test(value) ? "" : `, atomic weight ${atomicWeight}`;
  return `${style.bold(value)}\n${WINNERS[outcome]} (outcome ${outcome}). Temperature ${temperature}${figures}${weight}.`;
}
