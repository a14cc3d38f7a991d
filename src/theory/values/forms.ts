import type { Work } from "../../rules/limits.js";
import { type Dyadic, simplestBetween } from "./dyadic.js";
import { ABSENT } from "./pair-table.js";
import { asCompact, asNimber, type Compact, type Form, FormStore } from "./store.js";
import { Postponed } from "./trampoline.js";

/** Who wins: Left (Alice) or Right (Bob) whoever starts, the Next player, or the Previous one. */
export type Outcome = "L" | "R" | "N" | "P";

/** Numbers decide first. Then ⇑ exceeds every nimber, and ↑ every nimber but *. */
function compactAtMost(g: Compact, h: Compact): boolean {
  const order = g.number.compare(h.number);
  if (order !== 0) return order < 0;
  if (g.ups >= h.ups) return g.ups === h.ups && g.star === h.star;
  return h.ups - g.ups > 1n || (g.star ^ h.star) !== 1n;
}

/**
 * The arithmetic of short games, on canonical forms (Conway, On Numbers and Games).
 * Call the methods inside `run`, which lets them recurse to any depth and pause.
 */
export class Forms extends FormStore {
  private readonly order = this.newTable();
  private readonly sums = this.newTable();

  /** The result of `task`, which must be free of side effects, as it may be started again. */
  run<T>(task: () => T): Work<T> {
    return this.trampoline.run(task);
  }

  /** G ≤ H unless some G^L ≥ H or some H^R ≤ G. */
  atMost(g: Form, h: Form): boolean {
    if (g === h) return true;
    this.trampoline.tick();
    if (g.compact && h.compact) return compactAtMost(g.compact, h.compact);
    // Stops keep the order, and a game is below every number above its Left stop.
    if (g.leftStop.compare(h.leftStop) > 0 || g.rightStop.compare(h.rightStop) > 0) return false;
    if (g.leftStop.compare(h.rightStop) < 0) return true;
    const known = this.order.get(g.id, h.id);
    if (known !== ABSENT) return known === 1;
    if (!this.trampoline.enter()) throw new Postponed(() => this.atMost(g, h));
    const holds = !this.leftOptionAtLeast(g, h) && !this.rightOptionAtMost(h, g);
    this.order.set(g.id, h.id, holds ? 1 : 0);
    this.trampoline.leave();
    return holds;
  }

  outcome(g: Form): Outcome {
    if (g === this.zero) return "P";
    return this.atMost(this.zero, g) ? "L" : this.atMost(g, this.zero) ? "R" : "N";
  }

  /** The canonical form of `{left | right}`. */
  fromOptions(left: readonly Form[], right: readonly Form[]): Form {
    const nimber = asNimber(left, right);
    if (nimber) return this.fromCompact(nimber);
    const lefts = this.undominated(left, true);
    const rights = this.undominated(right, false);
    const low = extreme(lefts, true);
    const high = extreme(rights, false);
    const number = this.simplestFit(lefts, rights, low, high);
    return number ? this.compact(number) : this.simplify(this.intern(lefts, rights, low as Dyadic, high as Dyadic));
  }

  add(g: Form, h: Form): Form {
    if (g === this.zero || h === this.zero) return g === this.zero ? h : g;
    if (g.id > h.id) return this.add(h, g);
    this.trampoline.tick();
    const known = this.sums.get(g.id, h.id);
    if (known !== ABSENT) return this.withId(known);
    if (!this.trampoline.enter()) throw new Postponed(() => this.add(g, h));
    const sum = this.newSum(g, h);
    this.sums.set(g.id, h.id, sum.id);
    this.trampoline.leave();
    return sum;
  }

  /** `count` copies of `g`, by doubling. */
  times(count: bigint, g: Form): Form {
    if (count < 0n) return this.times(-count, this.negate(g));
    let sum = this.zero;
    for (const bit of count.toString(2)) sum = this.add(this.add(sum, sum), bit === "1" ? g : this.zero);
    return sum;
  }

  negate(g: Form): Form {
    if (g.negative) return g.negative;
    if (!this.trampoline.enter()) throw new Postponed(() => this.negate(g));
    const { compact } = g;
    const flip = (options: readonly Form[]): Form[] => options.map((option) => this.negate(option));
    const negative = compact
      ? this.compact(compact.number.negated(), -compact.ups, compact.star)
      : this.intern(flip(this.right(g)), flip(this.left(g)), g.rightStop.negated(), g.leftStop.negated());
    g.negative = negative;
    negative.negative = g;
    this.trampoline.leave();
    return negative;
  }

  private fromCompact({ number, ups, star }: Compact): Form {
    return this.compact(number, ups, star);
  }

