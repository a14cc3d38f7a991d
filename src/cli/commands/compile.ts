import { CLAIM_FLAGS, WINNER_ONLY } from "../claim.js";
import { gameCommand } from "../command.js";
import { choice, toggle, withDefault, words } from "../flags.js";

export default gameCommand({
  flags: {
    lang: withDefault(choice(["cpp", "python", "js"], "the program's language"), "cpp"),
    search: toggle("the program searches the rules; no law is sought"),
    ...CLAIM_FLAGS,
    winnerOnly: WINNER_ONLY,
    single: toggle("the program reads one case, with no count before it"),
    function: words("name", "no main: a function, or with Class.method a class, for a judge to call"),
  },
  examples: [
    "compile my-game.ts > main.cpp",
    "compile my-game.ts --lang python --search",
    "compile queens --function ChessTraining.game",
  ],
  timeout: 30,
  clock: "law",
  async run({ game, flags, limits, note, report, write }) {
    const { compile } = await import("../../tasks/compile/compile.js");
    const { quickProver } = await import("../../tasks/prove/prove.js");
    const { startZ3 } = await import("../../node/prover.js");
    const result = await compile(game, { ...flags, ...limits }, quickProver(startZ3));
    for (const sentence of result.about) note(sentence);
    if (flags.json) report(result, () => "");
    else write(result.code);
  },
});
