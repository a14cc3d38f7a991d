// The questions that discovery asks of a game. Every answer comes from search on the rules.
import { type Measure, Oracle, optionsOf, VALUELESS } from "../../explore/oracle.js";
import type { AnyGame } from "../../rules/game.js";
import { type Budget, runNow, type Work } from "../../rules/limits.js";
import { isAdmissible, opening } from "../../rules/referee.js";
import { LARGEST } from "./operators.js";
import type { Question } from "./survey.js";

const MOST_OPTIONS = 200_000;
const OPTIONS_SAMPLED = 200;
/** How many options are looked up for a known reply. */
const OPTIONS_LOOKED_UP = 500;

const LOOK_UP = 500;

export function oracleFor(game: AnyGame, budget: Budget): Oracle {
  return new Oracle(game, budget, { maxOptions: MOST_OPTIONS, isSteady: true });
}

/** The answer as an example holds it: a number as it is, and a winner as whether it is `wanted`. */
export function* valueAt(
  oracle: Oracle,
  position: unknown,
  measure: Measure,
  wanted = "alice",
): Work<number | undefined> {
  const answer = yield* oracle.answer(position, measure);
  if (typeof answer === "string") return Number(answer === wanted);
  return answer !== VALUELESS && Math.abs(Number(answer)) < LARGEST ? Number(answer) : undefined;
}

/** Search tries the options in order until one is lost, so those before it are in the table. */
function knownReply(oracle: Oracle, position: unknown): unknown {
  for (const option of optionsOf(oracle.game, position, "alice", OPTIONS_LOOKED_UP)) {
    const state = opening(oracle.game, option);
    const known = oracle.ask((solver) => solver.winner(state, "alice"));
    const before = oracle.effort;
    const winner = runNow(oracle.withinEffort(LOOK_UP, known));
    if (winner === "bob") return option;
    if (oracle.effort > before + LOOK_UP) break;
  }
  return undefined;
}

/** Whether the winner is `wanted`, or Alice's lead. */
export function outcomes(oracle: Oracle, wanted: "alice" | "draw" | "lead"): Question {
  const { game } = oracle;
  const measure = wanted === "lead" ? "score" : "winner";
  return {
    shape: game.position,
    numeric: measure === "score",
    oracle,
    admits: (position) => isAdmissible(game, position),
    answer: (position) => valueAt(oracle, position, measure, wanted),
    options: (position) => [...optionsOf(game, position, "alice", OPTIONS_SAMPLED)],
    ...(game.kind === "impartial" && wanted === "alice" && { reply: (position) => knownReply(oracle, position) }),
  };
}
