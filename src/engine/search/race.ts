import type { Work } from "../../rules/limits.js";

/**
 * Runs two ways to the same answer side by side, and drops the slower. `share` says, at each step, what fraction
 * of the steps the second should get.
 */
export function* race<T>(first: Work<T>, second: Work<T>, share: (steps: number) => number): Work<T> {
  try {
    let credit = 0.5;
    for (let steps = 0; ; steps++) {
      credit += share(steps);
      const step = credit >= 1 ? second.next() : first.next();
      if (step.done) return step.value;
      if (credit >= 1) credit--;
      yield;
    }
  } finally {
    first.return(undefined as T);
    second.return(undefined as T);
  }
}
