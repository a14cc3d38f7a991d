import { LimitError } from "../../rules/errors.js";
import type { Budget } from "../../rules/limits.js";
import { Dyadic } from "./dyadic.js";
import { ABSENT, PairTable } from "./pair-table.js";
import { Postponed, Trampoline } from "./trampoline.js";

/** `number + ups·↑ + *star`. Such a value is kept as these three, and its options are made only when needed. */
export interface Compact {
  readonly number: Dyadic;
  readonly ups: bigint;
  readonly star: bigint;
}

/** A short game. Forms are interned, so two canonical forms of one store are equal exactly when they are `===`. */
export class Form {
  readonly id: number;
  readonly leftStop: Dyadic;
  readonly rightStop: Dyadic;
  readonly compact: Compact | undefined;
  readonly isNumber: boolean;
  /** Read the options through the store, which makes those of a compact form. */
  left: readonly Form[] | undefined = undefined;
  right: readonly Form[] | undefined = undefined;
  canonical: Form | undefined = undefined;
  negative: Form | undefined = undefined;

  constructor(id: number, leftStop: Dyadic, rightStop: Dyadic, compact?: Compact) {
    this.id = id;
    this.leftStop = leftStop;
    this.rightStop = rightStop;
    this.compact = compact;
    this.isNumber = compact?.ups === 0n && compact.star === 0n;
  }

  get isInteger(): boolean {
    return this.isNumber && this.leftStop.exponent === 0;
  }
}

// Twice what was measured, as forms live on the heap, whose own limit is fatal.
const FORM_BYTES = 600;
const OPTION_BYTES = 16;
const MAX_FORMS = 2 ** 24 - 1;

function hashOf(options: readonly Form[], seed: number): number {
  let hash = seed;
  for (const { id } of options) hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + id + 1;
  return hash | 0;
}

function sameList(a: readonly Form[] | undefined, b: readonly Form[]): boolean {
  return a?.length === b.length && a.every((form, index) => form === b[index]);
}

/** The forms of one piece of work. Nothing is global: their memory goes when the store does. */
export class FormStore {
  readonly trampoline: Trampoline;
  readonly zero: Form;
  private readonly budget: Budget;
  private readonly all: Form[] = [];
  private readonly byParts = new Map<string, Form>();
  private readonly byOptions = this.newTable();
  /** For a number x, the forms x, x*, x*2, … made so far. */
  private readonly stars = new Map<Form, Form[]>();
  private readonly reports: boolean;
  private bytes = 0;

  /** With `reports`, progress is counted in forms; a search counts its positions instead. */
  constructor(budget: Budget, { reports = false } = {}) {
    this.reports = reports;
    this.budget = budget;
    this.trampoline = new Trampoline(budget);
    this.zero = this.compact(Dyadic.ZERO);
  }

  withId(id: number): Form {
    return this.all[id];
  }

  /** `number + ups·↑ + *star`. */
  compact(number: Dyadic, ups = 0n, star = 0n): Form {
    const key = `${number.numerator.toString(32)}/${number.exponent} ${ups.toString(32)} ${star.toString(32)}`;
    let form = this.byParts.get(key);
    if (!form) {
      this.reserve(4 * key.length);
      form = this.create(number, number, { number, ups, star });
      this.byParts.set(key, form);
    }
    return form;
  }

  /** Left's options. A number is given none: by the number avoidance theorem, nothing here needs to move in one. */
  left(form: Form): readonly Form[] {
    return form.left ?? (this.expand(form).left as readonly Form[]);
  }

  right(form: Form): readonly Form[] {
    return form.right ?? (this.expand(form).right as readonly Form[]);
  }

  /** Counts memory against the budget, until `dispose`. */
  reserve(bytes: number): void {
    this.budget.reserve(bytes);
    this.bytes += bytes;
  }

  dispose(): void {
    this.budget.release(this.bytes);
    this.bytes = 0;
  }

  protected newTable(): PairTable {
    return new PairTable((bytes) => this.reserve(bytes));
  }

