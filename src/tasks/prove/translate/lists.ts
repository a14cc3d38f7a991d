// Arrays, sets and generators' values, as items that are each there under a condition.
import { atMost, equal, indicator, less, lookUp, minus, plus, ZERO } from "../terms/arithmetic.js";
import { and, not, or } from "../terms/logic.js";
import { Substitution } from "../terms/substitute.js";
import { int, isInt, type SmtTerm, TRUE, variable } from "../terms/term.js";
import { LONG, type Machine } from "./machine.js";
import { exactOf, isIndex, wholeOf } from "./operators.js";
import { describe, either, freeze, type Item, type List, number, type Symbolic, UNDEFINED } from "./values.js";

const MAX_LISTED = 12;
const MAX_LISTED_IF_FIXED = 64;

function orderedItems(machine: Machine, list: List): readonly Item[] {
  machine.noteRead(list);
  if (!list.ordered) machine.refuse("this needs the order or the number of items that an unbounded loop made");
  return list.items;
}

/** The values of a list whose length is the same at every position. */
export function fixedItems(machine: Machine, list: List): Symbolic[] {
  const items = orderedItems(machine, list);
  if (items.some((item) => item.guard !== TRUE)) machine.refuse("this needs an array whose length is fixed");
  return items.map((item) => item.value);
}

/** For each item, how many are before it; and last, how many there are. */
function placesOf(items: readonly Item[]): SmtTerm[] {
  const places = [ZERO];
  for (const { guard } of items) places.push(plus(places[places.length - 1], indicator(guard)));
  return places;
}

export function lengthOf(machine: Machine, list: List): SmtTerm {
  return placesOf(orderedItems(machine, list)).at(-1) ?? ZERO;
}

export function itemAt(machine: Machine, list: List, index: SmtTerm): Symbolic {
  const items = orderedItems(machine, list);
  if (items.every((item) => item.guard === TRUE)) {
    if (isInt(index)) return items[Number(index.value)]?.value ?? UNDEFINED;
    const numbers = items.flatMap(({ value }) => (value.kind === "number" ? [value.term] : []));
    if (numbers.length > 0 && numbers.length === items.length) {
      return either(isIndex(index, int(items.length)), number(lookUp(numbers, index)), UNDEFINED);
    }
  }
  const places = placesOf(items);
  return items.reduceRight<Symbolic>(
    (rest, { guard, value }, at) => either(and(guard, equal(places[at], index)), value, rest),
    UNDEFINED,
  );
}

export function setItem(machine: Machine, object: Symbolic, key: Symbolic, value: Symbolic): void {
  machine.each(object, (list) => {
    if (list.kind !== "list" || list.type !== "array") machine.refuse(`changing ${describe(list)} is not modelled`);
    const index = wholeOf(machine, key, false);
    const values = fixedItems(machine, list);
    const when = machine.noteWrite(list);
    machine.exclude(not(isIndex(index, int(values.length))), "this may write past the end of the array");
    list.items = values.map((old, at) => ({
      guard: TRUE,
      counters: [],
      value: either(and(when, equal(index, int(at))), value, old),
    }));
    return UNDEFINED;
  });
}

/** A copy of `value` in which the counters are others. Both are frozen, since they stand for the same arrays. */
function renamed(machine: Machine, value: Symbolic, substitution: Substitution): Symbolic {
  const { apply } = substitution;
  const inner = (part: Symbolic): Symbolic => renamed(machine, part, substitution);
  machine.step();
  switch (value.kind) {
    case "number":
    case "boolean":
      return { kind: value.kind, term: apply(value.term) };
    case "ratio":
      return { kind: "ratio", top: apply(value.top), bottom: apply(value.bottom) };
    case "choice":
      return {
        kind: "choice",
        cases: value.cases.map((item) => ({ guard: apply(item.guard), value: inner(item.value) })),
      };
    case "move":
      return { kind: "move", to: inner(value.to) };
    case "object":
      return { kind: "object", fields: new Map([...value.fields].map(([key, field]) => [key, inner(field)])) };
    case "list":
      machine.noteRead(value);
      return { ...value, frozen: true, items: value.items.map((item) => renamedItem(machine, item, substitution)) };
    case "function":
    case "game":
      return machine.refuse("a function made in an unbounded loop is not modelled");
    default:
      return value;
  }
}

function renamedItem(machine: Machine, item: Item, outer: Substitution): Item {
  const [counters, substitution] = outer.renaming(item.counters);
  freeze(item.value);
  const value = renamed(machine, item.value, substitution);
  return {
    counters,
    value,
    guard: substitution.apply(item.guard),
    place: item.place && substitution.apply(item.place),
  };
}

