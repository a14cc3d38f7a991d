// The methods of arrays and sets.
import { atMost, less, max, min, plus, ZERO } from "../terms/arithmetic.js";
import { and, choose, exists, given, not, or } from "../terms/logic.js";
import { isInt, type SmtTerm, TRUE } from "../terms/term.js";
import { apply } from "./expressions.js";
import { requireNative } from "./globals.js";
import { copyOf, fixedItems, itemAt, iterate, lengthOf, setItem } from "./lists.js";
import type { Machine } from "./machine.js";
import { exactOf, same, textOf, truthOf, wholeOf } from "./operators.js";
import { boolean, describe, either, type List, number, SOME_TEXT, type Symbolic, UNDEFINED } from "./values.js";

type Method = (machine: Machine, list: List, args: readonly Symbolic[]) => Symbolic;

/** An item's place, as a value that stops the translation only if it is used. */
export function placeValue(place: SmtTerm | undefined): Symbolic {
  return place ? number(place) : { kind: "skipped" };
}

function visitAll(
  machine: Machine,
  list: List,
  callback: Symbolic,
  use: (result: Symbolic, item: Symbolic, place?: SmtTerm) => void,
): void {
  iterate(machine, list, (item, place) => use(apply(machine, callback, [item, placeValue(place), list]), item, place));
}

function pushIf(machine: Machine, test: SmtTerm, list: List, item: Symbolic): void {
  const push = (): Symbolic => {
    machine.push(list, item);
    return UNDEFINED;
  };
  machine.fork(test, push, () => UNDEFINED);
}

/** A method that makes a new array from what a callback gives for each item. */
function collecting(
  collect: (machine: Machine, into: List, result: Symbolic, item: Symbolic, place?: SmtTerm) => void,
): Method {
  return (machine, list, [callback = UNDEFINED]) => {
    const into = machine.list();
    visitAll(machine, list, callback, (result, item, place) => collect(machine, into, result, item, place));
    return into;
  };
}

function flattenInto(machine: Machine, into: List, value: Symbolic): void {
  machine.each(value, (part) => {
    if (part.kind === "skipped" || (part.kind === "list" && part.type === "holes")) {
      machine.refuse(`this flattens ${describe(part)}`);
    }
    if (part.kind === "list" && part.type === "array") iterate(machine, part, (item) => machine.push(into, item));
    else machine.push(into, part);
    return UNDEFINED;
  });
}

interface Search {
  readonly found: SmtTerm;
  readonly item: Symbolic;
  readonly place: Symbolic;
}

/** The first item that passes `test`. The real search stops there, so the test may have no effect. */
function search(machine: Machine, list: List, test: (item: Symbolic, place: SmtTerm | undefined) => SmtTerm): Search {
  const origin = machine.path;
  const depth = machine.regions.length;
  const hits: Search[] = [];
  machine.within({ kind: "speculative", counters: [] }, () =>
    iterate(machine, list, (item, place) => {
      const counters = machine.regions.slice(depth).flatMap((open) => open.counters);
      const found = exists(counters, and(given(origin, machine.path), test(item, place)));
      hits.push({ found, item, place: placeValue(place) });
    }),
  );
  const first = (pick: (hit: Search) => Symbolic, otherwise: Symbolic): Symbolic =>
    list.ordered ? hits.reduceRight((rest, hit) => either(hit.found, pick(hit), rest), otherwise) : { kind: "skipped" };
  return {
    found: or(...hits.map((hit) => hit.found)),
    item: first((hit) => hit.item, UNDEFINED),
    place: first((hit) => hit.place, number(-1)),
  };
}

function searching(machine: Machine, list: List, [callback = UNDEFINED]: readonly Symbolic[], wanted = true): Search {
  return search(machine, list, (item, place) => {
    const passes = truthOf(machine, apply(machine, callback, [item, placeValue(place), list]));
    return wanted ? passes : not(passes);
  });
}

function seeking(machine: Machine, list: List, args: readonly Symbolic[]): Search {
  if (args.length !== 1) machine.refuse("a search from a given place is not modelled");
  return search(machine, list, (item) => same(machine, item, args[0]));
}

