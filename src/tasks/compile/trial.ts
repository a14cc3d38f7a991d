// Holds a search against the rules as written, before it is printed.

import { runnerOf } from "../../backends/javascript.js";
import { searchOutput } from "../../engine/asks.js";
import { Run } from "../../engine/compiled/run.js";
import { scrambled } from "../../explore/arrangements.js";
import { mapNumbers } from "../../explore/numbers.js";
import { COSTLY, Oracle } from "../../explore/oracle.js";
import { Sampler } from "../../explore/sampler.js";
import { spellOutput } from "../../io/judge/output.js";
import type { Routine } from "../../lang/form/form.js";
import { type Integers, isLaw } from "../../lang/form/form.js";
import type { TypedRules } from "../../lang/reader/rules.js";
import { integersOf, type Plan } from "../../lang/search/search.js";
import { CYCLE } from "../../lang/search/solvers.js";
import { Unsupported } from "../../lang/syntax.js";
import { positionsBySize } from "../../rules/enumerate.js";
import { isRangeError, LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Integer } from "../../rules/integer.js";
import { Budget, handedOn, type Limits, unlessTimeIsUp } from "../../rules/limits.js";
import { normalize } from "../../rules/positions.js";
import { inspect, shorten, toJson } from "../../rules/print.js";
import { Random } from "../../rules/random.js";
import { formatWhole, isAdmissible, opening } from "../../rules/referee.js";

const SMALLEST = 120;
const RANDOM_EACH = 16;
const SIZES = [2, 3, 4, 5, 6, 8, 11, 16, 24, 40, 70, 150];
/** For all the answers, and for one. */
const SECONDS = 1.5;
const SECONDS_EACH = 0.05;
/** How many states are compared move for move. */
const AUDITED = 5000;
/** How many of the first asks of a case are kept, and of the last. */
const ASKS_KEPT = 50;

/** A compiled `answer` stops where the one as written goes on. A lenient reading may not. */
export class AnswerStops extends Unsupported {}

export interface Trial {
  /** With Alice's lead, or the sign of her result. */
  readonly cases: readonly { readonly position: unknown; readonly result: number }[];
  readonly sawCycle: boolean;
  /** Where the rules give `judge.answer`: cases in an input's order, with their output and some of the positions asked about. */
  readonly outputs: readonly {
    readonly position: unknown;
    readonly text: string;
    readonly asked: readonly unknown[];
  }[];
}

function* positionsOf(game: AnyGame, isOver: (share: number) => boolean): Generator<unknown> {
  let left = SMALLEST;
  for (const position of positionsBySize(game.position)) {
    if (left === 0 || isOver(0.3)) break;
    if (!isAdmissible(game, position)) continue;
    left--;
    yield position;
  }
  const sampler = new Sampler(game, new Random(1));
  for (const size of SIZES) {
    for (let count = 0; count < RANDOM_EACH && !isOver(1); count++) {
      const position = sampler.position({
        to: count % 2 === 0 ? size : Math.min(size, 6),
        length: Math.min(size, count % 2 === 0 ? 5 : 20),
      });
      if (position !== undefined) yield position;
    }
  }
}

