import type { Budget } from "../../rules/limits.js";
import { Obstacle } from "./model.js";
import { type Script, toScript } from "./terms/smt.js";
import { FALSE, type SmtTerm } from "./terms/term.js";

/** What a proof needs from Node: a running Z3, and a look into closures. */
export interface Z3 {
  /** Runs SMT-LIB commands, and gives what they print. With `afresh`, all earlier ones are forgotten first. */
  run(commands: string, afresh: boolean): Promise<string>;
  /** Ends it, also in the middle of a run. */
  stop(): Promise<void>;
  /** The variables that a function can see, without the globals. */
  variablesAround(running: unknown): Promise<ReadonlyMap<string, unknown>>;
}

export type StartZ3 = () => Promise<Z3>;

/** One step of a proof: a script that asserts that the step fails, and that Z3 has found unsatisfiable. */
export interface Obligation {
  readonly title: string;
  readonly script: string;
}

export type Z3Answer =
  | { readonly kind: "unsat"; readonly script: string }
  /** The values are a hint, to be tried before anything is concluded from them. */
  | { readonly kind: "sat"; readonly values: readonly bigint[] }
  | { readonly kind: "unknown" };

interface Setting {
  /** Z3's own count of work, the same on every machine. Some work goes uncounted, hence `seconds`. */
  readonly rlimit: number;
  readonly seconds: number;
  /** Its older simplex solver, number 2, measured 3 to 15 times as fast on remainders as number 6, but can stall. */
  readonly arithmetic: 2 | 6;
  readonly check: string;
}

/** What is tried, in order, on each kind of question. */
const SETTINGS: Readonly<Record<string, readonly Setting[]>> = {
  linear: [
    { rlimit: 20_000_000, seconds: 8, arithmetic: 2, check: "(check-sat-using smt)" },
    { rlimit: 40_000_000, seconds: Infinity, arithmetic: 6, check: "(check-sat)" },
  ],
  quantified: [{ rlimit: 3_000_000, seconds: 12, arithmetic: 6, check: "(check-sat)" }],
  nonlinear: [{ rlimit: 400_000, seconds: 6, arithmetic: 6, check: "(check-sat)" }],
};
const POLL_MS = 25;

function parseValues(printed: string, names: readonly string[]): bigint[] | undefined {
  const found = [...printed.matchAll(/\(([^\s()]+)\s+(?:\(-\s+(\d+)\)|(\d+))\)/g)];
  const values = new Map(
    found.map(([, name, negative, positive]) => [name, negative ? -BigInt(negative) : BigInt(positive)]),
  );
  return names.every((name) => values.has(name)) ? names.map((name) => values.get(name) ?? 0n) : undefined;
}

/** The questions of one proof. The solver is started by the first that needs it. */
export class Session {
  readonly budget: Budget;
  private readonly start: StartZ3;
  private z3: Promise<Z3> | undefined;
  private asked = 0;
  private ready = false;

  constructor(start: StartZ3, budget: Budget) {
    this.start = start;
    this.budget = budget;
  }

  /** Whether `formula` can hold, and if so for which values of `wanted`. */
  async ask(formula: SmtTerm, wanted: readonly SmtTerm[]): Promise<Z3Answer> {
    const script = toScript(formula, wanted);
    if (formula === FALSE) return { kind: "unsat", script: script.text };
    const answer = await this.check(script);
    if (answer.kind === "unsat" || !script.abstract) return answer;
    const exact = toScript(formula, wanted, true);
    if (exact.text === script.text) return answer;
    const second = await this.check(exact);
    return second.kind === "unknown" ? answer : second;
  }

  async variablesAround(running: unknown): Promise<ReadonlyMap<string, unknown>> {
    return (await this.started()).variablesAround(running).catch(() => {
      throw new Obstacle("the names around the rules cannot be read here; load the game with `loadGame`");
    });
  }

  async close(): Promise<void> {
    const { z3 } = this;
    this.z3 = undefined;
    this.ready = false;
    await (await z3?.catch(() => undefined))?.stop();
  }

  private started(): Promise<Z3> {
    this.z3 ??= this.start().catch((error: unknown) => {
      throw new Obstacle(
        `Z3 could not be started (${error instanceof Error ? error.message : error}); proofs need Node`,
      );
    });
    return this.z3;
  }

  private async check({ text, names, quantified, nonlinear }: Script): Promise<Z3Answer> {
    this.budget.report(this.asked++, "questions to Z3");
    // Z3's start does not count against the first question.
    if (!this.ready) await this.run("", false);
    this.ready = true;
    for (const { rlimit, seconds, arithmetic, check } of SETTINGS[
      nonlinear ? "nonlinear" : quantified ? "quantified" : "linear"
    ]) {
      const options = `(set-option :rlimit ${rlimit}) (set-option :smt.arith.solver ${arithmetic})`;
      // Only the bare word counts. Z3 goes on after a command that it cannot read, and prints an error first.
      const printed = (await this.run(`${options}\n${text}\n${check}`, true, seconds)).trim();
      if (printed === "unsat") return { kind: "unsat", script: text };
      if (printed !== "sat") continue;
      const values =
        names.length > 0 ? parseValues(await this.run(`(get-value (${names.join(" ")}))`, false), names) : [];
      if (values) return { kind: "sat", values };
    }
    return { kind: "unknown" };
  }

  /** What the commands print; nothing if they take over `seconds`, and Z3 is then ended. */
  private async run(commands: string, afresh: boolean, seconds = Infinity): Promise<string> {
    this.budget.check();
    const printed = this.started().then((z3) => z3.run(commands, afresh));
    const deadline = this.budget.seconds + seconds;
    while (this.budget.seconds < deadline) {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const tick = new Promise<undefined>((resolve) => {
        timer = setTimeout(() => resolve(undefined), POLL_MS);
      });
      const result = await Promise.race([printed, tick]).finally(() => clearTimeout(timer));
      if (result !== undefined) return result;
      await this.budget.pause();
    }
    await this.close();
    return "";
  }
}

/** The obligations as one SMT-LIB file. */
export function toSmtFile(heading: readonly string[], obligations: readonly Obligation[]): string {
  const comment = (text: string): string => `; ${text.replace(/\s+/g, " ")}`;
  const blocks = obligations.map(
    ({ title, script }, index) =>
      `${comment(`${index + 1}. ${title}`)}\n(set-logic ALL)\n(set-info :status unsat)\n${script}\n(check-sat)\n(reset)\n`,
  );
  return [`${heading.map(comment).join("\n")}\n`, ...blocks].join("\n");
}