function iterateList(machine: Machine, list: List, visit: (item: Symbolic, place: SmtTerm | undefined) => void): void {
  machine.noteRead(list);
  const { items, ordered } = list;
  const places = ordered ? placesOf(items) : [];
  const visitItem = ({ guard, value }: Item, place: SmtTerm | undefined): void => {
    const arm = (): Symbolic => {
      visit(value, place);
      return UNDEFINED;
    };
    machine.fork(guard, arm, () => UNDEFINED);
  };
  if (list.type === "iterator") {
    // An iterator can be gone through once only.
    if (list.spent || list.lasting || machine.regionsSince(list).length > 0) {
      machine.refuse("an iterator may be used twice here");
    }
    list.spent = true;
  }
  list.readers++;
  try {
    for (const [at, item] of items.entries()) {
      if (ordered) visitItem(item, item.place ?? places[at]);
      else {
        const copy = item.counters.length > 0 ? renamedItem(machine, item, new Substitution()) : item;
        machine.within({ kind: "loop", counters: copy.counters }, () => visitItem(copy, copy.place));
      }
    }
  } finally {
    list.readers--;
  }
}

/** Runs `visit` for each item, under the condition that it is there. Its place is given where it is known. */
export function iterate(
  machine: Machine,
  value: Symbolic,
  visit: (item: Symbolic, place: SmtTerm | undefined) => void,
): void {
  machine.each(value, (list) => {
    if (list.kind !== "list") machine.refuse(`this goes through ${describe(list)}`);
    iterateList(machine, list, visit);
    return UNDEFINED;
  });
}

/** Pushes all the items of `source`. */
export function appendAll(machine: Machine, list: List, source: Symbolic): void {
  const alone = list.items.length === 0 && source.kind === "list" && machine.regionsSince(list).length === 0;
  iterate(machine, source, (item, place) => machine.push(list, item, alone ? place : undefined));
}

export function copyOf(machine: Machine, source: Symbolic): List {
  const list = machine.list();
  appendAll(machine, list, source);
  return list;
}

/** The first `count` items, as a pattern takes them. */
export function unpack(machine: Machine, value: Symbolic, count: number): Symbolic[] {
  const indices = Array.from({ length: count }, (_, index) => int(index));
  return indices.map((index) =>
    machine.each(value, (list) =>
      list.kind === "list" && list.type === "array"
        ? itemAt(machine, list, index)
        : machine.refuse(`this takes ${describe(list)} apart`),
    ),
  );
}

export function itemsFrom(machine: Machine, value: Symbolic, start: number): Symbolic {
  return machine.each(value, (list) =>
    list.kind === "list" && list.type === "array"
      ? machine.list(fixedItems(machine, list).slice(start))
      : machine.refuse(`this takes ${describe(list)} apart`),
  );
}

/** An array of `length` times undefined; none if that is negative. */
export function blanks(machine: Machine, length: SmtTerm): List {
  const list = machine.list();
  const most = isInt(length) ? MAX_LISTED_IF_FIXED : MAX_LISTED;
  if (atMost(length, int(most)) === TRUE) {
    for (let place = 0; place < most; place++) {
      const guard = less(int(place), length);
      if (guard.op !== "false") list.items.push({ guard, counters: [], value: UNDEFINED, place: int(place) });
    }
    return list;
  }
  machine.exclude(less(int(LONG), length), "this array is long", { kind: "long" });
  const place = variable("i");
  const guard = isIndex(place, length);
  const counter = {
    variable: place,
    from: ZERO,
    step: 1n,
    proceeds: and(machine.path, less(place, minus(length, int(1)))),
  };
  list.items.push({ guard, counters: [counter], value: UNDEFINED, place });
  list.ordered = false;
  return list;
}

/** The distinct items of `source`, which must be numbers. */
export function setOf(machine: Machine, source: Symbolic): List {
  const set = copyOf(machine, source);
  if (set.items.some((item) => item.value.kind !== "number")) machine.refuse("only a set of whole numbers is modelled");
  const terms = set.items.map((item) => wholeOf(machine, item.value));
  if (set.ordered) for (const item of set.items) exactOf(machine, item.value);
  const repeats = (at: number): SmtTerm =>
    or(...set.items.slice(0, at).map(({ guard }, earlier) => and(guard, equal(terms[earlier], terms[at]))));
  set.items = set.items.map((item, at) => ({
    ...item,
    place: undefined,
    guard: set.ordered ? and(item.guard, not(repeats(at))) : item.guard,
  }));
  set.type = "set";
  return set;
}
