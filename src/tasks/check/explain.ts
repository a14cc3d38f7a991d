// Turns a failure into a counterexample that a person can follow.
import { answerMove } from "../../engine/answer-move.js";
import { type Result, sameResult } from "../../engine/result.js";
import type { Solver } from "../../engine/solver.js";
import type { Measure } from "../../explore/oracle.js";
import { COSTLY, type Oracle } from "../../explore/oracle.js";
import type { AnyGame } from "../../rules/game.js";
import type { Work } from "../../rules/limits.js";
import type { Player } from "../../rules/players.js";
import { counted, shorten } from "../../rules/print.js";
import {
  ended,
  formatPartState,
  formatState,
  formatWhole,
  opening,
  type PartTurn,
  type State,
  turns,
} from "../../rules/referee.js";
import type { Mismatch } from "./against-search.js";
import type { Contradiction } from "./consistency.js";
import { type Claim, LookAhead } from "./look-ahead.js";
import type { Counterexample } from "./result.js";
import { type Failure, isFailure, type Subject } from "./subject.js";

type Evidence = Pick<Counterexample, "reason" | "move" | "reply">;

const SECONDS = 2;
const AMONG_OTHERS = "It goes wrong only after other cases, so look for state that is not reset between them.";

function told(game: AnyGame, turn: PartTurn): string {
  const [label, to] = [shorten(turn.label), shorten(formatState(game, turn.to))];
  const namesIt = !turn.to.apart && label.endsWith(` to ${shorten(formatPartState(game.rules, turn.into[0]))}`);
  const points = turn.points === 0 ? "" : `, for ${counted(turn.points, "point")}`;
  return `${label}${points}${turn.wins ? ", which reaches the goal" : namesIt ? "" : `, leaving ${to}`}`;
}

function* turnTo(
  game: AnyGame,
  solver: Solver,
  state: State,
  player: Player,
  result: Result,
): Work<PartTurn | undefined> {
  if (ended(game, state, player)) return undefined;
  for (const atOnce of game.rules.goal ? [true, false] : [false]) {
    for (const turn of turns(game, state, player)) {
      if (turn.wins === atOnce && sameResult(yield* solver.after(state, player, turn), result)) return turn;
    }
  }
  return undefined;
}

/** The move that the claim takes for a winning one; failing that, any. */
function temptingTurn(game: AnyGame, state: State, claim: Claim | undefined): PartTurn {
  const look = claim && new LookAhead(game, claim, { maxMoves: 5000, mayDraw: false });
  let first: PartTurn | undefined;
  let left = 500;
  for (const turn of turns(game, state, "alice")) {
    first ??= turn;
    if (!look || left-- === 0) break;
    if (look.after(turn, "alice").low === 1) return turn;
  }
  return first as PartTurn;
}

function* outcomeEvidence(game: AnyGame, solver: Solver, state: State, claim: Claim | undefined): Work<Evidence> {
  const result = yield* solver.result(state, "alice");
  const best = yield* turnTo(game, solver, state, "alice", result);
  const lead = game.winnerOnly ? `Alice's lead is ${result.score}. ` : "";
  if (!best) {
    if (ended(game, state, "alice")) return { reason: "Play is already over there." };
    return { reason: `${lead}Alice has no move${game.rules.misere ? ", which wins in misère play" : ""}.` };
  }
  if (game.kind === "scored" || result.winner !== "bob") {
    const kind = game.kind === "scored" ? "best" : result.winner === "alice" ? "winning" : "drawing";
    return { reason: `${lead}A ${kind} move for Alice: ${told(game, best)}.`, move: answerMove(game, "alice", best) };
  }
  const tried = temptingTurn(game, state, claim);
  const move = answerMove(game, "alice", tried);
  const reason = `Every move of Alice loses, such as ${told(game, tried)}.`;
  const answer = tried.next === "bob" ? yield* turnTo(game, solver, tried.to, "bob", result) : undefined;
  if (answer)
    return { reason: `${reason} Bob answers ${told(game, answer)}.`, move, reply: answerMove(game, "bob", answer) };
  const stuck = tried.next === "bob" && game.rules.misere && !ended(game, tried.to, "bob");
  return { reason: stuck ? `${reason} Bob then has no move, which wins in misère play.` : reason, move };
}

function* grundyEvidence(game: AnyGame, solver: Solver, state: State, { expected, claimed }: Mismatch): Work<Evidence> {
  if (Number(claimed) < 0) return { reason: "No Grundy value is negative." };
  if (Number(claimed) > Number(expected))
    return { reason: `No option has the value ${expected}, so the mex cannot pass it.` };
  for (const turn of turns(game, state, "alice")) {
    if ((yield* solver.grundy(turn.to)) !== claimed) continue;
    return {
      reason: `An option has the value ${claimed} itself: ${told(game, turn)}.`,
      move: answerMove(game, "alice", turn),
    };
  }
  return { reason: `Its options have every value below ${expected}.` };
}

export function explainFailure(game: AnyGame, failure: Failure): Counterexample {
  const reason = failure.alone ? failure.reason : `${failure.reason} No case of this input fails on its own.`;
  return {
    ...failure,
    text: formatWhole(game, failure.position),
    expected: null,
    claimed: null,
    reason,
    smallest: false,
  };
}

export async function explainMismatch(
  game: AnyGame,
  measure: Measure,
  oracle: Oracle,
  subject: Subject,
  mismatch: Mismatch,
): Promise<Counterexample> {
  const { position, expected, claimed, smallest } = mismatch;
  if (isFailure(claimed)) return { ...explainFailure(game, claimed), expected, smallest: smallest && claimed.alone };
  const state = opening(game, position);
  const search = oracle.ask((solver) =>
    measure === "grundy"
      ? grundyEvidence(game, solver, state, mismatch)
      : outcomeEvidence(game, solver, state, subject.claim),
  );
  const found = await oracle.within(SECONDS, search);
  const evidence = found === COSTLY ? { reason: "The search for the move that shows it ran out of time." } : found;
  const run = await subject.reproduce?.(position, claimed);
  const reason = run?.alone === false ? `${evidence.reason} ${AMONG_OTHERS}` : evidence.reason;
  return { position, text: formatWhole(game, position), expected, claimed, ...evidence, reason, smallest, ...run };
}

export function explainContradiction(game: AnyGame, subject: Subject, found: Contradiction): Counterexample {
  const { position, claimed, options, afterReply } = found;
  const where =
    options.length === 0
      ? ""
      : ` So it is wrong here or ${afterReply ? "one turn each" : "one move"} later; that does not tell which.`;
  const reason = `By the ${subject.noun}, ${found.reason}.${where}`;
  return { position, text: formatWhole(game, position), expected: null, claimed, options, reason, smallest: false };
}

/** A contradiction that rests on play ending, which is not known. */
export function describeDoubt(game: AnyGame, { position, options }: Contradiction): string {
  const [here, next] = [position, options[0] ?? position].map((at) => shorten(formatWhole(game, at), 60));
  return `the claim is false both at ${here} and at its option ${next}, which is wrong unless both are drawn`;
}
