// Runs the rules' `judge.answer`, and answers what it asks.

import { spellOutput } from "../io/judge/output.js";
import { copyData } from "../rules/data.js";
import { LimitError, RulesError } from "../rules/errors.js";
import { guarded } from "../rules/field-names.js";
import type { AnyGame } from "../rules/game.js";
import { callGoal, ruleThrew } from "../rules/guard.js";
import type { Ask } from "../rules/judge-format.js";
import type { Work } from "../rules/limits.js";
import { canList, cannotList } from "../rules/listing.js";
import { opponent, type Player } from "../rules/players.js";
import { conform, isHuge } from "../rules/positions.js";
import { inspect } from "../rules/print.js";
import { ended, opening, present, type State, turns } from "../rules/referee.js";
import type { Adviser, Assessment } from "./adviser.js";
import { askedPosition, frozenCopy } from "./asked.js";
import { type Result, sameResult, withPoints } from "./result.js";
import type { Solver } from "./solver.js";
import { grundyOf, type MaybePromise } from "./verdicts.js";

/** Work that may also yield a promise, which its caller waits for before it goes on. */
type Waiting<T> = Generator<unknown, T, void>;

/** `answer` runs this long at least before the work can be paused. */
const FIRST_MILLISECONDS = 20;
/** Each wait for a solution costs a run of `answer`. After this many in one case, search answers in its place. */
const MOST_WAITS = 200;
const PAUSE = Symbol("pause");

function refuse(cause: string): never {
  throw new RulesError(cause, { rule: "answer" });
}

function* settled<T>(value: MaybePromise<T>): Waiting<T> {
  if (!(value instanceof Promise)) return value;
  let result: T | undefined;
  yield value.then((own) => {
    result = own;
  });
  return result as T;
}

/** The asks of one case. */
class Asks {
  tested = false;
  waits = 0;
  private readonly game: AnyGame;
  private readonly solver: Solver;
  private readonly adviser: Adviser | undefined;

  constructor(game: AnyGame, solver: Solver, adviser: Adviser | undefined) {
    this.game = game;
    this.solver = solver;
    this.adviser = adviser;
  }

  *answer(name: keyof Ask, position: unknown, first: Player): Waiting<unknown> {
    const { game } = this;
    const state = opening(game, position);
    if (name === "grundy")
      return (yield* this.grundy(state)) ?? refuse(`ask.grundy: ${inspect(position)} has no Grundy value`);
    if (name === "winningMoves") return yield* this.winningMoves(state, first);
    if (name === "lead" && game.kind !== "scored") refuse("ask.lead is for a scored game. Use ask.wins or ask.winner");
    const { winner, score } = this.isAtGoal(state)
      ? { winner: opponent(first), score: undefined }
      : yield* this.result(state, first, name === "lead");
    return name === "lead" ? score : name === "wins" ? winner === "alice" : winner;
  }

  /** Who moved there has won. */
  private isAtGoal(state: State): boolean {
    const { rules } = this.game;
    return (
      rules.goal !== undefined &&
      !isHuge(state.origin ?? state.parts) &&
      state.parts.some((part) => callGoal(rules, part))
    );
  }

  /** A law for the winner alone has no score, so it is no use where one `needsScore`. */
  private *recall(state: State, player: Player, needsScore: boolean): Waiting<Assessment | undefined> {
    const known = yield* settled(this.waits < MOST_WAITS ? this.adviser?.recall(state, player) : undefined);
    if (needsScore && known?.score === undefined) return undefined;
    this.tested ||= known?.method === "law";
    return known;
  }

  private *result(state: State, player: Player, needsScore: boolean): Waiting<Result> {
    return (yield* this.recall(state, player, needsScore)) ?? (yield* this.solver.result(state, player));
  }

  private *grundy(state: State): Waiting<unknown> {
    if (this.isAtGoal(state)) return undefined;
    const known = yield* settled(this.waits < MOST_WAITS ? this.adviser?.recall(state, "alice") : undefined);
    const given = known?.verdict?.grundy;
    const value = typeof given === "function" ? yield* settled(grundyOf(state, known?.verdict)) : given;
    return value ?? (yield* this.solver.grundy(state));
  }

