// A law of one number that only lists its exceptions, such as `![0, 3, 9, 13, 139].includes(n)`, explains nothing.
// In heap games the next exception is often tens of times as large as the last.
import type { Work } from "../../rules/limits.js";
import { type Example, type Guess, isWrong, type Survey } from "./survey.js";

/** How many times as far as the last exception search is to go. */
const FURTHER = 100;
/** The last exception of a list lies in this first share of the positions solved. */
const EARLY = 0.25;
/** A gap between smaller exceptions is too common to mean anything. */
const SMALL = 10;
const PATIENCE = 2_000_000;

/** The last position with the rarer answer, if those are scattered, and stop long before the examples do. */
export function lastException({ question, classes, rarer }: Survey): number | undefined {
  if (question.shape.kind !== "int" || question.numeric) return undefined;
  const [rare, usual] = [classes[rarer], classes[1 - rarer]].map((own) =>
    own.map(({ position }) => position as number),
  );
  const last = rare.reduce((most, n) => Math.max(most, n), -Infinity);
  const before = usual.filter((n) => n < last).length;
  return last >= SMALL && before > 0 && before + rare.length <= EARLY * usual.length ? last : undefined;
}

/** Solves the numbers past the `last` exception, if there is one, and gives the first that `guess` is wrong at. */
export function* seekException(survey: Survey, guess: Guess, last = -1): Work<Example | undefined> {
  for (let n = last + 1; n <= FURTHER * last; n++) {
    const from = survey.examples.length;
    if (survey.question.admits(n) && !(yield* survey.ask(n, PATIENCE))) break;
    if (from < survey.examples.length && isWrong(guess, survey.examples[from])) return survey.examples[from];
    yield;
  }
  return undefined;
}
