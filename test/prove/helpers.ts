import { afterAll } from "vitest";
import * as whowins from "../../src/index.js";
import { startZ3 } from "../../src/node/prover.js";
import type { AnyGame } from "../../src/rules/game.js";
import type { StartZ3, Z3 } from "../../src/tasks/prove/session.js";

const NAMES = "impartial, partizan, scored, sumOf, misere, int, tuple, list, move, split, abridge";

export const IMPORTS = `import { ${NAMES} } from "whowins";\n`;

/** The game of a rules file with this text after its imports, made without the cost of a loader. */
export function gameOf(text: string): AnyGame {
  const body = text.replace("export default ", "return ").replaceAll("export ", "");
  const game = new Function(`{ ${NAMES} }`, body)(whowins);
  return { ...game, source: { path: "rules.js", text: IMPORTS + text } };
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
