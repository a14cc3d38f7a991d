import { basename } from "node:path";
import type { ValueResult } from "../../engine/value.js";
import { LimitError } from "../../rules/errors.js";
import { gameCommand } from "../command.js";
import { toggle, words } from "../flags.js";
import { positionOf } from "../position.js";
import { renderValue } from "../values.js";

async function draw(path: string, game: string, { thermograph, ...result }: ValueResult): Promise<void> {
  if (!thermograph)
    throw new LimitError("size", "the thermograph is too large to draw. Leave out --plot for the value.");
  const { thermographSvg } = await import("../../io/thermograph-plot.js");
  const { writePicture } = await import("../../node/picture.js");
  await writePicture(
    path,
    thermographSvg(`${basename(game)} ${result.text} = ${result.value}`, { ...result, thermograph }),
  );
}

export default gameCommand({
  arguments: { "<position...>": "the position; with --sum, one part an argument" },
  flags: {
    search: toggle("ignore the game's solution"),
    plot: words("FILE", "draw the thermograph in a .svg or .png file"),
  },
  examples: [
    "value domineering 4x4",
    "value domineering 2x3 --plot thermograph.svg",
    "value coins 8 7",
    'value clobber "xox|ox."',
    "value domineering --sum 2x2 3x4",
  ],
  async run(context) {
    const { game, flags, limits, report, style } = context;
    const { plot } = flags;
    if (plot !== undefined) (await import("../../node/picture.js")).requirePicturePath(plot);
    const { value } = await import("../../engine/value.js");
    const result = await value(game, await positionOf(context), { ...limits, search: flags.search });
    if (plot !== undefined) await draw(plot, context.gameWords.join(" "), result);
    report(result, () => renderValue(result, style) + (plot === undefined ? "" : `\nWrote ${plot}.`));
  },
});
