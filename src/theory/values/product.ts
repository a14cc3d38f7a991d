import type { Work } from "../../rules/limits.js";
import { Dyadic, requireBits } from "./dyadic.js";
import type { Forms } from "./forms.js";
import { nimProduct } from "./nim-product.js";
import { MAX_OPENED, opened, remembered, requireFew } from "./recursion.js";
import type { Compact, Form } from "./store.js";

/** This many copies of a switch, and of many other hot games, are a number plus ups plus a nimber. */
const BATCH = 16n;

function product(a: Dyadic, b: Dyadic): Dyadic {
  requireBits(a.bits + b.bits - 1);
  return new Dyadic(a.numerator * b.numerator, a.exponent + b.exponent);
}

/** The sum of n copies of G. */
function multiple(forms: Forms, n: bigint, g: Form): Form {
  const copies = (count: bigint, { number, ups, star }: Compact): Form =>
    forms.compact(product(new Dyadic(count), number), count * ups, count % 2n === 0n ? 0n : star);
  if (g.compact) return copies(n, g.compact);
  const batch = n * n > MAX_OPENED * MAX_OPENED && forms.times(BATCH, g).compact;
  if (batch) return forms.add(copies(n / BATCH, batch), forms.times(n % BATCH, g));
  requireFew(n, "the copies of a game");
  return forms.times(n, g);
}

/**
 * Conway's product: its options are G'·H + G·H' - G'·H', Left's where G' and H' are options of the same side.
 * Beyond numbers and nimbers it depends on the forms, not only on the values; this is that of the canonical forms.
 */
export function times(forms: Forms, first: Form, second: Form): Work<Form> {
  const by = remembered(forms, (g) => remembered(forms, (h) => multiply(g, h)));

  function multiply(g: Form, h: Form): Form {
    if (g.isInteger) return multiple(forms, g.leftStop.numerator, h);
    if (h.isInteger) return multiple(forms, h.leftStop.numerator, g);
    if (g.isNumber && h.isNumber) return forms.compact(product(g.leftStop, h.leftStop));
    const [m, n] = [g, h].map(({ compact, leftStop }) =>
      compact?.ups === 0n && leftStop.numerator === 0n ? compact.star : undefined,
    );
    if (m && n) return forms.compact(Dyadic.ZERO, 0n, nimProduct(m, n));
    const [[gLeft, gRight], [hLeft, hRight]] = [opened(forms, g), opened(forms, h)];
    const options = (gs: readonly Form[], hs: readonly Form[]): Form[] =>
      gs.flatMap((a) => hs.map((b) => forms.add(forms.add(by(a)(h), by(g)(b)), forms.negate(by(a)(b)))));
    return forms.fromOptions(
      [...options(gLeft, hLeft), ...options(gRight, hRight)],
      [...options(gLeft, hRight), ...options(gRight, hLeft)],
    );
  }

  return forms.run(() => by(first)(second));
}
