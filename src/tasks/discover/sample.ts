import { largestNumber } from "../../explore/numbers.js";
import { Random, shuffled } from "../../rules/random.js";
import { REMEMBERED } from "./operators.js";
import type { Example } from "./survey.js";

/** How many examples a round of search sees: enough to tell terms apart, few enough to try 10^5 of them. */
export const SAMPLE = 256;
const MOST_COUNTEREXAMPLES = 112;
const SMALLEST = 16;
const SPREAD = 3000;

/** Whether terms can be worked out on it in 32 bits. Larger examples serve only to break laws. */
export function isModest({ position }: Pick<Example, "position">): boolean {
  return largestNumber(position) < REMEMBERED - 2000;
}

/** The examples on which earlier laws failed, then the earliest and random ones of each answer, in equal numbers. */
export function drawSample(
  examples: readonly Example[],
  counterexamples: readonly Example[],
  numeric: boolean,
  random: Random,
): Example[] {
  const classes = numeric ? [examples] : [0, 1].map((answer) => examples.filter(({ value }) => value === answer));
  const queues = classes.map((own) => [...own.slice(0, SMALLEST), ...shuffled(own.slice(SMALLEST), random)]);
  const sample = new Set(counterexamples.slice(-MOST_COUNTEREXAMPLES));
  for (let at = 0; sample.size < SAMPLE && at < examples.length; at++) {
    for (const queue of queues) if (at < queue.length && sample.size < SAMPLE) sample.add(queue[at]);
  }
  return shuffled([...sample], random);
}

/** A few of `failures` to learn from: the earliest, which are small, and some others. */
export function chooseCounterexamples(failures: readonly Example[], random: Random): Example[] {
  return [...failures.slice(0, 6), ...shuffled(failures.slice(6), random).slice(0, 14)];
}

/** At most a few thousand of `examples`, from all along them, for work that reads each many times. */
export function spread(examples: readonly Example[]): Example[] {
  const stride = Math.ceil((examples.length - SPREAD) / SPREAD);
  // A fixed stride would fall in step with the sources, which take turns.
  const random = new Random(1);
  return examples.filter((_, at) => at < SPREAD || random.below(stride) === 0);
}

/** How many bits it takes to write down the answers. */
export function entropyOf(examples: readonly Example[]): number {
  const counts = new Map<number, number>();
  for (const { value } of examples) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts.values()].reduce((bits, count) => bits + count * Math.log2(examples.length / count), 0);
}
