import { nearWords } from "../io/near-words.js";
import { OVERLOADS } from "./functions.js";
import type { Span } from "./tree.js";

/** Other spellings of functions, from JavaScript, C++ and Python. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ["toReversed", "reversed"],
  ["reverse", "reversed"],
  ["len", "length"],
  ["lowbit", "lowBit"],
  ["Number", "digit"],
]);

const INSTEAD: ReadonlyMap<string, string> = new Map([
  ["sort", "sorted(a) is ascending, and reversed(sorted(a)) descending"],
  ["toSorted", "sorted(a) is ascending, and reversed(sorted(a)) descending"],
  ["round", "use floor or ceil"],
  ["trunc", "use floor or ceil"],
  ["find", "use a[a.findIndex(…)]"],
  ["size", "use a.length"],
  ["all", "use a.every((v) => …)"],
  ["any", "use a.some((v) => …)"],
  ["sqrt", "a root stands only inside floor or ceil, as in floor(sqrt(n))"],
  ["log2", "write floor(log2(n)) or bitLength(n)"],
]);

/** What may have been meant by an unknown function, as the end of a message. */
export function nearest(name: string): string {
  const advice = INSTEAD.get(name);
  if (advice) return `; ${advice}`;
  const known = ["floor", "ceil", ...OVERLOADS.keys()];
  const alike = nearWords(name, known);
  return alike.length > 0 ? `; did you mean ${alike.join(" or ")}?` : `; there are ${known.join(", ")}`;
}

/** Something legal that is likely not what was meant. */
export interface Warning {
  readonly message: string;
  readonly at: Span;
}
