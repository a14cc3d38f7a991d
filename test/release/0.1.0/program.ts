// A program that uses all that this release exports. It is only type-checked, never run.
import {
  type AnswerMove,
  abridge,
  type Board,
  type ByClaim,
  boardRegions,
  type CalcResult,
  type Cell,
  type CheckOptions,
  type CheckResult,
  type Counterexample,
  calc,
  canonicalBoard,
  cellName,
  changedCells,
  check,
  type DiscoverOptions,
  type DiscoverResult,
  discover,
  type EmitOptions,
  type Exact,
  type Example,
  emit,
  type Findings,
  type Game,
  type GenerateOptions,
  type GenerateResult,
  type Given,
  generate,
  grid,
  InputError,
  type Integer,
  impartial,
  int,
  type JudgeFormat,
  type JudgeInput,
  type JudgeLayout,
  type JudgeOptions,
  type JudgeResult,
  judge,
  type Language,
  LimitError,
  type Limits,
  type LineMove,
  type ListNames,
  list,
  type Method,
  type Move,
  misere,
  move,
  multiset,
  nameOf,
  narrow,
  type Option,
  opponent,
  type Player,
  type PositionOf,
  type Program,
  type Progress,
  type ProveOptions,
  type ProveResult,
  parseInteger,
  partizan,
  prove,
  RulesError,
  type Shape,
  type Solution,
  type SolutionLimits,
  type SolutionMove,
  type SolveOptions,
  type SolveResult,
  type Split,
  scored,
  solve,
  split,
  sumOf,
  type TableOptions,
  type TableResult,
  type TableRow,
  type TestCase,
  table,
  text,
  tuple,
  type ValuedMove,
  type ValueOptions,
  type ValueResult,
  type Verdict,
  value,
  WhowinsError,
  type Winner,
  withCells,
} from "whowins";
import {
  buddyNim,
  buddyNimGame,
  ChessTraining,
  chomp,
  clobber,
  coinGame,
  coins,
  cram,
  domineering,
  fibonacciNim,
  heapGame,
  kayles,
  nim,
  queens,
  rowEnds,
  toadsAndFrogs,
  wythoff,
} from "whowins/games";
import { checkpointFile, heapThreads, loadGame, type ProgramSettings, program } from "whowins/node";
import { type Field, gives, some, takes } from "../pins.js";

type Pair = readonly [number, number];
type Numbers = readonly number[];

// Names and numbers

takes<Integer, number | bigint>();
gives<Integer, number | bigint>();
takes<Player, "alice" | "bob">();
gives<Player, "alice" | "bob">();
takes<Winner, Player | "draw">();
gives<Winner, Player | "draw">();
opponent("alice") satisfies Player;
nameOf("bob") satisfies string;
narrow(1n) satisfies Integer;
[parseInteger("1"), parseInteger("1", "n")] satisfies Integer[];
[abridge([1], ", "), abridge([1], ", ", (item) => item.toFixed(), 5)] satisfies string[];

// Shapes and boards

const pair = tuple({ x: int(), y: int() });
pair satisfies Shape<Pair>;
[int(), int({ min: -1, max: 9n })] satisfies Shape<number>[];
[list(int()), list(int(), { minLength: 1, maxLength: 9 })] satisfies Shape<Numbers>[];
[multiset(int()), multiset(int(), { minLength: 1, maxLength: 9 })] satisfies Shape<Numbers>[];
[text("xo"), text("xo", { minLength: 1, maxLength: 9 })] satisfies Shape<string>[];
[grid("xo"), grid("xo", { tile: ["xo", "ox"] })] satisfies Shape<Board>[];
takes<Shape["kind"], "int" | "tuple" | "list" | "multiset" | "text" | "grid">();
gives<Extract<Shape, { kind: "int" }>, { min: Integer; max: Integer | undefined }>();
gives<Extract<Shape, { kind: "tuple" }>, { names: readonly string[]; fields: readonly Shape[] }>();
gives<Extract<Shape, { item: unknown }>, { item: Shape; minLength: number; maxLength: number | undefined }>();
gives<Extract<Shape, { kind: "text" }>, { alphabet: string; minLength: number; maxLength: number | undefined }>();
gives<Extract<Shape, { kind: "grid" }>, { alphabet: string; tile: Board }>();
gives<PositionOf<typeof pair>, Pair>();
takes<Exact<Pair>, readonly [Integer, Integer]>();
takes<Given<Pair>, readonly Integer[] | string>();

const board: Board = ["..", ".."] as const;
const cell: Cell = [0, 1] as const;
withCells(board, "x", cell, cell) satisfies string[];
changedCells(board, board) satisfies Cell[];
cellName(cell) satisfies string;
[boardRegions(board, "#"), boardRegions(board, "#", { diagonal: true })] satisfies Board[][];
[canonicalBoard(board), canonicalBoard(board, { quarterTurns: true })] satisfies Board[];

