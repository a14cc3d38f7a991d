// Bounds on a term that its form shows.
import { conjuncts } from "./logic.js";
import { absolute, floorQuotient, greater, isInt, lesser, type SmtTerm } from "./term.js";

export type Range = readonly [low: bigint, high: bigint];

/** What is known of terms, and of some unknowns to begin with. */
export type Ranges = WeakMap<SmtTerm, Range | undefined>;

const EVERYWHERE: Ranges = new WeakMap();

/** Without `known`, the bounds hold whatever the unknowns are. */
export function rangeOf(term: SmtTerm, known = EVERYWHERE): Range | undefined {
  if (!known.has(term)) known.set(term, findRange(term, known));
  return known.get(term);
}

function findRange({ op, args, value, weights }: SmtTerm, known: Ranges): Range | undefined {
  const of = (index: number): Range | undefined => rangeOf(args[index], known);
  const divisor = args[1] && isInt(args[1]) ? args[1].value : 0n;
  if (op === "residue") return [0n, divisor - 1n];
  if (op === "remainder" && divisor !== 0n) {
    const most = absolute(divisor) - 1n;
    return [(of(0)?.[0] ?? -1n) < 0n ? -most : 0n, most];
  }
  if (op === "quotient" && divisor > 0n) {
    const whole = of(0);
    return whole && [floorQuotient(whole[0], divisor), floorQuotient(whole[1], divisor)];
  }
  if (op === "if" || op === "min" || op === "max") {
    const [a, b] = [of(args.length - 2), of(args.length - 1)];
    const [low, high] = [op === "max" ? greater : lesser, op === "min" ? lesser : greater];
    return a && b && [low(a[0], b[0]), high(a[1], b[1])];
  }
  if (op !== "int" && op !== "sum") return undefined;
  let [low, high] = [value, value];
  for (const [index, weight] of weights.entries()) {
    const range = of(index);
    if (!range) return undefined;
    low += weight * range[weight > 0n ? 0 : 1];
    high += weight * range[weight > 0n ? 1 : 0];
  }
  return [low, high];
}

/** The bounds that `formula` plainly puts on its unknowns, directly or through comparisons of one with another. */
export function rangesWhere(formula: SmtTerm): Ranges {
  const [lows, highs] = [new Map<SmtTerm, bigint>(), new Map<SmtTerm, bigint>()];
  const orders = conjuncts(formula).flatMap((part): [SmtTerm, SmtTerm, bigint][] => {
    const { op, args } = part.op === "not" ? part.args[0] : part;
    if (op === "==" && part.op !== "not")
      return [
        [args[0], args[1], 0n],
        [args[1], args[0], 0n],
      ];
    return op === "<=" ? [part.op === "not" ? [args[1], args[0], 1n] : [args[0], args[1], 0n]] : [];
  });
  for (const _ of orders) {
    for (const [below, above, gap] of orders) {
      const [low, high] = [isInt(below) ? below.value : lows.get(below), isInt(above) ? above.value : highs.get(above)];
      if (low !== undefined) lows.set(above, greater(low + gap, lows.get(above) ?? low + gap));
      if (high !== undefined) highs.set(below, lesser(high - gap, highs.get(below) ?? high - gap));
    }
  }
  const both = [...lows].filter(([term]) => term.op === "variable" && highs.has(term));
  return new WeakMap(both.map(([term, low]) => [term, [low, highs.get(term) as bigint]]));
}
