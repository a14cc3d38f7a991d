// Z3 as the prover sees it. It runs outside the sandbox, so each question is a message to the page.
import { LimitError } from "../../../src/rules/errors.js";
import type { Z3 } from "../../../src/tasks/prove/session.js";
import type { Message, Z3Question, Z3Reply } from "../sandbox/protocol.js";

export class RemoteZ3 {
  private readonly send: (message: Message) => void;
  private readonly waiting = new Map<number, (reply: Z3Reply) => void>();
  private started = 0;

  constructor(send: (message: Message) => void) {
    this.send = send;
  }

  /** Resolves once Z3 has loaded. Each has a number, so a late answer of one that was stopped never passes for another's. */
  readonly start = async (): Promise<Z3> => {
    const z3 = ++this.started;
    const remote = {
      run: (commands: string, afresh: boolean) => this.ask({ z3, commands, afresh }),
      stop: async () => this.send({ type: "z3-stop", z3 }),
    };
    await remote.run("", false);
    return remote;
  };

  receive(reply: Z3Reply): void {
    this.waiting.get(reply.z3)?.(reply);
  }

  private ask(question: Z3Question): Promise<string> {
    this.send({ type: "z3", ...question });
    return new Promise((resolve, reject) => {
      this.waiting.set(question.z3, (reply) =>
        "printed" in reply ? resolve(reply.printed) : reject(new LimitError("memory", `Z3 stopped: ${reply.failure}`)),
      );
    });
  }
}
