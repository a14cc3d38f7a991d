// The lines of `solve --batch` that a limit has left without a result. The supervisor reports them, since the worker
// that was answering may have been ended in the middle of the rules.
import { setTimeout as sleep } from "node:timers/promises";
import { plainSpaces } from "../io/text.js";
import { toJson } from "../rules/print.js";
import { readLines } from "./input.js";
import type { Host } from "./job.js";
import { visible } from "./terminal.js";

/** A pipe may never close, so it is read for only this long after the limit. */
const READ_ON_MS = 2000;
const LINES_A_WRITE = 1024;

export const isBlank = (line: string): boolean => plainSpaces(line).trim() === "";

/** What stands in place of a line's result. */
export const errorLine = (message: string): string => `error: ${message.replace(/\s*\n\s*/g, " ")}`;

/** Follows the input and the results of a batch, and keeps only the input that has no result yet. */
export class BatchRest {
  /** Results that have been written, and whose lines have not been passed yet. */
  results = 0;
  private readonly pieces: Uint8Array[] = [];
  private readOn: Host["read"] = async () => undefined;
  private readonly lines = readLines({ read: async () => this.pieces.shift() ?? this.readOn() });
  private number = 0;

  /** Takes the next piece of input. */
  async add(piece: Uint8Array): Promise<void> {
    this.pieces.push(piece);
    await this.passAnswered();
  }

  /** Writes an error for each line that has no result, and gives `cause` with the line at which it came. */
  async report(host: Pick<Host, "read" | "write" | "drain">, cause: string, json: boolean): Promise<string> {
    await this.passAnswered();
    const until = performance.now() + READ_ON_MS;
    const late = sleep(READ_ON_MS, undefined);
    this.readOn = async () => (performance.now() < until ? Promise.race([host.read(), late]) : undefined);
    let first: string | undefined;
    let text = "";
    for (let count = 1; await this.nextLine(); count++) {
      const error = `line ${this.number}: ${first ? "not reached within the limits" : cause}`;
      first ??= error;
      text += `${visible(json ? toJson({ error }) : errorLine(error))}\n`;
      if (count % LINES_A_WRITE > 0) continue;
      host.write(text);
      text = "";
      await host.drain();
    }
    host.write(text);
    return first ?? cause;
  }

  private async passAnswered(): Promise<void> {
    for (; this.results > 0; this.results--) await this.nextLine();
  }

  /** Moves on to the next line that is not blank. False if there is none. */
  private async nextLine(): Promise<boolean> {
    for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
      this.number++;
      if (!isBlank(line.value)) return true;
    }
    return false;
  }
}
