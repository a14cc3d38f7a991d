// What a claim about later positions implies about this one, by the real rules.

import type { Answer } from "../../explore/oracle.js";
import type { AnyGame } from "../../rules/game.js";
import { add, type Integer } from "../../rules/integer.js";
import type { Player, Winner } from "../../rules/players.js";
import {
  ended,
  isAdmissible,
  isPosition,
  payoffAt,
  present,
  type State,
  stuck,
  type Turn,
  turns,
} from "../../rules/referee.js";

/** What is claimed of an admissible position with Alice to move; undefined where nothing is. */
export type Claim = (position: unknown) => Answer | undefined;

/** Bounds on Alice's lead; without a score, on her share of the win (`shareOf`). */
export interface Bounds {
  readonly low: Integer;
  readonly high: Integer;
  /** The positions whose claims each bound rests on. */
  readonly lowBy: readonly unknown[];
  readonly highBy: readonly unknown[];
}

export interface LookOptions {
  /** How many moves may be listed in all. */
  readonly maxMoves: number;
  /** How long that may take. No limit unless given. */
  readonly maxSeconds?: number | undefined;
  /** Whether play may be endless. A position that is not won is then not known to be lost. */
  readonly mayDraw: boolean;
  /** Whether the claim tells a draw from Bob's win. */
  readonly namesDraws?: boolean | undefined;
}

/** 1 for Alice's win and 0 for Bob's. A draw lies between, unless the claim cannot tell it from Bob's win. */
export function shareOf(winner: Winner, namesDraws = false): number {
  return winner === "alice" ? 1 : winner === "draw" && namesDraws ? 0.5 : 0;
}

/** What a winner tells of Alice's lead in a scored game. */
export function leadsOf(winner: Winner, namesDraws = false): Pick<Bounds, "low" | "high"> {
  if (winner === "bob") return { low: -Infinity, high: namesDraws ? -1 : 0 };
  return winner === "alice" ? { low: 1, high: Infinity } : { low: 0, high: 0 };
}

/** Extra turns are followed this far. */
const MAX_DEPTH = 6;
/** After this many options that the claim does not speak of, the rest are taken to be alike. */
const MAX_UNSPOKEN = 50;
const UNKNOWN: Bounds = { low: -Infinity, high: Infinity, lowBy: [], highBy: [] };

function exactly(value: Integer, by: readonly unknown[] = []): Bounds {
  return { low: value, high: value, lowBy: by, highBy: by };
}

function shifted(bound: Integer, points: Integer): Integer {
  return bound === Infinity || bound === -Infinity ? bound : add(bound, points);
}

/** Minimax down to the next positions that the claim speaks of. */
export class LookAhead {
  private readonly game: AnyGame;
  private readonly claim: Claim;
  private readonly mayDraw: boolean;
  private readonly namesDraws: boolean;
  private readonly unknown: Bounds;
  private readonly deadline: number;
  private movesLeft: number;
  private unspoken = 0;

  constructor(game: AnyGame, claim: Claim, options: LookOptions) {
    this.game = game;
    this.claim = claim;
    this.namesDraws = options.namesDraws === true;
    this.mayDraw = options.mayDraw && !this.namesDraws;
    this.movesLeft = options.maxMoves;
    this.deadline = performance.now() + 1000 * (options.maxSeconds ?? Infinity);
    this.unknown = game.kind === "scored" ? UNKNOWN : { ...UNKNOWN, low: 0, high: 1 };
  }

  /** The legal moves, for as long as any may still be listed; then undefined, once. */
  *turns(state: State, player: Player): Generator<Turn | undefined> {
    for (const turn of turns(this.game, state, player)) {
      const spent = this.movesLeft-- <= 0 || this.unspoken > MAX_UNSPOKEN || performance.now() > this.deadline;
      yield spent ? undefined : turn;
      if (spent) return;
    }
  }

