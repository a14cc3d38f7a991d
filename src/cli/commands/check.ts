import type { CheckResult } from "../../tasks/check/result.js";
import { DRAW_CLAIM, WINNER_ONLY } from "../claim.js";
import { gameCommand } from "../command.js";
import { integer, positive, sizeByField, toggle, words } from "../flags.js";
import type { Style } from "../terminal.js";

/** A longer input or output is cut in the text; --json gives it whole. */
const MOST_LINES = 200;
const STDERR_LINES = 20;

function block(title: string, text: string | undefined): string[] {
  const lines = text?.replace(/\r?\n$/, "").split(/\r?\n/) ?? [];
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), "… (--json gives all of it)"] : lines;
  return text === undefined ? [] : ["", title, ...shown];
}

async function describe(result: CheckResult, noun: string, style: Style): Promise<string> {
  const { describeCounterexample, describePass } = await import("../../tasks/check/summary.js");
  const { counterexample } = result;
  if (!counterexample) return [style.green("Holds, as far as tested."), ...describePass(result, noun)].join("\n");
  const [headline, ...details] = describeCounterexample(result, counterexample, noun);
  const { input, outputs, stderr } = counterexample;
  return [
    style.red(headline),
    ...details,
    ...block("Input:", input),
    ...block("The right output:", outputs?.expected),
    ...block("The program's output:", outputs?.given),
    ...block(
      "The program's error output:",
      stderr?.trimEnd().split(/\r?\n/).slice(-STDERR_LINES).join("\n") || undefined,
    ),
  ].join("\n");
}

export default gameCommand({
  flags: {
    claim: words("expr", "a law: when Alice wins, or her lead"),
    drawClaim: DRAW_CLAIM,
    winnerOnly: WINNER_ONLY,
    program: words("command", "a program that reads the judge's input and prints the answers"),
    grundy: toggle("the claim or the program gives the Grundy value"),
    part: toggle("check one part of a sum"),
    large: toggle("also hold it against itself on positions far beyond search"),
    to: sizeByField("the largest number in a position (with --large: 10^9)"),
    length: integer("l", "the longest list, text or side"),
    single: toggle("the program reads one case, with no count before it"),
    programTimeout: positive(
      "seconds",
      "how long the program may take on one case (default: half of --timeout, 2 to 5)",
    ),
    seed: integer("s", "for the random positions (default: 1)"),
  },
  examples: [
    'check coins --claim "floor(x / 2) > floor(y / 2)"',
    'check subtract:1,2,3 --grundy --claim "n % 4" --large',
    'check buddy-nim --program "python3 solution.py"',
  ],
  timeout: 10,
  clock: "budget",
  async run({ game, flags, limits, style, report, ownChild }) {
    const [{ check }, { program }] = await Promise.all([
      import("../../tasks/check/check.js"),
      import("../../node/program.js"),
    ]);
    const command = flags.program === undefined ? undefined : program(flags.program, { onStart: ownChild });
    const result = await check(game, { ...flags, ...limits, program: command });
    const text = await describe(result, command ? "program" : "claim", style);
    report(result, () => text);
    return result.holds ? 0 : 1;
  },
});
