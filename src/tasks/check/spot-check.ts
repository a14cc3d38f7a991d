// Holds a subject against the rules at one chosen position, which may lie far beyond search.

import type { Measure, Oracle } from "../../explore/oracle.js";
import { RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import { canList, canStart, magnitude } from "../../rules/listing.js";
import { opening } from "../../rules/referee.js";
import { type Consistency, certain, consistency } from "./consistency.js";
import { explainContradiction, explainMismatch } from "./explain.js";
import type { Claim } from "./look-ahead.js";
import type { Counterexample } from "./result.js";
import { agrees, isFailure, type Subject } from "./subject.js";

/** "untested": neither search nor the claim's own values one move later could tell in the time. */
export type Finding = Counterexample | "agrees" | "untested";

const MAX_MOVES = 5_000_000;
/** A search that starts above this would only fill the memory. */
const SEARCHABLE = 2_000_000;
/** For a search that would only add to what is known already. */
const EXTRA = { seconds: 0.5, below: 200_000, options: 20 };
const GLANCE_SECONDS = 0.002;

export class SpotCheck {
  /** A position that the subject gives to Bob, and that is a draw. */
  drawn: unknown;
  private readonly game: AnyGame;
  private readonly measure: Measure;
  private readonly subject: Subject;
  private readonly oracle: Oracle;
  private readonly budget: Budget;
  private readonly mayDraw: boolean;

  constructor(subject: Subject, oracle: Oracle, budget: Budget, mayDraw: boolean) {
    this.game = oracle.game;
    this.measure = oracle.measure;
    this.subject = subject;
    this.oracle = oracle;
    this.budget = budget;
    this.mayDraw = mayDraw;
  }

  /** `position` is normalised and admissible. */
  async at(position: unknown, seconds: number): Promise<Finding> {
    if (this.budget.due) await this.budget.pause();
    try {
      return this.isSafe(position) ? await this.test(position, seconds) : "untested";
    } catch (error) {
      // Rules are often written for the sizes that can be searched, and no further.
      if (error instanceof RulesError) return "untested";
      throw error;
    }
  }

  private isSafe(position: unknown): boolean {
    const { rules, kind } = this.game;
    const state = opening(this.game, position);
    const players = kind === "impartial" ? (["alice"] as const) : (["alice", "bob"] as const);
    return canStart(rules, state) && players.every((player) => canList(rules, state.parts, player));
  }

  private async test(position: unknown, seconds: number): Promise<Finding> {
    const { game, subject, budget } = this;
    const { claim, namesDraws } = subject;
    const until = budget.seconds + seconds;
    const grundy = this.measure === "grundy";
    const limits = { grundy, namesDraws, mayDraw: this.mayDraw, maxMoves: MAX_MOVES, maxSeconds: seconds };
    const found = claim && consistency(game, claim, position, limits);
    const sure = claim && found?.kind === "contradiction" && certain(game, claim, found, limits);
    if (sure) {
      // A contradiction leaves open which position is wrong, and search may tell.
      for (const suspect of [sure.position, ...sure.options.slice(0, EXTRA.options)]) {
        const finding = await this.search(suspect, magnitude(suspect) <= EXTRA.below ? EXTRA.seconds : GLANCE_SECONDS);
        if (finding === "untested") break;
        if (finding !== "agrees") return finding;
      }
      return explainContradiction(game, subject, sure);
    }
    if (claim && found?.kind === "consistent") {
      if (!(await this.mayHideDraw(claim, position, found))) return "agrees";
      const finding = await this.search(position, Math.min(EXTRA.seconds, until - budget.seconds));
      return finding === "untested" ? "agrees" : finding;
    }
    return this.search(position, until - budget.seconds);
  }

  /** Endless play obeys the recursion whoever is said to win it, and a tie or a draw by `ending` passes for "not Alice". */
  private async mayHideDraw(
    claim: Claim,
    position: unknown,
    found: Consistency & { kind: "consistent" },
  ): Promise<boolean> {
    const { game, oracle } = this;
    if (game.kind === "scored") return !this.subject.namesDraws && claim(position) === "bob";
    if (this.measure !== "winner" || found.decisive.length > EXTRA.options) return false;
    if (game.rules.ending && !this.subject.namesDraws) {
      const told = consistency(game, claim, position, { mayDraw: false, namesDraws: true });
      if (told.kind === "contradiction") this.drawn ??= position;
    }
    if (oracle.sawCycle) return this.drawn === undefined;
    const look = oracle.ask((solver) => solver.lookForReturn(opening(game, position), "alice"));
    await oracle.within(GLANCE_SECONDS, look);
    return oracle.sawCycle;
  }

  private async search(position: unknown, seconds: number): Promise<Finding> {
    const { game, measure, oracle, subject } = this;
    // Where moves divide, or play is over at once, any number can be searched.
    const expected = await oracle.truth(position, magnitude(position) > SEARCHABLE ? Math.min(seconds, 0.02) : seconds);
    if (typeof expected === "symbol") return "untested";
    for await (const claimed of subject.ask([position])) {
      if (claimed === undefined) break;
      if (isFailure(claimed) || !agrees(subject, claimed, expected))
        return explainMismatch(game, measure, oracle, subject, { position, expected, claimed, smallest: false });
      if (claimed !== expected) this.drawn = position;
      return "agrees";
    }
    return "untested";
  }
}
