import type { Work } from "../../rules/limits.js";
import { Dyadic, requireBits } from "./dyadic.js";
import type { Forms } from "./forms.js";
import { numberOptions, opened, remembered } from "./recursion.js";
import type { Form } from "./store.js";

/**
 * x:y for numbers is the Hackenbush stalk of y on top of that of x. Each whole unit of a positive y halves the way
 * from x to its Right option, and the fraction of y goes that part of the next step.
 */
function stacked(x: Dyadic, y: Dyadic): Dyadic {
  if (y.numerator < 0n) return stacked(x.negated(), y.negated()).negated();
  if (x.exponent === 0 && x.numerator >= 0n) return x.plus(y);
  const units = y.scaled(0);
  requireBits(x.exponent + Number(units) + y.exponent);
  const rest = new Dyadic(units + 2n).minus(y);
  const shortfall = new Dyadic(rest.numerator, rest.exponent + x.exponent + Number(units) + 1);
  return new Dyadic(x.numerator + 1n, x.exponent).minus(shortfall);
}

/**
 * G:H = {G^L, G:H^L | G^R, G:H^R}: a move in the base G wipes out H. By the colon principle only the value of H
 * matters, but the form of G does; this is the sum on the canonical form.
 */
export function ordinalSum(forms: Forms, base: Form, top: Form): Work<Form> {
  const onBase = remembered(forms, (h): Form => {
    if (h === forms.zero || base === forms.zero) return h === forms.zero ? base : h;
    if (base.isNumber && h.isNumber) return forms.compact(stacked(base.leftStop, h.leftStop));
    // (x + *m) : *n = x + *(m + n), by the mex rule.
    if (base.compact?.ups === 0n && h.compact?.ups === 0n && h.leftStop.numerator === 0n) {
      return forms.compact(base.leftStop, 0n, base.compact.star + h.compact.star);
    }
    const below = base.isNumber ? numberOptions(forms, base.leftStop) : opened(forms, base);
    const [left, right] = opened(forms, h).map((options, side) => [...below[side], ...options.map(onBase)]);
    return forms.fromOptions(left, right);
  });
  return forms.run(() => onBase(top));
}
