// What the game says of the positions that `generate` comes up with.
import type { Adviser } from "../../engine/adviser.js";
import { fromVerdict } from "../../engine/verdicts.js";
import type { Integer } from "../../rules/integer.js";
import { magnitude } from "../../rules/listing.js";
import { isMove, isSplit } from "../../rules/options.js";
import type { Player, Winner } from "../../rules/players.js";
import { inBounds, normalize } from "../../rules/positions.js";
import { isAdmissible, isPosition, opening, present, turns } from "../../rules/referee.js";
import { TIDY_WAYS, tidy } from "./mutations.js";
import type { Space } from "./space.js";

export interface Solved {
  /** Normalised. */
  readonly position: unknown;
  readonly winner: Winner;
  readonly score?: Integer | undefined;
}

/** Beside a solution, the rules list the moves only of positions this small. A clock would break the seed's promise. */
const LISTABLE = 500;
const MOST_OPTIONS = 5000;
/** A winning move is chosen among this many. */
const CHOICE = 3;

export class Oracle {
  /** Whether an answer rested on a law that was tested, not proved. */
  tested = false;
  private readonly adviser: Adviser;
  private readonly space: Space;

  constructor(adviser: Adviser, space: Space) {
    this.adviser = adviser;
    this.space = space;
  }

  /** The answer at `value`, or at a tidied copy where it breaks `valid`. Undefined if it may not be a test. */
  async solve(value: unknown): Promise<Solved | undefined> {
    const { game, budget } = this.adviser;
    if (budget.due) await budget.pause();
    const position = value === undefined ? undefined : this.admitted(value);
    if (position === undefined) return undefined;
    const { winner, score, method } = await this.adviser.assess(opening(game, position), "alice");
    this.tested ||= method === "law";
    return { position, winner, score };
  }

  /** Where one of Bob's winning moves leads, if he were to move: Alice is then to move, and lost. */
  async afterBobWins(position: unknown): Promise<unknown> {
    const { game } = this.adviser;
    const state = opening(game, position);
    if (game.kind === "scored" || game.rules.start) return undefined;
    const { winner, verdict } = await this.adviser.assess(state, "bob");
    if (winner !== "bob") return undefined;
    const found: unknown[] = [];
    if (verdict?.moves) {
      await fromVerdict(state, async () => {
        for await (const option of verdict.moves?.() ?? []) if (found.push(this.landing(option)) === CHOICE) break;
      });
    } else if (!verdict || magnitude(position) <= LISTABLE) {
      for (const next of this.options(position, "bob")) {
        if ((await this.solve(next))?.winner === "bob" && found.push(next) === CHOICE) break;
      }
    }
    return this.space.random.pick(found);
  }

  /** Where one of Alice's moves from a lost position leads. */
  async afterAliceMoves(position: unknown): Promise<unknown> {
    const { game } = this.adviser;
    const state = opening(game, position);
    if (game.rules.start) return undefined;
    const { verdict } = await this.adviser.assess(state, "alice");
    if (!verdict || magnitude(position) <= LISTABLE)
      return this.space.random.pick([...this.options(position, "alice")]);
    return this.landing(await fromVerdict(state, () => verdict.resist?.()));
  }

  private admitted(value: unknown): unknown {
    const { game } = this.adviser;
    if (!inBounds(game.position, value) || !this.space.holds(game.position, value)) return undefined;
    const position = normalize(game.position, value);
    if (isAdmissible(game, position)) return position;
    for (let way = 0; (game.valid || game.part?.valid) && way < TIDY_WAYS; way++) {
      const tidied = normalize(game.position, tidy(game.position, position, way));
      if (isAdmissible(game, tidied)) return tidied;
    }
    return undefined;
  }

  private landing(option: unknown): unknown {
    const to = isMove(option) ? option.to : option;
    return !isSplit(to) ? to : this.adviser.game.part && to.parts;
  }

  private *options(position: unknown, player: Player): Generator<unknown> {
    const { game } = this.adviser;
    let count = 0;
    for (const { to } of turns(game, opening(game, position), player)) {
      if (isPosition(game, to)) yield present(game, to);
      if (++count === MOST_OPTIONS) return;
    }
  }
}