  /** The one form with these options, canonical or not. It must not equal a number. Sorts the lists. */
  protected intern(left: Form[], right: Form[], leftStop: Dyadic, rightStop: Dyadic): Form {
    for (const options of [left, right]) if (options.length > 1) options.sort((a, b) => a.id - b.id);
    const hash = hashOf(right, hashOf(left, left.length));
    for (let clashes = 0; ; clashes++) {
      const id = this.byOptions.get(hash, clashes);
      if (id === ABSENT) {
        this.reserve(OPTION_BYTES * (left.length + right.length));
        const form = this.create(leftStop, rightStop);
        // A copy has no spare capacity.
        form.left = left.slice();
        form.right = right.slice();
        this.byOptions.set(hash, clashes, form.id);
        return form;
      }
      const known = this.all[id];
      if (sameList(known.left, left) && sameList(known.right, right)) return known;
    }
  }

  private create(leftStop: Dyadic, rightStop: Dyadic, compact?: Compact): Form {
    if (this.all.length === MAX_FORMS) throw new LimitError("size", "the value needs more than 2^24 canonical forms");
    this.reserve(FORM_BYTES);
    const form = new Form(this.all.length, leftStop, rightStop, compact);
    this.all.push(form);
    if (this.reports && form.id % 64 === 0) this.budget.report(form.id, "forms");
    return form;
  }

  /** The canonical options: ↑* = {0,*|0}, and otherwise n·↑ + *k = {0 | (n-1)·↑ + * + *k}, all moved by the number. */
  private expand(form: Form): Form {
    const { number, ups, star } = form.compact as Compact;
    const base = this.compact(number);
    if (ups === 0n) {
      form.left = form.right = this.starsBelow(base, Number(star));
      return form;
    }
    const sign = ups > 0n ? 1n : -1n;
    const ahead = ups === sign && star === 1n ? [base, this.compact(number, 0n, 1n)] : [base];
    const behind = [this.compact(number, ups - sign, star ^ 1n)];
    [form.left, form.right] = ups > 0n ? [ahead, behind] : [behind, ahead];
    return form;
  }

  private starsBelow(base: Form, count: number): Form[] {
    const made = this.stars.get(base) ?? [];
    this.stars.set(base, made);
    // A nimber far too large to open is refused before any of it is made.
    const needed = Math.max(count - made.length, 0) * FORM_BYTES;
    this.budget.reserve(needed);
    this.budget.release(needed);
    while (made.length < count) {
      if (!this.trampoline.enter()) throw new Postponed(() => this.starsBelow(base, count));
      made.push(this.compact(base.leftStop, 0n, BigInt(made.length)));
      this.trampoline.leave();
    }
    this.reserve(OPTION_BYTES * count);
    return made.slice(0, count);
  }
}

/** The canonical options `left` and `right` as a compact value, if they are one's: the reverse of `expand`. */
export function asCompact(left: readonly Form[], right: readonly Form[]): Compact | undefined {
  return asUps(left, right, 1n) ?? asUps(right, left, -1n) ?? asNimber(left, right);
}

function asUps(ahead: readonly Form[], behind: readonly Form[], sign: bigint): Compact | undefined {
  const next = behind.length === 1 ? behind[0].compact : undefined;
  if (!next || next.ups * sign < 0n) return undefined;
  const { number, ups, star } = next;
  const stars = starsOf(ahead, number);
  if (!stars?.has(0n)) return undefined;
  const fits = behind[0].isNumber ? stars.size === 2 && stars.has(1n) : stars.size === 1;
  return fits ? { number, ups: ups + sign, star: star ^ 1n } : undefined;
}

/** The mex rule: if all options are x plus a nimber, and each side's least missing one is *m, the game is x + *m. */
export function asNimber(left: readonly Form[], right: readonly Form[]): Compact | undefined {
  const number = left[0]?.compact?.number;
  if (!number || right.length === 0) return undefined;
  const star = mex(starsOf(left, number));
  return star !== undefined && star === mex(starsOf(right, number)) ? { number, ups: 0n, star } : undefined;
}

/** The k of each option, if every one is `number + *k`. */
function starsOf(options: readonly Form[], number: Dyadic): Set<bigint> | undefined {
  if (!options.every(({ compact }) => compact?.ups === 0n && compact.number.compare(number) === 0)) return undefined;
  return new Set(options.map(({ compact }) => (compact as Compact).star));
}

function mex(values: Set<bigint> | undefined): bigint | undefined {
  if (!values) return undefined;
  let least = 0n;
  while (values.has(least)) least++;
  return least;
}
