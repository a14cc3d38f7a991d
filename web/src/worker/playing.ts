import { Adviser } from "../../../src/engine/adviser.js";
import { answerMove, choices } from "../../../src/engine/answer-move.js";
import { type Hint, Match } from "../../../src/engine/match.js";
import { parsePosition } from "../../../src/io/spelling/parse.js";
import { InputError } from "../../../src/rules/errors.js";
import type { Game } from "../../../src/rules/game.js";
import { Budget, type Limits } from "../../../src/rules/limits.js";
import { NAMES, type Player } from "../../../src/rules/players.js";
import { formatState, present, type Turn } from "../../../src/rules/referee.js";
import { type Action, MAX_MOVES, type Replies, type Requests } from "../sandbox/protocol.js";
import { brief, briefMove, briefState } from "./brief.js";

type View = Replies["act"];

function adviceOf({ turn, winner, score }: Hint, reader: Player): string {
  if (score !== undefined) return `Best: ${turn.label}. With best play Alice's lead ends at ${score}.`;
  if (winner === reader) return `This wins: ${turn.label}.`;
  if (winner === "draw") return `This holds the draw: ${turn.label}.`;
  return `${NAMES[winner]} wins with best play. This holds out longest: ${turn.label}.`;
}

/** A match between the reader and the engine, as the page sees it. */
export class Playing {
  private readonly match: Match;
  private readonly reader: Player;
  /** The reader's moves, in the order in which the page was last given them. */
  private listed: readonly Turn[] = [];

  private constructor(match: Match, reader: Player) {
    this.match = match;
    this.reader = reader;
  }

  static async begin(game: Game, request: Requests["begin"] & Limits): Promise<Playing> {
    const adviser = new Adviser(game, new Budget(request), request);
    return new Playing(
      await Match.start(adviser, parsePosition(game, request.position), request.first),
      request.reader,
    );
  }

  async act(action: Action): Promise<View> {
    const { match, reader } = this;
    if (action === "hint") {
      const hint = await match.hint();
      const to = briefState(present(match.adviser.game, hint.turn.to));
      return { ...(await this.view()), hint: { to, advice: brief(adviceOf(hint, reader)) } };
    }
    try {
      if (action === "undo") match.undo(reader);
      else if (action === "reply") await match.play(await match.best());
      else await match.play("option" in action ? this.listed[action.option] : await match.find(action.position));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...(await this.view()), refusal: brief(error.message) };
    }
    return this.view();
  }

  async view(): Promise<View> {
    const { match, reader } = this;
    const { state, mover, points, ending } = match;
    const { game } = match.adviser;
    const { turns, cut } = mover === reader ? await match.options(MAX_MOVES) : { turns: [], cut: false };
    this.listed = turns;
    const history = match.history.slice(-MAX_MOVES);
    return {
      from: briefState(present(game, history[0]?.from ?? state)),
      history: history.map(({ player, turn }) => ({ ...briefMove(answerMove(game, player, turn)), player })),
      state: briefState(present(game, state)),
      text: brief(formatState(game, state)),
      mover,
      options: choices(game, mover, turns).map(briefMove),
      optionsCut: cut,
      points: game.kind === "scored" ? { alice: brief(points.alice), bob: brief(points.bob) } : undefined,
      end: ending,
      canUndo: match.history.some(({ player }) => player === reader),
    };
  }
}
