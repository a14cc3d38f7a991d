// Answering by a law, at any size, once it has passed a quick check.

import type { Answer } from "../../explore/oracle.js";
import { isBeyondRules } from "../../explore/reach.js";
import { LimitError, WhowinsError } from "../../rules/errors.js";
import { type AnyGame, type Game, requireGame } from "../../rules/game.js";
import type { Integer } from "../../rules/integer.js";
import { Budget, handedOn, type Limits } from "../../rules/limits.js";
import { canList } from "../../rules/listing.js";
import { leader, NAMES, opponent, type Player, type Winner } from "../../rules/players.js";
import { isHuge } from "../../rules/positions.js";
import { counted, shorten } from "../../rules/print.js";
import { ended, isAdmissible, opening } from "../../rules/referee.js";
import type { SolutionLimits, Verdict } from "../../rules/solution.js";
import { type Checked, type Plan, runCheck } from "./check.js";
import { answersOf, whereComputable } from "./law-claim.js";
import { LookAhead } from "./look-ahead.js";
import { type LawTarget, targetOf } from "./options.js";
import type { CheckResult, Counterexample } from "./result.js";
import { describeCounterexample } from "./summary.js";

export interface ClaimOptions extends Limits {
  /** With the claim, a second law: when a position that Alice does not win is drawn. */
  readonly drawClaim?: string | undefined;
  /** Told of what is legal in the claim but likely a slip, and of what the quick check could not test. */
  readonly onWarning?: ((warning: string) => void) | undefined;
}

/** A claim failed its check. */
export class RefutedError extends WhowinsError {
  override readonly name: string = "RefutedError";
  readonly exitCode = 1;
  readonly counterexample: Counterexample;

  constructor(result: CheckResult, counterexample: Counterexample) {
    super(
      describeCounterexample(result, counterexample, "claim")
        .join("\n")
        .replace(/^Refuted/, "the claim is refuted"),
    );
    this.counterexample = counterexample;
  }
}

const QUICK_SECONDS = 2;
const QUICK: Plan = { small: { share: 0.6, most: 10_000 }, large: { share: 0.9, most: 1000 }, random: false };
/** A law for the winner of a scored game can seldom be held against itself, so random positions take its time. */
const QUICK_FOR_WINNER: Plan = { small: { share: 0.3, most: 10_000 }, large: { share: 0.4, most: 200 }, random: true };
const THRESHOLD_SECONDS = 5;
const DRAW_ADVICE = "Say when play is drawn with --draw-claim, or that it never is with --draw-claim false";
const DRAW_WARNINGS = {
  seen: `this game has draws, so a position that Alice does not win is searched. ${DRAW_ADVICE}`,
  possible: `these rules may allow a draw, which the claim would give to Bob. ${DRAW_ADVICE}`,
};
/** How far to look ahead from a position that the law does not speak of. */
const LOOK = { maxMoves: 100_000, maxSeconds: 3 };

/** A law speaks of admissible positions with Alice to move. What else follows from it is worked out here. */
class LawSolution {
  private readonly game: AnyGame;
  private readonly answer: (position: unknown) => Answer;
  private readonly reason: string;
  private readonly namesDraws: boolean;
  /** Where the check has seen a draw, a law that is false does not say that the other side wins. */
  private readonly hasDraws: boolean;
  private readonly mayDraw: boolean;
  private limits: SolutionLimits | undefined;

  constructor(target: LawTarget, checked: Checked, { maxMemory, wholeMemory, compile }: Limits) {
    const search = { steps: Infinity, check: (): void => this.limits?.check() };
    const { game, law, drawLaw } = target;
    const forDraws = drawLaw ? ` and, for draws, ${shorten(drawLaw.text, 200)}` : "";
    this.game = game;
    this.answer = answersOf(target, new Budget({ maxMemory, wholeMemory, compile }), search);
    this.reason = `By the law ${shorten(law.text, 200)}${forDraws}, tested on ${counted(checked.tested, "position")}.`;
    this.namesDraws = drawLaw !== undefined;
    this.hasDraws = checked.draws === "seen";
    this.mayDraw = checked.draws === "possible";
  }

