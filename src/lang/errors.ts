import { InputError } from "../rules/errors.js";
import type { Span } from "./tree.js";

const SHOWN_BEFORE = 50;
const SHOWN = 100;

/** `message` with its column, then the law's text with a mark under `at`. */
export function pointAt(text: string, at: Span | undefined, message: string): string {
  if (!at) return message;
  const from = Math.max(0, at.start - SHOWN_BEFORE);
  const lead = from > 0 ? "…" : "";
  const excerpt = text.slice(from, from + SHOWN).replace(/\p{Cc}/gu, " ") + (from + SHOWN < text.length ? "…" : "");
  const mark = "^".repeat(Math.max(1, Math.min(at.end, from + SHOWN) - at.start));
  const indent = " ".repeat(lead.length + at.start - from);
  return `column ${at.start + 1} of the law: ${message}\n  ${lead}${excerpt}\n  ${indent}${mark}`;
}

/** Why a law cannot be read or has no value, before its text is at hand. It is no Error, as those are slow to make. */
export class Fault {
  readonly reason: string;
  at: Span | undefined;
  /** The value exists, but is too costly to compute. */
  readonly tooLarge: boolean;

  constructor(reason: string, at?: Span, tooLarge = false) {
    this.reason = reason;
    this.at = at;
    this.tooLarge = tooLarge;
  }
}

export function tooLarge(reason: string): Fault {
  return new Fault(reason, undefined, true);
}

/** A law cannot be read, or has no value at a position. */
export class LawError extends InputError {
  override readonly name: string = "LawError";
  readonly at: Span | undefined;
  /** The value exists, but is too costly to compute. */
  readonly tooLarge: boolean;

  constructor(text: string, fault: Fault, position?: string) {
    super(pointAt(text, fault.at, position === undefined ? fault.reason : `at position ${position}, ${fault.reason}`));
    this.at = fault.at;
    this.tooLarge = fault.tooLarge;
  }
}