// Games

split(1, 2) satisfies Split<number>;
[move(1), move(split(1, 2), { label: "cut", points: 1, again: true })] satisfies Move<number>[];
gives<Split<number>, { parts: Numbers }>();
gives<Move<number>, { to: number | Split<number>; details: object }>();
gives<Move<number>["details"], { label?: string; points?: number; again?: boolean }>();
takes<Option<number>, number | Split<number> | Move<number>>();
takes<SolutionMove<number>, Option<Integer>>();
takes<Example<number>, { position: Integer; winner?: Winner; score?: Integer }>();
takes<
  Solution<number>,
  (
    position: Integer,
    player: Player,
    limits: SolutionLimits,
  ) => Verdict<number> | undefined | Promise<Verdict<number> | undefined>
>();
takes<
  Verdict<number>,
  {
    winner: Winner;
    score?: Integer;
    grundy?: Integer | (() => Integer | undefined | Promise<Integer | undefined>);
    reason?: string | (() => string);
    moves?: () => Iterable<SolutionMove<number>> | AsyncIterable<SolutionMove<number>>;
    movesCut?: true;
    resist?: () => SolutionMove<number> | undefined;
    bestLine?: true;
    reach?: (to: Integer) => SolutionMove<number> | undefined;
    status?: "tested";
  }
>();
const limits = some<SolutionLimits>();
limits.due satisfies boolean;
limits.pause() satisfies Promise<void>;
limits.check();
limits.report(1, "heaps");
limits.report(1, "heaps", 10, 5);
limits.reserve(8);
limits.release(8);

takes<JudgeLayout, "standard" | "lengths-first" | "braces">();
takes<ListNames, { list?: string; item?: string; length?: string }>();
takes<
  JudgeFormat<number>,
  {
    layout?: JudgeLayout;
    counted?: boolean;
    names?: Record<string, ListNames>;
    read?: (input: JudgeInput) => Integer;
    write?: (position: Integer) => string;
    words?: Partial<Record<Winner, string>>;
  }
>();
const input = some<JudgeInput>();
[input.int(), input.int("n"), input.read(int()), input.read(int(), "n")] satisfies Integer[];
[input.count(), input.count("n")] satisfies number[];
[input.word(), input.word("s")] satisfies string[];
[input.list(int(), 3), input.list(int(), 3, some<ListNames>())] satisfies Integer[][];
input.skip("{") satisfies boolean;
input.refuse("no") satisfies never;

interface Statement<P> {
  about?: string;
  valid?: (position: P) => boolean;
  examples?: readonly Example<P>[];
  solution?: Solution<P>;
  parse?: (text: string) => Exact<P> | undefined;
  show?: (position: Exact<P>) => string;
  judge?: JudgeFormat<P>;
}
interface Play extends Statement<number> {
  position: Shape<number>;
  start?: (position: number) => string;
  moves: (state: string, player: Player) => Iterable<Option<string>>;
  parts?: (state: string) => Iterable<string>;
  canonical?: (state: string) => string;
  describe?: (from: string, to: string, player: Player) => string;
}
type LastMove = Play & { misere?: boolean; goal?: (state: string) => boolean };
takes<Parameters<typeof scored<number, string>>[0], Play>();
takes<
  Parameters<typeof impartial<number, string>>[0],
  LastMove & { moves: (state: string) => Iterable<Option<string>> }
>();
takes<
  Parameters<typeof partizan<number, string>>[0],
  LastMove & { ending?: (state: string, player: Player) => Winner | undefined }
>();
takes<NonNullable<Parameters<typeof sumOf<number>>[1]>, Statement<Numbers>>();

const game = impartial({ position: int(), moves: (n) => [n - 1] });
[game, misere(game), scored({ position: int(), moves: (n) => [move(n - 1, { points: n })] })] satisfies Game<number>[];
partizan({
  position: pair,
  moves: ([x, y], player) => [player === "alice" ? [x - 1, y] : [x, y - 1]],
}) satisfies Game<Pair>;
[sumOf(game), sumOf(game, { valid: (heaps) => heaps.length > 0 })] satisfies Game<Numbers>[];
gives<
  Game<number>,
  Omit<Statement<number>, "parse"> & {
    kind: string;
    position: Shape<number>;
    parse?: (text: string) => Integer | undefined;
    part?: Game;
    source?: { path: string; text: string };
  }
>();
takes<Game["kind"], "impartial" | "partizan" | "scored">();

// Limits and errors

takes<
  Limits,
  {
    timeout?: number;
    maxMemory?: number;
    wholeMemory?: number;
    signal?: AbortSignal;
    onProgress?: (progress: Progress) => void;
  }