/** Answers from the rules as written. */
export async function trialOf(game: AnyGame, limits: Limits): Promise<Trial> {
  const budget = new Budget({ ...handedOn(limits), compile: false });
  const oracle = new Oracle(game, budget);
  const cases = new Map<string, Trial["cases"][number]>();
  const outputs: Trial["outputs"][number][] = [];
  const random = new Random(1);
  const lookForCycle = async (position: unknown): Promise<void> => {
    // A search that stops at the first winning move may pass a cycle by.
    if (game.kind === "scored" || oracle.sawCycle) return;
    const look = oracle.ask((solver) =>
      solver.lookForCycle(opening(game, normalize(game.position, position)), "alice"),
    );
    await oracle.within(SECONDS_EACH / 5, look);
  };
  try {
    for (const position of positionsOf(game, (share) => budget.seconds > share * SECONDS)) {
      const answer = await oracle.truth(position, cases.size === 0 ? SECONDS / 4 : SECONDS_EACH);
      if (answer === COSTLY || cases.has(toJson(position))) continue;
      cases.set(toJson(position), {
        position,
        result: typeof answer === "string" ? { alice: 1, bob: -1, draw: 0 }[answer] : Number(answer),
      });
      await lookForCycle(position);
      if (!game.judge?.answer) continue;
      const [written, asked] = [scrambled(game.position, position, random), [] as unknown[]];
      const work = oracle.ask((solver) => searchOutput(game, solver, written, (own) => asked.push(own)));
      const output = await oracle.within(outputs.length === 0 ? SECONDS / 4 : SECONDS_EACH, work);
      asked.splice(ASKS_KEPT, asked.length - 2 * ASKS_KEPT);
      if (output !== COSTLY) outputs.push({ position: written, text: output.text, asked });
      if (asked.length > 0) await lookForCycle(asked.at(-1));
    }
  } finally {
    oracle.dispose();
  }
  if ((game.judge?.answer ? outputs.length : cases.size) > 0)
    return { cases: [...cases.values()], sawCycle: oracle.sawCycle, outputs };
  throw new LimitError(
    "time",
    "search solved no position to hold a program against. Look at the bounds, at `valid`, and for endless play.",
  );
}

/** `routine`, which takes the names of a position, as a function of a position. */
export function runnable(
  game: AnyGame,
  routine: Routine,
  integers: Integers,
  budget: Budget,
): (position: unknown) => unknown {
  const fuel = new Int32Array(1);
  const refuel = (): void => {
    fuel[0] = 2 ** 16;
    budget.check();
  };
  const [entry] = runnerOf([routine], integers)({ fuel, refuel, allocate: (Kind, length) => new Kind(length) }).entries;
  return (position) => {
    const own = mapNumbers<Integer>(position, isLaw(integers) ? BigInt : (n): Integer => n);
    return entry(...(game.position.kind === "tuple" ? (own as unknown[]) : [own]));
  };
}

/** Throws where the program's `answer` differs from the rules' own, or stops. */
export async function holdOutputs(
  game: AnyGame,
  answer: Routine,
  integers: Integers,
  { outputs }: Trial,
  limits: Limits,
): Promise<void> {
  const run = runnable(game, answer, integers, new Budget({ ...handedOn(limits), timeout: 4 * SECONDS }));
  const hold = async (): Promise<void> => {
    for (const { position, text } of outputs) {
      const place = (): string => shorten(formatWhole(game, position), 80);
      let given: string | undefined;
      try {
        given = spellOutput(run(position));
      } catch (error) {
        if (!isRangeError(error) || error.message === CYCLE) throw error;
        throw new AnswerStops(
          `at ${place()} the program would stop (${error.message}), where \`answer\` as written gives ${inspect(text)}`,
        );
      }
      if (given !== text)
        throw new Unsupported(
          `at ${place()} the program would give ${inspect(given)}, where \`answer\` as written gives ${inspect(text)}`,
        );
    }
  };
  await unlessTimeIsUp(hold());
}

/** How many positions the program's own `verdict` gets right. It throws at a `Difference`, and where the program stops. */
export async function holdToTrial(
  game: AnyGame,
  typed: TypedRules,
  plan: Plan,
  verdict: Routine,
  { cases }: Trial,
  limits: Limits,
): Promise<number> {
  const budget = new Budget({ ...handedOn(limits), timeout: 4 * SECONDS });
  const run = new Run(game, typed, plan, budget, { surely: AUDITED });
  const answer = runnable(game, verdict, integersOf(typed), budget);
  let held = 0;
  const hold = async (): Promise<void> => {
    for (const { position, result } of cases) {
      const { parts } = opening(game, position);
      for (const group of run.audit.audited >= AUDITED ? [] : plan.isWhole ? [parts] : parts.map((part) => [part]))
        await budget.run(run.valueOf(group, true));
      const given = answer(position);
      if (typeof given === "boolean" ? given !== result > 0 || result === 0 : given !== result)
        throw new Unsupported(
          `the compiled rules give another answer than the rules as written at ${shorten(formatWhole(game, position), 80)}. Keep all that a move depends on in the state`,
        );
      held++;
    }
  };
  await unlessTimeIsUp(hold());
  if (held > 0) return held;
  throw new LimitError("time", "the compiled search solved no position in the time. Look for play that has no end.");
}
