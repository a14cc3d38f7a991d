import { gameCommand } from "../command.js";
import { FIRST, integer, toggle, withDefault } from "../flags.js";

export default gameCommand({
  arguments: { "[position...]": "the position to start from, as one argument or several" },
  flags: {
    second: toggle("play Bob, and leave Alice to the engine"),
    first: FIRST,
    moves: withDefault(integer("k", "list up to this many moves", { min: 1 }), 20),
    search: toggle("ignore the game's solution, and search its rules"),
  },
  examples: ["play nim 3 4 5", "play chomp 4 4 4 --second", "play domineering 4x4"],
  json: false,
  clock: "each answer",
  async run(context) {
    const [{ positionOf }, { playMatch }] = await Promise.all([import("../position.js"), import("../play-loop.js")]);
    const { second, ...settings } = context.flags;
    await playMatch(context, positionOf(context), { ...settings, person: second ? "bob" : "alice" });
  },
});
