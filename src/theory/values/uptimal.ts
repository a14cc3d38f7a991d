import { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import type { Form } from "./store.js";
import { Postponed } from "./trampoline.js";

/** `number + *star + digits[0]·↑ + digits[1]·↑² + …`. The last digit is not 0. */
export interface Uptimal {
  readonly number: Dyadic;
  readonly star: bigint;
  readonly digits: readonly bigint[];
}

/** The powers of ↑, and the forms that are sums of them. Call the methods inside `forms.run`. */
export class Uptimals {
  private readonly forms: Forms;
  /** ↑^[n] and ↑^[n] + *, by n. */
  private readonly runs: [Form[], Form[]];
  private readonly known = new Map<Form, Uptimal | undefined>();

  constructor(forms: Forms) {
    this.forms = forms;
    this.runs = [[forms.zero], [forms.compact(Dyadic.ZERO, 0n, 1n)]];
  }

  /** ↑^[n] = ↑ + ↑² + … + ↑ⁿ = {↑^[n-1] | *}; with a star, {0, ↑^[n-1]* | 0}. */
  powersTo(n: number, starred = false): Form {
    const { forms } = this;
    const made = this.runs[starred ? 1 : 0];
    while (made.length <= n) {
      if (!forms.trampoline.enter()) throw new Postponed(() => this.powersTo(n, starred));
      const last = made[made.length - 1];
      made.push(
        starred ? forms.fromOptions([forms.zero, last], [forms.zero]) : forms.fromOptions([last], [this.runs[1][0]]),
      );
      forms.trampoline.leave();
    }
    return made[n];
  }

  /** ↑ⁿ = {0 | * - ↑^[n-1]}, for n from 1. */
  power(n: number): Form {
    return this.forms.fromOptions([this.forms.zero], [this.forms.negate(this.powersTo(n - 1, true))]);
  }

  /** `g` as a sum of powers of ↑, a number and a nimber, if it is found to be one. */
  expansion(g: Form): Uptimal | undefined {
    const { compact } = g;
    if (compact) return { number: compact.number, star: compact.star, digits: compact.ups === 0n ? [] : [compact.ups] };
    if (g.leftStop.compare(g.rightStop) !== 0) return undefined;
    if (this.known.has(g)) return this.known.get(g);
    const { forms } = this;
    if (!forms.trampoline.enter()) throw new Postponed(() => this.expansion(g));
    const found = this.guesses(g).find((guess) => this.form(guess) === g);
    forms.reserve(200 + 16 * (found?.digits.length ?? 0));
    this.known.set(g, found);
    forms.trampoline.leave();
    return found;
  }

  form({ number, star, digits }: Uptimal): Form {
    const { forms } = this;
    const last = digits.length;
    let sum = forms.zero;
    if (last > 1 && digits.every((digit, index) => index === last - 1 || digit === 0n)) {
      sum = forms.times(digits[last - 1], this.power(last));
    } else {
      for (const [index, digit] of digits.entries()) {
        const copies = digit - (digits[index + 1] ?? 0n);
        if (copies !== 0n) sum = forms.add(sum, forms.times(copies, this.powersTo(index + 1)));
      }
    }
    return forms.add(forms.add(sum, forms.compact(Dyadic.ZERO, 0n, star)), forms.compact(number));
  }

  /** An uptimal G whose last digit, the nth, is positive has the Right option G - ↑^[n] + *, and Left likewise. */
  private guesses(g: Form): Uptimal[] {
    const sides = [this.forms.left(g), this.forms.right(g)].map((side) => side.map((option) => this.expansion(option)));
    const options = sides.flat();
    if (options.some((option) => option?.number.compare(g.leftStop) !== 0)) return [];
    const longest = options.reduce((most, option) => Math.max(most, option?.digits.length ?? 0), 1);
    return (sides as Uptimal[][]).flatMap((side, isRight) => {
      if (side.length > 1) return [];
      const { number, star, digits } = side[0];
      const step = isRight ? 1n : -1n;
      return [longest + 1, longest]
        .map((length) => Array.from({ length }, (_, index) => (digits[index] ?? 0n) + step))
        .filter((guess) => guess[guess.length - 1] * step > 0n)
        .map((guess) => ({ number, star: star ^ 1n, digits: guess }));
    });
  }
}