function fixedNumber(machine: Machine, value: Symbolic): number {
  const term = wholeOf(machine, value);
  return isInt(term) ? Number(term.value) : machine.refuse("this needs a number that is the same at every position");
}

function replaceItems(machine: Machine, list: List, values: readonly Symbolic[]): Symbolic {
  for (const [at, value] of values.entries()) setItem(machine, list, number(at), value);
  return list;
}

/** Sorts numbers by a comparator that is plainly `a - b` or `b - a`. */
function sortedItems(machine: Machine, list: List, [comparator]: readonly Symbolic[]): Symbolic[] {
  const { params, body } = comparator?.kind === "function" ? comparator.node : { params: [], body: undefined };
  const names = (nodes: readonly { type: string }[]): string => nodes.map((node) => "name" in node && node.name).join();
  const operands = body?.type === "BinaryExpression" && body.operator === "-" ? [body.left, body.right] : [];
  const ascending = names(operands) === names(params);
  const plain = operands.length === 2 && params.every((param) => param.type === "Identifier");
  if (!plain || (!ascending && names(operands.toReversed()) !== names(params))) {
    machine.refuse("sorting is modelled only by (a, b) => a - b, or b - a");
  }
  const terms = fixedItems(machine, list).map((item) => exactOf(machine, number(wholeOf(machine, item, false))));
  for (let end = terms.length - 1; end > 0; end--) {
    for (let at = 0; at < end; at++) terms.splice(at, 2, min(terms[at], terms[at + 1]), max(terms[at], terms[at + 1]));
  }
  return (ascending ? terms : terms.reverse()).map((term) => number(term));
}

function reduce(machine: Machine, list: List, [callback = UNDEFINED, ...initial]: readonly Symbolic[]): Symbolic {
  const first = initial.length > 0 ? initial[0] : fixedItems(machine, list)[0];
  const total = machine.cell(first ?? machine.refuse("this reduces an empty array"));
  iterate(machine, list, (item, place) => {
    if (initial.length === 0 && place === ZERO) return;
    const before = total.value ?? UNDEFINED;
    const next = apply(machine, callback, [before, item, placeValue(place), list]);
    total.value = either(machine.noteWrite(total), next, before);
  });
  return total.value ?? UNDEFINED;
}

function listing(pick: (machine: Machine, item: Symbolic, place: Symbolic) => Symbolic): Method {
  return (machine, list) => {
    const iterator = machine.list([], "iterator");
    iterate(machine, list, (item, place) => machine.push(iterator, pick(machine, item, placeValue(place)), place));
    // A real iterator reads the array as it goes.
    list.frozen = true;
    // One that is used up where it is made can be in no constant, so it may be read while the module loads.
    const use = machine.node && machine.scopes.parentOf(machine.node).type;
    return use === "SpreadElement" || use === "ForOfStatement" ? { ...iterator, lasting: false } : iterator;
  };
}

function fromEnd(machine: Machine, list: List, index: Symbolic = number(0)): SmtTerm {
  const term = exactOf(machine, index);
  return choose(less(term, ZERO), plus(term, lengthOf(machine, list)), term);
}

