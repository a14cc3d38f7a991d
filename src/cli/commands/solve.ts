import { InputError } from "../../rules/errors.js";
import { CLAIM_FLAGS, claimed } from "../claim.js";
import { gameCommand } from "../command.js";
import { FIRST, integer, toggle } from "../flags.js";

export default gameCommand({
  arguments: { "[position...]": "the position, as one argument or several" },
  flags: {
    moves: integer("k", "give up to this many winning moves; 0 looks for none (default: 20)"),
    allMoves: toggle("give the value of every move"),
    line: toggle("add a best line of play, turn by turn"),
    winnerOnly: toggle("skip the moves, and any value that the winner does not need"),
    search: toggle("ignore the game's solution, and search its rules"),
    first: FIRST,
    ...CLAIM_FLAGS,
    batch: toggle("read one position a line from standard input, and print one result a line"),
  },
  examples: [
    'solve queens "{5,7,3,5}" "{8,3,7,8}"',
    "solve coins 4 11 --line",
    "solve subtract:2,3,5 --sum 2 7",
    "solve my-game.ts --batch --json < positions.txt",
  ],
  bySolution: ({ search, claim }) => !search && claim === undefined,
  async run(context) {
    const { args, flags, limits } = context;
    const { first, moves, allMoves, line, winnerOnly, search } = flags;
    const options = { first, moves, allMoves, line, winnerOnly, search, ...limits };
    if (flags.batch) {
      if (args.length > 0) throw new InputError("--batch reads its positions from standard input, so give none here");
      const [{ solveBatch }, game] = await Promise.all([import("../batch.js"), claimed(context, flags)]);
      // A line of text has no room for moves that were not asked for. The default timeout must not count waiting.
      return solveBatch(
        { ...context, game },
        { ...options, moves: moves ?? (flags.json ? undefined : 0), timeout: flags.timeout },
      );
    }
    const [{ positionOf }, { solve }, { answerText }] = await Promise.all([
      import("../position.js"),
      import("../../engine/solve.js"),
      import("../answer-text.js"),
    ]);
    const position = positionOf(context);
    const result = await solve(await claimed(context, flags), position, options);
    context.report(result, () => answerText(context, result));
    return 0;
  },
});
