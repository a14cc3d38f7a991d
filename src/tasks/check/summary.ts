// A check's result in words, for the command, the page and error messages.
import { counted, shorten } from "../../rules/print.js";
import type { CheckResult, Counterexample } from "./result.js";
import { inWords } from "./subject.js";

const number = (n: number): string => n.toLocaleString("en");

/** Where a claim or a program fails, what it says there, and what is true. */
export function describeCounterexample(
  { measure, part }: Pick<CheckResult, "measure" | "part">,
  found: Counterexample,
  noun: string,
): string[] {
  const { expected, claimed, reason } = found;
  const place = `${part ? "the part " : ""}${shorten(found.text, 400)}`;
  const least = found.smallest ? ", the smallest position where it fails" : "";
  if (claimed === null)
    return [found.alone ? `Refuted at ${place}${least}.` : "Refuted on an input of several cases.", reason];
  if (expected === null)
    return [`Refuted at ${place}${found.options?.length ? `: the ${noun} contradicts itself` : ""}.`, reason];
  const said = inWords(claimed, measure, noun !== "claim" || expected === "draw");
  const both = `The ${noun} says ${said}, but ${typeof expected === "string" ? inWords(expected, measure) : `it is ${expected}`}.`;
  return [`Refuted at ${place}${least}.`, both, reason];
}

function describeLarge({ large, winnerOnly }: CheckResult): string[] {
  if (!large) return [];
  const cause = winnerOnly
    ? "where the winners one turn later do not settle who is ahead"
    : "with too many moves, or with an option that it does not speak of";
  const skipped = `${counted(large.skipped, "position")} ${cause}`;
  if (large.tested === 0) return [`Beyond search nothing could be tested: skipped ${skipped}.`];
  const reach = large.largest > 0 ? `, with numbers up to ${number(large.largest)}` : "";
  const agreed = `Beyond search it agrees with itself on ${counted(large.tested, "position")}${reach}.`;
  return large.skipped > 0 ? [agreed, `Skipped there: ${skipped}.`] : [agreed];
}

/** What a check that passed has covered. */
export function describePass(result: CheckResult, noun: string): string[] {
  const { tested, small, outcomes, largest, longest, skipped, measure } = result;
  const unit = result.part ? "part" : "position";
  const extent = [largest > 0 && `numbers up to ${number(largest)}`, longest > 0 && `lengths up to ${longest}`].filter(
    Boolean,
  );
  const reach = extent.length > 0 ? `, with ${extent.join(" and ")}` : "";
  const others =
    tested > small.count ? `, and ${number(tested - small.count)} ${small.count > 0 ? "larger" : "others"}` : "";
  const scope = result.complete ? "every one within the bounds" : `the smallest ${number(small.count)}${others}`;
  const draws = outcomes.draw > 0 ? `, and ${number(outcomes.draw)} are drawn` : "";
  const winners = `Alice wins ${number(outcomes.alice)} of them, Bob ${number(outcomes.bob)}${draws}.`;
  return [
    `The ${noun} agrees with the rules on all ${counted(tested, unit)} tested: ${scope}${reach}.`,
    ...(measure === "winner" ? [winners] : []),
    ...(skipped > 0 ? [`Skipped: ${counted(skipped, unit)} too costly to search.`] : []),
    ...describeLarge(result),
  ];
}
