// The library's functions. Every rules file imports this, so each function loads its machinery only when called.
import type { SolveOptions, SolveResult } from "./engine/answer.js";
import type { JudgeOptions, JudgeResult } from "./engine/judge.js";
import type { TableOptions, TableResult } from "./engine/table.js";
import type { ValueOptions, ValueResult } from "./engine/value.js";
import { foldCase } from "./io/spelling/letter-case.js";
import { type AnyGame, type Game, isGame, requireGame } from "./rules/game.js";
import type { Limits } from "./rules/limits.js";
import type { Exact, Loose } from "./rules/shapes.js";
import { asAsked, type WinnerOnly } from "./rules/winner-only.js";
import type { CheckOptions } from "./tasks/check/options.js";
import type { CheckResult } from "./tasks/check/result.js";
import type { ClaimOptions } from "./tasks/check/with-claim.js";
import type { CompileOptions, CompileResult } from "./tasks/compile/compile.js";
import type { EmitOptions, Language } from "./tasks/compile/emit.js";
import type { DiscoverOptions, DiscoverResult } from "./tasks/discover/result.js";
import type { GenerateOptions, GenerateResult } from "./tasks/generate/generate.js";
import type { ProveOptions, ProveResult } from "./tasks/prove/prove.js";
import type { StartZ3 } from "./tasks/prove/session.js";
import type { CalcResult } from "./theory/values/calc.js";

/** A position of a game, or its text in any spelling that the command reads. */
export type Given<P> = Loose<Exact<NoInfer<P>>> | string;

async function read(caller: string, game: AnyGame, position: unknown): Promise<unknown> {
  requireGame(game, caller);
  if (typeof position !== "string" || game.position.kind === "text") return foldCase(game.position, position);
  return (await import("./io/spelling/parse.js")).parsePosition(game, position);
}

export interface ByClaim extends ClaimOptions {
  /** A law to answer by, at any size. It gets a quick check first, and a refuted one rejects with exit code 1. */
  readonly claim?: string | undefined;
}

/** `game`, with a look at the variables around its rules, to compile those and to test a law near their constants. */
async function inspectable(game: AnyGame): Promise<AnyGame> {
  return isGame(game) ? { ...game, variablesAround: (await import("#prover")).variablesAround } : game;
}

/** `asked` is apart from `options`, since `winnerOnly` means something else to `solve`. */
async function claimed(game: AnyGame, options: ByClaim, asked?: WinnerOnly): Promise<AnyGame> {
  const seen = asAsked(await inspectable(game), asked);
  if (options.claim === undefined && options.drawClaim === undefined) return seen;
  return (await import("./tasks/check/with-claim.js")).withClaim(seen, options.claim, options);
}

/** Who wins `position`, how, and why. */
export async function solve<P>(
  game: Game<P>,
  position: Given<P>,
  options: SolveOptions & ByClaim = {},
): Promise<SolveResult> {
  const given = await read("solve", game, position);
  return (await import("./engine/solve.js")).solve(await claimed(game, options), given, options);
}

/** The judge's output for a judge's input. */
export async function judge(
  game: AnyGame,
  input: string | Uint8Array,
  options: JudgeOptions & ByClaim = {},
): Promise<JudgeResult> {
  return (await import("./engine/judge.js")).judge(await claimed(game, options, options), input, options);
}

/** The values of all positions with numbers up to `to` and lists up to `length`. */
export async function table(game: AnyGame, options: TableOptions = {}): Promise<TableResult> {
  return (await import("./engine/table.js")).table(await inspectable(game), options);
}

/** Holds a claim or a program against search on the rules, and gives the smallest counterexample. */
export async function check(game: AnyGame, options: CheckOptions): Promise<CheckResult> {
  return (await import("./tasks/check/check.js")).check(await inspectable(game), options);
}

/** Tests for a judge, about half of them lost for Alice. */
export async function generate(game: AnyGame, options: GenerateOptions & ByClaim = {}): Promise<GenerateResult> {
  return (await import("./tasks/generate/generate.js")).generate(await claimed(game, options, options), options);
}

// The package's `imports` give Z3 in Node. In a browser, a proof is "unknown".
const startProver: StartZ3 = async () => (await import("#prover")).startZ3();

const quickProver: DiscoverOptions["prover"] = async (...question) =>
  (await import("./tasks/prove/prove.js")).quickProver(startProver)(...question);

/** Finds the law behind the answers that search gives, and tries a quick proof of it. */
export async function discover(game: AnyGame, options: DiscoverOptions = {}): Promise<DiscoverResult> {
  return (await import("./tasks/discover/discover.js")).discover(await inspectable(game), {
    prover: quickProver,
    ...options,
  });
}

/** The program to submit. It answers by a proved law, by a search that fits the bounds, or by the next best. */
export async function compile(game: AnyGame, options: CompileOptions = {}): Promise<CompileResult> {
  return (await import("./tasks/compile/compile.js")).compile(await inspectable(game), options, quickProver);
}

/** A law as JavaScript, C++ or Python. The law is not checked here. */
export async function emit(game: AnyGame, law: string, language: Language, options: EmitOptions = {}): Promise<string> {
  return (await import("./tasks/compile/emit.js")).emit(law, await inspectable(game), language, options);
}

/** Proves a law for every position, refutes it, or says what stopped the proof. */
export async function prove(game: AnyGame, options: ProveOptions = {}): Promise<ProveResult> {
  return (await import("./tasks/prove/prove.js")).prove(await inspectable(game), options, startProver);
}

/** The canonical form of a position in loop-free normal play. */
export async function value<P>(game: Game<P>, position: Given<P>, options: ValueOptions = {}): Promise<ValueResult> {
  return (await import("./engine/value.js")).value(game, await read("value", game, position), options);
}

/** A sum, a negative or a comparison of values, such as `{2|0} + * == {2*|*}`. */
export async function calc(expression: string, limits: Limits = {}): Promise<CalcResult> {
  return (await import("./theory/values/calc.js")).calc(expression, limits);
}
