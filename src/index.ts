export type {
  AnswerMove,
  LineMove,
  Method,
  Refutation,
  SolveOptions,
  SolveResult,
  ValuedMove,
} from "./engine/answer.js";
export type { JudgeOptions, JudgeResult } from "./engine/judge.js";
export type { TableOptions, TableResult } from "./engine/table.js";
export type { ValueOptions, ValueResult } from "./engine/value.js";
export { parseInteger } from "./io/spelling/integer.js";
export type { TableRow } from "./io/table/row.js";
export {
  type ByClaim,
  calc,
  check,
  compile,
  discover,
  emit,
  type Given,
  generate,
  judge,
  prove,
  solve,
  table,
  value,
} from "./library.js";
export {
  type Board,
  boardRegions,
  type Cell,
  canonicalBoard,
  cellName,
  changedCells,
  withCells,
} from "./rules/boards.js";
export { InputError, LimitError, RulesError, WhowinsError } from "./rules/errors.js";
export { type Example, type Game, impartial, misere, partizan, scored, sumOf } from "./rules/game.js";
export { neighbours } from "./rules/graphs.js";
export type { Integer } from "./rules/integer.js";
export type { Ask, JudgeFormat, JudgeInput, JudgeLayout, ListNames } from "./rules/judge-format.js";
export type { Limits, Progress } from "./rules/limits.js";
export { type Move, move, type Option, type Split, split } from "./rules/options.js";
export { opponent, type Player, type Winner } from "./rules/players.js";
export { type Exact, grid, int, list, multiset, type PositionOf, type Shape, text, tuple } from "./rules/shapes.js";
export type { Solution, SolutionLimits, SolutionMove, Verdict } from "./rules/solution.js";
export { type Edge, graph, matrix, permutation, tree, vertex } from "./rules/structures.js";
export { abridge, nameOf, narrow } from "./rules/toolkit.js";
export type { CheckOptions } from "./tasks/check/options.js";
export type { Program } from "./tasks/check/program.js";
export type { CheckResult, Counterexample } from "./tasks/check/result.js";
export type { CompileOptions, CompileResult } from "./tasks/compile/compile.js";
export type { EmitOptions, Language } from "./tasks/compile/emit.js";
export type { DiscoverOptions, DiscoverResult, Findings } from "./tasks/discover/result.js";
export type { TestCase } from "./tasks/generate/files.js";
export type { GenerateOptions, GenerateResult } from "./tasks/generate/generate.js";
export type { ProveOptions, ProveResult } from "./tasks/prove/prove.js";
export type { CalcResult } from "./theory/values/calc.js";
