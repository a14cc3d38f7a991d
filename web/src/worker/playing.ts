import { Adviser } from "../../../src/engine/adviser.js";
import { answerMove, choices } from "../../../src/engine/answer-move.js";
import { type Hint, Match } from "../../../src/engine/match.js";
import { parsePosition } from "../../../src/io/spelling/parse.js";
import { InputError } from "../../../src/rules/errors.js";
import type { Game } from "../../../src/rules/game.js";
import { Budget, type Limits } from "../../../src/rules/limits.js";
import { NAMES, type Player } from "../../../src/rules/players.js";
import { inspect } from "../../../src/rules/print.js";
import { formatState, isPosition, present, type Turn } from "../../../src/rules/referee.js";
import { type Action, MAX_MOVES, type Move, type Opening, type Replies } from "../sandbox/protocol.js";
import { brief, briefMove, briefState } from "./brief.js";
import { goneIn, type Removal, removalsOf } from "./removals.js";

type View = Replies["play"];

function adviceOf({ turn, winner, score }: Hint, reader: Player): string {
  if (score !== undefined) return `Best: ${turn.label}. With best play Alice's lead ends at ${score}.`;
  if (winner === reader) return `This wins: ${turn.label}.`;
  if (winner === "draw") return `This holds the draw: ${turn.label}.`;
  return `${NAMES[winner]} wins with best play. This holds out longest: ${turn.label}.`;
}

/** A copy without getters, which can cross to the page and back. */
function plain({ turn: { to, from, into, label, points, next, wins }, gone }: Removal): Removal {
  return { turn: { to, from, into, label, points, next, wins }, gone };
}

/** A match between the reader and the engine, as the page sees it. */
export class Playing {
  private readonly match: Match;
  private readonly reader: Player;
  private readonly typed: unknown;
  private readonly record: Removal[] = [];

  private constructor(match: Match, reader: Player, typed: unknown) {
    this.match = match;
    this.reader = reader;
    this.typed = typed;
  }

  /** The match after the turns of `record`, which an earlier worker may have given before it was stopped. */
  static async resume(game: Game, opening: Opening & Limits, record: readonly unknown[]): Promise<Playing> {
    const position = parsePosition(game, opening.position);
    const match = await Match.start(new Adviser(game, new Budget(opening), opening), position, opening.first);
    const playing = new Playing(match, opening.reader, position);
    for (const removal of record as readonly Removal[]) await playing.play(removal);
    return playing;
  }

  get turnsMade(): number {
    return this.record.length;
  }

  async act(action: Action): Promise<View> {
    const { match, reader } = this;
    if (action === "look") return this.view();
    if (action === "hint") {
      const hint = await match.hint();
      const turn = plain(this.traced(hint.turn));
      const advice = brief(adviceOf(hint, reader));
      return { ...(await this.view()), hint: { ...this.moveOf(reader, turn), advice, turn } };
    }
    let refusal: string | undefined;
    if (action === "undo") {
      match.undo(reader);
      this.record.length = match.history.length;
    } else if (action === "reply") await this.play(this.traced(await match.best()));
    else if ("option" in action) await this.play((await this.options()).listed[action.option]);
    else if ("hinted" in action) await this.play(action.hinted as Removal);
    else refusal = await this.tryText("typed" in action ? action.typed : action.attempt, "typed" in action);
    return { ...(await this.view()), refusal };
  }

  /** Makes the move that `text` names, or says in the game's words why not. */
  private async tryText(text: string, isTyped: boolean): Promise<string | undefined> {
    try {
      await this.play(this.traced(await this.match.find(text)));
      return undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Typed text may be at fault itself, and the engine's words then say where.
      if (isTyped && !error.message.startsWith("no legal move")) return brief(error.message);
      const rule = this.match.adviser.game.about ?? "The legal moves are listed below.";
      return brief(`${isTyped ? `Going to ${inspect(text)}` : "That"} is against the rules. ${rule}`);
    }
  }

  private async play(removal: Removal): Promise<void> {
    await this.match.play(removal.turn);
    this.record.push(plain(removal));
  }

  private traced(turn: Turn): Removal {
    const { adviser, state, mover } = this.match;
    return { turn, gone: goneIn(removalsOf(adviser.game, state, mover), turn.into[0], turn.label) };
  }

  private moveOf(player: Player, { turn, gone }: Removal): Move {
    return { ...briefMove(answerMove(this.match.adviser.game, player, turn)), gone };
  }

  /** The reader's moves. The match lists equal cards at the two ends of a row as one move, but here they are two. */
  private async options(): Promise<{ listed: readonly Removal[]; cut: boolean }> {
    const { match, reader } = this;
    if (match.mover !== reader || match.ending) return { listed: [], cut: false };
    const removals = removalsOf(match.adviser.game, match.state, reader);
    if (removals.length > 0 && removals.every(({ gone }) => gone)) return { listed: removals, cut: false };
    const { turns, cut } = await match.options(MAX_MOVES);
    return { listed: turns.map((turn) => ({ turn })), cut };
  }

  private async view(): Promise<View> {
    const { match, reader, record } = this;
    const { state, mover, points, ending } = match;
    const { game } = match.adviser;
    const { listed, cut } = await this.options();
    const skipped = Math.max(record.length - MAX_MOVES, 0);
    const history = match.history.slice(skipped);
    const from = history[0]?.from ?? state;
    const turns = listed.map(({ turn }) => turn);
    return {
      record,
      from: briefState(skipped === 0 && isPosition(game, from) ? this.typed : present(game, from)),
      history: history.map(({ player }, at) => ({ ...this.moveOf(player, record[skipped + at]), player })),
      state: briefState(present(game, state)),
      text: brief(formatState(game, state)),
      mover,
      options: choices(game, mover, turns).map((move, at) => ({ ...briefMove(move), gone: listed[at].gone })),
      optionsCut: cut,
      points: game.kind === "scored" ? { alice: brief(points.alice), bob: brief(points.bob) } : undefined,
      end: ending,
      canUndo: match.history.some(({ player }) => player === reader),
    };
  }
}
