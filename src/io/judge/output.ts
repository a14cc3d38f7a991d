// A judge's answers, to text and back.
import type { AnyGame } from "../../rules/game.js";
import type { Integer } from "../../rules/integer.js";
import { leader, type Winner } from "../../rules/players.js";
import { spellInteger } from "../spelling/integer.js";
import { lineAt, plainSpaces } from "../text.js";
import { judgingOf } from "./layout.js";

export interface JudgeAnswer {
  readonly winner: Winner;
  /** Alice's lead, in a scored game. */
  readonly score?: Integer | undefined;
}

/** The judge's output for `answers`: a line for each. */
export function writeAnswers(game: AnyGame, answers: readonly JudgeAnswer[]): string {
  const { lead, words } = judgingOf(game);
  return answers.length === 0
    ? ""
    : `${answers.map(({ winner, score }) => (lead ? score : words[winner])).join("\n")}\n`;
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
