// Files and standard input, in whatever encoding an editor or a shell gave them.
import { decodeLines } from "../io/text.js";
import { readUserFile } from "../node/files.js";
import type { Host } from "./job.js";

export async function readBytes(host: Host, file: string | undefined): Promise<Uint8Array> {
  if (file !== undefined && file !== "-" && file !== "/dev/stdin") return readUserFile(file);
  const pieces: Uint8Array[] = [];
  for (let piece = await host.read(); piece; piece = await host.read()) pieces.push(piece);
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

export function readLines(host: Pick<Host, "read">): AsyncGenerator<string, void> {
  return decodeLines(() => host.read());
}
