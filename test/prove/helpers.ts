import { afterAll } from "vitest";
import { parseLaw } from "../../src/lang/law.js";
import { loadGame } from "../../src/node/load.js";
import { startZ3, variablesAround } from "../../src/node/prover.js";
import type { AnyGame } from "../../src/rules/game.js";
import { Budget } from "../../src/rules/limits.js";
import { type LawTarget, targetOf } from "../../src/tasks/check/options.js";
import { attempt, attemptDraws } from "../../src/tasks/prove/attempt.js";
import { Session, type StartZ3, type Z3 } from "../../src/tasks/prove/session.js";
import { folderWith } from "../cli/run.js";

const NAMES = "impartial, partizan, scored, sumOf, misere, int, tuple, list, multiset, text, move, split, abridge";

export const IMPORTS = `import { ${NAMES} } from "whowins";\n`;

/** A rules file, as the command loads it. */
export async function gameIn(path: string): Promise<AnyGame> {
  return { ...(await loadGame(path)), variablesAround };
}

/** The game of a rules file with this text after its imports. */
export function gameOf(text: string): Promise<AnyGame> {
  return gameIn(`${folderWith({ "rules.js": IMPORTS + text })}/rules.js`);
}

/** The rules and the laws of an entry in mutants.js. */
export async function parts(text: string) {
  const [rules, claim, wider] = text.split(/\s# /).map((part) => part.trim());
  return { game: await gameOf(`export default ${rules};`), claim, wider };
}

/** The methods alone, without the search that would catch most false laws first. `wider` is given, not discovered. */
export async function attemptOn(start: StartZ3, { game, claim, wider }, { length, draws, readable = false }) {
  const target = targetOf(game, { claim, drawClaim: draws }) as LawTarget;
  const findLaws = async (_, own) => (wider ? { law: parseLaw(wider, own.position) } : undefined);
  const [session, scope] = [new Session(start, new Budget()), { readable, length, findLaws }];
  const wins = await attempt(game, target, session, scope);
  return wins.status === "proved" ? attemptDraws(game, target, wins, session, scope) : wins;
}

/** One Z3 for a whole test file, as starting it costs more than most proofs. */
export function sharedZ3(): StartZ3 {
  let running: Promise<Z3> | undefined;
  let busy = false;
  const stop = async () => {
    const ending = running;
    [running, busy] = [undefined, false];
    await (await ending)?.stop();
  };
  afterAll(stop);
  return async () => {
    running ??= startZ3();
    const prover = await running;
    return {
      ...prover,
      async run(commands, afresh) {
        busy = true;
        const printed = await prover.run(commands, afresh);
        busy = false;
        return printed;
      },
      stop: async () => (busy ? stop() : undefined),
    };
  };
}
