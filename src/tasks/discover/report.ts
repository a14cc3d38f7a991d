// The result of `discover`, for people.
import { LawError } from "../../lang/errors.js";
import { type Law, parseLaw } from "../../lang/law.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { counted, formatPart, shorten } from "../../rules/print.js";
import type { Shape } from "../../rules/shapes.js";
import type { EmitOptions, Language } from "../compile/emit.js";
import { caseLines } from "./case-lines.js";
import type { DiscoverResult, Findings, PartialLaw } from "./result.js";
import { drawInWords } from "./words.js";

function grouped(number: number): string {
  return number.toLocaleString("en");
}

function extent({ tested, largest, longest }: DiscoverResult): string {
  const bounds = [largest > 0 && `numbers to ${grouped(largest)}`, longest > 0 && `lengths to ${longest}`];
  const reached = bounds.filter(Boolean).join(" and ");
  return `${counted(tested, "position")}${reached && `, with ${reached}`}`;
}

function listed(shape: Shape, positions: readonly unknown[]): string {
  return `${positions.map((position) => shorten(formatPart(shape, position), 40)).join(", ")}`;
}

function describePartial({ where, answer, tested }: PartialLaw, draws: boolean): string {
  const outcome = answer === true ? "Alice wins" : draws ? "Alice does not win" : "Bob wins";
  const claim = typeof answer === "number" ? `Alice's lead is ${answer}` : outcome;
  return `Partial law: ${claim} when ${where} (tested on ${counted(tested, "position")}; it says nothing of the others).`;
}

function describeFindings(game: AnyGame, { lost, won, values, partial, period }: Findings, draws: boolean): string[] {
  const lines: string[] = [];
  if (lost.length > 0)
    lines.push(`${draws ? "Not won by" : "Lost for"} Alice, smallest first: ${listed(game.position, lost)}`);
  if (won?.length) lines.push(`Won for Alice, which is rarer: ${listed(game.position, won)}`);
  const part = game.kind === "scored" ? undefined : game.part;
  if (values?.length) {
    const pairs = values.map(({ position, value }) => `${listed((part ?? game).position, [position])}: ${value}`);
    lines.push(`${part ? "Grundy values of one part" : "Alice's leads"}: ${pairs.join(", ")}`);
  }
  if (period) {
    const from = `from ${grouped(period.from)}`;
    const trust =
      period.to === null ? "on: proved, but too long to write out" : `to ${grouped(period.to)}: too short to trust`;
    const pattern = period.period === 1 ? "are all the same" : `repeat with period ${grouped(period.period)}`;
    lines.push(`The ${values ? "values" : "winners"} ${pattern} ${from} ${trust}.`);
  }
  return [...lines, ...partial.map((law) => describePartial(law, draws))];
}

/** How far the law can be trusted; `withDraws`, as a program uses it, which also tells a draw from Bob's win. */
function describeStatus(result: DiscoverResult, withDraws: boolean): string {
  const { status, proof, draws, drawStatus, warnings } = result;
  const tested = `Tested on ${extent(result)}. Not proved`;
  if (status !== "proved") return `${tested}.`;
  // With a proved law, only the draws can be warned of.
  const covered = !withDraws || drawStatus === "proved" || (draws === 0 && warnings.length === 0);
  return covered
    ? `Proved for every position, by ${proof}.`
    : `${tested}: the proof covers when Alice wins, but not the draws.`;
}

function describeWarnings({ warnings }: DiscoverResult): string[] {
  return warnings.map((warning) => `Warning: ${warning}.`);
}

/** What to tell `emit` of a law that was found. A program needs a law for draws, if there are any. */
export function emitOptionsOf(result: DiscoverResult, language: Language): EmitOptions {
  const { draws, drawLaw } = result;
  if (draws > 0 && !drawLaw && language !== "js") {
    const advice =
      "Try a longer --timeout; give both laws, with --claim and --draw-claim; or emit js, which says only whether Alice wins.";
    throw new LimitError("time", `a program must tell a draw from Bob's win, and no law was found for that. ${advice}`);
  }
  const status = [describeStatus(result, language !== "js"), ...describeWarnings(result)].join(" ");
  return { status, draw: drawLaw ?? "false" };
}

function describeEvidence(result: DiscoverResult): string[] {
  const large = result.status === "tested" && result.large;
  const beyond = large && `${counted(large.tested, "position")} beyond search, to ${grouped(large.largest)}`;
  return [describeStatus(result, true), ...(beyond ? [`It agrees with itself one move later on ${beyond}.`] : [])];
}

/** Undefined for a law that was built by hand and is too long or too deep to be read back. */
function reread(law: string, shape: Shape): Law | undefined {
  try {
    return parseLaw(law, shape);
  } catch (error) {
    if (error instanceof LawError) return undefined;
    throw error;
  }
}

/** `law` with a line for each case, if it has cases. */
export function linesOfLaw(law: string, shape: Shape): string[] | undefined {
  const parsed = reread(law, shape);
  return parsed && caseLines(parsed);
}

function stated(opening: string, law: string, shape: Shape): string {
  const lines = linesOfLaw(law, shape);
  return lines ? [opening, ...lines].join("\n  ") : `${opening} ${law}`;
}

function describeDrawLaw(law: string, shape: Shape): string[] {
  const parsed = reread(law, shape);
  return [stated("It is a draw when", law, shape), ...(parsed ? [`In words: ${drawInWords(parsed.expr, shape)}`] : [])];
}

/** The paragraphs to show. The first has the law, on several lines if it has cases, or says that there is none. */
export function describeDiscovery(game: AnyGame, result: DiscoverResult): string[] {
  const { law, words, draws, drawLaw, findings } = result;
  if (law === null) {
    if (result.tested === 0)
      return [
        "No law found: search solved no position in the time. Look at the bounds, at `valid`, and for endless play.",
      ];
    return [
      `No law found, after solving ${extent(result)}.`,
      ...describeWarnings(result),
      ...(findings ? describeFindings(game, findings, draws > 0) : []),
    ];
  }
  const lines = [
    stated(game.kind === "scored" && !result.winnerOnly ? "Alice's lead is" : "Alice wins when", law, game.position),
  ];
  if (words) lines.push(`In words: ${words}`);
  if (drawLaw) lines.push(...describeDrawLaw(drawLaw, game.position));
  else if (draws > 0) lines.push("Where she does not win, Bob wins or it is a draw: no law was found to tell which.");
  return [...lines, ...describeEvidence(result), ...describeWarnings(result)];
}
