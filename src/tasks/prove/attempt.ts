// One try at a law: a proof, a counterexample, or the reason for neither.

import { makeLaw } from "../../lang/law.js";
import { binary, conditional, isLiteral, literal } from "../../lang/tree.js";
import type { AnyGame } from "../../rules/game.js";
import type { LawTarget } from "../check/options.js";
import type { Counterexample } from "../check/result.js";
import { showPoint } from "./agreement.js";
import type { WithObligations } from "./context.js";
import { caveats, explainInduction, explainPeriod, numbered } from "./explain.js";
import { type Conjecture, type Failure, type Induction, proveByInduction } from "./induction.js";
import { Obstacle } from "./model.js";
import type { Periodic } from "./period.js";
import { type FollowUp, followUp } from "./refute.js";
import type { Obligation, Session } from "./session.js";
import { lawOfPart, lawOfSum } from "./sums.js";

export type Attempt =
  | {
      readonly status: "proved";
      readonly proof: readonly string[];
      readonly obligations: readonly Obligation[];
      readonly sumLaw: string | undefined;
    }
  | { readonly status: "refuted"; readonly counterexample: Counterexample }
  | {
      readonly status: "unknown";
      readonly obstacle: Obstacle;
      /** A step failed, so the law may well be false. */
      readonly suspect: boolean;
      /** It failed at a position where the rules could not be asked. */
      readonly untested?: boolean;
    };

type Proved = Extract<Attempt, { status: "proved" }>;

const MAX_RUNS = 12;

/** A few takes or ranges of takes. */
function isPlainSet(takes: readonly number[]): boolean {
  return takes.filter((take, index) => take !== takes[index - 1] + 1).length <= MAX_RUNS;
}

/** What to prove so that the target's law follows. It is `indirect` if it could be false and the law still true. */
function conjectureOf(whole: AnyGame, { game, law, measure }: LawTarget): Conjecture & { readonly indirect: boolean } {
  const grundy = measure === "grundy";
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

const FOLLOWED_UP = {
  agrees: "but the rules agree with the law there",
  outside: "which play reaches but no user may ask about",
  untested:
    "and the rules could not be asked there: it is beyond search, or has too many moves. The law may be false there",
};

function obstacleOf(
  { game, law, indirect }: ReturnType<typeof conjectureOf>,
  { validLeftOut: skipped }: Failure,
  asked: (FollowUp & { readonly finding: string }) | undefined,
): Obstacle {
  const step = indirect ? `the step that ${law.text} is a part's Grundy value` : "a step of the proof";
  if (!asked) return new Obstacle(`Z3 could not settle ${step}`);
  const failed = `${step} did not go through at ${showPoint(game.position, asked.point)}, ${FOLLOWED_UP[asked.finding as keyof typeof FOLLOWED_UP]}`;
  return new Obstacle(
    skipped ? `${failed}. \`valid\` was left out, because ${skipped.message}` : failed,
    skipped?.place,
  );
}

/** A subtraction game has both ways. The induction comes first, since it names the moves. */
async function proveConjecture(
  conjecture: Conjecture,
  session: Session,
  readable: boolean,
): Promise<WithObligations<Induction | Periodic> | Failure> {
  const { heap } = conjecture.game.rules;
  if (!heap || (heap.kind === "subtract" && isPlainSet(heap.takes)))
    return proveByInduction(conjecture, session, readable);
  return (await import("./period.js")).proveByPeriod(conjecture, heap, session);
}

/** `conjecture` is proved, and `target` is what the real rules are asked about if that fails. */
async function attemptConjecture(
  target: LawTarget,
  makeConjecture: () => ReturnType<typeof conjectureOf>,
  session: Session,
  readable: boolean,
): Promise<Attempt> {
  try {
    const conjecture = makeConjecture();
    const result = await proveConjecture(conjecture, session, readable);
    if (result.kind === "failure") {
      const asked = await followUp(target, conjecture, result, session);
      const finding = asked?.finding;
      if (typeof finding === "object") return { status: "refuted", counterexample: finding };
      const obstacle = obstacleOf(conjecture, result, asked && finding && { ...asked, finding });
      return { status: "unknown", obstacle, suspect: asked !== undefined, untested: finding === "untested" };
    }
    const sumLaw = conjecture.grundy ? lawOfSum(conjecture.law) : undefined;
    const theorem = sumLaw ? [[`By the Sprague-Grundy theorem, Alice wins a sum of such parts when ${sumLaw}.`]] : [];
    const proof =
      result.kind === "period"
        ? numbered([...explainPeriod(result), ...theorem])
        : [...numbered([...explainInduction(result, conjecture), ...theorem]), ...caveats(result)];
    return { status: "proved", proof, obligations: result.obligations, sumLaw };
  } catch (error) {
    if (error instanceof Obstacle) return { status: "unknown", obstacle: error, suspect: false };
    throw error;
  }
}

/**
 * Tries to prove when Alice wins. With `readable`, more time goes into a proof for people. Throws a LimitError when the
 * session's time is up.
 */
export function attempt(whole: AnyGame, target: LawTarget, session: Session, readable: boolean): Promise<Attempt> {
  return attemptConjecture(target, () => conjectureOf(whole, target), session, readable);
}

/**
 * Goes on from a proof of when Alice `wins`, to the target's law for draws. That proof has shown that play ends, so only
 * `ending` or a tie can give a draw, and the law for draws is right if the two laws together say when Bob does not win.
 */
export async function attemptDraws(
  whole: AnyGame,
  target: LawTarget,
  wins: Proved,
  session: Session,
  readable: boolean,
): Promise<Attempt> {
  const { game, law, drawLaw } = target;
  if (!drawLaw) return wins;
  if (game.kind !== "scored" && !game.rules.ending && isLiteral(drawLaw.expr, false))
    return { ...wins, proof: [...wins.proof, "Play ends, and the rules have no `ending`, so it is never drawn."] };
  const [won, drawn] = [law, drawLaw].map(({ expr, type }) =>
    type.kind === "bool" ? expr : conditional(expr, literal(true), literal(false)),
  );
  const notLost = makeLaw(binary("||", won, drawn), game.position);
  const conjecture = (): ReturnType<typeof conjectureOf> => ({
    ...conjectureOf(whole, { ...target, law: notLost }),
    drawsWon: true,
  });
  const draws = await attemptConjecture(target, conjecture, session, readable);
  if (draws.status === "refuted") return draws;
  if (draws.status === "unknown") {
    const { message, place } = draws.obstacle;
    return { ...draws, obstacle: new Obstacle(`when Alice wins is proved, but for the draws ${message}`, place) };
  }
  const heading = `For the draws, count each as Alice's win. She then wins exactly when ${notLost.text}:`;
  const titled = draws.obligations.map((own) => ({ ...own, title: `With each draw as Alice's win: ${own.title}` }));
  return {
    ...wins,
    proof: [...wins.proof, "", heading, ...draws.proof],
    obligations: [...wins.obligations, ...titled],
  };
}
