// A game's own `solution`, guarded like the rest of the user's code, with its moves made into turns.
import { InputError, RulesError, WhowinsError } from "../rules/errors.js";
import { guarded } from "../rules/field-names.js";
import type { AnyGame } from "../rules/game.js";
import { callGoal, ruleThrew } from "../rules/guard.js";
import type { Integer } from "../rules/integer.js";
import type { Budget } from "../rules/limits.js";
import { isMove, isSplit } from "../rules/options.js";
import { opponent, type Player } from "../rules/players.js";
import { compare, conform, isHuge, normalize, without } from "../rules/positions.js";
import { inspect, toJson } from "../rules/print.js";
import { describeMove, isPosition, opening, present, type State, type Turn } from "../rules/referee.js";
import type { Shape } from "../rules/shapes.js";
import type { Verdict } from "../rules/solution.js";
import { asksLead } from "../rules/winner-only.js";

/** The error to pass on when a solution threw `cause`. */
function solutionThrew(state: State, cause: unknown): unknown {
  const ours = cause instanceof WhowinsError || (cause instanceof Error && /^(Abort|Timeout)Error$/.test(cause.name));
  return ours ? cause : ruleThrew("solution", state.origin ?? (state.apart ? state.parts : state.parts[0]), cause);
}

/** A result that is a promise only when it has to be: a judge's input may hold a million cases. */
export type MaybePromise<T> = T | Promise<T>;

export function askSolution(
  game: AnyGame,
  state: State,
  player: Player,
  budget: Budget,
): MaybePromise<Verdict | undefined> {
  if (!game.solution || (state.origin === undefined && !isPosition(game, state))) return undefined;
  const fail = (cause: unknown): never => {
    budget.check();
    throw solutionThrew(state, cause);
  };
  let verdict: MaybePromise<Verdict | undefined>;
  try {
    verdict = guarded("solution", game.solution, game.position).call(
      game,
      state.origin ?? present(game, state),
      player,
      budget,
    );
  } catch (cause) {
    return fail(cause);
  }
  return verdict instanceof Promise ? verdict.then((given) => checked(game, given), fail) : checked(game, verdict);
}

function checked(game: AnyGame, verdict: Verdict | undefined): Verdict | undefined {
  if (verdict === undefined) return undefined;
  const named = verdict?.winner === "alice" || verdict?.winner === "bob" || verdict?.winner === "draw";
  const exact = typeof verdict?.score === "bigint" || Number.isSafeInteger(verdict?.score);
  if (named && (!asksLead(game) || exact)) return verdict;
  const wanted = asksLead(game) ? "{ winner, score } with a whole number" : '{ winner: "alice" }, "bob" or "draw"';
  throw new RulesError(`solution gave ${inspect(verdict)}, but must give ${wanted}, or undefined`, {
    rule: "solution",
  });
}

/** A normalised copy of the position that a solution's move leads to. */
function checkedTarget(shape: Shape, position: unknown): unknown {
  try {
    return normalize(shape, conform(shape, position, false));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new RulesError(`solution gave a move to ${inspect(position)}: ${error.message}`, { rule: "solution" });
  }
}

/** The turn that a verdict's move stands for. The move names the whole next position; with `start`, the state. */
function turnOf(game: AnyGame, state: State, player: Player, option: unknown): Turn {
  const { rules } = game;
  const [next, details] = isMove(option) ? [option.to, option.details] : [option, {}];
  let parts: readonly unknown[];
  if (isSplit(next)) parts = next.parts.map((part) => (rules.start ? part : checkedTarget(rules.position, part)));
  else if (rules.start) parts = game.part ? (next as unknown[]) : [next];
  else if (game.part && isPosition(game, state) && Array.isArray(next)) {
    // A sum may have 100,000 parts, of which a move leaves all but one as they were.
    parts = next
      .map((part, at) => (part === state.parts[at] ? part : checkedTarget(rules.position, part)))
      .sort(compare);
  } else parts = opening(game, checkedTarget(game.position, next)).parts;
  let [from, into] = [state.origin ?? state.parts[0], parts];
  if (state.apart) {
    const order: typeof compare = rules.start ? (a, b) => compare(toJson(a), toJson(b)) : compare;
    const [before, after] = [state.parts.toSorted(order), parts.toSorted(order)];
    const gone = without(before, after, order);
    [from, into] = [gone[0] ?? before[0], [...(gone.length > 0 ? [] : [before[0]]), ...without(after, before, order)]];
  }
  return {
    to: { parts, apart: state.apart || isSplit(next) },
    from,
    into,
    label: String(details.label ?? (rules.start ? `to ${inspect(next)}` : describeMove(rules, from, into, player))),
    points: details.points || 0,
    next: details.again ? player : opponent(player),
    wins: into.some((part) => !isHuge(part) && callGoal(rules, part)),
  };
}

/** What `resist` or `reach` gave, as a turn. */
export function turnOrNone(game: AnyGame, state: State, player: Player, option: unknown): Turn | undefined {
  return option === undefined || option === null ? undefined : turnOf(game, state, player, option);
}

/** The moves that `verdict` names, as turns. */
export async function* verdictTurns(
  game: AnyGame,
  state: State,
  player: Player,
  verdict: Verdict,
): AsyncGenerator<Turn> {
  try {
    for await (const option of verdict.moves?.() ?? []) yield turnOf(game, state, player, option);
  } catch (cause) {
    throw solutionThrew(state, cause);
  }
}

/** Reads a lazy field of a verdict. */
export async function fromVerdict<T>(state: State, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    throw solutionThrew(state, cause);
  }
}

export function grundyOf(state: State, verdict: Verdict | undefined): Promise<Integer | undefined> {
  return fromVerdict(state, () => (typeof verdict?.grundy === "function" ? verdict.grundy() : verdict?.grundy));
}
