import { type TableOptions, type TableResult, table, tabled } from "../../engine/table.js";
import { fixedField, regionOf } from "../../io/table/region.js";
import { checkpointFile } from "../../node/checkpoint.js";
import { heapThreads } from "../../node/heap-threads.js";
import { InputError } from "../../rules/errors.js";
import { type AnyGame, impartial } from "../../rules/game.js";
import { inspect, toJson } from "../../rules/print.js";
import { type Context, gameCommand } from "../command.js";
import { bigInteger, FIRST, integer, repeated, toggle, withDefault, words } from "../flags.js";
import { summaryLines, tableLines } from "../table-text.js";

const LINES_PER_WRITE = 4096;

/** `k=3`, or `j=2,k=3`, with each value read by its field's shape. */
async function readFixes(game: AnyGame, given: readonly string[]): Promise<Record<string, unknown>> {
  const fixes: Record<string, unknown> = {};
  for (const fix of given.flatMap((text) => text.split(/[,\s]+(?=[\p{L}_$][\p{L}\d_$]*\s*=)/u))) {
    const [, name, value] = /^\s*([^=\s]+)\s*=(.+)$/s.exec(fix) ?? [];
    if (name === undefined) throw new InputError(`--fix takes a field and its value, such as k=3, not ${inspect(fix)}`);
    if (Object.hasOwn(fixes, name)) throw new InputError(`--fix pins ${name} twice`);
    const field = impartial({ position: fixedField(game.position, name), moves: () => [] });
    const { parsePosition } = await import("../../io/spelling/parse.js");
    try {
      fixes[name] = parsePosition(field, value);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`--fix ${fix}: ${error.message}`) : error;
    }
  }
  return fixes;
}

/** Prints in pieces: the whole of a large table may be longer than a string can be. */
async function printAll(context: Pick<Context, "print" | "drain">, lines: Iterable<string>): Promise<void> {
  let piece: string[] = [];
  for (const line of lines) {
    if (piece.push(line) < LINES_PER_WRITE) continue;
    context.print(piece.join("\n"));
    piece = [];
    await context.drain();
  }
  if (piece.length > 0) context.print(piece.join("\n"));
}

function* jsonLines({ rows, ...figures }: TableResult): Generator<string> {
  if (!rows) return yield toJson(figures);
  yield `${toJson(figures).slice(0, -1)},"rows":[`;
  for (const [index, row] of rows.entries()) yield toJson(row) + (index + 1 < rows.length ? "," : "");
  yield "]}";
}

export default gameCommand({
  flags: {
    to: bigInteger("N", "the largest number"),
    length: withDefault(integer("L", "the longest list or text, and the longest side of a grid"), 3),
    fix: repeated("FIELD=VALUE", "pin a field of the position"),
    part: toggle("table one part of a sum"),
    first: FIRST,
    winnerOnly: toggle("leave out Grundy values"),
    values: toggle("give each row its canonical form"),
    search: toggle("ignore the game's solution and the heap kernels"),
    summary: toggle("print the figures alone"),
    csv: toggle("print the rows as CSV"),
    plot: words("FILE", "draw the table in a .svg or .png file"),
    threads: integer("K", "threads for a heap game (default: one for each core)", { min: 1 }),
    checkpoint: words("FILE", "for a heap game: resume from FILE, and save to it"),
  },
  examples: [
    "table subtract:2,3,5 --to 60",
    "table queens --part --to 20",
    "table coins --to 6 --values",
    "table wythoff --to 300 --plot wythoff.png",
  ],
  // A sweep of a heap game is meant to run for hours, and every table has a known end.
  timeout: Infinity,
  async run(context) {
    const { flags, game: whole } = context;
    if (flags.csv && flags.json) throw new InputError("give --csv or --json, not both");
    if (flags.summary && (flags.csv || flags.plot)) throw new InputError("--summary has no rows for --csv or --plot");
    const game = tabled(whole, { part: flags.part });
    const options: TableOptions = {
      ...flags,
      ...context.limits,
      fix: await readFixes(game, flags.fix),
      threads: heapThreads(flags.threads),
      checkpoint: flags.checkpoint === undefined ? undefined : checkpointFile(flags.checkpoint),
      ...(flags.checkpoint !== undefined && { signal: context.catchInterrupt() }),
    };
    const { axes } = regionOf(game.position, options);
    let draw: ((result: TableResult) => Promise<void>) | undefined;
    if (flags.plot !== undefined) {
      const path = flags.plot;
      const [plot, picture] = await Promise.all([import("../../io/table/plot.js"), import("../../node/picture.js")]);
      picture.requirePicturePath(path);
      plot.requirePlottable(axes);
      const title = [context.gameWords.join(" "), ...(flags.part ? ["one part"] : []), ...flags.fix].join(", ");
      draw = ({ rows = [] }) => picture.writePicture(path, plot.plotSvg(title, rows, axes));
    }
    const result = await table(whole, options);
    await draw?.(result);
    if (flags.json) return printAll(context, jsonLines(result));
    if (flags.csv)
      return printAll(context, (await import("../../io/table/csv.js")).csvLines(game.position, result.rows ?? []));
    if (draw) return printAll(context, [...summaryLines(result), `Wrote ${flags.plot}.`]);
    return printAll(context, tableLines(game, result, axes, { style: context.style, width: context.columns ?? 100 }));
  },
});