>();
gives<Progress, { done: number; total?: number; unit: string; seconds: number; secondsLeft?: number }>();
type Warned = Limits & { onWarning?: (warning: string) => void };
takes<ByClaim, Warned & { claim?: string }>();

[
  new InputError("no"),
  new RulesError("no"),
  new RulesError("no", { rule: "moves", cause: 1 }),
] satisfies WhowinsError[];
new LimitError(some<"time" | "memory" | "size">(), "no") satisfies WhowinsError;
some<object>() instanceof WhowinsError;
gives<WhowinsError, Error & { exitCode: number }>();
gives<InputError, { exitCode: 2 }>();
gives<RulesError, { exitCode: 2; rule: string | undefined }>();
gives<LimitError, { exitCode: 3; limit: string }>();

// solve, judge and table

[
  solve(game, 1n),
  solve(game, "1", some<SolveOptions & ByClaim>()),
  solve(game, 1, { claim: "n > 0" }),
] satisfies Promise<SolveResult>[];
takes<
  SolveOptions,
  Limits & {
    first?: Player;
    moves?: number;
    winnerOnly?: boolean;
    allMoves?: boolean;
    line?: boolean;
    search?: boolean;
  }
>();
type Outcome = { winner: Winner; grundy?: Integer; score?: Integer };
gives<
  SolveResult,
  Outcome & {
    position: unknown;
    text: string;
    first: Player;
    moves: readonly AnswerMove[];
    movesCut?: true;
    reason: string;
    method: Method;
    status?: string;
    allMoves?: readonly ValuedMove[];
    allMovesCut?: true;
    line?: readonly LineMove[];
    lineCut?: true;
    lineEnd?: string;
  }
>();
takes<
  Method,
  | "solution"
  | "law"
  | "heap kernel"
  | "Grundy values"
  | "canonical forms"
  | "outcome search"
  | "retrograde analysis"
  | "score minimax"
>();
takes<Field<SolveResult, "status">, "tested">();
gives<AnswerMove, { to: unknown; label: string; text: string; points?: Integer; again?: true }>();
gives<ValuedMove, AnswerMove & Outcome>();
gives<LineMove, AnswerMove & { player: Player }>();

[
  judge(game, "1"),
  judge(game, new Uint8Array(), some<JudgeOptions>()),
  judge(game, "1", { claim: "n > 0" }),
] satisfies Promise<JudgeResult>[];
takes<JudgeOptions, Limits & { single?: boolean; search?: boolean }>();
gives<JudgeResult, { output: string; cases: readonly object[]; status?: string }>();
gives<JudgeResult["cases"][number], { winner: Winner; score?: Integer }>();

[table(game), table(game, some<TableOptions>())] satisfies Promise<TableResult>[];
takes<
  TableOptions,
  Limits & {
    to?: Integer;
    length?: number;
    fix?: Record<string, unknown>;
    part?: boolean;
    summary?: boolean;
    first?: Player;
    winnerOnly?: boolean;
    search?: boolean;
    threads?: ReturnType<typeof heapThreads>;
    checkpoint?: ReturnType<typeof checkpointFile>;
  }
>();
gives<
  TableResult,
  Record<Winner, Integer> & {
    rows?: readonly TableRow[];
    positions: Integer;
    last?: number;
    max?: number;
    sum?: Integer;
    period: number | null;
    preperiod: number | null;
    proved: boolean;
    resumedFrom?: number;
  }
>();
gives<TableRow, Outcome & { position: unknown }>();

// check and generate

check(game, some<CheckOptions>()) satisfies Promise<CheckResult>;
takes<
  CheckOptions,
  Warned & {
    claim?: string;
    program?: Program;
    grundy?: boolean;
    part?: boolean;
    large?: boolean;
    to?: Integer;
    length?: number;
    single?: boolean;
    programTimeout?: number;
    seed?: number;
  }
>();
type Run = {
  end: "exit" | "signal" | "timeout" | "flood" | "cannot start";
  status?: number | string;
  stdout: string;
  stderr: string;
};
type RunLimits = { seconds: number; maxOutput: number; signal?: AbortSignal };
takes<Program, (input: string, limits: RunLimits) => Promise<Run>>();
takes<Awaited<ReturnType<Program>>, Run>();
takes<Parameters<Program>[1], RunLimits>();
gives<
  CheckResult,
  {
    holds: boolean;
    tested: number;
    counterexample: Counterexample | null;
    measure: string;
    part: boolean;
    outcomes: Record<Winner, number>;
    small: { count: number; size: number };
    complete: boolean;
    largest: number;
    longest: number;
    skipped: number;
    large?: object;
    warnings: readonly string[];
  }
