// Text as people save and paste it.
import { latin1fromString, latin1toString, windows1252toString } from "@exodus/bytes/single-byte.js";
import { InputError } from "../rules/errors.js";

/** Below the longest string that V8 can hold. */
export const MAX_INPUT_BYTES = 500 * 2 ** 20;

/** A decoder for `bytes` if they start a text in UTF-16. */
function utf16DecoderFor(bytes: Uint8Array): TextDecoder | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be");
  // With no mark, UTF-16 shows in the zero half of each ASCII character.
  const pairs = Math.min(bytes.length >> 1, 256);
  const zeros = [0, 0];
  for (let index = 0; index < 2 * pairs; index++) if (bytes[index] === 0) zeros[index & 1]++;
  if (2 * zeros[1] > pairs) return new TextDecoder("utf-16le");
  return 2 * zeros[0] > pairs ? new TextDecoder("utf-16be") : undefined;
}

function decodeUtf8Or1252(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Node 20's own decoder reads Windows-1252 as Latin-1, in which the byte of `…` is a line break.
    return windows1252toString(bytes);
  }
}

/** The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_INPUT_BYTES) {
    throw new InputError(`the input is larger than ${MAX_INPUT_BYTES / 2 ** 20} MB; split it into several files`);
  }
  return utf16DecoderFor(bytes)?.decode(bytes) ?? decodeUtf8Or1252(bytes);
}

/** The lines of a stream in the encodings of `decodeText`, each as soon as it ends. `read` gives the next piece. */
export async function* decodeLines(read: () => Promise<Uint8Array | undefined>): AsyncGenerator<string, void> {
  let piece = await read();
  // It takes two bytes to show UTF-16, but an empty line at a terminal must not wait for the next.
  if (piece?.length === 1 && piece[0] !== 10) piece = Uint8Array.from([...piece, ...((await read()) ?? [])]);
  const utf16 = piece && utf16DecoderFor(piece);
  // Only a whole line shows whether it is UTF-8. Until then its bytes are held as Latin-1, one character each.
  const decode = (line: string): string =>
    utf16 || !/[\x80-\xff]/.test(line) ? line : decodeUtf8Or1252(latin1fromString(line));
  let rest = "";
  let afterReturn = false;
  for (; piece; piece = await read()) {
    const text = utf16 ? utf16.decode(piece, { stream: true }) : latin1toString(piece);
    if (text === "") continue;
    const lines = text.slice(afterReturn && text[0] === "\n" ? 1 : 0).split(/\r\n|\r|\n/);
    afterReturn = text.endsWith("\r");
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    yield* lines.map(decode);
  }
  if (rest !== "") yield decode(rest);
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
