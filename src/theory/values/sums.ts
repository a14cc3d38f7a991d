import type { Work } from "../../rules/limits.js";
import { opponent, type Player } from "../../rules/players.js";
import { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import type { Form } from "./store.js";
import type { Thermographs } from "./thermograph.js";

/** Terms with the same sum: opposite ones cancel, and the compact ones become one, which comes last. */
function* gathered(forms: Forms, terms: readonly Form[]): Work<Map<Form, bigint>> {
  const counts = new Map<Form, bigint>();
  let compact = forms.zero;
  for (const term of terms) {
    if (term.compact) {
      compact = yield* forms.run(() => forms.add(compact, term));
      continue;
    }
    const negative = counts.size > 0 ? yield* forms.run(() => forms.negate(term)) : term;
    const opposed = counts.get(negative) ?? 0n;
    if (opposed === 0n) counts.set(term, (counts.get(term) ?? 0n) + 1n);
    else if (opposed === 1n) counts.delete(negative);
    else counts.set(negative, opposed - 1n);
  }
  return counts.set(compact, 1n);
}

function* total(forms: Forms, counts: Iterable<[Form, bigint]>): Work<Form> {
  let sum = forms.zero;
  for (const [term, count] of counts) sum = yield* forms.run(() => forms.add(sum, forms.times(count, term)));
  return sum;
}

/** The canonical form of the sum of many. */
export function* sumOfForms(forms: Forms, terms: readonly Form[]): Work<Form> {
  return yield* total(forms, yield* gathered(forms, terms));
}

/**
 * Who wins a sum when `mover` starts, without its canonical form, which may be vast. By the mean value theorem,
 * starting gets a player the sum of the means at least, and at most the greatest temperature more.
 * Where that leaves it open, one half of the terms is compared with the negative of the other.
 */
export function* winnerOfSum(
  forms: Forms,
  thermographs: Thermographs,
  terms: readonly Form[],
  mover: Player,
): Work<Player> {
  const counts = [...(yield* gathered(forms, terms))];
  let mean = Dyadic.ZERO;
  let hottest = Dyadic.ZERO;
  for (const [term, count] of counts) {
    const graph = yield* forms.run(() => thermographs.of(term));
    mean = mean.plus(new Dyadic(count * graph.mean.numerator, graph.mean.exponent));
    if (graph.temperature.compare(hottest) > 0) hottest = graph.temperature;
  }
  const lead = mover === "alice" ? mean : mean.negated();
  if (lead.numerator > 0n) return mover;
  if (lead.plus(hottest).numerator < 0n) return opponent(mover);
  const half = (parity: number): [Form, bigint][] => counts.filter((_, index) => index % 2 === parity);
  const g = yield* total(forms, half(0));
  const h = yield* total(forms, half(1));
  const loses = yield* forms.run(() =>
    mover === "alice" ? forms.atMost(g, forms.negate(h)) : forms.atMost(forms.negate(h), g),
  );
  return loses ? opponent(mover) : mover;
}
