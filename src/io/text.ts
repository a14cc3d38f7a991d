// Text as people save and paste it.
import { InputError } from "../rules/errors.js";

/** Below the longest string that V8 can hold. */
export const MAX_INPUT_BYTES = 500 * 2 ** 20;

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no mark, UTF-16 shows in the zero half of each ASCII character.
  const pairs = Math.min(bytes.length >> 1, 256);
  const zeros = [0, 0];
  for (let index = 0; index < 2 * pairs; index++) if (bytes[index] === 0) zeros[index & 1]++;
  if (2 * zeros[1] > pairs) return "utf-16le";
  return 2 * zeros[0] > pairs ? "utf-16be" : "utf-8";
}

/** The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_INPUT_BYTES) {
    throw new InputError(`the input is larger than ${MAX_INPUT_BYTES / 2 ** 20} MB; split it into several files`);
  }
  const encoding = encodingOf(bytes);
  if (encoding !== "utf-8") return new TextDecoder(encoding).decode(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** White space of every kind, with the invisible characters that come along from web pages, and DOS's end mark. */
export function isSpace(code: number): boolean {
  if (code <= 32) return code === 32 || (code >= 9 && code <= 13) || code === 26;
  return code >= 0x85 && /[\s\u0085\u200b\u200e\u200f\u2060]/.test(String.fromCharCode(code));
}

/** `text` with every line break as `\n`, and all other white space as plain spaces. */
export function plainSpaces(text: string): string {
  return text
    .replace(/\r*\n|[\r\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\n -~]/g, (character) => (isSpace(character.charCodeAt(0)) ? " " : character));
}

/** The number of the line that holds `offset`, from 1. */
export function lineAt(text: string, offset: number): number {
  const end = text.includes("\n") ? "\n" : "\r";
  let line = 1;
  for (let at = text.indexOf(end); at >= 0 && at < offset; at = text.indexOf(end, at + 1)) line++;
  return line;
}
