// A problem package in the legacy Kattis format, as texts by their paths.
import { Adviser } from "../../../engine/adviser.js";
import { caseOutput } from "../../../engine/asks.js";
import { requireExamples } from "../../../engine/examples.js";
import { restricted } from "../../../explore/extent.js";
import { isSingle } from "../../../io/judge/layout.js";
import { parseLaw } from "../../../lang/law.js";
import type { Expr } from "../../../lang/tree.js";
import { RulesError } from "../../../rules/errors.js";
import type { AnyGame } from "../../../rules/game.js";
import { Budget, handedOn } from "../../../rules/limits.js";
import { conform, inBounds, normalize } from "../../../rules/positions.js";
import { counted, shorten } from "../../../rules/print.js";
import { formatWhole, opening } from "../../../rules/referee.js";
import type { ListShape, Shape } from "../../../rules/shapes.js";
import { asAsked } from "../../../rules/winner-only.js";
import { withClaim } from "../../check/with-claim.js";
import { type CompileResult, compile } from "../../compile/compile.js";
import { requireProgram } from "../../compile/program.js";
import type { Prover } from "../../discover/result.js";
import { type TestCase, type TestFile, testFiles } from "../files.js";
import { type GenerateOptions, type GenerateResult, generate } from "../generate.js";
import { MutatedLaw } from "../law-mutants.js";
import { isWrongAt } from "../mutants.js";
import { limitsOf, sizesFor, unbounded } from "../sizes.js";
import { metadataOf, statementOf } from "./statement.js";
import { type FileLimits, validatorOf } from "./validator.js";

export interface PackageOptions extends GenerateOptions {
  /** The problem's title. */
  readonly name: string;
}

export interface ProblemPackage {
  readonly texts: ReadonlyMap<string, string>;
  /** The secret ones. */
  readonly tests: readonly TestFile[];
  readonly result: GenerateResult;
  /** As `compile` describes it, with a sentence on what the answer files rest on. */
  readonly solution: Omit<CompileResult, "code"> & { readonly answers: string };
}

const LAW_SECONDS = 30;

/** `game` with `shape` as its bounds, and only the examples that keep to them. */
function within(game: AnyGame, shape: Shape): AnyGame {
  const part = game.part && within(game.part, (shape as ListShape).item);
  const examples = game.examples?.filter(({ position }) => inBounds(shape, position));
  return { ...game, position: shape, part, rules: part?.rules ?? { ...game.rules, position: shape }, examples };
}

/** The rules' examples in their own order; without any, the smallest test of each outcome. */
async function samplesOf(
  game: AnyGame,
  cases: readonly TestCase[],
  options: GenerateOptions,
): Promise<Omit<TestCase, "kind">[]> {
  if (!game.examples?.length)
    return cases.filter(({ winner }, at) => at < 100 && cases.findIndex((own) => own.winner === winner) === at);
  const adviser = new Adviser(game, new Budget(options), options);
  const samples: Omit<TestCase, "kind">[] = [];
  for (const example of game.examples) {
    const position = conform(game.position, example.position);
    const { winner, score } = await adviser.assess(opening(game, normalize(game.position, position)), "alice");
    if (
      (example.winner ?? winner) !== winner ||
      BigInt(example.score ?? score ?? 0) !== BigInt(score ?? example.score ?? 0)
    )
      throw new RulesError(
        `the example ${shorten(formatWhole(game, position))} has another answer than the tests would give it`,
        { rule: "examples" },
      );
    const output = game.judge?.answer && (await caseOutput(adviser, position));
    samples.push({ position, winner, ...(score !== undefined && { score }), ...(output && { answer: output.text }) });
  }
  return samples;
}

/** The accepted solution must pass the tests. Where the answers come from elsewhere, its law could differ from them. */
function requireAgreement(
  game: AnyGame,
  law: string,
  drawLaw: string | undefined,
  cases: readonly TestCase[],
  budget: Budget,
): void {
  const read = (text: string): Expr => parseLaw(text, game.position).expr;
  const { original } = new MutatedLaw(game, budget, read(law), drawLaw === undefined ? undefined : read(drawLaw));
  const wrong = cases.find((own) =>
    isWrongAt(game, original, { ...own, position: normalize(game.position, own.position) }),
  );
  if (wrong)
    throw new RulesError(
      `the law ${shorten(law, 200)} and the rules' \`solution\` differ at ${shorten(formatWhole(game, wrong.position))}. Mend one of them, or give --search`,
      { rule: "solution" },
    );
}

