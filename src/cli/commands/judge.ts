import { judge } from "../../engine/judge.js";
import { toJson } from "../../rules/print.js";
import { asAsked } from "../../rules/winner-only.js";
import { CLAIM_FLAGS, claimed, WINNER_ONLY } from "../claim.js";
import { gameCommand } from "../command.js";
import { toggle } from "../flags.js";

export default gameCommand({
  arguments: { "[file]": "the judge's input (default: standard input)" },
  flags: {
    single: toggle("the input is one case, with no count before it"),
    strict: toggle("validate: accept only the exact layout, plain digits, the bounds and `valid`"),
    search: toggle("ignore the game's solution, and search its rules"),
    ...CLAIM_FLAGS,
    winnerOnly: WINNER_ONLY,
  },
  examples: ["judge buddy-nim input.txt", "judge my-game.ts --single --strict < 01.in"],
  bySolution: ({ search, claim }) => !search && claim === undefined,
  async run(context) {
    const { args, flags, limits } = context;
    const game = await claimed({ ...context, game: asAsked(context.game, flags) }, flags);
    if (args.length === 0 && context.inputIsTerminal) context.note("Type or paste the input, then press Ctrl-D.");
    const input = await context.readBytes(args[0]);
    const result = await judge(game, input, { ...flags, ...limits });
    if (flags.json) context.print(toJson(result));
    else context.write(result.output);
    if (result.status === "tested" && !flags.json)
      context.note("These answers rest on a claim that is tested, not proved.");
  },
});
