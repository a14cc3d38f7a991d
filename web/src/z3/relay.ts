// Passes a sandbox's formulas to Z3, and its answers back. Z3 is 35 MB, so it is loaded by the first question.
import type { Z3Question, Z3Reply } from "../sandbox/protocol.js";
import threadUrl from "./thread.ts?worker&url";

/** Z3 needs shared memory, which a browser gives only where the host sends two headers. */
export const canRunZ3: boolean = crossOriginIsolated;

export class Z3Relay {
  private readonly reply: (reply: Z3Reply) => void;
  private thread: Worker | undefined;

  constructor(reply: (reply: Z3Reply) => void) {
    this.reply = reply;
  }

  ask({ asked, commands, afresh }: Z3Question): void {
    if (!canRunZ3) {
      this.reply({ asked, failure: "this page's host does not let it run" });
      return;
    }
    this.thread ??= new Worker(threadUrl);
    this.thread.onmessage = ({ data }) => this.reply(data);
    this.thread.onerror = () => this.reply({ asked, failure: "it could not be loaded from the page's server" });
    this.thread.postMessage({ asked, commands, afresh });
  }

  stop(): void {
    this.thread?.terminate();
    this.thread = undefined;
  }
}
