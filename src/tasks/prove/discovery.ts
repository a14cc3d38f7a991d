// Between `prove` and `discover`: the prover that a search for laws calls, and the laws that a proof asks it for.
import { parseLaw } from "../../lang/law.js";
import { WhowinsError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { Budget, handedOn, type Limits } from "../../rules/limits.js";
import { asAsked, type WinnerOnly } from "../../rules/winner-only.js";
import { type LawTarget, targetOf } from "../check/options.js";
import type { DiscoverOptions, DiscoverResult, Prover } from "../discover/result.js";
import { attempt, attemptDraws, mayDraw, type Scope, withinLimits } from "./attempt.js";
import type { Attempt, FindLaws } from "./conjecture.js";
import { Session, type StartZ3 } from "./session.js";
import { TableLaw } from "./table-law.js";

const QUICK_SECONDS = 4;
/** The shares of the time that is left. Where a table stands ready, the search for a short law and its proof get less. */
const SHARES = { law: 0.75, proof: 0.85, wider: 0.6, table: 0.1, beforeTable: 0.3 };

async function discovered(game: AnyGame, options: DiscoverOptions): Promise<DiscoverResult> {
  return (await import("../discover/discover.js")).discover(game, options);
}

/** Each game's laws are sought once, however many lengths are tried. */
export function lawFinder(options: Limits, { budget }: Session): FindLaws {
  const known = new Map<string, Awaited<ReturnType<FindLaws>>>();
  return async (name, game) => {
    if (known.has(name)) return known.get(name);
    const limits = { ...handedOn(options), timeout: Math.max(SHARES.wider * budget.secondsLeft, 0.01) };
    // The rules may fail at a state that play never reaches.
    const found = await discovered(game, { ...limits, winnerOnly: game.winnerOnly === true }).catch((error: unknown) =>
      error instanceof WhowinsError ? undefined : Promise.reject(error),
    );
    const [law, drawLaw] = [found?.law, found?.drawLaw].map((text) =>
      text ? parseLaw(text, game.position) : undefined,
    );
    return known.set(name, law && { law, ...(drawLaw && { drawLaw }) }).get(name);
  };
}

/** A prover for laws that have been tested already. Z3 is started only for rules and laws that proofs cover. */
function proverOn(
  open: (limits: Limits) => Session,
  scope: Scope,
  told?: (law: string, result: Attempt) => void,
): Prover {
  return async (game, claim, options) => {
    const { drawClaim } = options;
    const target = targetOf(game, { claim, drawClaim }) as LawTarget;
    const session = open(options);
    try {
      const wins = await withinLimits(() => attempt(game, target, session, scope));
      told?.(claim, wins);
      const both =
        wins.status === "proved" ? await withinLimits(() => attemptDraws(game, target, wins, session, scope)) : wins;
      return {
        status: wins.status,
        ...(wins.status === "proved" && { basis: wins.proofs[0].basis, mayDraw: mayDraw(game, wins.proofs[0]) }),
        ...(drawClaim !== undefined && { drawStatus: both.status }),
        counterexample: both.status === "refuted" ? both.counterexample : null,
        ...(both.status === "unknown" && both.untested && { warning: both.obstacle.message }),
      };
    } finally {
      await session.close();
    }
  };
}

export function quickProver(start: StartZ3): Prover {
  return proverOn((limits) => new Session(start, new Budget({ ...limits, timeout: limits.timeout ?? QUICK_SECONDS })), {
    readable: false,
  });
}

/**
 * A law to prove, and what came of its proof if that has been tried. Where a proof fails at a true counterexample,
 * `discover` goes on with that position.
 */
export async function findLaw(
  rules: AnyGame,
  options: Limits & WinnerOnly,
  scope: Scope,
  start: StartZ3,
  budget: Budget,
): Promise<[law: string | undefined, tried?: Attempt | undefined]> {
  const game = asAsked(rules, options);
  const tried = new Map<string, Attempt>();
  const proverWith = (share: number): Prover =>
    proverOn(
      () => new Session(start, budget.within(share * budget.secondsLeft)),
      scope,
      (law, result) => tried.set(law, result),
    );
  const table = await TableLaw.of(game);
  const ready = table?.hasSmallField ? await table.find(budget, SHARES.table * budget.secondsLeft) : undefined;
  const { law } = await discovered(rules, {
    ...handedOn(options),
    onProgress: options.onProgress,
    winnerOnly: options.winnerOnly === true,
    timeout: Math.max((ready ? SHARES.beforeTable : SHARES.law) * budget.secondsLeft, 0.01),
    prover: proverWith(ready ? SHARES.beforeTable : SHARES.proof),
  });
  const isSettled = law !== null && tried.get(law)?.status === "proved";
  const last =
    isSettled || table?.hasSmallField || budget.secondsLeft <= 0
      ? undefined
      : await table?.find(budget, SHARES.beforeTable * budget.secondsLeft);
  const tabled = isSettled ? undefined : (ready ?? last);
  if (tabled && (await proverWith(1)(game, tabled, {})).status === "proved") return [tabled, tried.get(tabled)];
  return law === null ? [undefined] : [law, tried.get(law)];
}