  verdict(position: unknown, player: Player, limits: SolutionLimits): Verdict | undefined {
    const { game, reason } = this;
    this.limits = limits;
    const spoken = (player === "alice" || game.kind === "impartial") && isAdmissible(game, position);
    const answer = spoken ? this.answer(position) : this.byLookingAhead(position, player);
    if (isHuge(position) && (answer === undefined || (answer === "bob" && this.hasDraws))) {
      const gap = answer ? "whether this is a draw" : `who wins with ${NAMES[player]} to move here`;
      const advice = answer ? `. ${DRAW_ADVICE}` : "";
      throw new LimitError("size", `the law does not say ${gap}, and a number past 2^53 is beyond search${advice}`);
    }
    if (answer === undefined) return undefined;
    if (typeof answer !== "string") return { winner: leader(answer), score: answer, reason, status: "tested" };
    if (answer !== "alice" && this.hasDraws) return undefined;
    const unsure = answer === "bob" && this.mayDraw;
    if (unsure && !isHuge(position) && this.endsDrawn(position, player)) return undefined;
    const winner: Winner = !spoken || answer === "draw" ? answer : answer === "alice" ? player : opponent(player);
    const how = spoken ? "" : ` It was applied after each of ${NAMES[player]}'s moves.`;
    const caveat = unsure ? " It does not rule out a draw." : "";
    return { winner, reason: `${reason}${how}${caveat}`, status: "tested" };
  }

  private endsDrawn(position: unknown, player: Player): boolean {
    const { game } = this;
    return !game.rules.start && ended(game, opening(game, position), player) === "draw";
  }

  /** Who wins, or Alice's lead, if the law speaks of enough of what follows. */
  private byLookingAhead(position: unknown, player: Player): Answer | undefined {
    const { game, namesDraws } = this;
    try {
      const state = opening(game, position);
      if (!canList(game.rules, state.parts, player)) return undefined;
      const look = new LookAhead(game, whereComputable(this.answer), { ...LOOK, mayDraw: this.hasDraws, namesDraws });
      const { low, high } = look.expand(state, player);
      if (low !== high) return game.winnerOnly && (low > 0 || high < 0) ? leader(low) : undefined;
      return game.kind === "scored" ? (low as Integer) : low === 1 ? "alice" : low === 0 ? "bob" : "draw";
    } catch (error) {
      if (isBeyondRules(error)) return undefined;
      throw error;
    }
  }
}

/** A short `check` on small positions, and of the claim against itself on large ones. It rejects with a `RefutedError`. */
export async function quickCheck(
  game: AnyGame,
  claim: string | undefined,
  options: ClaimOptions,
  drawsMatter = true,
): Promise<Checked> {
  requireGame(game, "withClaim");
  const { drawClaim, onProgress, onWarning } = options;
  const timeout = Math.min(QUICK_SECONDS, (options.timeout ?? Infinity) / 2);
  const checked = await runCheck(
    game,
    { claim, drawClaim, large: true, timeout, ...handedOn(options), onProgress, onWarning },
    {
      ...(game.winnerOnly ? QUICK_FOR_WINNER : QUICK),
      thresholds: { seconds: Math.min(THRESHOLD_SECONDS, (options.timeout ?? Infinity) / 4) },
    },
  );
  if (checked.counterexample) throw new RefutedError(checked, checked.counterexample);
  if (drawsMatter && checked.draws !== "none") onWarning?.(DRAW_WARNINGS[checked.draws]);
  return checked;
}

/**
 * `game`, answering by a law. The law first gets a quick `check`, on small positions and against itself on large
 * ones; a `RefutedError` carries the counterexample. Answers by it have `status: "tested"`. What the law leaves open,
 * such as whether a position that Alice does not win is a draw, is searched.
 */
export async function withClaim<P>(
  game: Game<P>,
  claim: string | undefined,
  options: ClaimOptions = {},
): Promise<Game<P>> {
  const checked = await quickCheck(game, claim, options);
  const target = targetOf(game, { claim, drawClaim: options.drawClaim }) as LawTarget;
  const solution = new LawSolution(target, checked, options);
  return {
    ...game,
    solution: (position, player, limits) => solution.verdict(position, player, limits) as Verdict<P> | undefined,
  };
}
