import { LimitError } from "../../rules/errors.js";
import type { Budget } from "../../rules/limits.js";
import { Obstacle } from "./obstacle.js";
import { byRemainders } from "./terms/residues.js";
import { type Script, toScript } from "./terms/smt.js";
import type { Substitution } from "./terms/substitute.js";
import { FALSE, type SmtTerm } from "./terms/term.js";

/** A running Z3. */
export interface Z3 {
  /** Runs SMT-LIB commands, and gives what they print. With `afresh`, all earlier ones are forgotten first. */
  run(commands: string, afresh: boolean): Promise<string>;
  /** Ends it, also in the middle of a run. */
  stop(): Promise<void>;
}

export type StartZ3 = () => Promise<Z3>;

/** One step of a proof. Each script asserts that it fails in one case, and Z3 has found that unsatisfiable. */
export interface Obligation {
  readonly title: string;
  readonly scripts: readonly string[];
}

export type Z3Answer =
  | { readonly kind: "unsat"; readonly scripts: readonly string[] }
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
  // For a question that can be split on a remainder instead.
  brief: [{ rlimit: 2_000_000, seconds: 4, arithmetic: 2, check: "(check-sat-using smt)" }],
  quantified: [{ rlimit: 3_000_000, seconds: 12, arithmetic: 6, check: "(check-sat)" }],
  nonlinear: [
    { rlimit: 100_000, seconds: 2, arithmetic: 6, check: "(check-sat-using smt)" },
    { rlimit: 400_000, seconds: 6, arithmetic: 6, check: "(check-sat)" },
  ],
};
/** On how many unknowns a question is split by their remainders. */
const MAX_SPLITS = 2;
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
  budget: Budget;
  private readonly start: StartZ3;
  private z3: Promise<Z3> | undefined;
  private asked = 0;
  private ready = false;

  constructor(start: StartZ3, budget: Budget) {
    this.start = start;
    this.budget = budget;
  }

  /** Whether `formula` can hold, and if so for which values of `wanted`. */
  async ask(formula: SmtTerm, wanted: readonly SmtTerm[], splits = MAX_SPLITS): Promise<Z3Answer> {
    const script = toScript(formula, wanted);
    if (formula === FALSE) return { kind: "unsat", scripts: [script.text] };
    const cases = splits > 0 && !script.quantified && !script.nonlinear ? byRemainders(formula) : undefined;
    const answer = await this.check(script, cases && "brief");
    if (cases && answer.kind === "unknown") return this.askEach(cases, formula, wanted, splits - 1);
    if (answer.kind === "unsat" || !script.abstract) return answer;
    const exact = toScript(formula, wanted, true);
    if (exact.text === script.text) return answer;
    const second = await this.check(exact);
    return second.kind === "unknown" ? answer : second;
  }

  /** `ask`, for values that will be tried anyway. Z3 gets no more than facts about the operators that it is weak on. */
  askForHint(formula: SmtTerm, wanted: readonly SmtTerm[]): Promise<Z3Answer> {
    return this.check(toScript(formula, wanted));
  }

  /** `askForHint`, with one short try. */
  askBriefly(formula: SmtTerm, wanted: readonly SmtTerm[]): Promise<Z3Answer> {
    const script = toScript(formula, wanted);
    return this.check(script, script.quantified || script.nonlinear ? undefined : "brief");
  }

  /** What `work` gives, unless it takes over `seconds`. */
  async within<T>(seconds: number, work: () => Promise<T>): Promise<T | undefined> {
    const { budget } = this;
    this.budget = budget.within(seconds);
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      // Z3 may be in the middle of a question.
      await this.close();
      return undefined;
    } finally {
      this.budget = budget;
    }
  }

  async close(): Promise<void> {
    const { z3 } = this;
    this.z3 = undefined;
    this.ready = false;
    await (await z3?.catch(() => undefined))?.stop();
  }

  private async askEach(
    cases: readonly Substitution[],
    formula: SmtTerm,
    wanted: readonly SmtTerm[],
    splits: number,
  ): Promise<Z3Answer> {
    const scripts: string[] = [];
    for (const { apply } of cases) {
      const answer = await this.ask(apply(formula), wanted.map(apply), splits);
      if (answer.kind !== "unsat") return answer;
      scripts.push(...answer.scripts);
    }
    return { kind: "unsat", scripts };
  }

  private started(): Promise<Z3> {
    this.z3 ??= this.start().catch((error: unknown) => {
      throw new Obstacle(`Z3 could not be started (${error instanceof Error ? error.message : error})`);
    });
    return this.z3;
  }

  private async check({ text, names, quantified, nonlinear }: Script, kind?: string): Promise<Z3Answer> {
    this.budget.report(this.asked++, "questions to Z3");
    // Z3's start does not count against the first question.
    if (!this.ready) await this.run("", false);
    this.ready = true;
    for (const { rlimit, seconds, arithmetic, check } of SETTINGS[
      kind ?? (nonlinear ? "nonlinear" : quantified ? "quantified" : "linear")
    ]) {
      const options = `(set-option :rlimit ${rlimit}) (set-option :smt.arith.solver ${arithmetic})`;
      // Only the bare word counts. Z3 goes on after a command that it cannot read, and prints an error first.
      const printed = (await this.run(`${options}\n${text}\n${check}`, true, seconds)).trim();
      if (printed === "unsat") return { kind: "unsat", scripts: [text] };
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
  const blocks = obligations.flatMap(({ title, scripts }, index) =>
    scripts.map((script, at) => {
      const which = scripts.length > 1 ? ` Case ${at + 1} of ${scripts.length}.` : "";
      return `${comment(`${index + 1}. ${title}${which}`)}\n(set-logic ALL)\n(set-info :status unsat)\n${script}\n(check-sat)\n(reset)\n`;
    }),
  );
  return [`${heading.map(comment).join("\n")}\n`, ...blocks].join("\n");
}
