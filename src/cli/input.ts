// Files and standard input, in whatever encoding an editor or a shell gave them.

import { decodeText } from "../io/text.js";
import { readUserFile } from "../node/files.js";
import type { Host } from "./job.js";

export async function readBytes(host: Host, file: string | undefined): Promise<Uint8Array> {
  if (file !== undefined && file !== "-" && file !== "/dev/stdin") return readUserFile(file);
  const pieces: Uint8Array[] = [];
  for (let piece = await host.read(); piece; piece = await host.read()) pieces.push(piece);
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

interface Decoder {
  piece(bytes: Uint8Array): string;
  line(text: string): string;
}

/** UTF-16 shows in its byte order mark, or in the zero byte of its first letter. Other lines are each decoded alone. */
function decoderFor([first, second]: Uint8Array): Decoder {
  const bigEndian = first === 0xfe || first === 0;
  if (bigEndian || first === 0xff || second === 0) {
    const decoder = new TextDecoder(bigEndian ? "utf-16be" : "utf-16le");
    return { piece: (bytes) => decoder.decode(bytes, { stream: true }), line: (text) => text };
  }
  return {
    piece: (bytes) => Buffer.from(bytes).toString("latin1"),
    line: (text) => (/[\x80-\xff]/.test(text) ? decodeText(Buffer.from(text, "latin1")) : text),
  };
}

export async function* readLines(host: Pick<Host, "read">): AsyncGenerator<string, void> {
  let decoder: Decoder | undefined;
  let rest = "";
  let afterReturn = false;
  for (let piece = await host.read(); piece; piece = await host.read()) {
    decoder ??= decoderFor(piece);
    const text = decoder.piece(piece);
    if (text === "") continue;
    const lines = text.slice(afterReturn && text[0] === "\n" ? 1 : 0).split(/\r\n|\r|\n/);
    afterReturn = text.endsWith("\r");
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    yield* lines.map(decoder.line);
  }
  if (decoder && rest !== "") yield decoder.line(rest);
}
