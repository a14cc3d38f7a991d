// Joins conditions into a formula that gives the right answer on every example, at the least cost found.

import { binary, conditional, literal } from "../../lang/tree.js";
import { countBits } from "../../rules/integer.js";
import type { Work } from "../../rules/limits.js";
import { both, information, type Rows, sizeOfRows, without } from "./bits.js";
import { type Conditions, countWithin, rowsOf } from "./conditions.js";
import { parityCombination } from "./linear.js";
import { negated } from "./simplify.js";
import { type LazyExpr, mix } from "./terms.js";

export const TRUE: LazyExpr = { cost: 0, expr: () => literal(true) };
export const FALSE: LazyExpr = { cost: 0, expr: () => literal(false) };

const JOIN = 2;
const CHEAPEST_CONDITION = 3;
/** How many conditions are weighed for what they tell. The rest count only if they settle one side. */
const WEIGHED = 12_000;

export function opposite(lazy: LazyExpr): LazyExpr {
  return { cost: lazy.cost, expr: () => negated(lazy.expr()) };
}

/** `test ? yes : no`, written with `&&` or `||` where one side is constant. */
export function choice(test: LazyExpr, yes: LazyExpr, no: LazyExpr): LazyExpr {
  const cost = test.cost + yes.cost + no.cost + JOIN;
  if (yes === TRUE && no === FALSE) return test;
  if (yes === no) return yes;
  if (yes === TRUE) return { cost, expr: () => binary("||", test.expr(), no.expr()) };
  if (no === FALSE) return { cost, expr: () => binary("&&", test.expr(), yes.expr()) };
  if (yes === FALSE || no === TRUE) return choice(opposite(test), no, yes);
  return { cost: cost + JOIN, expr: () => conditional(test.expr(), yes.expr(), no.expr()) };
}

function differ(a: LazyExpr, b: LazyExpr): LazyExpr {
  return { cost: a.cost + b.cost + JOIN + 1, expr: () => binary("!=", a.expr(), b.expr()) };
}

/** A condition to divide the examples by. */
export interface Split {
  readonly index: number;
  /** What it tells of the answers, in bits for each unit of cost. */
  readonly worth: number;
  /** All answers on one side of it are the same. */
  readonly settles: boolean;
}

export class Joiner {
  private readonly conditions: Conditions;
  private readonly target: Rows;
  private readonly known = new Map<number, { limit: number; effort: number; found: LazyExpr | undefined }>();

  private readonly mayDiffer: boolean;

  /** `target` holds the examples whose answer is true. With `mayDiffer`, a formula may compare two conditions. */
  constructor(conditions: Conditions, target: Rows, mayDiffer: boolean) {
    this.mayDiffer = mayDiffer;
    this.conditions = conditions;
    this.target = target;
  }

  /** A formula that costs at most `limit` and is right on `rows`. More `effort` tries more and deeper splits. */
  *join(rows: Rows, limit: number, effort: number): Work<LazyExpr | undefined> {
    const yes = sizeOfRows(both(rows, this.target));
    const no = sizeOfRows(rows) - yes;
    if (yes === 0 || no === 0) return limit < 0 ? undefined : no === 0 ? TRUE : FALSE;
    // The description-length test: a formula as long as the answers that it explains only memorises them.
    const most = Math.min(limit, Math.floor(4 + 0.9 * information(yes, no)));
    if (most < CHEAPEST_CONDITION) return undefined;
    if (effort < 1) return this.single(rows, most);
    const key = rows.reduce(mix, 0);
    const before = this.known.get(key);
    if (before && before.limit >= most && before.effort >= effort) {
      return before.found && before.found.cost <= most ? before.found : undefined;
    }
    const found = yield* this.compound(rows, most, effort);
    this.known.set(key, { limit: most, effort, found });
    return found;
  }

  /** The answers as the parity of several conditions. */
  *parity(): Work<LazyExpr | undefined> {
    const { conditions } = this;
    const cheapest = conditions.exprs.slice(0, 400).map((_, index) => rowsOf(conditions, index));
    const chosen = yield* parityCombination(
      [conditions.all, ...cheapest],
      this.target,
      sizeOfRows(conditions.all) * 0.8,
    );
    const parts = chosen?.filter((index) => index > 0).map((index) => conditions.exprs[index - 1]);
    if (!parts?.length) return undefined;
    return parts.with(0, chosen?.[0] === 0 ? opposite(parts[0]) : parts[0]).reduce(differ);
  }

  /** The most telling conditions of each cost, best first. */
  splits(rows: Rows, limit: number): Split[] {
    const { words, exprs } = this.conditions;
    const trues = both(rows, this.target);
    const falses = without(rows, this.target);
    const [yes, no] = [sizeOfRows(trues), sizeOfRows(falses)];
    const whole = information(yes, no);
    const best: Split[][] = [];
    const end = countWithin(this.conditions, limit);
    const [first, second] = this.telling(rows);
    const mixed = (index: number, flip: number): boolean => {
      const [a, b] = [words[first][index] ^ flip, words[second][index] ^ flip];
      return ((a & trues[first]) | (b & trues[second])) !== 0 && ((a & falses[first]) | (b & falses[second])) !== 0;
    };
    for (let index = 0; index < end; index++) {
      if (index >= WEIGHED && mixed(index, 0) && mixed(index, -1)) continue;
      let a = 0;
      let b = 0;
      for (let at = 0; at < words.length; at++) {
        const word = words[at][index];
        a += countBits(word & trues[at]);
        b += countBits(word & falses[at]);
      }
      if (a + b === 0 || a + b === yes + no) continue;
      const { cost } = exprs[index];
      const settles = a === 0 || b === 0 || a === yes || b === no;
      const worth = (whole - information(a, b) - information(yes - a, no - b)) / (cost + JOIN);
      const slot = 2 * cost + Number(settles);
      best[slot] ??= [];
      const kept = best[slot];
      if (kept.length === 3 && worth <= kept[2].worth) continue;
      // Equal worth nearly always means the same split of these rows.
      if (kept.some((other) => other.worth === worth) && cost > 6) continue;
      best[slot] = [...kept, { index, worth, settles }].sort((x, y) => y.worth - x.worth).slice(0, 3);
    }
    const rank = ({ worth, settles }: Split): number => (settles ? 1.5 * worth : worth);
    return best.flat().sort((x, y) => rank(y) - rank(x));
  }

