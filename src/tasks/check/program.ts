// A program as the subject of a check. It is given many cases at a time, and a failure is narrowed to its cause.

import type { Answer, Measure } from "../../explore/oracle.js";
import { judgingOf } from "../../io/judge/layout.js";
import { firstDifference, readAnswers, writeLines } from "../../io/judge/output.js";
import { writeCases } from "../../io/judge/writer.js";
import { InputError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import { counted, inspect, shorten } from "../../rules/print.js";
import type { ExpectedOutput } from "./outputs.js";
import type { Failure, Reply, Subject } from "./subject.js";

/** How one run of a program ended. */
export interface ProgramRun {
  /** `timeout` and `flood` mean that it was stopped, for its time or for the size of its output. */
  readonly end: "exit" | "signal" | "timeout" | "flood" | "cannot start";
  /** The exit code, or the signal's name. */
  readonly status?: number | string | undefined;
  readonly stdout: string;
  /** Its end, if it is long. */
  readonly stderr: string;
}

/** Runs a program once on `input`. `program(command)` of "whowins/node" makes one. */
export type Program = (
  input: string,
  limits: { readonly seconds: number; readonly maxOutput: number; readonly signal?: AbortSignal | undefined },
) => Promise<ProgramRun>;

export interface ProgramOptions {
  readonly measure: Measure;
  readonly single: boolean;
  /** How long one case may take. */
  readonly seconds: number;
  /** The time on the budget's clock at which the check should end. */
  readonly until: number;
  readonly signal?: AbortSignal | undefined;
  /** Where the output is more than a winner or a lead, and so is compared word by word. */
  readonly expect?: ((position: unknown) => Promise<ExpectedOutput | undefined>) | undefined;
}

type Fault = Pick<Failure, "failure" | "reason" | "outputs">;

type Attempt = { readonly input: string; readonly stderr: string; readonly seconds: number } & (
  | { readonly answers: readonly Answer[]; readonly failure?: undefined }
  | Fault
);

const SINGLE_HINT = " If it reads one case with no count before it, add --single.";
const MAX_BATCH = 10_000;
const FEW_PIECES = 4;
const MANY_PIECES = 16;
const MINIMIZE_SECONDS = 3;

export class ProgramSubject implements Subject {
  readonly noun = "program";
  readonly namesDraws = true;
  readonly words: Subject["words"];
  /** The first case goes alone, which shows how long the program takes to start. */
  batch = 1;
  private readonly game: AnyGame;
  /** The game whose judge reads the answers: a Grundy value is read like a lead. */
  private readonly reader: AnyGame;
  private readonly program: Program;
  private readonly budget: Budget;
  private readonly options: ProgramOptions;
  private quickest = Infinity;
  private spellingWarned = false;
  private readonly expected = new Map<unknown, ExpectedOutput>();
  private lastCases: readonly unknown[] = [];

  constructor(game: AnyGame, program: Program, budget: Budget, options: ProgramOptions) {
    this.game = game;
    this.reader = options.measure === "grundy" ? { ...game, kind: "scored", judge: undefined } : game;
    this.words = game.kind === "scored" ? judgingOf(game).words : undefined;
    this.program = program;
    this.budget = budget;
    this.options = options;
  }

  /** Many cases get less time than one: running out of it only splits them. */
  private get batchSeconds(): number {
    return Math.min(this.options.seconds, 0.5 + 3 * this.quickest);
  }

  async *ask(positions: readonly unknown[]): AsyncGenerator<Reply> {
    for (let from = 0; from < positions.length; ) {
      if (from > 0 && this.budget.seconds > this.options.until) return;
      const cases = await this.withKnownOutputs(positions.slice(from, from + this.batch));
      from += Math.max(cases.length, 1);
      if (cases.length === 0) yield undefined;
      else if (!(yield* this.answer(cases))) return;
    }
  }

  async reproduce(position: unknown, claimed: Answer): Promise<{ input: string; stderr: string; alone: boolean }> {
    const repeats = (attempt: Attempt): boolean => !attempt.failure && attempt.answers.at(-1) === claimed;
    const before = this.lastCases.slice(0, this.lastCases.indexOf(position) + 1);
    const whole = this.inputFor(this.lastCases.includes(position) ? this.lastCases : [position]);
    const alone = await this.attempt([position]);
    if (repeats(alone)) return { input: alone.input, stderr: alone.stderr, alone: true };
    const least = before.length > 1 ? await this.minimize(before, repeats) : undefined;
    return { input: least?.attempt.input ?? whole, stderr: least?.attempt.stderr ?? "", alone: false };
  }

  inputFor(cases: readonly unknown[]): string {
    const { single } = this.options;
    const written = cases.map((position) => this.expected.get(position)?.written ?? position);
    return writeCases(this.game, single ? written.slice(0, 1) : written, { single });
  }

  /** The first of `positions`, up to one whose output search cannot tell. */
  private async withKnownOutputs(positions: readonly unknown[]): Promise<readonly unknown[]> {
    const { expect, until } = this.options;
    this.expected.clear();
    for (const [at, position] of expect ? positions.entries() : []) {
      const output = at > 0 && this.budget.seconds > until + MINIMIZE_SECONDS ? undefined : await expect?.(position);
      if (!output) return positions.slice(0, at);
      this.expected.set(position, output);
    }
    return positions;
  }

  /** The answers to `cases`. False if they stop short. */
  private async *answer(cases: readonly unknown[]): AsyncGenerator<Reply, boolean> {
    const attempt = await this.attempt(cases);
    if (!attempt.failure) {
      const roomy = !this.options.single && attempt.seconds - this.quickest < this.batchSeconds / 6;
      if (roomy && cases.length === this.batch)
        this.batch = Math.min(MAX_BATCH, this.batch * (this.batch === 1 ? 32 : 4));
      this.lastCases = cases;
      yield* attempt.answers;
      return true;
    }
    if (cases.length > 1 && !(yield* this.answerInPieces(cases, attempt))) return false;
    if (cases.length > 1 && attempt.failure === "hang") return true;
    const least =
      cases.length > 1 ? await this.minimize(cases, (other) => other.failure === attempt.failure) : undefined;
    const { seconds: _seconds, ...fault } = least?.attempt.failure ? least.attempt : attempt;
    yield { position: (least?.cases ?? cases).at(-1), ...fault, alone: cases.length === 1 };
    return false;
  }

  private async *answerInPieces(cases: readonly unknown[], failed: Attempt): AsyncGenerator<Reply, boolean> {
    // Each round of a hang costs a time limit, so it gets more pieces, unless each of those is slow to start.
    const many = failed.failure === "hang" && MANY_PIECES * this.quickest < 2 * this.batchSeconds;
    const size = Math.ceil(cases.length / (many ? MANY_PIECES : FEW_PIECES));
    const started = this.budget.seconds;
    for (let from = 0, runs = 0; from < cases.length; from += size, runs++) {
      // If the whole would have run out of time at the pace of the pieces, the program is slow rather than stuck.
      const worked = this.budget.seconds - started - runs * this.quickest;
      const allowed = failed.seconds - this.quickest;
      const slow = failed.failure === "hang" && worked > allowed / 2 && worked * cases.length > allowed * from;
      if (slow && this.budget.seconds > this.options.until) return false;
      if (!(yield* this.answer(cases.slice(from, from + size)))) return false;
    }
    if (failed.failure === "hang") this.batch = size;
    return true;
  }

  /** A short run of `cases` on which the program still `fails`, ending with the same case if it can. */
  private async minimize(
    all: readonly unknown[],
    fails: (attempt: Attempt) => boolean,
  ): Promise<{ cases: readonly unknown[]; attempt: Attempt } | undefined> {
    const until = this.budget.seconds + MINIMIZE_SECONDS;
    let least = { cases: all, attempt: await this.attempt(all) };
    if (!fails(least.attempt)) return undefined;
    for (let cut = all.length >> 1; cut > 0; cut >>= 1) {
      for (let from = 0; from + cut < least.cases.length && this.budget.seconds < until; ) {
        const cases = least.cases.toSpliced(from, cut);
        const attempt = await this.attempt(cases);
        if (fails(attempt)) least = { cases, attempt };
        else from += cut;
      }
    }
    return least;
  }

  private async attempt(cases: readonly unknown[]): Promise<Attempt> {
    const input = this.inputFor(cases);
    const limit = cases.length === 1 ? this.options.seconds : this.batchSeconds;
    const outputs = cases.flatMap((position) => this.expected.get(position) ?? []);
    const started = this.budget.seconds;
    const run = await this.program(input, {
      seconds: limit,
      maxOutput: outputs.reduce((most, { text }) => most + 4 * text.length, 2 ** 20 + 100 * cases.length),
      signal: this.options.signal,
    });
    const seconds = this.budget.seconds - started;
    if (this.budget.due) await this.budget.pause();
    if (run.end === "cannot start" && this.quickest === Infinity) {
      throw new InputError(`the program cannot start: ${shorten(run.stderr.trim() || `exit code ${run.status}`, 300)}`);
    }
    this.quickest = Math.min(this.quickest, seconds);
    return { input, stderr: run.stderr, seconds, ...this.judge(run, cases.length, limit, outputs) };
  }

  private judge(
    run: ProgramRun,
    count: number,
    limit: number,
    outputs: readonly ExpectedOutput[],
  ): { answers: Answer[] } | Fault {
    const { end, status } = run;
    if (end === "timeout") return { failure: "hang", reason: `The program did not finish within ${limit} s.` };
    if (end === "flood")
      return { failure: "too many answers", reason: "The program wrote far more than its answers, and was stopped." };
    if (end === "signal") return { failure: "crash", reason: `The program was killed by ${status}.` };
    if (status !== 0) return { failure: "crash", reason: `The program ended with exit code ${status}.` };
    if (outputs.length > 0) {
      const expected = writeLines(outputs.map(({ text }) => text));
      const difference = firstDifference(run.stdout, expected);
      if (!difference) return { answers: outputs.map(({ truth }) => truth) };
      const hint = count > 1 && !firstDifference(run.stdout, outputs[0].text) ? SINGLE_HINT : "";
      return { failure: "wrong answer", reason: difference + hint, outputs: { expected, given: run.stdout } };
    }
    const { answers, unreadable, misspelt } = readAnswers(this.reader, run.stdout);
    if (misspelt && !this.spellingWarned) {
      this.spellingWarned = true;
      this.budget.warn(
        () =>
          `the program prints ${inspect(misspelt.text)} where the rules say ${inspect(misspelt.wanted)}. It counts as the same here, but a judge may reject it: change the program, or \`judge.words\` in the rules`,
      );
    }
    if (unreadable && answers.length < count) {
      const wanted = this.options.measure === "winner" ? "a winner" : "a whole number";
      const reason = `Line ${unreadable.line} of the program's output, ${inspect(unreadable.text)}, is not ${wanted}.`;
      return { failure: "unreadable answer", reason };
    }
    if (answers.length === count && !unreadable)
      return { answers: answers.map(({ winner, score }) => score ?? winner) };
    const gave = `${counted(answers.length, "answer")}${unreadable ? ` and then ${inspect(unreadable.text)}` : ""}`;
    const hint = answers.length === 1 && count > 1 ? SINGLE_HINT : "";
    const reason = `The program gave ${gave} for ${counted(count, "case")}.${hint}`;
    return { failure: answers.length < count ? "too few answers" : "too many answers", reason };
  }
}
