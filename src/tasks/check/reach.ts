// A call of `moves` cannot be interrupted, and at 10^9 it may build an array of 10^9 options or loop as often.
// So no position is given to the rules before somewhat smaller ones have proved cheap.
import type { Extent } from "../../rules/enumerate.js";
import { LimitError, RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { ask, callMoves, copyState } from "../../rules/guard.js";
import type { Work } from "../../rules/limits.js";
import type { Player } from "../../rules/players.js";
import { opening } from "../../rules/referee.js";
import { extentOfShape } from "./extent.js";
import type { Sampler, Style } from "./sampler.js";

/** The most that one call of `moves` may cost. */
const MAX_OPTIONS = 4000;
const MAX_MILLISECONDS = 4;
/** Of a generator, which can be dropped, only the start is timed. */
const FIRST_OPTIONS = 200;
const PROBES: readonly Style[] = ["corner", "corner", "corner", "corner", "uniform", "mixed"];
const MAX_DRAW_MILLISECONDS = 300;
const LONGEST = 200;
const WIDENED_AT_ONCE = 4;

/** Whether `error` says only that a position is beyond the rules: too costly, or its options are past 2^53. */
export function isBeyondRules(error: unknown): boolean {
  if (error instanceof LimitError) return error.limit === "size";
  if (!(error instanceof RulesError)) return false;
  return error.cause instanceof RangeError || (error.cause === undefined && /past 2\^53|Infinity/.test(error.message));
}

/** About how many options a position has, or Infinity if listing them is too costly. */
function costOnce(game: AnyGame, position: unknown, player: Player): number {
  const { rules } = game;
  const costs = opening(game, position).parts.map((part) =>
    ask("moves", part, () => {
      const started = performance.now();
      const options = callMoves(rules, copyState(rules, part), player);
      let seen = 0;
      for (const _ of options) if (++seen === FIRST_OPTIONS) break;
      const { length, size } = options as { length?: number; size?: number };
      return performance.now() - started > MAX_MILLISECONDS ? Infinity : (length ?? size ?? seen);
    }),
  );
  return costs.reduce((a, b) => Math.max(a, b), 0);
}

function costOf(game: AnyGame, position: unknown): number {
  const costFor = (player: Player): number => {
    let cost = Infinity;
    // A busy machine or the garbage collector can make any one call slow.
    for (let tries = 0; tries < 3 && cost === Infinity; tries++) cost = costOnce(game, position, player);
    return cost;
  };
  try {
    return Math.max(costFor("alice"), game.kind === "impartial" ? 0 : costFor("bob"));
  } catch (error) {
    if (isBeyondRules(error)) return Infinity;
    throw error;
  }
}

/** Small steps at first, as the number of options may be exponential; long ones while they stay few. */
function grown(size: number, cost = Infinity): number {
  return Math.ceil(size * (size < 32 ? 1.2 : size >= 128 && cost <= 32 ? 4 : 1.5));
}

/** For lists of `length`, the rules are cheap on numbers up to `to`. */
export interface Rung {
  readonly length: number;
  to: number;
}

/** How large random positions may be, for each of some lengths. */
export class Reach {
  readonly rungs: Rung[] = [];
  /** How many positions proved too costly. */
  refused = 0;
  private readonly sampler: Sampler;
  private readonly most: Extent;
  /** The rungs that may still widen, with their cost so far. */
  private readonly open = new Map<Rung, number>();
  private nextLength: number | undefined = 1;

  constructor(sampler: Sampler, most: Partial<Extent> = {}) {
    const own = extentOfShape(sampler.shape);
    this.sampler = sampler;
    this.most = {
      to: Math.min(own.to, most.to ?? Infinity, Number.MAX_SAFE_INTEGER),
      length: Math.min(own.length, most.length ?? LONGEST),
    };
  }

  /** Whether the shortest lists, or the numbers of a shape with none, have gone as far as they can. */
  get hasFoundFirst(): boolean {
    return this.rungs.length > 0 ? !this.open.has(this.rungs[0]) : this.nextLength === undefined;
  }

  /** Widens the rungs as far as they go, the short ones faster. It may be dropped, and begun again. */
  *explore(): Work<void> {
    while (this.open.size > 0 || this.nextLength !== undefined) {
      this.addRung();
      for (const [rank, rung] of [...this.open.keys()].slice(0, WIDENED_AT_ONCE).entries()) {
        for (let steps = WIDENED_AT_ONCE - rank; steps > 0 && this.open.has(rung); steps--) {
          this.widen(rung);
          yield;
        }
      }
    }
  }

  private widen(rung: Rung): void {
    const to = Math.min(grown(rung.to, this.open.get(rung)), this.most.to);
    const cost = to > rung.to ? this.costAt({ to, length: rung.length }) : Infinity;
    if (cost > MAX_OPTIONS) this.open.delete(rung);
    else this.open.set(Object.assign(rung, { to }), cost);
  }

  private addRung(): void {
    const length = this.nextLength;
    if (length === undefined) return;
    const rung = { length, to: 1 };
    const cost = this.costAt(rung);
    const last = cost > MAX_OPTIONS || length >= this.most.length;
    this.nextLength = last ? undefined : Math.min(grown(length), this.most.length);
    if (cost > MAX_OPTIONS) return;
    this.rungs.push(rung);
    this.open.set(rung, cost);
  }

  private costAt(extent: Extent): number {
    const { sampler } = this;
    let worst: number | undefined;
    for (const style of PROBES) {
      const started = performance.now();
      const position = sampler.position(extent, style);
      const slowToValidate = sampler.game.valid && performance.now() - started > MAX_DRAW_MILLISECONDS;
      if (position === undefined && !slowToValidate) continue;
      worst = Math.max(worst ?? 0, slowToValidate ? Infinity : costOf(sampler.game, position));
      if (worst <= MAX_OPTIONS) continue;
      this.refused++;
      return worst;
    }
    // Where `valid` refused every probe, nothing is known of the cost.
    return worst ?? (extent.to > MAX_OPTIONS ? Infinity : MAX_OPTIONS);
  }
}
