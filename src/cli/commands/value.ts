import { gameCommand } from "../command.js";
import { toggle } from "../flags.js";
import { positionOf } from "../position.js";
import { renderValue } from "../values.js";

export default gameCommand({
  arguments: { "<position...>": "the position; with --sum, one part an argument" },
  flags: { search: toggle("ignore the game's solution") },
  examples: ["value domineering 4x4", "value coins 8 7", 'value clobber "xox|ox."', "value domineering --sum 2x2 3x4"],
  async run(context) {
    const { game, flags, limits, report, style } = context;
    const { value } = await import("../../engine/value.js");
    const result = await value(game, await positionOf(context), { ...limits, search: flags.search });
    report(result, () => renderValue(result, style));
  },
});
