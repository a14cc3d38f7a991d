import { fstatSync, writeFileSync } from "node:fs";
import { Writable } from "node:stream";
import { fileFault } from "../node/files.js";

function writeWhole(chunk: Uint8Array, _encoding: string, done: (error?: Error) => void): void {
  try {
    writeFileSync(1, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}

/** Standard output. Node's own stream for a file drops what one `write` call leaves over, as on a full disk. */
export const output: Writable = fstatSync(1).isFile() ? new Writable({ write: writeWhole }) : process.stdout;

/** Says why the output failed, and gives the exit code. A reader that has closed the pipe wants no more: that is no fault. */
export function outputFailed(error: NodeJS.ErrnoException): number {
  if (error.code === "EPIPE" || error.code === "ECONNRESET") return 0;
  process.stderr.write(`whowins: ${fileFault("write", "the output", error).message}\n`);
  return 2;
}
