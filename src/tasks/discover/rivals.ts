// A law that differs from a shorter one on only two or three examples may just have memorised them. Such examples
// show that there are exceptions, but not which, so the law is not believed until more of them have been found.
import type { Work } from "../../rules/limits.js";
import { type Example, type Guess, isWrong, type Survey } from "./survey.js";

/** How many exceptions justify a longer law, and how many a law may have to count as a near miss. */
const FEWEST = 4;
export const MOST_EXCEPTIONS = 10;
/** How much length one more exception justifies. */
const COST_EACH = 4;

/** A law that is wrong on only a few examples. */
export class Rival {
  private readonly survey: Survey;
  private readonly guess: Guess;
  private readonly cost: number;
  private readonly failures: Example[] = [];
  private checked = 0;

  constructor(survey: Survey, guess: Guess, cost: number) {
    this.survey = survey;
    this.guess = guess;
    this.cost = cost;
  }

  /** Whether the examples are too few to prefer a law of `cost` to this one. The survey looks for more like them. */
  *rivals(cost: number): Work<boolean> {
    const { survey, failures } = this;
    if (cost <= this.cost) return false;
    const needed = FEWEST + Math.floor((cost - this.cost) / COST_EACH);
    for (; this.checked < survey.examples.length && failures.length < needed; this.checked++) {
      const example = survey.examples[this.checked];
      if (isWrong(this.guess, example)) failures.push(example);
      if (this.checked % 256 === 0) yield;
    }

    if (failures.length >= needed || failures.every((example) => survey.isSurrounded(example))) return false;
    survey.lookNear(failures);
    return true;
  }
}
