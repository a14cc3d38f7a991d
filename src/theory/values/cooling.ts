import type { Work } from "../../rules/limits.js";
import type { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import { opened, remembered } from "./recursion.js";
import type { Form } from "./store.js";
import { Thermographs } from "./thermograph.js";

/** {f(G^L) + bonus | f(G^R) - bonus}. */
function withBonus(forms: Forms, g: Form, f: (option: Form) => Form, bonus: Form): Form {
  const [left, right] = opened(forms, g);
  return forms.fromOptions(
    left.map((option) => forms.add(f(option), bonus)),
    right.map((option) => forms.add(f(option), forms.negate(bonus))),
  );
}

/**
 * G cooled by t is {G^L cooled - t | G^R cooled + t} up to G's temperature, and G's mean above it. An integer never
 * changes. Only for t above -1 is that additive (Siegel, Combinatorial Game Theory, chapter II).
 */
export function cool(forms: Forms, game: Form, t: Dyadic): Work<Form> {
  const thermographs = new Thermographs(forms);
  const bonus = forms.compact(t.negated());
  const cooled = remembered(forms, (g): Form => {
    if (t.numerator === 0n || g.isInteger) return g;
    const { mean, temperature } = thermographs.of(g);
    return t.compare(temperature) > 0 ? forms.compact(mean) : withBonus(forms, g, cooled, bonus);
  });
  return forms.run(() => cooled(game));
}

/**
 * G heated by any game T is {G^L heated + T | G^R heated - T}, and a number never changes (Winning Ways, chapter 6).
 * Unless T is positive, other forms of G can give other results; this is that of the canonical form.
 */
export function heat(forms: Forms, game: Form, t: Form): Work<Form> {
  const heated = remembered(forms, (g): Form => (g.isNumber || t === forms.zero ? g : withBonus(forms, g, heated, t)));
  return forms.run(() => heated(game));
}
