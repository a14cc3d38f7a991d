// `judge --strict`. An input is exact if writing what was read gives the same text, so the writer alone defines the layout.
import { InputError, LimitError } from "../../rules/errors.js";
import { type AnyGame, hasValid } from "../../rules/game.js";
import { inBounds, isHuge } from "../../rules/positions.js";
import { inspect } from "../../rules/print.js";
import type { Scanner } from "./scanner.js";
import { writeCase } from "./writer.js";

const MARKS: Readonly<Record<string, string>> = {
  "": "the end of the input",
  " ": "a space",
  "\t": "a tab",
  "\n": "a line break",
  "\r": "a carriage return (Windows line ends)",
};
const WORD = /[^\s,{}]*/y;

function wordAt(text: string, offset: number): string {
  WORD.lastIndex = offset;
  return WORD.exec(text)?.[0] ?? "";
}

function describe(text: string, offset: number): string {
  const letter = text.charAt(offset);
  if (MARKS[letter]) return MARKS[letter];
  const code = letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return /[\p{C}\p{Z}]/u.test(letter) ? `the character U+${code}` : inspect(wordAt(text, offset) || letter);
}

/** Follows a reader through its input, and refuses the first character that the writer would not have put there. */
export class ExactLayout {
  private readonly game: AnyGame;
  private readonly scanner: Scanner;
  private at = 0;

  constructor(game: AnyGame, scanner: Scanner, input: string | Uint8Array) {
    this.game = game;
    this.scanner = scanner;
    scanner.namesColumns = true;
    if (typeof input !== "string" && new TextDecoder("utf-8", { ignoreBOM: true }).decode(input) !== scanner.text)
      throw new InputError("line 1, column 1: the input must be UTF-8, with no byte order mark");
  }

  count(cases: number): void {
    this.expect(`${cases}\n`);
    if (cases === 0) this.scanner.fail("the number of cases is 0, but must be at least 1", 0);
  }

  position(position: unknown): void {
    const { game, scanner, at } = this;
    this.expect(`${writeCase(game, position)}\n`);
    if (!inBounds(game.position, position))
      scanner.fail(`${scanner.inCase("")} has an empty text or board, which its bounds leave out`, at);
    if (hasValid(game) && isHuge(position))
      throw new LimitError("size", scanner.located("`valid` cannot be asked about a number past 2^53", at));
  }

  end(until: readonly string[]): void {
    const { scanner } = this;
    if (scanner.caseNumber === 0) scanner.fail("the input has no case", 0);
    if (until.length > 0) this.expect(`${until.join(" ")}\n`);
    if (this.at < scanner.text.length)
      scanner.fail(`expected ${MARKS[""]}, but found ${describe(scanner.text, this.at)}`, this.at);
  }

  private expect(wanted: string): void {
    const { scanner, at } = this;
    const { text } = scanner;
    this.at += wanted.length;
    if (text.startsWith(wanted, at)) return;
    let same = 0;
    while (text[at + same] === wanted[same]) same++;
    // A word that differs is shown whole.
    if (wordAt(wanted, same) || /^[!-~]/.test(wordAt(text, at + same)))
      while (same > 0 && wordAt(wanted, same - 1)) same--;
    scanner.fail(`expected ${describe(wanted, same)}, but found ${describe(text, at + same)}`, at + same);
  }
}