/** The tests reach the limits, which may be far beyond search. So the solution comes first, and its law may answer them. */
export async function problemPackage(
  given: AnyGame,
  options: PackageOptions,
  prover?: Prover,
): Promise<ProblemPackage> {
  const { name, claim, drawClaim, search, onWarning, perFile = 1, totalLength } = options;
  const [budget, sizes] = [new Budget(options), { ...options, perFile }];
  requireProgram(given, "cpp", {});
  sizesFor(given, options.count ?? 1, options, totalLength);
  await requireExamples(given, budget);
  const limits: FileLimits = { single: isSingle(given, options), perFile, totalLength };
  const narrowed = within(given, restricted(limitsOf(given, options), { length: totalLength }));
  const validator = await validatorOf(narrowed, limits, budget);
  const { code, ...solution } = await compile(
    narrowed,
    {
      ...handedOn(options),
      onWarning,
      claim,
      drawClaim,
      search,
      single: options.single,
      winnerOnly: options.winnerOnly,
      timeout: Math.min(LAW_SECONDS, budget.secondsLeft / 3),
    },
    prover,
  );
  const { law, drawLaw } = solution;
  const isCondition = law !== null && parseLaw(law, given.position).type.kind === "bool";
  // Where the judge prints words, `compile` takes a law for the winner alone.
  const isForWinner = given.kind === "scored" && isCondition && given.judge?.words !== undefined && !given.judge.answer;
  const game = asAsked(narrowed, { winnerOnly: options.winnerOnly || isForWinner });
  const byLaw = law !== null && !given.solution;
  const answering = byLaw ? await withClaim(game, law, { ...handedOn(options), drawClaim: drawLaw }) : game;
  const { status, ...found } = await generate(answering, {
    ...sizes,
    fullWhereBounded: solution.fits,
    claim: law ?? undefined,
    drawClaim: drawLaw,
  });
  if (law !== null && !byLaw) requireAgreement(game, law, drawLaw, found.cases, budget);
  const isTested = status !== undefined && !(byLaw && solution.status === "proved");
  const answers = byLaw
    ? `The answers rest on the solution's law, which is ${isTested ? "tested, not proved" : "proved"}.`
    : `The answers come from ${given.solution && !search ? "the game's own `solution`" : "search on the rules, which is exact"}.`;

  const open = unbounded(game.position);
  if (open.length > 0)
    onWarning?.(
      `the statement has no upper limit for ${open.join(" or for ")}, and the tests keep to the default sizes there`,
    );
  if (!solution.fits)
    onWarning?.(
      "the solution may be too slow at the limits, so only the sizes that were asked for are tested. Narrow the limits with --to and --length, and run it on the tests",
    );
  const dropped = (given.examples?.length ?? 0) - (game.examples?.length ?? 0);
  if (dropped > 0)
    onWarning?.(`${counted(dropped, "example is", "examples are")} outside the limits, and left out of the samples`);

  const samples = [...testFiles(game, await samplesOf(answering, found.cases, options), sizes)];
  const tests = [...testFiles(game, found.cases, sizes)];
  const texts = new Map([
    ["problem.yaml", metadataOf(name)],
    ["problem_statement/problem.en.tex", statementOf(game, name, limits)],
    ["input_validators/validator.cpp", validator],
    ["submissions/accepted/solution.cpp", code],
  ]);
  for (const [group, files] of Object.entries({ sample: samples, secret: tests }))
    for (const file of files)
      texts.set(`data/${group}/${file.name}.in`, file.input).set(`data/${group}/${file.name}.ans`, file.answer);
  return { texts, tests, result: { ...found, ...(isTested && { status }) }, solution: { ...solution, answers } };
}
