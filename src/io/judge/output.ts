// A judge's answers, to text and back.

import type { AnyGame } from "../../rules/game.js";
import type { Integer } from "../../rules/integer.js";
import { leader, type Winner } from "../../rules/players.js";
import { counted, inspect } from "../../rules/print.js";
import { spellInteger } from "../spelling/integer.js";
import { lineAt, plainSpaces } from "../text.js";
import { judgingOf } from "./layout.js";

export interface JudgeAnswer {
  readonly winner: Winner;
  /** Alice's lead, in a scored game. */
  readonly score?: Integer | undefined;
}

export function writeLines(lines: readonly unknown[]): string {
  return lines.length === 0 ? "" : `${lines.join("\n")}\n`;
}

/** The judge's output for `answers`: a line for each, or what the rules' `answer` gave. */
export function writeAnswers(game: AnyGame, answers: readonly (JudgeAnswer & { readonly answer?: string })[]): string {
  const { lead, words } = judgingOf(game);
  return writeLines(answers.map(({ winner, score, answer }) => answer ?? (lead ? score : words[winner])));
}

/** What the rules' `answer` returned, as text with no final line break. Undefined if it is no `Output`. */
export function spellOutput(output: unknown, depth = 0): string | undefined {
  if (typeof output === "number") return Math.abs(output) <= Number.MAX_SAFE_INTEGER ? String(output) : undefined;
  if (typeof output === "string" || typeof output === "bigint" || typeof output === "boolean") return String(output);
  if (!Array.isArray(output) || depth === 2) return undefined;
  const parts = Array.from(output, (part) => spellOutput(part, depth + 1));
  return parts.includes(undefined) ? undefined : parts.join(output.some(Array.isArray) ? "\n" : " ");
}

/** Where a program's output first differs from the right one, word by word. Undefined if it does not. */
export function firstDifference(output: string, expected: string): string | undefined {
  const text = plainSpaces(output);
  const given = text.matchAll(/\S+/g);
  for (const [at, wanted] of [...(plainSpaces(expected).match(/\S+/g) ?? []), undefined].entries()) {
    const found: RegExpExecArray | undefined = given.next().value;
    if (found?.[0] === wanted) continue;
    if (!found) return `The output ends after ${counted(at, "word")}, where ${inspect(wanted)} should follow.`;
    const place = `Word ${at + 1} of the output, on line ${lineAt(text, found.index)}, is ${inspect(found[0])}`;
    if (wanted === undefined) return `${place}, but the answer has only ${counted(at, "word")}.`;
    // A long word, such as a letter for each size, would be cut before the letter that differs.
    const letter = [...wanted, ""].findIndex((own, index) => own !== found[0].charAt(index));
    return `${place}, but should be ${inspect(wanted)}.${wanted.length > 12 ? ` They differ first at letter ${letter + 1}.` : ""}`;
  }
  return undefined;
}

export interface ReadAnswers {
  /** The answers up to the first word that is none. */
  readonly answers: readonly JudgeAnswer[];
  readonly unreadable?: { readonly line: number; readonly text: string };
  /** The first answer that was understood, but is not spelt as the judge spells it. */
  readonly misspelt?: { readonly text: string; readonly wanted: string };
}

const USUAL_WORDS: Readonly<Record<Winner, readonly string[]>> = {
  alice: ["alice", "first", "yes", "true"],
  bob: ["bob", "second", "no", "false"],
  draw: ["draw", "tie"],
};

function meanings(words: Readonly<Record<Winner, string>>): Map<string, Winner> {
  const winners = Object.keys(words) as Winner[];
  // The judge's own words come last, so they prevail where it means "No" for Alice.
  return new Map([
    ...winners.flatMap((winner) => USUAL_WORDS[winner].map((word) => [word, winner] as const)),
    ...winners.toReversed().map((winner) => [words[winner].trim().toLowerCase().replace(/\s+/g, " "), winner] as const),
  ]);
}

/** A program's answers: leads, or the judge's words, First/Second, Yes/No or true/false, in any letter case. */
export function readAnswers(game: AnyGame, output: string): ReadAnswers {
  const { lead, words } = judgingOf(game);
  const known = meanings(words);
  const phrases = [...known.keys()]
    .sort((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", " +"));
  const next = new RegExp(`(${lead ? "[-+]?\\d+" : phrases.join("|")})(?!\\S)|\\S.*`, "gi");
  const text = plainSpaces(output);
  const answers: JudgeAnswer[] = [];
  let spelling: Pick<ReadAnswers, "misspelt"> | undefined;
  for (const { 0: found, 1: answer, index } of text.matchAll(next)) {
    const score = lead && answer ? spellInteger(answer) : undefined;
    const winner = answer && known.get(answer.toLowerCase().replace(/ +/g, " "));
    if (score !== undefined && typeof score !== "string") answers.push({ winner: leader(score), score });
    else if (winner && !lead) answers.push({ winner });
    else return { answers, unreadable: { line: lineAt(text, index), text: found.trim() } };
    if (winner && !lead && answer !== words[winner].trim())
      spelling ??= { misspelt: { text: answer, wanted: words[winner] } };
  }
  return { answers, ...spelling };
}
