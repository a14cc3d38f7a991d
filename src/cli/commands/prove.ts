import { writeUserFile } from "../../node/files.js";
import { DRAW_CLAIM, WINNER_ONLY } from "../claim.js";
import { gameCommand } from "../command.js";
import { integer, toggle, words } from "../flags.js";

const EXIT_CODES = { proved: 0, refuted: 1, unknown: 3 } as const;

export default gameCommand({
  flags: {
    claim: words("expr", "the law to prove: when Alice wins (default: discover one first)"),
    drawClaim: DRAW_CLAIM,
    winnerOnly: WINNER_ONLY,
    grundy: toggle("the claim is the Grundy value; for a sum, that of one part"),
    length: integer("l", "ask only about lists of at most L items, of any size"),
    smt: words("file", "write the proof's obligations as SMT-LIB, for another solver to check"),
  },
  examples: [
    'prove coins --claim "floor(x / 2) > floor(y / 2)"',
    "prove my-game.ts --smt proof.smt2",
    "prove buddy-nim --length 3",
    'prove subtract:1-3 --sum --grundy --claim "n % 4"',
  ],
  timeout: 60,
  clock: "budget",
  async run({ game, flags, limits, report, note }) {
    const [{ prove }, { describeProof }, { startZ3 }] = await Promise.all([
      import("../../tasks/prove/prove.js"),
      import("../../tasks/prove/report.js"),
      import("../../node/prover.js"),
    ]);
    const options = {
      claim: flags.claim,
      drawClaim: flags.drawClaim,
      winnerOnly: flags.winnerOnly,
      grundy: flags.grundy,
      length: flags.length,
      smt: flags.smt !== undefined,
      ...limits,
    };
    const { smt, ...result } = await prove(game, options, startZ3);
    for (const warning of result.warnings) note(`warning: ${warning}`);
    report(result, () => describeProof(game, result).join("\n"));
    if (flags.smt !== undefined && smt !== undefined) writeUserFile(flags.smt, smt, { overwrite: true });
    else if (flags.smt !== undefined) note(`There is no proof, so ${flags.smt} was not written.`);
    return EXIT_CODES[result.status];
  },
});
