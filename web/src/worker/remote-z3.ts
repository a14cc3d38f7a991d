// Z3 as the prover sees it. It runs outside the sandbox, so each question is a message to the page.
import { LimitError } from "../../../src/rules/errors.js";
import type { Z3 } from "../../../src/tasks/prove/session.js";
import type { Message, Z3Reply } from "../sandbox/protocol.js";

export class RemoteZ3 implements Z3 {
  private readonly send: (message: Message) => void;
  private asked = 0;
  private settle: ((reply: Z3Reply) => void) | undefined;

  constructor(send: (message: Message) => void) {
    this.send = send;
  }

  /** Resolves once Z3 has loaded. */
  readonly start = async (): Promise<Z3> => {
    await this.run("", false);
    return this;
  };

  run(commands: string, afresh: boolean): Promise<string> {
    this.send({ type: "z3", asked: ++this.asked, commands, afresh });
    return new Promise((resolve, reject) => {
      this.settle = (reply) =>
        "printed" in reply ? resolve(reply.printed) : reject(new LimitError("memory", `Z3 stopped: ${reply.failure}`));
    });
  }

  /** A late answer to a question that was dropped must never pass for that of the next. */
  receive(reply: Z3Reply): void {
    if (reply.asked === this.asked) this.settle?.(reply);
  }

  async stop(): Promise<void> {
    this.send({ type: "z3-stop" });
  }

  variablesAround(): Promise<never> {
    return Promise.reject(new Error("a browser does not show a function's variables"));
  }
}
