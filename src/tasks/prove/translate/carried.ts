// What a loop carries from one round to the next. A round is run with a new unknown for each number that changes, which
// shows whether it moves by a fixed step or factor.
import { equal, minus, plus, weighted, ZERO } from "../terms/arithmetic.js";
import { not } from "../terms/logic.js";
import { isFormula, mentions, type SmtTerm, variable } from "../terms/term.js";
import type { Machine } from "./machine.js";
import {
  type Cell,
  fixedItems,
  isTerm,
  type Listed,
  listed,
  tupleOf,
  type Unknown,
  type Value,
  withItem,
} from "./values.js";

/** A number that each round multiplies by `factor`, or raises by `step`. With neither, it follows no such rule. */
export interface Progression {
  /** Its value at the start of any round. */
  readonly symbol: SmtTerm;
  readonly from: SmtTerm;
  step?: SmtTerm | undefined;
  factor?: bigint | undefined;
}

/** `a`, with `leaf` in place of each smallest part in which `b` may differ from it. */
export function zipped(a: Value, b: Value, leaf: (a: Value, b: Value) => Value): Value {
  const [ours, theirs] = [a, b].map((side) => (side.kind === "tuple" ? side.fields : fixedItems(side)));
  if (ours && ours.length === theirs?.length) {
    const parts = ours.map((part, at) => zipped(part, theirs[at], leaf));
    return parts.every((part, at) => part === ours[at]) ? a : (a.kind === "tuple" ? tupleOf : listed)(parts);
  }
  if (a.kind === "indexed" && b.kind === "indexed" && b.change) {
    const { base, index } = b.change;
    if (a === base || (a.change?.base === base && a.change.index === index)) {
      const item = zipped(a.at(index), b.at(index), leaf);
      return item === a.at(index) ? a : withItem(a, index, item);
    }
  }
  return leaf(a, b);
}

export function isGrowing(value: Value | undefined): value is Listed {
  return value?.kind === "listed" && value.isPartial === true;
}

function isLonger(before: Value, after: Value): boolean {
  if (before.kind === "indexed")
    return after.kind === "listed" || (after.kind === "indexed" && after.length !== before.length);
  return (
    before.kind === "listed" && after.kind === "listed" && before.items.every((item, at) => item === after.items[at])
  );
}

export class Carried {
  readonly progressions: Progression[] = [];
  /** What each cell that changes holds at the start of any round. A list that only grows holds nothing then. */
  readonly cells = new Map<Cell, Value>();
  /** Something that changes is no progression. */
  hasUnknown = false;
  readonly unknown: Unknown;
  private readonly machine: Machine;
  private readonly start: ReadonlyMap<Cell, Value>;

  constructor(machine: Machine, loop: object) {
    this.machine = machine;
    this.start = new Map(machine.store);
    this.unknown = { kind: "unknown", loop };
  }

  get symbols(): SmtTerm[] {
    return this.progressions.map(({ symbol }) => symbol);
  }

  /** Gives the cells their values for a round. `valueFor` says what a progression is in it. */
  enter(valueFor: (progression: Progression) => Value): void {
    const filledIn = (part: Value): Value => {
      const found = this.progressionOf(part);
      return found ? valueFor(found) : part;
    };
    for (const [cell, value] of this.cells) this.machine.store.set(cell, zipped(value, value, filledIn));
  }

  /** Learns from the store at the end of a round, which started with the symbols. True if more changes than was known. */
  learn(after: ReadonlyMap<Cell, Value>): boolean {
    const { symbols } = this;
    let isNew = false;
    for (const [cell, first] of this.start) {
      const [before, now] = [this.cells.get(cell) ?? first, after.get(cell) as Value];
      if (before === first ? now === first : isGrowing(before) && isGrowing(now)) continue;
      const leaf = (a: Value, b: Value): Value => {
        const known = this.progressionOf(a);
        if (known) classify(known, b, symbols);
        if (known || a === b || a.kind === "unknown") return a;
        if (a === first && cell.name === undefined && isLonger(a, b))
          return { kind: "listed", items: [], isPartial: true };
        this.hasUnknown ||= !isTerm(a) || isFormula(a);
        if (!isTerm(a) || isFormula(a)) return this.unknown;
        const symbol = variable(cell.name ?? "left");
        this.progressions.push({ symbol, from: a });
        return symbol;
      };
      const wanders = now.kind === "indexed" && now.change && mentions(now.change.index, ...symbols);
      const wider = wanders ? leaf(before, now) : zipped(before, now, leaf);
      if (wider !== before) this.cells.set(cell, wider);
      isNew ||= wider !== before;
    }
    return isNew;
  }

  /** Holds the end of a round against what was learned. It is this check that makes the closed forms exact. */
  verify(after: ReadonlyMap<Cell, Value>, valueFor: (progression: Progression) => Value): void {
    const { machine } = this;
    const leaf = (a: Value, b: Value): Value => {
      const own = this.progressionOf(a);
      const before = own ? valueFor(own) : a;
      if (before.kind === "unknown" || (!own && a === b)) return a;
      if (!own || !isTerm(b)) return machine.known(this.unknown);
      const expected = plus(weighted([before as SmtTerm], [own.factor ?? 1n]), own.step ?? ZERO);
      machine.exclude(not(equal(b, expected)), `\`${own.symbol.name}\` may not move alike in every round of this loop`);
      return a;
    };
    for (const [cell, first] of this.start) {
      const [before, now] = [this.cells.get(cell) ?? first, after.get(cell) as Value];
      if (before === first ? now !== first : !isGrowing(before)) zipped(before, now, leaf);
    }
  }

  private progressionOf(value: Value): Progression | undefined {
    return this.progressions.find(({ symbol }) => symbol === value);
  }
}

function classify(progression: Progression, after: Value, symbols: readonly SmtTerm[]): void {
  const { symbol } = progression;
  const step = isTerm(after) ? minus(after, symbol) : undefined;
  const factor = isTerm(after) && after.op === "sum" ? after.weights[0] : 0n;
  progression.step = step && !mentions(step, ...symbols) ? step : undefined;
  progression.factor = factor > 1n && after === weighted([symbol], [factor]) ? factor : undefined;
}
