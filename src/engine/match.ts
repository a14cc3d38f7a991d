// One game between a person and the engine, with no user interface: the command and the page both play on it.

import { InputError, LimitError } from "../rules/errors.js";
import { add, type Integer, subtract } from "../rules/integer.js";
import { warnOfNoMoves } from "../rules/no-moves.js";
import { leader, NAMES, type Player, type Winner } from "../rules/players.js";
import { admit, ended, opening, payoffAt, type State, stateKey, stuck, type Turn } from "../rules/referee.js";
import type { Adviser } from "./adviser.js";
import { BestPlay } from "./best-play.js";
import { payoffInWords } from "./result.js";
import { typedTurn } from "./typed-turn.js";

/** A position that is drawn under best play ends the game when it has come up this often. */
const REPETITIONS = 3;

export interface Played {
  readonly player: Player;
  readonly from: State;
  readonly turn: Turn;
}

export interface Ending {
  readonly winner: Winner;
  /** A sentence, which does not name the winner. */
  readonly why: string;
}

export interface Hint {
  /** A move of best play. */
  readonly turn: Turn;
  /** Who wins with best play from here. */
  readonly winner: Winner;
  /** In a scored game, Alice's lead at the end, with the points scored so far. */
  readonly score?: Integer | undefined;
}

interface Snapshot {
  readonly state: State;
  readonly mover: Player;
  readonly points: Readonly<Record<Player, Integer>>;
  readonly key: string;
  readonly ending: Ending | undefined;
}

export class Match {
  readonly adviser: Adviser;
  private readonly bestPlay: BestPlay;
  private readonly snapshots: Snapshot[] = [];
  private readonly played: Played[] = [];
  private readonly visits = new Map<string, number>();

  private constructor(adviser: Adviser) {
    this.adviser = adviser;
    this.bestPlay = new BestPlay(adviser);
  }

  /** A match from `position`, which is refused as `solve` refuses it. Nothing is searched until the engine must move. */
  static async start(adviser: Adviser, position: unknown, first: Player = "alice"): Promise<Match> {
    const match = new Match(adviser);
    await match.enter(opening(adviser.game, admit(adviser.game, position)), first, { alice: 0, bob: 0 });
    if (match.ending) warnOfNoMoves(adviser.game, adviser.budget);
    return match;
  }

  get state(): State {
    return this.now.state;
  }

  get mover(): Player {
    return this.now.mover;
  }

  /** What each side has scored so far. */
  get points(): Readonly<Record<Player, Integer>> {
    return this.now.points;
  }

  /** How the game ended, once it has. */
  get ending(): Ending | undefined {
    return this.now.ending;
  }

  get history(): readonly Played[] {
    return this.played;
  }

  /** Up to `count` of the mover's moves, and whether there may be more. */
  async options(count: number): Promise<{ turns: Turn[]; cut: boolean }> {
    if (this.ending) return { turns: [], cut: false };
    const { adviser, state, mover } = this;
    const turns = await adviser.someTurns(state, mover, count + 1);
    return { turns: turns.slice(0, count), cut: turns.length > count || !adviser.listTurns(state, mover) };
  }

  /** The legal move that `text` names by its next position or its label, or an InputError that says why there is none. */
  find(text: string): Promise<Turn> {
    this.requireOpen();
    return typedTurn(this.adviser, this.state, this.mover, text);
  }

  /** The engine's choice for the mover: it keeps the result, hurries when it wins, and delays when it loses. */
  async best(): Promise<Turn> {
    this.requireOpen();
    const { adviser, state, mover } = this;
    const again = (this.visits.get(this.now.key) ?? 0) > 1;
    // The winner has gone round. Once search knows of a cycle, it chooses by the length of play.
    if (again && (await adviser.assess(state, mover)).winner === mover) (await adviser.solver()).noteCycle();
    const turn = await this.bestPlay.next(state, mover);
    if (!turn) throw new LimitError("size", "the engine finds no move here, as they are too many to list.");
    return turn;
  }

  async hint(): Promise<Hint> {
    const turn = await this.best();
    const { winner, score } = await this.adviser.assess(this.state, this.mover);
    if (score === undefined) return { turn, winner };
    const lead = add(score, subtract(this.points.alice, this.points.bob));
    return { turn, winner: leader(lead), score: lead };
  }

  /** Makes a move that `options`, `find`, `best` or `hint` gave for the present position. A failure changes nothing. */
  async play(turn: Turn): Promise<void> {
    this.requireOpen();
    const { state: from, mover: player, points } = this.now;
    const goal = turn.wins ? { winner: player, why: `${NAMES[player]} has reached the goal.` } : undefined;
    await this.enter(turn.to, turn.next, { ...points, [player]: add(points[player], turn.points) }, goal);
    this.played.push({ player, from, turn });
  }

  /** Takes back the last move of `player`, and all that followed it. False if there is no such move. */
  undo(player: Player): boolean {
    const index = this.played.findLastIndex((move) => move.player === player);
    if (index < 0) return false;
    this.played.length = index;
    for (const { key } of this.snapshots.splice(index + 1)) this.visits.set(key, (this.visits.get(key) ?? 1) - 1);
    return true;
  }

  private get now(): Snapshot {
    return this.snapshots[this.snapshots.length - 1];
  }

  private requireOpen(): void {
    if (this.ending) throw new InputError("the game is over");
  }

  private async enter(state: State, mover: Player, points: Snapshot["points"], goal?: Ending): Promise<void> {
    const key = `${mover} ${stateKey(state)}`;
    const visits = (this.visits.get(key) ?? 0) + 1;
    const ending =
      goal ?? (await this.byRules(state, mover, points)) ?? (await this.byRepetition(state, mover, visits));
    this.visits.set(key, visits);
    const payoff = ending && !goal ? payoffAt(this.adviser.game, state, mover) : 0;
    const side = payoff > 0 ? "alice" : "bob";
    this.snapshots.push({
      state,
      mover,
      points: { ...points, [side]: add(points[side], Math.abs(payoff)) },
      key,
      ending,
    });
  }

  private async byRules(state: State, mover: Player, points: Snapshot["points"]): Promise<Ending | undefined> {
    const { adviser } = this;
    const { game } = adviser;
    const winner = ended(game, state, mover);
    if (winner) return { winner, why: "By the rules, play is over." };
    if ((await adviser.someTurns(state, mover, 1)).length > 0) return undefined;
    // Where the rules cannot list the moves, only a solution's `resist` can tell that there are none.
    if (!adviser.listTurns(state, mover) && !(await adviser.recall(state, mover))?.verdict?.resist) return undefined;
    const payoff = payoffAt(game, state, mover);
    return {
      winner: game.kind === "scored" ? leader(add(subtract(points.alice, points.bob), payoff)) : stuck(game, mover),
      why: `${NAMES[mover]} cannot move.${payoffInWords(payoff)}`,
    };
  }

  /** A side that can still force a win may go round as often as it likes. */
  private async byRepetition(state: State, mover: Player, visits: number): Promise<Ending | undefined> {
    if (visits < REPETITIONS || (await this.adviser.assess(state, mover)).winner !== "draw") return undefined;
    return { winner: "draw", why: "This position has come up three times, and neither side can force a win." };
  }
}