  private *winningMoves(state: State, player: Player): Waiting<unknown[]> {
    const { game, solver } = this;
    const found: unknown[] = [];
    if (this.isAtGoal(state)) return found;
    const isScored = game.kind === "scored";
    const known = yield* this.recall(state, player, isScored);
    const best = known ?? (yield* solver.result(state, player));
    if ((best.score === undefined && best.winner !== player) || ended(game, state, player)) return found;
    if (known && !canList(game.rules, state.parts, player)) throw cannotList(state, "ask.winningMoves needs them all.");
    for (const turn of turns(game, state, player, true)) {
      const recalled = known && !turn.wins ? yield* this.recall(turn.to, turn.next, isScored) : undefined;
      const after = recalled ? withPoints(recalled, player, turn.points) : yield* solver.after(state, player, turn);
      if (sameResult(after, best)) found.push(game.part ? turn.to.parts : present(game, turn.to));
      yield;
    }
    return found;
  }
}

export interface CaseOutput {
  /** With no final line break. */
  readonly text: string;
  /** Whether it rests on a law that was tested, not proved. */
  readonly tested: boolean;
}

/** An ask that is not yet answered, and its last step. */
interface Paused {
  readonly work: Waiting<unknown>;
  readonly step: IteratorResult<unknown>;
}

function answerThrew(position: unknown, cause: unknown): Error {
  if (!(cause instanceof TypeError && /BigInt/.test(cause.message))) return ruleThrew("answer", position, cause);
  return new LimitError(
    "size",
    `\`answer\` mixes a number past 2^53, which is a bigint, with a plain one at ${inspect(position)}. Convert with BigInt(…)`,
  );
}

/**
 * `answer` cannot wait for a search or a promise. So an ask that takes long leaves it by an exception, and it is run
 * again once the reply is known, with the earlier replies at hand. Each run gets as long as all before it.
 */
function* outputOf(
  game: AnyGame,
  asks: Asks,
  position: unknown,
  onAsk?: (position: unknown) => void,
): Waiting<CaseOutput> {
  const replies: unknown[] = [];
  const started = performance.now();
  let frozen = frozenCopy(game, position);
  for (;;) {
    let count = 0;
    let deadline: number | undefined;
    let left: Paused | undefined;
    const reply =
      (name: keyof Ask) =>
      (given: unknown, first: Player = "alice"): unknown => {
        if (left) throw PAUSE;
        if (count === replies.length) {
          deadline ??= 2 * performance.now() - started + FIRST_MILLISECONDS;
          if (first !== "alice" && first !== "bob" && name !== "grundy")
            refuse(`ask.${name} got ${inspect(first)} as the side that moves first, but takes "alice" or "bob"`);
          const own = askedPosition(game, name, given, name === "winningMoves");
          onAsk?.(own);
          const work = asks.answer(name, own, first);
          let step = work.next();
          while (!step.done && !step.value && performance.now() < deadline) step = work.next();
          if (!step.done || performance.now() > deadline) {
            left = { work, step };
            throw PAUSE;
          }
          replies.push(step.value);
        }
        return name === "winningMoves" ? structuredClone(replies[count++]) : replies[count++];
      };
    const ask = Object.fromEntries(
      (["wins", "winner", "lead", "grundy", "winningMoves"] as const).map((name) => [name, reply(name)]),
    );
    try {
      const output = guarded(
        "answer",
        game.judge?.answer,
        game.position,
      )?.(frozen ? copyData(frozen) : conform(game.position, position, false), ask as unknown as Ask);
      const text = left ? "" : spellOutput(output);
      if (text === undefined)
        refuse(
          `answer gave ${inspect(output)} at ${inspect(position)}, but must give a number below 2^53, a string, an array of those, or an array of such arrays`,
        );
      if (!left) return { text, tested: asks.tested };
    } catch (cause) {
      if (!left && !(frozen && cause instanceof TypeError)) throw answerThrew(position, cause);
    }
    if (!left) {
      // It may have tried to change its position.
      frozen = undefined;
      continue;
    }
    const { work, step } = left as Paused;
    if (!step.done && step.value) asks.waits++;
    yield step.done ? undefined : step.value;
    replies.push(step.done ? step.value : yield* work);
  }
}

/** The output for a case in the input's order, by search alone. `onAsk` is told of each position that is asked about. */
export function searchOutput(
  game: AnyGame,
  solver: Solver,
  position: unknown,
  onAsk?: (position: unknown) => void,
): Work<CaseOutput> {
  return outputOf(game, new Asks(game, solver, undefined), position, onAsk) as Work<CaseOutput>;
}

/** The same, by the game's `solution` where that speaks. */
export async function caseOutput(adviser: Adviser, position: unknown): Promise<CaseOutput> {
  const { game, budget } = adviser;
  const work = outputOf(game, new Asks(game, await adviser.solver(), adviser), position);
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (step.value) await step.value;
    if (budget.due) await budget.pause();
    else budget.check();
  }
}
