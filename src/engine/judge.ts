import { type ReadOptions, readCases } from "../io/judge/input.js";
import { type JudgeAnswer, writeAnswers, writeLines } from "../io/judge/output.js";
import { LimitError } from "../rules/errors.js";
import { type AnyGame, requireGame } from "../rules/game.js";
import { Budget, type Limits } from "../rules/limits.js";
import type { Winner } from "../rules/players.js";
import { opening } from "../rules/referee.js";
import { asAsked, type WinnerOnly } from "../rules/winner-only.js";
import { Adviser } from "./adviser.js";

export interface JudgeOptions extends ReadOptions, WinnerOnly, Limits {
  /** Ignore the game's `solution`. */
  readonly search?: boolean | undefined;
}

export interface JudgeResult {
  /** Exactly what the judge expects to be printed. */
  readonly output: string;
  /** Empty where the rules give `judge.answer`, since no winner is sought then. */
  readonly cases: readonly JudgeAnswer[];
  /** What `judge.answer` gave for each case, as it is printed. */
  readonly answers?: readonly string[];
  /** Set when an answer rests on a law that was tested, not proved. */
  readonly status?: "tested";
}

/** Cases are read this far ahead of their answers: a fault is found before a long search, and memory stays small. */
const READ_AHEAD = 256;

const UNSCORED: Readonly<Record<Winner, JudgeAnswer>> = {
  alice: Object.freeze({ winner: "alice" }),
  bob: Object.freeze({ winner: "bob" }),
  draw: Object.freeze({ winner: "draw" }),
};

function take(cases: Iterator<unknown>, count: number): unknown[] {
  const taken: unknown[] = [];
  while (taken.length < count) {
    const next = cases.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return taken;
}

/** Answers every case of a judge's input, on one table. Input with a fault anywhere gets no answers. */
export async function judge(
  given: AnyGame,
  input: string | Uint8Array,
  options: JudgeOptions = {},
): Promise<JudgeResult> {
  requireGame(given, "judge");
  const game = asAsked(given, options);
  const budget = new Budget(options);
  budget.check();
  const adviser = new Adviser(game, budget, options);
  const positions = readCases(game, input, options);
  const cases: JudgeAnswer[] = [];
  const answers: string[] = [];
  const caseOutput = game.judge?.answer && (await import("./asks.js")).caseOutput;
  let tested = false;
  try {
    for (let batch = take(positions, READ_AHEAD); batch.length > 0; batch = take(positions, READ_AHEAD)) {
      for (const position of batch) {
        if (caseOutput) {
          const output = await caseOutput(adviser, position);
          answers.push(output.text);
          tested ||= output.tested;
          continue;
        }
        const known = adviser.assess(opening(game, position), "alice");
        const { winner, score, method } = known instanceof Promise ? await known : known;
        cases.push(score === undefined ? UNSCORED[winner] : { winner, score });
        tested ||= method === "law";
      }
      budget.report(cases.length + answers.length, "cases");
      if (budget.due) await budget.pause();
    }
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    // A fault further down matters more than the limit, since no limit would make that input pass.
    if (error.limit !== "time") while (!positions.next().done);
    throw new LimitError(error.limit, `case ${cases.length + answers.length + 1}: ${error.message}`);
  }
  const output = caseOutput ? writeLines(answers) : writeAnswers(game, cases);
  return { output, cases, ...(caseOutput && { answers }), ...(tested && { status: "tested" }) };
}
