// Promises about a list's items together: sorted, distinct, or a permutation.
import { drawSkeleton } from "../../rules/draw-structures.js";
import { add, clamp, type Integer } from "../../rules/integer.js";
import { compare } from "../../rules/positions.js";
import type { IntShape, ListShape } from "../../rules/shapes.js";
import type { Items, Repair } from "./repair.js";

export const SORTED: readonly Repair<Items>[] = [1, -1].map((sign) => ({
  stage: "order",
  holds: (items) => items.every((item, at) => at === 0 || sign * compare(items[at - 1], item) <= 0),
  mend: (items) => items.toSorted((a, b) => sign * compare(a, b)),
}));

const keyOf = (item: unknown): unknown => (Array.isArray(item) ? item.map(keyOf).join("\n").concat("\t") : item);
const thinned = (items: Items): Items => [...new Map(items.map((item) => [keyOf(item), item])).values()];

/** How many different numbers `item` allows from `first` on. */
export function roomFrom(first: Integer, item: IntShape): number {
  return Number(item.max ?? Infinity) - Number(first) + 1;
}

/** Equal numbers move apart, so that the list keeps its length where the bounds have room. */
function spread(item: IntShape, items: Items): Items {
  const numbers = items.slice(0, roomFrom(item.min, item)) as Integer[];
  const order = [...numbers.keys()].sort((a, b) => compare(numbers[a], numbers[b]));
  let least = item.min;
  for (const [rank, at] of order.entries()) {
    const most = item.max === undefined ? Infinity : add(item.max, rank + 1 - order.length);
    numbers[at] = clamp(numbers[at], least, most);
    least = add(numbers[at], 1);
  }
  return numbers;
}

function permutation(item: IntShape, first: number): Repair<Items> {
  return {
    stage: "trees",
    holds: (items) => items.toSorted(compare).every((n, at) => n === first + at),
    mend(items, random) {
      const n = Math.min(items.length, roomFrom(first, item));
      return drawSkeleton({ is: "permutation", first, directed: false, acyclic: false }, n, n, random);
    },
  };
}

export function* itemRepairs({ kind, item }: ListShape): Generator<Repair> {
  if (kind === "list") yield* SORTED;
  const distinct: Repair<Items> = {
    stage: "items",
    holds: (items) => thinned(items).length === items.length,
    mend: (items) => (item.kind === "int" ? spread(item, items) : thinned(items)),
  };
  yield distinct;
  if (item.kind !== "int") return;
  for (const first of [0, 1]) if (item.min <= first && roomFrom(first, item) > 0) yield permutation(item, first);
}
