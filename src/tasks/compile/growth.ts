// Measures how a compiled search grows with its input, to say how far a program will reach.
import { Run, Runaway } from "../../engine/compiled/run.js";
import { Misfit } from "../../engine/compiled/states.js";
import type { TypedRules } from "../../lang/reader/rules.js";
import type { Plan } from "../../lang/search/search.js";
import { isRangeError, LimitError, RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import { opening } from "../../rules/referee.js";
import type { Extent } from "../../rules/size.js";
import type { Language } from "./program.js";
import type { Scales } from "./scales.js";

/** What a judge allows. */
export const JUDGE = { seconds: 2, megabytes: 256 };
/** About how long a program takes, beside the engine on the same search. Python's figure is PyPy's. */
const SLOWNESS: Readonly<Record<Language, number>> = { cpp: 0.6, js: 1.5, python: 5 };
/** Scales are tried until a search takes this long, and one search gets twice as long at most. */
const ENOUGH_SECONDS = 0.2;
/** Or until all the work on one scale takes this long, as where `start` is slow. */
const MOST_SECONDS = 1.2;

/** The most that a search took at one scale. One that was `cut` would have taken more. */
interface Cost {
  readonly scale: number;
  rounds: number;
  seconds: number;
  bytes: number;
  cut: boolean;
}

export interface Growth {
  /** Whether the program is expected to answer a case at the bounds within the judge's limits. */
  readonly fits: boolean;
  /** About how large a case it can answer. */
  readonly reach: Extent;
}

async function costAt(
  scale: number,
  scales: Scales,
  game: AnyGame,
  start: (budget: Budget) => Run,
  budget: Budget,
): Promise<Cost> {
  const cost: Cost = { scale, rounds: 0, seconds: 0, bytes: 0, cut: false };
  const seen = new Set<string>();
  for (const position of scales.positionsAt(scale)) {
    const key = JSON.stringify(position);
    if (seen.has(key)) continue;
    seen.add(key);
    let run: Run | undefined;
    let own = budget;
    try {
      const { parts } = opening(game, position);
      own = budget.within(2 * ENOUGH_SECONDS);
      run = start(own);
      for (const group of run.plan.isWhole ? [parts] : parts.map((part) => [part]))
        await own.run(run.valueOf(group, true));
    } catch (error) {
      // A position that breaks the rules' promise may make them fail.
      if (
        !(error instanceof LimitError || isRangeError(error) || error instanceof RulesError || error instanceof Misfit)
      )
        throw error;
      cost.cut ||= error instanceof LimitError || error instanceof Runaway;
    }
    if (!run) continue;
    if (run.rounds > cost.rounds) Object.assign(cost, { rounds: run.rounds, seconds: own.seconds });
    cost.bytes = Math.max(cost.bytes, run.bytes);
    run.dispose();
    if (cost.cut) break;
  }
  return cost;
}

/** The logarithm of a polynomial cost is a straight line over the scales, so the last slope is carried on. */
export async function growthOf(
  game: AnyGame,
  typed: TypedRules,
  plan: Plan,
  scales: Scales,
  language: Language,
  budget: Budget,
): Promise<Growth> {
  const costs: Cost[] = [];
  for (const scale of scales.steps()) {
    const started = budget.seconds;
    const cost = await costAt(scale, scales, game, (own) => new Run(game, typed, plan, own), budget);
    costs.push(cost);
    if (cost.cut || budget.seconds - started > MOST_SECONDS || (cost.seconds > ENOUGH_SECONDS && cost.rounds > 1e5))
      break;
  }
  const last = costs[costs.length - 1];
  const whole = costs.filter(({ cut, rounds }) => !cut && rounds > 0);
  const slopeOf = (from: Cost | undefined, to: Cost | undefined): number =>
    from && to && to.scale > from.scale ? Math.log(to.rounds / from.rounds) / (to.scale - from.scale) : 0;
  const known = whole.at(-1) ?? last;
  const slope = Math.max(slopeOf(whole.at(-3), known), slopeOf(whole.at(-2), known), slopeOf(known, last), 0);
  // A search that was cut short still says how fast the rounds go.
  const growth = Math.exp(slope * (last.scale - known.scale));
  const seconds = last.cut
    ? (Math.max(known.rounds * growth, 1.5 * last.rounds) * last.seconds) / Math.max(last.rounds, 1)
    : last.seconds;
  const bytes = Math.max(last.bytes, known.bytes * growth, 1);
  const room = Math.min(
    JUDGE.seconds / (Math.max(seconds, 1e-6) * SLOWNESS[language]),
    (JUDGE.megabytes * 2 ** 20) / bytes,
  );
  const isUnknown = last.cut && slope === 0;
  const scale = isUnknown
    ? known.scale
    : Math.min(
        last.scale + (room >= 1 && slope === 0 && last.scale === 1 ? 1 : Math.log(room) / Math.max(slope, 1)),
        1,
      );
  return { fits: scales.isBounded && scale >= 1 && !isUnknown, reach: scales.extentAt(Math.max(scale, 0)) };
}