  private newSum(g: Form, h: Form): Form {
    if (g.compact && h.compact) {
      const [a, b] = [g.compact, h.compact];
      return this.compact(a.number.plus(b.number), a.ups + b.ups, a.star ^ b.star);
    }
    // Moves in a compact term come last: they are many, and mostly dominated by those in the other.
    if (g.compact) return this.newSum(h, g);
    const plus = (options: readonly Form[], other: Form): Form[] => options.map((option) => this.add(option, other));
    const left = [...plus(this.left(g), h), ...plus(this.left(h), g)];
    const right = [...plus(this.right(g), h), ...plus(this.right(h), g)];
    if (!g.isNumber && !h.isNumber) return this.fromOptions(left, right);
    // The translation theorem: G + x = {G^L + x | G^R + x}, and that is canonical if G is.
    return this.intern(left, right, g.leftStop.plus(h.leftStop), g.rightStop.plus(h.rightStop));
  }

  private leftOptionAtLeast(g: Form, bound: Form): Form | undefined {
    // All options of a compact form have its stops, so a large nimber need not be opened.
    if (g.compact && g.leftStop.compare(bound.leftStop) < 0) return undefined;
    for (const option of this.left(g)) if (this.atMost(bound, option)) return option;
    return undefined;
  }

  private rightOptionAtMost(g: Form, bound: Form): Form | undefined {
    if (g.compact && g.rightStop.compare(bound.rightStop) > 0) return undefined;
    for (const option of this.right(g)) if (this.atMost(option, bound)) return option;
    return undefined;
  }

  /** The options that no other is as good as, for Left or for Right. */
  private undominated(options: readonly Form[], forLeft: boolean): Form[] {
    const kept: Form[] = [];
    candidates: for (const option of options) {
      for (const other of kept)
        if (forLeft ? this.atMost(option, other) : this.atMost(other, option)) continue candidates;
      let count = 0;
      for (const other of kept)
        if (!(forLeft ? this.atMost(other, option) : this.atMost(option, other))) kept[count++] = other;
      if (count < kept.length) kept.length = count;
      kept.push(option);
    }
    return kept;
  }

  /**
   * The simplicity theorem: if some number is ≤ no Left option and ≥ no Right option, the game is the simplest such.
   * They lie between `low` and `high`, the best stops of the options.
   */
  private simplestFit(left: Form[], right: Form[], low?: Dyadic, high?: Dyadic): Dyadic | undefined {
    const order = low && high ? low.compare(high) : -1;
    if (order > 0) return undefined;
    const lowFits = low !== undefined && !left.some((option) => this.isAtLeast(option, low));
    const highFits = high !== undefined && !right.some((option) => this.isAtMost(option, high));
    if (order === 0) return lowFits && highFits ? low : undefined;
    return simplestBetween(low && { at: low, closed: lowFits }, high && { at: high, closed: highFits });
  }

  private isAtLeast(g: Form, number: Dyadic): boolean {
    return g.isNumber ? g.leftStop.compare(number) >= 0 : this.atMost(this.compact(number), g);
  }

  private isAtMost(g: Form, number: Dyadic): boolean {
    return g.isNumber ? g.leftStop.compare(number) <= 0 : this.atMost(g, this.compact(number));
  }

  /** The canonical form of `g`, which is no number and has no dominated option. */
  private simplify(g: Form): Form {
    if (g.canonical) return g.canonical;
    if (!this.trampoline.enter()) throw new Postponed(() => this.simplify(g));
    const left = this.bypassed(g, true);
    const right = this.bypassed(g, false);
    const compact = asCompact(left, right);
    g.canonical = compact ? this.fromCompact(compact) : this.intern(left, right, g.leftStop, g.rightStop);
    this.trampoline.leave();
    return g.canonical;
  }

  /**
   * One side's options, with none reversible: a G^L with some G^LR ≤ G gives way to the Left options of that G^LR.
   * Where G^LR is a number, they would be dominated. An option that is a number is dominated if it is reversible.
   */
  private bypassed(g: Form, forLeft: boolean): Form[] {
    const sound: Form[] = [];
    const open = new Set(forLeft ? this.left(g) : this.right(g));
    let changed = false;
    for (const option of open) {
      const reply = forLeft ? this.rightOptionAtMost(option, g) : this.leftOptionAtLeast(option, g);
      if (!reply) sound.push(option);
      else for (const next of forLeft ? this.left(reply) : this.right(reply)) open.add(next);
      changed ||= reply !== undefined;
    }
    return changed ? this.undominated(sound, forLeft) : sound;
  }
}

/** The greatest Right stop of Left's options, or the least Left stop of Right's. */
function extreme(options: readonly Form[], forLeft: boolean): Dyadic | undefined {
  let best: Dyadic | undefined;
  for (const option of options) {
    const stop = forLeft ? option.rightStop : option.leftStop;
    if (!best || (forLeft ? stop.compare(best) > 0 : stop.compare(best) < 0)) best = stop;
  }
  return best;
}
