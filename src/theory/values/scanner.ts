import { InputError } from "../../rules/errors.js";
import { inspect } from "../../rules/print.js";

const EXCERPT = 30;

// Each stands for one plain character, so that places stay true.
const LOOKALIKES: Readonly<Record<string, string>> = { "−": "-", "–": "-", "∗": "*", "⁎": "*", "∣": "|" };

/** Reads an expression from left to right, and points at the place of a fault. */
export class Scanner {
  at = 0;
  private readonly text: string;

  constructor(text: string) {
    this.text = text.replace(/[−–∗⁎∣]/g, (sign) => LOOKALIKES[sign]).replace(/\s/g, " ");
  }

  /** Skips spaces, and gives the place of what follows them. */
  next(): number {
    while (this.text[this.at] === " ") this.at++;
    return this.at;
  }

  get done(): boolean {
    return this.next() === this.text.length;
  }

  /** Takes what the sticky `pattern` matches right here. */
  adjacent(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** Takes what the sticky `pattern` matches after any spaces. */
  take(pattern: RegExp): string | undefined {
    this.next();
    return this.adjacent(pattern)?.[0];
  }

  /** Whether `pattern` matches after any spaces. Takes nothing else. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.next();
    return pattern.test(this.text);
  }

  /** What has been taken since `start`. */
  since(start: number): string {
    return this.text.slice(start, this.at);
  }

  expected(what: string): never {
    if (this.done) return this.fail(`expected ${what}, but the text ends`);
    const found = /^(?:[\p{L}\d_]{1,20}|.)/su.exec(this.text.slice(this.at, this.at + 40))?.[0];
    return this.fail(`expected ${what}, but found ${inspect(found)}`);
  }

  fail(cause: string, at = this.at): never {
    const from = Math.max(at - EXCERPT, 0);
    const before = (from > 0 ? "…" : "") + this.text.slice(from, at);
    const after = this.text.slice(at, at + EXCERPT) + (at + EXCERPT < this.text.length ? "…" : "");
    const line = (before + after).replace(/\p{C}/gu, "?");
    throw new InputError(`column ${at + 1}: ${cause}\n  ${line}\n  ${" ".repeat(before.length)}^`);
  }
}