  private *compound(rows: Rows, limit: number, effort: number): Work<LazyExpr | undefined> {
    let best = this.single(rows, limit);
    const room = (): number => (best ? best.cost - 1 : limit);
    if (room() < 2 * CHEAPEST_CONDITION + JOIN) return best;
    if (effort >= 3 && this.mayDiffer) best = this.pair(rows, room()) ?? best;
    const { exprs } = this.conditions;
    const telling = this.splits(rows, room() - JOIN - CHEAPEST_CONDITION).slice(0, 20 + 4 * effort);
    // A condition may tell nothing alone and still be the right case distinction, so the cheapest are always tried.
    const cheapest = exprs.slice(0, 16 * effort).map((_, index) => ({ index, settles: false, rank: 2 + index / 2 }));
    const tried = new Map<number, number>();
    for (const { index, settles, rank } of [...telling.map((split, rank) => ({ ...split, rank })), ...cheapest]) {
      const test = exprs[index];
      const left = room() - test.cost - JOIN;
      if (left < CHEAPEST_CONDITION) continue;
      const holds = both(rows, rowsOf(this.conditions, index));
      const fails = without(rows, holds);
      const share = effort / ((settles ? 1.6 : 3) * (rank + 1));
      const key = holds.reduce(mix, 0) ^ fails.reduce(mix, 0);
      const [inside, outside] = [sizeOfRows(holds), sizeOfRows(fails)];
      if (inside === 0 || outside === 0 || (tried.get(key) ?? Infinity) <= test.cost - share / effort) continue;
      tried.set(key, test.cost - share / effort);
      // The larger side fails sooner, having fewer accidents.
      const [large, small] = inside > outside ? [holds, fails] : [fails, holds];
      const first = yield* this.join(large, left, share);
      const second = first && (yield* this.join(small, left - first.cost, share));
      const joined = second && (large === holds ? choice(test, first, second) : choice(test, second, first));
      if (joined && joined.cost <= room()) best = joined;
      yield;
    }
    return best;
  }

  /** The words of `rows` in the order in which they are likeliest to reject a condition. */
  private telling(rows: Rows): number[] {
    const bits = Array.from(rows, (word, at) =>
      information(countBits(word & this.target[at]), countBits(word & ~this.target[at])),
    );
    const order = Array.from(bits.keys()).sort((a, b) => bits[b] - bits[a] || countBits(rows[b]) - countBits(rows[a]));
    return order.length > 1 ? order : [0, 0];
  }

  private single(rows: Rows, limit: number): LazyExpr | undefined {
    const { words, exprs } = this.conditions;
    const { target } = this;
    const [first] = this.telling(rows);
    const [column, mask, wanted] = [words[first], rows[first], target[first]];
    const end = countWithin(this.conditions, limit);
    for (let index = 0; index < end; index++) {
      const wrong = (column[index] ^ wanted) & mask;
      if (wrong !== 0 && wrong !== mask) continue;
      const flip = wrong === 0 ? 0 : -1;
      let at = 0;
      while (at < words.length && ((words[at][index] ^ target[at] ^ flip) & rows[at]) === 0) at++;
      if (at === words.length) return flip === 0 ? exprs[index] : opposite(exprs[index]);
    }
    return undefined;
  }

  /** Two conditions that differ exactly where the answer is true. They meet in a hash table. */
  private pair(rows: Rows, limit: number): LazyExpr | undefined {
    const { words, exprs } = this.conditions;
    const anchor = rows.findIndex((word) => word !== 0);
    const anchorBit = rows[anchor] & -rows[anchor];
    const keyOf = (index: number, other: Rows | undefined): number => {
      const flip = (words[anchor][index] ^ (other ? other[anchor] : 0)) & anchorBit ? -1 : 0;
      let key = 0;
      for (let at = 0; at < words.length; at++) {
        key = mix(key, (words[at][index] ^ (other ? other[at] : 0) ^ flip) & rows[at]);
      }
      return key;
    };
    const cheap = new Map<number, number>();
    const end = Math.min(countWithin(this.conditions, limit - CHEAPEST_CONDITION - JOIN), 4 * WEIGHED);
    for (let index = Math.min(end, 3000) - 1; index >= 0; index--) cheap.set(keyOf(index, undefined), index);
    let best: LazyExpr | undefined;
    for (let index = 0; index < end; index++) {
      const other = cheap.get(keyOf(index, this.target));
      if (other === undefined) continue;
      const flipped = (words[anchor][index] ^ words[anchor][other] ^ this.target[anchor]) & anchorBit;
      const found = differ(exprs[other], flipped ? opposite(exprs[index]) : exprs[index]);
      if (found.cost <= (best ? best.cost - 1 : limit)) best = found;
    }
    return best;
  }
}
