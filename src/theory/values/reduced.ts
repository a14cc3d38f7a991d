import type { Work } from "../../rules/limits.js";
import { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import { remembered } from "./recursion.js";
import type { Form } from "./store.js";

const isHot = (g: Form): boolean => g.leftStop.compare(g.rightStop) > 0;

/**
 * The reduced canonical form: the simplest game that differs from G by an infinitesimal (Grossman and Siegel).
 * With equal stops that is the number. In a hot game, and only there, options may be reduced, and then dominated and
 * reversible ones go as in a canonical form, with every comparison blind to infinitesimals.
 */
export function* reduced(forms: Forms, game: Form): Work<Form> {
  const places = remembered(forms, (g): number =>
    isHot(g)
      ? [...forms.left(g), ...forms.right(g)].reduce((most, option) => Math.max(most, places(option)), 0)
      : g.leftStop.exponent,
  );
  // No stop of a difference of these games has more binary places than their own, so none lies in (0, margin].
  const margin = forms.compact(new Dyadic(1n, 1 + (yield* forms.run(() => places(game)))));
  const nearlyAtMost = (g: Form, h: Form): boolean => forms.atMost(g, forms.add(h, margin));

  function side(g: Form, forLeft: boolean): Form[] {
    const own = (h: Form): readonly Form[] => (forLeft ? forms.left(h) : forms.right(h));
    const replies = (h: Form): readonly Form[] => (forLeft ? forms.right(h) : forms.left(h));
    const noBetter = (a: Form, b: Form): boolean => (forLeft ? nearlyAtMost(a, b) : nearlyAtMost(b, a));
    const options = new Set(own(g).map(reduce));
    const sound: Form[] = [];
    for (const option of options) {
      const reversing = replies(option).find((reply) => noBetter(reply, g));
      if (reversing) for (const next of own(reversing)) options.add(next);
      else sound.push(option);
    }
    // Reduced forms are unique, so no two of these dominate each other.
    return sound.filter((option) => !sound.some((other) => other !== option && noBetter(option, other)));
  }

  const reduce = remembered(
    forms,
    (g): Form => (isHot(g) ? forms.fromOptions(side(g, true), side(g, false)) : forms.compact(g.leftStop)),
  );
  return yield* forms.run(() => reduce(game));
}
