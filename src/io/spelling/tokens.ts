// Typed text as a tree of words and brackets that remembers what stood between them. shape.ts gives it meaning.
import { InputError } from "../../rules/errors.js";
import { inspect } from "../../rules/print.js";

/** What parts two neighbours, tightest first. In `1,2 3,4` the comma binds; in `1 2, 3 4` the space does. */
export const Gap = { comma: 0, space: 1, commaAndSpace: 2, line: 3, argument: 4, semicolon: 5, bar: 6 } as const;

export interface Token {
  /** What stands before it. */
  readonly gap: number;
  /** The name before its `=` or `:`. */
  readonly label?: string | undefined;
  readonly word?: string;
  readonly quoted?: boolean;
  /** The opening bracket of a group. It is empty where nothing was typed, as before the bar of `| 1 2`. */
  readonly bracket?: string;
  readonly inside?: readonly Token[];
}

const MAX_DEPTH = 64;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
/** Stands between arguments. `plainSpaces` leaves none in them. */
export const ARGUMENT_BREAK = "\r";

const BETWEEN = /[\s,;|]*/y;
const LABEL = /(?:([\p{L}_$][\p{L}\d_$]*)|"([^"\\]*)")\s*[=:]/uy;
const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"/y;
const WORD = /[^\s,;|"=()[\]{}]+/y;
const WORD_WITH_SEMICOLONS = /[^\s,|"=()[\]{}]+/y;

function gapOf(between: string): number {
  if (between.includes("|")) return Gap.bar;
  if (between.includes(";")) return Gap.semicolon;
  if (between.includes(",")) return between === "," ? Gap.comma : Gap.commaAndSpace;
  if (between.includes(ARGUMENT_BREAK)) return Gap.argument;
  return between.includes("\n") ? Gap.line : Gap.space;
}

/** The value of a JSON string, or undefined if `text` is none. */
export function unquote(text: string): string | undefined {
  try {
    return text.startsWith('"') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

class Tokenizer {
  private at = 0;
  private readonly text: string;
  private readonly letters: string;
  private readonly cells: string;

  constructor(text: string, letters: string, cells: string) {
    this.text = text;
    this.letters = letters;
    this.cells = cells;
  }

  group(bracket: string, depth: number): Token[] {
    if (depth > MAX_DEPTH) throw new InputError(`the brackets are nested more than ${MAX_DEPTH} deep`);
    const opened = this.at - 1;
    const tokens: Token[] = [];
    for (;;) {
      const between = this.between();
      const next = this.text[this.at];
      const closes = next === undefined || ")]}".includes(next);
      const bars = between.includes("|") ? between.split("|").length - 1 : 0;
      const blanks = bars === 0 ? 0 : bars - 1 + Number(tokens.length === 0) + Number(closes);
      for (let blank = 0; blank < blanks; blank++) tokens.push({ gap: Gap.bar, bracket: "", inside: [] });
      if (between.indexOf(",") !== between.lastIndexOf(",") || (tokens.length === 0 && between.includes(","))) {
        this.refuse(this.at - between.length + between.lastIndexOf(","), "has no value before it");
      }
      if (!closes) tokens.push(this.token(gapOf(between), depth));
      else if (next === CLOSERS[bracket]) break;
      else if (next === undefined) this.refuse(opened, "is never closed");
      else this.refuse(this.at, bracket ? `does not match the "${bracket}" before it` : "closes nothing");
    }
    this.at++;
    return tokens;
  }

  private between(): string {
    const found = this.take(BETWEEN) as string;
    const letter = this.letters.includes(";") ? found.indexOf(";") : -1;
    if (letter < 0) return found;
    this.at -= found.length - letter;
    return found.slice(0, letter);
  }

  private token(gap: number, depth: number): Token {
    const label = this.label();
    const start = this.at;
    const first = this.text[start];
    if (first in CLOSERS) {
      this.at++;
      return { gap, label, bracket: first, inside: this.group(first, depth + 1) };
    }
    if (first === '"') {
      const word = unquote(this.take(QUOTED) ?? "") ?? this.refuse(start, "opens a string that is not valid JSON");
      return { gap, label, word, quoted: true };
    }
    const word = this.word();
    if (word !== undefined) return { gap, label, word: this.rows(word) };
    if (label !== undefined) throw new InputError(`${label} has no value`);
    return this.refuse(start, "has no name before it");
  }

  private label(): string | undefined {
    LABEL.lastIndex = this.at;
    const found = LABEL.exec(this.text);
    if (!found || (found[1] && found[0].endsWith(":") && this.letters.includes(":"))) return undefined;
    this.at = LABEL.lastIndex;
    this.take(/\s*/y);
    return found[1] ?? found[2];
  }

  private word(): string | undefined {
    return this.take(this.letters.includes(";") ? WORD_WITH_SEMICOLONS : WORD);
  }

  /** Rows of a grid make one word, whether bars or single line breaks part them. */
  private rows(first: string): string {
    const isRow = (word: string | undefined): boolean => !!word && [...word].every((cell) => this.cells.includes(cell));
    if (this.cells === "" || !isRow(first)) return first;
    const rows = [first];
    for (let joint = / *[|\n] */y; ; ) {
      const start = this.at;
      const between = this.take(joint);
      const row = between && this.word();
      if (!between || !isRow(row) || (between.includes("\n") && this.text[this.at] === "|")) {
        this.at = start;
        return rows.join("|");
      }
      if (between.includes("|")) joint = / *\| */y;
      rows.push(row as string);
    }
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return undefined;
    const start = this.at;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  private refuse(offset: number, cause: string): never {
    throw new InputError(`the ${inspect(this.text[offset])} at character ${offset + 1} ${cause}`);
  }
}

/** `letters` are those of every text and grid in the shape, and `cells` those of its grids. */
export function tokenize(text: string, letters: string, cells: string): Token[] {
  return new Tokenizer(text, letters, cells).group("", 0);
}
