// How large a random position may be before one call of `moves` costs too much. It grows them a step at a time.

import { isRangeError, LimitError, RulesError } from "../rules/errors.js";
import type { AnyGame } from "../rules/game.js";
import { ask, copyState } from "../rules/guard.js";
import type { Work } from "../rules/limits.js";
import { isSlow, probeMoves } from "../rules/listing.js";
import { opening } from "../rules/referee.js";
import type { Extent } from "../rules/size.js";
import { extentOfShape } from "./extent.js";
import type { Sampler } from "./sampler.js";
import { anyNumber, cornerNumber, fullLength, longLength, patterned } from "./styles.js";

/** The most that one call of `moves` may cost. */
const MAX_OPTIONS = 4000;
const MAX_MILLISECONDS = 4;
const CORNER = patterned(cornerNumber, fullLength);
/** The styles in which an extent is tried. The last is any of the usual ones. */
const PROBES = [CORNER, CORNER, CORNER, CORNER, patterned(anyNumber, longLength), undefined];
const MAX_DRAW_MILLISECONDS = 300;
const LONGEST = 200;
const WIDENED_AT_ONCE = 4;

/** Whether `error` says only that a position is beyond the rules: too costly, or its options are past 2^53. */
export function isBeyondRules(error: unknown): boolean {
  if (error instanceof LimitError) return error.limit === "size";
  if (!(error instanceof RulesError)) return false;
  return isRangeError(error.cause) || (error.cause === undefined && /past 2\^53|Infinity/.test(error.message));
}

/** About how many options a part of `position` has at most, or Infinity if listing them is too costly. */
function costOf(game: AnyGame, position: unknown): number {
  const { rules } = game;
  let most = 0;
  try {
    for (const part of opening(game, position).parts) {
      for (const player of game.kind === "impartial" ? (["alice"] as const) : (["alice", "bob"] as const)) {
        const probe = (): void => {
          most = Math.max(most, probeMoves(rules, copyState(rules, part), player));
        };
        if (ask("moves", part, () => isSlow(probe, MAX_MILLISECONDS, 3))) return Infinity;
      }
    }
    return most;
  } catch (error) {
    if (isBeyondRules(error)) return Infinity;
    throw error;
  }
}

/** Small steps at first, as the number of options may be exponential; long ones while they stay few. */
function grown(size: number, cost = Infinity): number {
  return Math.ceil(size * (size < 32 ? 1.2 : size >= 128 && cost <= 32 ? 4 : 1.5));
}

/** How large random positions may be, for each of some lengths. */
export class Reach {
  /** By increasing length: for lists of that length, the rules are cheap on numbers up to `to`. */
  readonly extents: Extent[] = [];
  /** How many positions proved too costly. */
  refused = 0;
  private readonly sampler: Sampler;
  private readonly most: Extent;
  /** The extents that may still widen, with their cost so far. */
  private readonly open = new Map<Extent, number>();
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
    return this.extents.length > 0 ? !this.open.has(this.extents[0]) : this.nextLength === undefined;
  }

  /** Widens the extents as far as they go, the short ones faster. It may be dropped, and begun again. */
  *explore(): Work<void> {
    while (this.open.size > 0 || this.nextLength !== undefined) {
      this.addLength();
      for (const [rank, extent] of [...this.open.keys()].slice(0, WIDENED_AT_ONCE).entries()) {
        for (let steps = WIDENED_AT_ONCE - rank; steps > 0 && this.open.has(extent); steps--) {
          this.widen(extent);
          yield;
        }
      }
    }
  }

  private widen(extent: Extent): void {
    const to = Math.min(grown(extent.to, this.open.get(extent)), this.most.to);
    const cost = to > extent.to ? this.costAt({ to, length: extent.length }) : Infinity;
    if (cost > MAX_OPTIONS) this.open.delete(extent);
    else this.open.set(Object.assign(extent, { to }), cost);
  }

  private addLength(): void {
    const length = this.nextLength;
    if (length === undefined) return;
    const extent = { length, to: 1 };
    const cost = this.costAt(extent);
    const last = cost > MAX_OPTIONS || length >= this.most.length;
    this.nextLength = last ? undefined : Math.min(grown(length), this.most.length);
    if (cost > MAX_OPTIONS) return;
    this.extents.push(extent);
    this.open.set(extent, cost);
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
