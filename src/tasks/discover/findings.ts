// What to show when there is no law.

import { largestNumber } from "../../explore/numbers.js";
import { printLaw } from "../../lang/print.js";
import { variable } from "../../lang/tree.js";
import { namesOf } from "../../rules/shapes.js";
import { sizeOf } from "../../rules/size.js";
import { sequenceOf } from "./learner.js";
import { findPeriod } from "./periods.js";
import type { Findings, PartialLaw } from "./result.js";
import { simplified } from "./simplify.js";
import { isOneNumber } from "./sources.js";
import type { Example } from "./survey.js";
import type { Synthesis } from "./synthesis.js";

const SHOWN = 20;
/** A period is worth a mention once the values are this many times as long as its table. */
const REPEATS = 3;
/** For each unit of its cost, a partial law must cover this many examples to be shown. */
const SUPPORT = 25;

function smallest({ survey }: Synthesis, examples: readonly Example[]): Example[] {
  const sized = examples.map((example) => ({ example, size: sizeOf(survey.question.shape, example.position) }));
  return sized
    .sort((a, b) => a.size - b.size)
    .slice(0, SHOWN)
    .map(({ example }) => example);
}

function periodOf(synthesis: Synthesis): Findings["period"] {
  const { shape } = synthesis.survey.question;
  if (!isOneNumber(shape)) return undefined;
  const sequence = sequenceOf(
    synthesis.survey.examples,
    synthesis.tester.guess(variable(namesOf(shape)[0].name), true),
  );
  const found = sequence && findPeriod(sequence.values, false, REPEATS);
  if (!found) return undefined;
  const { first, values } = sequence;
  const repeated = (n: number): number => values[found.preperiod + ((n - first - found.preperiod) % found.period)];
  const later = synthesis.survey.examples.filter(({ position }) => largestNumber(position) >= first + values.length);
  if (later.some(({ position, value }) => value !== repeated(largestNumber(position)))) return undefined;
  return { period: found.period, from: first + found.preperiod, to: first + values.length - 1 };
}

/** The rules are held against all examples again, as some were solved after the rules were made. */
function partialLaws({ partial, tester, survey }: Synthesis): PartialLaw[] {
  return partial.flatMap(({ test, value }) => {
    const where = simplified(test.expr());
    const holds = tester.guess(where, false);
    const own = survey.examples.filter(({ position }) => holds(position) !== 0);
    if (own.length < SUPPORT * test.cost || own.some((example) => example.value !== value)) return [];
    const { shape, numeric } = survey.question;
    return [{ where: printLaw(where, shape), answer: numeric ? value : value !== 0, tested: own.length }];
  });
}

/** `part` is the search for the Grundy value of a sum's parts. */
export function findingsOf(main: Synthesis, part: Synthesis | undefined): Findings {
  const { question, classes } = main.survey;
  const { numeric } = question;
  const [lost, won] = classes.map((own) => smallest(main, own).map(({ position }) => position));
  const valued = numeric ? main : part;
  const period = periodOf(part ?? main);
  return {
    lost: numeric ? [] : lost,
    ...(!numeric && main.survey.rarer === 1 && { won }),
    ...(valued && { values: smallest(valued, valued.survey.examples) }),
    partial: partialLaws(main),
    ...(period && { period }),
  };
}
