// The Grundy values of a sum's parts, as a table that an emitted program carries.
import { field, sortingOf, type Table } from "../../backends/unit.js";
import { countAll, extentOfShape, restricted } from "../../explore/extent.js";
import { Fault } from "../../lang/errors.js";
import { apply, constant, reference, type Scope, type Term } from "../../lang/terms.js";
import { BOOL, fieldsOf, INT, listOf, type Type, typeOfShape, type Value } from "../../lang/types.js";
import { countPositions, positionsUpTo } from "../../rules/enumerate.js";
import { InputError, LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget } from "../../rules/limits.js";
import { compare } from "../../rules/positions.js";
import { counted } from "../../rules/print.js";
import type { IntShape, Shape } from "../../rules/shapes.js";
import { partValues } from "../check/part-values.js";

/** About 40 kB of source, which judges accept. */
const USUAL_ENTRIES = 10_000;
const MAX_ENTRIES = 1_000_000;

function termOf(value: Value, type: Type): Term {
  if (typeof value !== "object") return constant(value);
  const types = fieldsOf(type);
  const items = value.map((item, index) => termOf(item, type.kind === "list" ? type.item : (types as Type[])[index]));
  return apply("array", type, items);
}

/** The place of a tuple of numbers in the order of `positionsUpTo`. */
function placeInBox(sides: readonly IntShape[], numbers: readonly Term[]): Term {
  const number = (op: "+" | "-" | "*", left: Term, right: Term): Term => apply(op, INT, [left, right]);
  const inside = sides.flatMap(({ min, max = 0 }, at) => [
    apply(">=", BOOL, [numbers[at], constant(min)]),
    apply("<=", BOOL, [numbers[at], constant(max)]),
  ]);
  const offsets = sides.map(({ min }, at) => (min === 0 ? numbers[at] : number("-", numbers[at], constant(min))));
  const width = ({ min, max }: IntShape): Term => constant(Number(max) - Number(min) + 1);
  const place = offsets.reduce((before, offset, at) => number("+", number("*", before, width(sides[at])), offset));
  return apply("?:", INT, [inside.reduce((left, right) => apply("&&", BOOL, [left, right])), place, constant(-1)]);
}

/** The part's shape, cut down if need be to what a table can hold. */
function tabled(shape: Shape, to: number | undefined): Shape {
  const extent = extentOfShape(restricted(shape, { to }));
  if (extent.to === Infinity || extent.length === Infinity) {
    const fix = extent.length === Infinity ? "give its lists a maxLength" : "give its numbers a max, or pass --to N";
    throw new InputError(`grundy() is written out as a table, so the part must be bounded: ${fix}`);
  }
  let most = to ?? Math.min(extent.to, USUAL_ENTRIES);
  while (to === undefined && most > 1 && countPositions(shape, { ...extent, to: most }) > USUAL_ENTRIES) most--;
  const cut = restricted(shape, { to: most });
  if (countAll(cut) <= MAX_ENTRIES) return cut;
  throw new LimitError(
    "size",
    `the table of grundy() would have more than ${counted(MAX_ENTRIES, "value")}. Try a smaller --to.`,
  );
}

export async function tableOf(game: AnyGame, to: number | undefined, budget: Budget): Promise<Table> {
  const valueAt = partValues(game, budget, { steps: Infinity, check: () => budget.check() });
  const whole = (game.part as AnyGame).position;
  const shape = tabled(whole, to);
  const extent = extentOfShape(shape);
  const parts = [...positionsUpTo(shape, extent)].sort(compare) as Value[];
  const values: number[] = [];
  for (const part of parts) {
    budget.report(values.length, "Grundy values", parts.length);
    if (budget.due) await budget.pause();
    try {
      values.push(valueAt(part));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (error.tooLarge) throw new LimitError("size", error.reason);
      values.push(-1);
    }
  }
  const cut = extent.to < extentOfShape(whole).to;
  const shortfall = cut
    ? `The table of Grundy values covers numbers up to ${extent.to}; a larger part is an error.`
    : undefined;
  const missing = `this part has no Grundy value${cut ? `, or is past ${extent.to}, where the table ends` : ""}`;
  const variable = { name: "part", type: typeOfShape(shape) };
  const part = reference(variable);
  const placed = (body: Term): Scope => ({ params: [variable], shared: [], body });
  const sides = shape.kind === "tuple" ? shape.fields : [shape];
  if (sides.every((side) => side.kind === "int")) {
    const numbers = shape.kind === "tuple" ? sides.map((_, index) => field(part, index)) : [part];
    return { values, missing, shortfall, place: placed(placeInBox(sides as IntShape[], numbers)) };
  }
  const all = { name: "PARTS", type: listOf(variable.type) };
  const args = [reference(all), sortingOf(shape, part) ?? part];
  const listed = apply(">", BOOL, [apply("countEqual", INT, args), constant(0)]);
  const place = placed(apply("?:", INT, [listed, apply("countBelow", INT, args), constant(-1)]));
  return { values, missing, shortfall, place, parts: { variable: all, term: termOf(parts, all.type) } };
}
