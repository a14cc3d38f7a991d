// Passes a sandbox's formulas to Z3, and its answers back. Z3 is 40 MB, so it is loaded by the first question.
import type { Z3Question, Z3Reply } from "../sandbox/protocol.js";
import threadUrl from "./thread.ts?worker&url";

/** Z3 needs shared memory, which a browser gives only where the host sends the headers that isolate the page. */
export const canRunZ3: boolean = crossOriginIsolated;

/** The rules share the prover's worker, and could ask for any number. */
const MAX_THREADS = 3;

export class Z3Relay {
  private readonly reply: (reply: Z3Reply) => void;
  private readonly threads = new Map<number, Worker>();

  constructor(reply: (reply: Z3Reply) => void) {
    this.reply = reply;
  }

  ask({ z3, commands, afresh }: Z3Question): void {
    if (!this.threads.has(z3)) this.start(z3);
    this.threads.get(z3)?.postMessage({ z3, commands, afresh });
  }

  stop(z3: number): void {
    this.threads.get(z3)?.terminate();
    this.threads.delete(z3);
  }

  close(): void {
    for (const z3 of this.threads.keys()) this.stop(z3);
  }

  private start(z3: number): void {
    if (!canRunZ3 || this.threads.size >= MAX_THREADS) {
      this.reply({ z3, failure: canRunZ3 ? "too many are running" : "this page's host does not let it run" });
      return;
    }
    const thread = new Worker(threadUrl);
    thread.onmessage = ({ data }) => this.reply(data);
    thread.onerror = () => this.reply({ z3, failure: "it could not be loaded from the page's server" });
    this.threads.set(z3, thread);
  }
}