  /** The position that the claim may be asked about in place of `state`, if there is one. */
  spokenOf(state: State): unknown {
    const { game } = this;
    if (!isPosition(game, state)) return undefined;
    const position = present(game, state);
    if (isAdmissible(game, position)) return position;
    if (!game.part) return undefined;
    // Moves often leave an empty part that is out of bounds. One in which nobody can move changes nothing.
    const { part } = game;
    const parts = state.parts.filter(
      (item) => isAdmissible(part, item) || !this.isOver({ parts: [item], apart: true }),
    );
    const reduced = present(game, { parts, apart: true });
    return isAdmissible(game, reduced) ? reduced : undefined;
  }

  /** The value of `state` with `player` to move, from the claims about what follows it. */
  expand(state: State, player: Player, depth = 0): Bounds {
    const winner = ended(this.game, state, player);
    if (winner) return exactly(shareOf(winner, this.namesDraws));
    const forAlice = player === "alice";
    const better = (a: Integer, b: Integer): boolean => (forAlice ? a > b : a < b);
    // The mover can secure the best option's bound; the other bound rests on every option.
    let sure: { value: Integer; by: readonly unknown[] } | undefined;
    let hoped: Integer | undefined;
    const hopedBy: unknown[] = [];
    for (const turn of this.turns(state, player)) {
      const { low, high, lowBy, highBy } = turn ? this.after(turn, player, depth) : this.unknown;
      const [least, most] = forAlice ? [low, high] : [high, low];
      if (!sure || better(least, sure.value)) sure = { value: least, by: forAlice ? lowBy : highBy };
      if (hoped === undefined || better(most, hoped)) hoped = most;
      for (const position of forAlice ? highBy : lowBy) hopedBy.push(position);
      if (sure.value === (forAlice ? this.unknown.high : this.unknown.low)) break;
    }
    if (!sure || hoped === undefined) return this.atEnd(state, player);
    if (forAlice) return { low: sure.value, high: hoped, lowBy: sure.by, highBy: hopedBy };
    return { low: hoped, high: sure.value, lowBy: hopedBy, highBy: sure.by };
  }

  /** The value once `player` has played `turn`, its points included. */
  after(turn: Turn, player: Player, depth = 0): Bounds {
    if (turn.wins) return exactly(Number(player === "alice"));
    const bounds = this.value(turn.to, turn.next, depth + 1);
    if (turn.points === 0) return bounds;
    const points = player === "alice" ? turn.points : -turn.points;
    return { ...bounds, low: shifted(bounds.low, points), high: shifted(bounds.high, points) };
  }

  private atEnd(state: State, player: Player): Bounds {
    return exactly(
      this.game.kind === "scored" ? payoffAt(this.game, state, player) : Number(stuck(this.game, player) === "alice"),
    );
  }

  private isStuck(state: State, player: Player): boolean {
    return turns(this.game, state, player).next().done === true;
  }

  private isOver(state: State): boolean {
    return this.isStuck(state, "alice") && this.isStuck(state, "bob");
  }

  private value(state: State, player: Player, depth: number): Bounds {
    const { game } = this;
    const winner = ended(game, state, player);
    if (winner) return exactly(shareOf(winner, this.namesDraws));
    const further = (): Bounds => (depth < MAX_DEPTH ? this.expand(state, player, depth) : this.unknown);
    if (player === "bob" && game.kind !== "impartial") return further();
    const position = this.spokenOf(state);
    if (position === undefined) {
      if (this.isStuck(state, player)) return this.atEnd(state, player);
      this.unspoken++;
      return this.unknown;
    }
    const claimed = this.claim(position);
    if (claimed === undefined) return this.unknown;
    if (typeof claimed !== "string") return exactly(claimed, [position]);
    if (game.kind === "scored") return { ...leadsOf(claimed, this.namesDraws), lowBy: [position], highBy: [position] };
    const share = shareOf(claimed, this.namesDraws);
    if (player === "alice") return exactly(share, [position]);
    // In an impartial game the claim speaks of whoever is to move.
    if (claimed === "bob" && this.mayDraw) return further();
    return exactly(1 - share, [position]);
  }
}
