import type { DiscoverResult } from "../../laws/discover/result.js";
import type { EmitOptions, Language } from "../../laws/emit/emit.js";
import { InputError, LimitError } from "../../rules/errors.js";
import { toJson } from "../../rules/print.js";
import { type GameContext, gameCommand } from "../command.js";
import { choice, integer, toggle, words } from "../flags.js";

const FLAGS = {
  emit: choice(["js", "cpp", "python"], "print the law as code, and nothing else"),
  claim: words("expr", "with --emit: print this law instead of searching"),
  single: toggle("with --emit: the program reads one case, with no count before it"),
  to: integer("n", "with --emit: the largest number in a table of Grundy values"),
};

type Context = GameContext<typeof FLAGS>;

function requireSense({ emit, claim, single, to }: Context["flags"]): void {
  if (emit) return;
  if (claim !== undefined) throw new InputError("--claim goes with --emit here. To test a claim, use `whowins check`.");
  if (single || to !== undefined) throw new InputError(`${single ? "--single" : "--to"} goes with --emit`);
}

async function codeOf(context: Context, law: string, language: Language, options: EmitOptions): Promise<string> {
  const { game, flags, limits, note } = context;
  const { emit } = await import("../../laws/emit/emit.js");
  return emit(law, game, language, { ...limits, single: flags.single, to: flags.to, onWarning: note, ...options });
}

async function emitClaim(context: Context, claim: string, language: Language): Promise<void> {
  const { parseLaw } = await import("../../laws/language/law.js");
  for (const warning of parseLaw(claim, context.game.position).warnings) context.note(`warning: ${warning}`);
  const code = await codeOf(context, claim, language, { status: "This law was given, not tested." });
  if (context.flags.json) context.print(toJson({ law: claim, code }));
  else context.write(code);
}

async function emitFound(context: Context, result: DiscoverResult, language: Language): Promise<string> {
  const { describeStatus } = await import("../../laws/discover/report.js");
  const { law, draws, drawLaw } = result;
  if (draws > 0 && !drawLaw && language !== "js") {
    const advice = "Try a longer --timeout, or --emit js, which says only whether Alice wins.";
    throw new LimitError("time", `a program must tell a draw from Bob's win, and no law was found for that. ${advice}`);
  }
  return codeOf(context, law as string, language, { status: describeStatus(result), draw: drawLaw });
}

export default gameCommand({
  flags: FLAGS,
  examples: ["discover my-game.ts", "discover coins --emit cpp", 'discover coins --emit python --claim "x > y"'],
  timeout: 30,
  clock: "budget",
  async run(context) {
    const { game, gameWords, flags, limits } = context;
    requireSense(flags);
    if (flags.emit && flags.claim !== undefined) return emitClaim(context, flags.claim, flags.emit);
    const { discover } = await import("../../laws/discover/discover.js");
    const { describeDiscovery } = await import("../../laws/discover/report.js");
    const { quickProver } = await import("../../proof/prove.js");
    const { startZ3 } = await import("../../node/prover.js");
    const result = await discover(game, { ...limits, prover: quickProver(startZ3) });
    const lines = describeDiscovery(game, result);
    if (result.law === null && result.findings?.period?.to !== null)
      lines.push(`Try a longer --timeout, or look for a pattern in: whowins table ${gameWords} --to 20`);
    if (!flags.emit) context.report(result, () => lines.join("\n"));
    else {
      if (!flags.json) for (const line of lines) context.note(line);
      const code = result.law === null ? undefined : await emitFound(context, result, flags.emit);
      if (flags.json) context.print(toJson({ ...result, code }));
      else if (code) context.write(code);
    }
    return result.law === null ? 3 : 0;
  },
});
