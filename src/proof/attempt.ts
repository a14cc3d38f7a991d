// One try at a law: a proof, a counterexample, or the reason for neither.
import { targetOf } from "../laws/check/options.js";
import type { Counterexample } from "../laws/check/result.js";
import type { AnyGame } from "../rules/game.js";
import { showPoint } from "./agreement.js";
import type { Shown } from "./context.js";
import { caveats, explainInduction, explainPeriod, numbered } from "./explain.js";
import { type Failure, type Goal, type Induction, proveByInduction } from "./induction.js";
import { Obstacle } from "./model.js";
import type { Periodic } from "./period.js";
import type { Obligation, Session } from "./prover.js";
import { refute } from "./refute.js";
import { lawOfPart, lawOfSum } from "./sums.js";

export type Attempt =
  | {
      readonly status: "proved";
      readonly proof: readonly string[];
      readonly obligations: readonly Obligation[];
      readonly sumLaw: string | undefined;
    }
  | { readonly status: "refuted"; readonly counterexample: Counterexample }
  /** `suspect`: a step failed, so the law may well be false. */
  | { readonly status: "unknown"; readonly obstacle: Obstacle; readonly suspect: boolean };

const MAX_RUNS = 12;

/** A few takes or ranges of takes. */
function isPlainSet(takes: readonly number[]): boolean {
  return takes.filter((take, index) => take !== takes[index - 1] + 1).length <= MAX_RUNS;
}

/** What to prove so that `claim` follows. It is `indirect` if the claim could be true and the goal false. */
function goalOf(whole: AnyGame, claim: string, grundy: boolean): Goal & { readonly indirect: boolean } {
  const { game, law } = targetOf(whole, { claim, grundy });
  if (!law) throw new TypeError("a claim gives a law");
  const source = whole.source ?? game.source;
  if (!game.part) return { game: { ...game, source }, law, grundy, indirect: false };
  if (game.kind !== "impartial" || game.rules.misere) {
    throw new Obstacle("a sum is proved by the Sprague-Grundy theorem, which needs an impartial game in normal play");
  }
  const partLaw = lawOfPart(law, game.part.position, grundy);
  if (partLaw) return { game: { ...game.part, source }, law: partLaw, grundy: true, indirect: true };
  const forms = "write it as xor(a.map((n) => …)) != 0, or give the value of one part with --grundy";
  throw new Obstacle(`a law of a sum is proved through the Grundy value of one part: ${forms}`);
}

function obstacleOf(
  { game, law, indirect }: ReturnType<typeof goalOf>,
  { validLeftOut: skipped, point }: Failure,
): Obstacle {
  const step = indirect ? `the step that ${law.text} is a part's Grundy value` : "a step of the proof";
  if (!point) return new Obstacle(`Z3 could not settle ${step}`);
  const failed = `${step} did not go through at ${showPoint(game.position, point)}, but the rules confirm no counterexample`;
  return new Obstacle(
    skipped ? `${failed}. \`valid\` was left out, because ${skipped.message}` : failed,
    skipped?.place,
  );
}

/** A subtraction game has both ways. The induction comes first, since it names the moves. */
async function proveGoal(
  goal: Goal,
  session: Session,
  readable: boolean,
): Promise<Shown<Induction | Periodic> | Failure> {
  const { heap } = goal.game.rules;
  if (!heap || (heap.kind === "subtract" && isPlainSet(heap.takes))) return proveByInduction(goal, session, readable);
  return (await import("./period.js")).proveByPeriod(goal, heap, session);
}

/** With `readable`, more time goes into a proof for people. Throws a LimitError when the session's time is up. */
export async function attempt(
  game: AnyGame,
  claim: string,
  grundy: boolean,
  session: Session,
  readable: boolean,
): Promise<Attempt> {
  try {
    const goal = goalOf(game, claim, grundy);
    const result = await proveGoal(goal, session, readable);
    if (result.kind === "failure") {
      const counterexample = goal.indirect ? undefined : await refute(goal, result, session);
      if (counterexample) return { status: "refuted", counterexample };
      return { status: "unknown", obstacle: obstacleOf(goal, result), suspect: result.point !== undefined };
    }
    const sumLaw = goal.grundy ? lawOfSum(goal.law) : undefined;
    const theorem = sumLaw ? [[`By the Sprague-Grundy theorem, Alice wins a sum of such parts when ${sumLaw}.`]] : [];
    const proof =
      result.kind === "period"
        ? numbered([...explainPeriod(result), ...theorem])
        : [...numbered([...explainInduction(result, goal), ...theorem]), ...caveats(result)];
    return { status: "proved", proof, obligations: result.obligations, sumLaw };
  } catch (error) {
    if (error instanceof Obstacle) return { status: "unknown", obstacle: error, suspect: false };
    throw error;
  }
}
