import { InputError } from "../../rules/errors.js";
import type { Integer } from "../../rules/integer.js";
import { spellInteger } from "../spelling/integer.js";
import { decodeText, isSpace, lineAt } from "../text.js";

const COMMA = 44;
const ZERO = 48;

function endsNumber(code: number): boolean {
  return code === COMMA || code === 125 || code === 123 || isSpace(code);
}

/** The words and numbers of a judge's input. Line breaks are white space; they are counted only for a message. */
export class Scanner {
  /** The offset of what is read next. */
  at = 0;
  /** The offset of what was read last. */
  last = 0;
  /** The number of the case being read, or 0 outside any. */
  caseNumber = 0;
  /** A line that did not hold its list. Input that fails later on most likely went wrong there. */
  suspect: string | undefined;
  /** A message gives the column too. */
  namesColumns = false;
  readonly text: string;
  /** One byte for each character of the text, the same where that is ASCII. */
  private readonly bytes: Uint8Array;

  constructor(input: string | Uint8Array) {
    this.text = typeof input === "string" ? input : decodeText(input);
    const oneToOne = typeof input !== "string" && input.length === this.text.length;
    this.bytes = oneToOne ? input : new TextEncoder().encode(this.text.replace(/[\u0080-\uffff]/g, "?"));
  }

  /** Passes over white space, and says whether anything is left. */
  more(): boolean {
    const { text } = this;
    let { at } = this;
    while (at < text.length && isSpace(text.charCodeAt(at))) at++;
    this.at = at;
    return at < text.length;
  }

  skip(mark: string): boolean {
    if (!this.more() || !this.text.startsWith(mark, this.at)) return false;
    this.last = this.at;
    this.at += mark.length;
    return true;
  }

  /** The match of a sticky pattern at the next word, which is not passed over. */
  peek(pattern: RegExp): RegExpExecArray | null {
    this.more();
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  nextWord(ends: (code: number) => boolean = isSpace): string | undefined {
    if (!this.more()) return undefined;
    this.last = this.at++;
    while (this.at < this.text.length && !ends(this.text.charCodeAt(this.at))) this.at++;
    return this.text.slice(this.last, this.at);
  }

  /** Whether `words` come next. They are not passed over. */
  atWords(words: readonly string[]): boolean {
    const { at, last } = this;
    const found = words.every((word) => this.nextWord() === word);
    [this.at, this.last] = [at, last];
    return found;
  }

  /** The next number and one comma after it; what is wrong with it; or undefined at the end. */
  nextInteger(): Integer | string | undefined {
    const word = this.nextWord(endsNumber);
    if (word === undefined) return undefined;
    const thousands = this.text.charCodeAt(this.at) === COMMA && /^,0\d\d(?!\d)/.test(this.text.substr(this.at, 5));
    if (thousands) return `is "${word}${this.text.substr(this.at, 4)}"; write a number without commas`;
    if (this.more() && this.text.charCodeAt(this.at) === COMMA) this.at++;
    return spellInteger(word);
  }

  /**
   * The next number if it is plain digits between plain spaces, and below 2^31; otherwise -1, and nothing is read.
   * Nearly all of a large input passes through here. Bytes are twice as quick to index as a string.
   */
  plainNumber(): number {
    const { bytes } = this;
    const end = bytes.length;
    let next = this.at;
    let code = 0;
    for (; next < end; next++) {
      code = bytes[next];
      if (code !== 32 && code !== 10 && code !== 13) break;
    }
    const start = next;
    let value = 0;
    while (code >= ZERO && code <= ZERO + 9) {
      value = (Math.imul(value, 10) + code - ZERO) | 0;
      code = ++next < end ? bytes[next] : 32;
    }
    const digits = next - start;
    if (digits === 0 || (code !== 32 && code !== 10 && code !== 13)) return -1;
    // Ten digits from 1 are below 2^31, and from 2 they wrap below 0 if they are not.
    if (digits > 10 || (digits === 10 && (bytes[start] > ZERO + 2 || value < 0))) return -1;
    this.last = start;
    this.at = next;
    return value;
  }

  /** Whether a line break, or the edge of the input, is the first thing but spaces from `offset` in a direction. */
  breaksAt(offset: number, step: 1 | -1): boolean {
    for (let at = offset; at >= 0 && at < this.text.length; at += step) {
      const code = this.text.charCodeAt(at);
      if (code === 10 || code === 13) return true;
      if (!isSpace(code)) return false;
    }
    return true;
  }

  /** `name` in the case being read. */
  inCase(name: string): string {
    if (this.caseNumber === 0) return name;
    return name ? `${name} of case ${this.caseNumber}` : `case ${this.caseNumber}`;
  }

  located(cause: string, offset = this.last): string {
    const column = this.namesColumns ? `, column ${offset - this.text.slice(0, offset).lastIndexOf("\n")}` : "";
    return `line ${lineAt(this.text, offset)}${column}: ${cause}`;
  }

  fail(cause: string, offset = this.last): never {
    throw new InputError(this.located(cause, offset));
  }

  /** Fails for too few numbers or too many, which a miscounted line further up explains. */
  failCount(cause: string, offset = this.last): never {
    const here = this.located(cause, offset);
    throw new InputError(this.suspect ? `${this.suspect} (read on, it fails at ${here})` : here);
  }
}
