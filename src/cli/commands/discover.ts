import { extentOf, extentOfShape } from "../../explore/extent.js";
import { regionOf } from "../../io/table/region.js";
import { positionsBySize } from "../../rules/enumerate.js";
import { InputError } from "../../rules/errors.js";
import type { Game } from "../../rules/game.js";
import { shellWord, toJson } from "../../rules/print.js";
import { asAsked } from "../../rules/winner-only.js";
import { kindWarnings, requireDrawSense } from "../../tasks/check/options.js";
import type { EmitOptions, Language } from "../../tasks/compile/emit.js";
import type { DiscoverResult } from "../../tasks/discover/result.js";
import { DRAW_CLAIM, WINNER_ONLY } from "../claim.js";
import { type GameContext, gameCommand } from "../command.js";
import { choice, integer, toggle, words } from "../flags.js";

const FLAGS = {
  emit: choice(["js", "cpp", "python"], "print the law as code, and nothing else"),
  claim: words("expr", "with --emit: print this law instead of searching"),
  drawClaim: DRAW_CLAIM,
  winnerOnly: WINNER_ONLY,
  single: toggle("with --emit: the program reads one case, with no count before it"),
  to: integer("n", "with --emit: the largest number in a table of Grundy values"),
};

const HINT_ROWS = 2000;

type Context = GameContext<typeof FLAGS>;

function requireSense({ game, flags }: Context): void {
  const { emit, claim, single, to } = flags;
  requireDrawSense(asAsked(game, flags), flags);
  if (emit) return;
  if (claim !== undefined) throw new InputError("--claim goes with --emit here. To test a claim, use `whowins check`.");
  if (single || to !== undefined) throw new InputError(`${single ? "--single" : "--to"} goes with --emit`);
}

async function codeOf(context: Context, law: string, language: Language, options: EmitOptions): Promise<string> {
  const { game, flags, limits, note } = context;
  const { emit } = await import("../../tasks/compile/emit.js");
  return emit(law, game, language, { ...limits, single: flags.single, to: flags.to, onWarning: note, ...options });
}

async function emitClaim(context: Context, claim: string, language: Language): Promise<void> {
  const { parseLaw } = await import("../../lang/law.js");
  const { drawClaim: drawLaw, json, winnerOnly } = context.flags;
  const game = asAsked(context.game, context.flags);
  const laws = [claim, drawLaw ?? "false"].map((law) => parseLaw(law, game.position));
  const warnings = [...laws.flatMap((law) => law.warnings), ...kindWarnings(game, laws[0])];
  for (const warning of warnings) context.note(`warning: ${warning}`);
  const onWarning = (warning: string): void => {
    warnings.push(warning);
    context.note(warning);
  };
  const code = await codeOf(context, claim, language, {
    status: "This law was given, not tested.",
    draw: drawLaw,
    winnerOnly,
    onWarning,
  });
  if (json) context.print(toJson({ law: claim, drawLaw, warnings, code }));
  else context.write(code);
}

/** A table that can be read, and that stays within what search has just solved. */
function tableHint(
  { position }: Game,
  gameWords: readonly string[],
  { largest, longest, tested }: DiscoverResult,
): string {
  const least = extentOf(position, positionsBySize(position).next().value).to;
  for (let length = Math.min(longest, 3); length >= 0; length--) {
    for (let to = Math.min(largest, least + 20); to >= Math.min(largest, least + 2); to--) {
      const { count } = regionOf(position, { to, length });
      if (count === 0 || count > Math.min(tested, HINT_ROWS)) continue;
      const flags = `${extentOfShape(position).to > 0 ? ` --to ${to}` : ""}${longest > 0 ? ` --length ${length}` : ""}`;
      return `, or look for a pattern in: whowins table ${gameWords.map(shellWord).join(" ")}${flags}`;
    }
  }
  return ".";
}

export default gameCommand({
  flags: FLAGS,
  examples: ["discover my-game.ts", "discover coins --emit cpp", 'discover coins --emit python --claim "x > y"'],
  timeout: 30,
  clock: "budget",
  async run(context) {
    const { game, gameWords, flags, limits } = context;
    requireSense(context);
    if (flags.emit) (await import("../../tasks/compile/emit.js")).requireEmittable(asAsked(game, flags), flags.emit);
    if (flags.emit && flags.claim !== undefined) return emitClaim(context, flags.claim, flags.emit);
    const { discover } = await import("../../tasks/discover/discover.js");
    const { describeDiscovery, emitOptionsOf } = await import("../../tasks/discover/report.js");
    const { quickProver } = await import("../../tasks/prove/prove.js");
    const { startZ3 } = await import("../../node/prover.js");
    const result = await discover(game, { ...limits, winnerOnly: flags.winnerOnly, prover: quickProver(startZ3) });
    const lines = describeDiscovery(game, result);
    if (result.law === null && result.findings?.period?.to !== null)
      lines.push(`Try a longer --timeout${tableHint(game, gameWords, result)}`);
    if (!flags.emit) context.report(result, () => lines.join("\n"));
    else {
      if (!flags.json) for (const line of lines) context.note(line);
      const { winnerOnly } = result;
      const code =
        result.law === null
          ? undefined
          : await codeOf(context, result.law, flags.emit, { ...emitOptionsOf(result, flags.emit), winnerOnly });
      if (flags.json) context.print(toJson({ ...result, code }));
      else if (code) context.write(code);
    }
    return result.law === null ? 3 : 0;
  },
});
