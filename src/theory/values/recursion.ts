// What the functions that walk a canonical form share.
import { LimitError } from "../../rules/errors.js";
import { shorten } from "../../rules/print.js";
import { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import type { Form } from "./store.js";
import { Postponed } from "./trampoline.js";

export type Sides = readonly [left: readonly Form[], right: readonly Form[]];

/** The largest n for which `n`, `^n` or `1/2^n` is walked option by option. */
export const MAX_OPENED = 1000n;
/** `*n` has n options a side, and a walk compares them in pairs. */
const MAX_OPENED_STAR = 100n;
const ENTRY_BYTES = 100;

/** `compute`, which may call the result, made to run once a form and at any depth. Call it inside `forms.run`. */
export function remembered<T>(forms: Forms, compute: (g: Form) => T): (g: Form) => T {
  const known = new Map<Form, T>();
  return function recall(g: Form): T {
    forms.trampoline.tick();
    if (known.has(g)) return known.get(g) as T;
    if (!forms.trampoline.enter()) throw new Postponed(() => recall(g));
    const result = compute(g);
    forms.reserve(ENTRY_BYTES);
    known.set(g, result);
    forms.trampoline.leave();
    return result;
  };
}

/** Refuses a walk through `count` of something, if that is too many. */
export function requireFew(count: bigint, what: string, most = MAX_OPENED): void {
  if (-most <= count && count <= most) return;
  const asked = shorten(String(count < 0n ? -count : count), 30);
  throw new LimitError("size", `this needs ${what} one by one: there are ${asked}, and the limit is ${most}`);
}

/** The canonical options of a number: m/2^k = {(m-1)/2^k | (m+1)/2^k}, and an integer has only the one nearer 0. */
export function numberOptions(forms: Forms, { numerator, exponent }: Dyadic): Sides {
  const side = (step: bigint): Form[] =>
    exponent > 0 || numerator * step < 0n ? [forms.compact(new Dyadic(numerator + step, exponent))] : [];
  return [side(-1n), side(1n)];
}

/** The options of any canonical form, a number too, for a walk that goes on through all of them. */
export function opened(forms: Forms, g: Form): Sides {
  if (g.isNumber) {
    const { numerator, exponent } = g.leftStop;
    if (exponent > 0) requireFew(BigInt(exponent), "the binary places of a number");
    else requireFew(numerator, "the moves in an integer");
    return numberOptions(forms, g.leftStop);
  }
  requireFew(g.compact?.star ?? 0n, "the options of a nimber", MAX_OPENED_STAR);
  requireFew(g.compact?.ups ?? 0n, "the ups or downs of a value");
  return [forms.left(g), forms.right(g)];
}
