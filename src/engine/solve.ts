import { LimitError } from "../rules/errors.js";
import { type AnyGame, requireGame } from "../rules/game.js";
import type { Integer } from "../rules/integer.js";
import { Budget } from "../rules/limits.js";
import { opponent, type Player } from "../rules/players.js";
import { conform } from "../rules/positions.js";
import { admit, formatWhole, opening, type State } from "../rules/referee.js";
import { Adviser, type Assessment } from "./adviser.js";
import { type Question, requireQuestion, type SolveOptions, type SolveResult } from "./answer.js";
import { answerMove, equalParts } from "./answer-move.js";
import { bestMoves } from "./best-moves.js";
import { refutations } from "./refutations.js";
import type { Solver } from "./solver.js";
import { fromVerdict, grundyOf } from "./verdicts.js";

const DEFAULT_MOVES = 20;

interface Explained {
  readonly known: Assessment;
  readonly grundy: Integer | undefined;
  readonly reason: string;
}

async function byVerdict(state: State, known: Assessment, winnerOnly: boolean): Promise<Explained> {
  const { verdict } = known;
  const grundy = winnerOnly && typeof verdict?.grundy === "function" ? undefined : await grundyOf(state, verdict);
  const reason = await fromVerdict(state, () =>
    typeof verdict?.reason === "function" ? verdict.reason() : verdict?.reason,
  );
  return { known, grundy, reason: String(reason ?? "The game's own solution says so.") };
}

/** A search that meets a limit far from where it began most often follows a move that lacks its condition. */
function withRunaway(error: unknown, solver: Solver): unknown {
  if (!(error instanceof LimitError) || error.limit === "size") return error;
  const far = solver.runaway();
  if (!far) return error;
  const hint = `Play has gone as far as ${far}, so look for moves that never end.`;
  return new LimitError(error.limit, `${error.message} ${hint}`);
}

async function bySearch(adviser: Adviser, state: State, first: Player, winnerOnly: boolean): Promise<Explained> {
  const { game, budget } = adviser;
  const [solver, { formsReason, searchReason }] = await Promise.all([adviser.solver(), import("./reasons.js")]);
  budget.advice = winnerOnly || game.kind === "scored" ? "a smaller position" : "--winner-only, or a smaller position";
  const sum = winnerOnly ? undefined : await budget.run(solver.nimSum(state.parts));
  const searched = await adviser.search(state, first);
  const known: Assessment = sum ? { ...searched, method: "Grundy values" } : searched;
  const grundy = sum?.nearGoal === 0 ? sum.xor : undefined;
  const byForms = known.method === "canonical forms";
  const reason = byForms
    ? await formsReason(adviser, state, first, known.winner)
    : searchReason(game, solver, state, first, known);
  return { known, grundy, reason };
}

/** Answers a question about one position, on the adviser's table. With `refutes`, a lost one gets its refutations. */
export async function answer(
  adviser: Adviser,
  given: unknown,
  question: Question = {},
  refutes = false,
): Promise<SolveResult> {
  requireQuestion(question);
  const { game } = adviser;
  const { first = "alice", winnerOnly = false } = question;
  adviser.budget.check();
  const position = conform(game.position, given);
  const state = opening(game, admit(game, position));
  const recalled = await adviser.recall(state, first);
  const { known, grundy, reason } = await (recalled
    ? byVerdict(state, recalled, winnerOnly)
    : bySearch(adviser, state, first, winnerOnly).catch(async (error) => {
        throw withRunaway(error, await adviser.solver());
      }));
  const best = await bestMoves(adviser, state, first, known, winnerOnly ? 0 : (question.moves ?? DEFAULT_MOVES));
  const isLost = known.winner === opponent(first) && known.score === undefined;
  const refuted =
    refutes && isLost && !winnerOnly && question.moves !== 0 && (await refutations(adviser, state, first, known));
  return {
    position,
    text: formatWhole(game, position),
    first,
    winner: known.winner,
    ...(grundy !== undefined && { grundy }),
    ...(known.score !== undefined && { score: known.score }),
    moves: best.turns.map((turn) => ({ ...answerMove(game, first, turn), ...equalParts(state, turn) })),
    ...(best.cut && { movesCut: true }),
    ...(refuted && { refutations: refuted }),
    reason,
    method: known.method,
    compiled: known.compiled === true,
    ...(known.verdict?.status && { status: known.verdict.status }),
    ...(question.allMoves && (await (await import("./all-moves.js")).allMoves(adviser, state, first, known))),
    ...(question.line && (await (await import("./line.js")).bestLine(adviser, state, first, known))),
  };
}

/** Who wins `position`, how, and why. */
export async function solve(game: AnyGame, position: unknown, options: SolveOptions = {}): Promise<SolveResult> {
  requireGame(game, "solve");
  return answer(new Adviser(game, new Budget(options), options), position, options, true);
}