const ARRAY_METHODS: Readonly<Record<string, Method>> = {
  map: collecting((machine, into, result, _item, place) => machine.push(into, result, place)),
  filter: collecting((machine, into, result, item) => pushIf(machine, truthOf(machine, result), into, item)),
  flatMap: collecting(flattenInto),
  forEach(machine, list, [callback = UNDEFINED]) {
    visitAll(machine, list, callback, () => undefined);
    return UNDEFINED;
  },
  flat(machine, list, args) {
    if (args.length > 0 && fixedNumber(machine, args[0]) !== 1) machine.refuse("only one level is flattened");
    const into = machine.list();
    iterate(machine, list, (item) => flattenInto(machine, into, item));
    return into;
  },
  concat(machine, list, args) {
    const into = machine.list();
    for (const part of [list, ...args]) flattenInto(machine, into, part);
    return into;
  },
  some: (machine, list, args) => boolean(searching(machine, list, args).found),
  every: (machine, list, args) => boolean(not(searching(machine, list, args, false).found)),
  find: (machine, list, args) => searching(machine, list, args).item,
  findIndex: (machine, list, args) => searching(machine, list, args).place,
  includes: (machine, list, args) => boolean(seeking(machine, list, args).found),
  indexOf: (machine, list, args) => seeking(machine, list, args).place,
  reduce,
  keys: listing((_machine, _item, place) => place),
  values: listing((_machine, item) => item),
  entries: listing((machine, item, place) => machine.list([place, item])),
  at: (machine, list, [index]) => itemAt(machine, list, fromEnd(machine, list, index)),
  with(machine, list, [index, value = UNDEFINED]) {
    const copy = copyOf(machine, list);
    setItem(machine, copy, number(fromEnd(machine, list, index)), value);
    return copy;
  },
  slice(machine, list, args) {
    if (args.length === 0) return copyOf(machine, list);
    const [start, end] = args.map((arg) => exactOf(machine, arg));
    const bound = (term: SmtTerm): SmtTerm =>
      atMost(ZERO, term) === TRUE ? term : fromEnd(machine, list, number(term));
    const [low, high] = [bound(start), end && bound(end)];
    const into = machine.list();
    iterate(machine, list, (item, place) => {
      const at = place ?? machine.refuse("this needs the order of items that an unbounded loop made");
      pushIf(machine, and(atMost(low, at), high ? less(at, high) : TRUE), into, item);
    });
    return into;
  },
  toSpliced(machine, list, [start, count, ...added]) {
    const values = fixedItems(machine, list);
    return machine.list(
      values.toSpliced(fixedNumber(machine, start ?? UNDEFINED), fixedNumber(machine, count ?? UNDEFINED), ...added),
    );
  },
  fill(machine, list, args) {
    if (args.length !== 1 || machine.noteWrite(list) !== TRUE) machine.refuse("this use of `fill` is not modelled");
    list.items = list.items.map((item) => ({ ...item, value: args[0] }));
    list.type = "array";
    return list;
  },
  toReversed: (machine, list) => machine.list(fixedItems(machine, list).reverse()),
  reverse: (machine, list) => replaceItems(machine, list, fixedItems(machine, list).reverse()),
  toSorted: (machine, list, args) => machine.list(sortedItems(machine, list, args)),
  sort: (machine, list, args) => replaceItems(machine, list, sortedItems(machine, list, args)),
  join: text,
  toString: text,
};

function text(machine: Machine, list: List, args: readonly Symbolic[]): Symbolic {
  for (const part of [list, ...args]) textOf(machine, part);
  return SOME_TEXT;
}

/** Once a loop has filled a set, it only says which items there are, so a repeated one does no harm. */
function add(machine: Machine, set: List, [value = UNDEFINED]: readonly Symbolic[]): Symbolic {
  const item = number(wholeOf(machine, value, false));
  const counted = set.ordered && machine.regionsSince(set).length === 0;
  pushIf(machine, counted ? not(seeking(machine, set, [item]).found) : TRUE, set, item);
  return set;
}

export function callMethod(machine: Machine, list: List, name: string, given: List): Symbolic {
  if (list.type === "set" && (name === "has" || name === "add")) {
    requireNative(Set.prototype, name, `Set's \`${name}\``);
    const args = fixedItems(machine, given);
    return name === "add" ? add(machine, list, args) : boolean(seeking(machine, list, args).found);
  }
  const allowed = list.type === "array" || (list.type === "holes" && (name === "fill" || name === "keys"));
  if (!allowed || !(name === "push" || Object.hasOwn(ARRAY_METHODS, name))) {
    machine.refuse(`\`${name}\` of ${describe(list)} is not modelled`);
  }
  requireNative(Array.prototype, name, `the array method \`${name}\``);
  if (name !== "push") return ARRAY_METHODS[name](machine, list, fixedItems(machine, given));
  // What is pushed after or beside other items has no place of its own.
  iterate(machine, given, (item) => machine.push(list, item));
  return { kind: "skipped" };
}