>();
takes<CheckResult["measure"], "winner" | "score" | "grundy">();
gives<Field<CheckResult, "large">, { tested: number; skipped: number; largest: number; doubted?: unknown }>();
gives<
  Counterexample,
  {
    position: unknown;
    text: string;
    expected: Winner | Integer | null;
    claimed: Winner | Integer | null;
    reason: string;
    smallest: boolean;
    move?: AnswerMove;
    reply?: AnswerMove;
    options?: readonly unknown[];
    input?: string;
    alone?: boolean;
    failure?: string;
    stderr?: string;
  }
>();
takes<
  Field<Counterexample, "failure">,
  "crash" | "hang" | "too few answers" | "too many answers" | "unreadable answer"
>();

[
  generate(game),
  generate(game, some<GenerateOptions>()),
  generate(game, { claim: "n > 0" }),
] satisfies Promise<GenerateResult>[];
takes<GenerateOptions, Limits & { count?: number; to?: Integer; length?: number; seed?: number; search?: boolean }>();
gives<GenerateResult, { cases: readonly TestCase[]; lost: number; distinct: number; status?: string }>();
gives<TestCase, { position: unknown; winner: Winner; score?: Integer; kind: string }>();
takes<TestCase["kind"], "edge" | "largest" | "near miss" | "lookalike" | "random">();

// discover, emit and prove

type ProofStatus = "proved" | "refuted" | "unknown";
[discover(game), discover(game, some<DiscoverOptions>())] satisfies Promise<DiscoverResult>[];
takes<
  DiscoverOptions,
  Limits & { prover?: (game: Game, law: string, limits: Limits) => Promise<{ status: ProofStatus }> }
>();
gives<
  DiscoverResult,
  {
    law: string | null;
    status: string;
    tested: number;
    largest: number;
    longest: number;
    draws: number;
    drawLaw?: string;
    words?: string;
    proof?: string;
    large?: { tested: number; largest: number };
    findings?: Findings;
  }
>();
takes<DiscoverResult["status"], "proved" | "tested" | "none">();
gives<
  Findings,
  {
    lost: readonly unknown[];
    won?: readonly unknown[];
    values?: readonly { position: unknown; value: number }[];
    partial: readonly { where: string; answer: boolean | number; tested: number }[];
    period?: { period: number; from: number; to: number | null };
  }
>();

[emit(game, "n > 0", "js"), emit(game, "n > 0", some<Language>(), some<EmitOptions>())] satisfies Promise<string>[];
takes<Language, "js" | "cpp" | "python">();
takes<EmitOptions, Warned & { single?: boolean; to?: number; draw?: string; status?: string }>();

[prove(game), prove(game, some<ProveOptions>())] satisfies Promise<ProveResult>[];
takes<ProveOptions, Limits & { claim?: string; grundy?: boolean; smt?: boolean }>();
gives<
  ProveResult,
  {
    status: string;
    law: string | null;
    grundy: boolean;
    part: boolean;
    counterexample: Counterexample | null;
    proof?: readonly string[];
    sumLaw?: string;
    smt?: string;
    reason?: string;
    line?: number;
    warnings: readonly string[];
  }
>();
takes<ProveResult["status"], ProofStatus>();

// value and calc

type Facts = {
  value: string;
  outcome: "L" | "R" | "N" | "P";
  temperature: string;
  mean: string;
  leftStop: string;
  rightStop: string;
};
[value(game, 1), value(game, "1", some<ValueOptions>())] satisfies Promise<ValueResult>[];
takes<ValueOptions, Limits & { search?: boolean }>();
gives<ValueResult, Facts & { position: unknown; text: string }>();
[calc("*"), calc("*", some<Limits>())] satisfies Promise<CalcResult>[];
gives<Extract<CalcResult, { value: string }>, Facts>();
gives<Extract<CalcResult, { value: boolean }>, { value: boolean; relation: "<" | ">" | "==" | "<>" }>();

// whowins/games

[fibonacciNim, kayles] satisfies Game<number>[];
[coins, wythoff] satisfies Game<Pair>[];
[chomp, nim, rowEnds] satisfies Game<Numbers>[];
[clobber, cram, domineering] satisfies Game<Board>[];
buddyNimGame satisfies Game<readonly [Numbers, Numbers]>;
queens satisfies Game<readonly Pair[]>;
toadsAndFrogs satisfies Game<string>;
heapGame("grundy") satisfies Game<number> | undefined;
const integers = some<ArrayLike<Integer>>();
[
  coinGame(some<Integer>(), some<Integer>()),
  buddyNim(integers, integers),
  new ChessTraining().game(integers, integers),
] satisfies string[];

// whowins/node

loadGame(some<string | URL>()) satisfies Promise<Game>;
[program("./a.out"), program("./a.out", some<ProgramSettings>())] satisfies Program[];
takes<ProgramSettings, { cwd?: string; onStart?: (pid: number) => () => void }>();
table(game, { threads: heapThreads(), checkpoint: checkpointFile("saved") });
heapThreads(2).size satisfies number;
