// Words for the difference between two states that are too long to show whole.
import { sameData } from "./data.js";
import { compare, without } from "./positions.js";
import { inspect, shorten } from "./print.js";
import { isList, type Shape } from "./shapes.js";

const MAX_CHANGES = 8;
const MAX_VALUE = 40;

type Sequence = string | readonly unknown[];

const brief = (value: unknown): string => shorten(inspect(value), MAX_VALUE);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const briefRun = (items: Sequence): string => (items.length === 0 ? "" : brief(items.length === 1 ? items[0] : items));

function replaced(place: string, gone: string, come: string): string {
  const change = gone && come ? `${gone} to ${come}` : gone ? `remove ${gone}` : `add ${come}`;
  return place ? `${place}: ${change}` : change;
}

/** What lies between the common start and the common end of two strings or arrays. */
function splice(from: Sequence, to: Sequence, path: string): string {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && sameData(from[start], to[start])) start++;
  while (start + end < shorter && sameData(from.at(-1 - end), to.at(-1 - end))) end++;
  const [gone, come] = [from, to].map((items) => briefRun(items.slice(start, items.length - end)));
  return replaced(`${path}[${start}]`, gone, come);
}

/** Sorting shifts the items of a multiset, so their places say nothing. */
function exchange(from: readonly unknown[], to: readonly unknown[], path: string): string {
  return replaced(path, briefRun(without(from, to, compare)), briefRun(without(to, from, compare)));
}

function* changes(shape: Shape | undefined, from: unknown, to: unknown, path: string): Generator<string> {
  if (sameData(from, to)) return;
  const field = (name: string): string => (path ? `${path}.${name}` : name);
  if (Array.isArray(from) && Array.isArray(to)) {
    if (shape?.kind === "multiset") return yield exchange(from, to, path);
    if (shape?.kind === "list" && shape.noun === "edge")
      return yield exchange(from.toSorted(compare), to.toSorted(compare), path);
    if (from.length !== to.length) return yield splice(from, to, path);
    for (const [at, item] of from.entries()) {
      if (shape?.kind === "tuple") yield* changes(shape.fields[at], item, to[at], field(shape.names[at]));
      else yield* changes(shape && isList(shape) ? shape.item : undefined, item, to[at], `${path}[${at}]`);
    }
  } else if (isRecord(from) && isRecord(to)) {
    for (const name of Object.keys({ ...from, ...to })) yield* changes(undefined, from[name], to[name], field(name));
  } else if (typeof from === "string" && typeof to === "string" && Math.max(from.length, to.length) > MAX_VALUE / 2) {
    yield splice(from, to, path);
  } else {
    yield replaced(path, brief(from), brief(to));
  }
}

/** The places at which two states differ, as in `alice: 1 to 3, edges[4]: remove [1, 3]`. Empty if there are none. */
export function describeChange(shape: Shape | undefined, from: unknown, to: unknown): string {
  const found: string[] = [];
  for (const change of changes(shape, from, to, "")) {
    if (found.length === MAX_CHANGES) return `${found.join(", ")}, …`;
    found.push(change);
  }
  return found.join(", ");
}
