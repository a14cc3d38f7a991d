import type { Work } from "../../rules/limits.js";
import { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import { remembered } from "./recursion.js";
import type { Form } from "./store.js";

function larger(a: bigint, b: bigint): bigint {
  if (a > b) return a;
  return b;
}

/** A number other than 0 that play in the canonical form can reach. A value is all-small if there is none. */
export function reachedNumber(forms: Forms, game: Form): Work<Dyadic | undefined> {
  const reached = remembered(forms, (g): Dyadic | undefined => {
    const stop = [g.leftStop, g.rightStop].find(({ numerator }) => numerator !== 0n);
    if (stop || g.compact) return stop;
    const option = [...forms.left(g), ...forms.right(g)].find(reached);
    return option && reached(option);
  });
  return forms.run(() => reached(game));
}

/**
 * The atomic weight calculus (Winning Ways, chapter 8), which holds for all-small games only. The weight is
 * {weights of G^L - 2 | weights of G^R + 2}, unless that is an integer. Then it is the greatest integer that fits
 * between those options if G exceeds a far star, the least if G is below one, and else 0.
 */
export function atomicWeight(forms: Forms, game: Form): Work<Form> {
  const integer = (n: bigint): Form => forms.compact(new Dyadic(n));

  // A star is far from G if no position of G equals it. Under n·↑ + *k lie *k, and *(k XOR 1), and smaller nimbers.
  const farStar = remembered(forms, (g): bigint =>
    g.compact ? (g.compact.star | 1n) + 1n : [...forms.left(g), ...forms.right(g)].map(farStar).reduce(larger),
  );

  /** The least integer that is at most none of `options`. */
  function leastFit(options: readonly Form[]): Form {
    let n = options.map(({ rightStop }) => rightStop.scaled(0)).reduce(larger);
    if (options.some((option) => forms.atMost(integer(n), option))) n++;
    return integer(n);
  }

  const weight = remembered(forms, (g): Form => {
    if (g.compact) return integer(g.compact.ups);
    const left = forms.left(g).map((option) => forms.add(weight(option), integer(-2n)));
    const right = forms.right(g).map((option) => forms.add(weight(option), integer(2n)));
    const plain = forms.fromOptions(left, right);
    if (!plain.isInteger) return plain;
    const star = forms.compact(Dyadic.ZERO, 0n, farStar(g));
    if (forms.atMost(g, star)) return leastFit(left);
    return forms.atMost(star, g) ? forms.negate(leastFit(right.map((option) => forms.negate(option)))) : forms.zero;
  });
  return forms.run(() => weight(game));
}
