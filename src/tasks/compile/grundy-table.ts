// The Grundy values of a sum's parts, as a table that a program carries.
import { countAll, extentOfShape, restricted } from "../../explore/extent.js";
import { Fault } from "../../lang/errors.js";
import { literal } from "../../lang/form/build.js";
import { type Expr, INT, listOf, newGlobal, type Type, type Variable } from "../../lang/form/form.js";
import { formOf, sortedSource } from "../../lang/law-source.js";
import { typeOfShape, type Value } from "../../lang/types.js";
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

export interface Table {
  /** The function `grundy`, and the lists that it uses. */
  readonly source: string;
  readonly globals: Readonly<Record<string, Variable>>;
  /** A sentence, if the table stops short of the shape's bounds. */
  readonly shortfall?: string | undefined;
}

function exprOf(value: Value, type: Type): Expr {
  if (typeof value !== "object") return literal(value, type);
  const items = value.map((item, at) =>
    exprOf(item, type.kind === "tuple" ? type.fields[at] : type.kind === "list" ? type.item : type),
  );
  return { kind: "op", op: type.kind === "tuple" ? "tuple" : "list", type, args: items };
}

/** The place of a tuple of numbers in the order of `positionsUpTo`, or -1. */
function placeInBox(sides: readonly IntShape[], numbers: readonly string[]): string {
  const inside = sides.map(({ min, max }, at) => `${numbers[at]} >= ${min} && ${numbers[at]} <= ${max}`);
  const offsets = sides.map(({ min }, at) => `(${numbers[at]} - ${min})`);
  const place = offsets.reduce(
    (before, offset, at) => `(${before} * ${Number(sides[at].max) - Number(sides[at].min) + 1} + ${offset})`,
  );
  return `${inside.join(" && ")} ? ${place} : -1`;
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
  const sides = shape.kind === "tuple" ? shape.fields : [shape];
  const isBox = sides.every((side) => side.kind === "int");
  const numbers = shape.kind === "tuple" ? sides.map((_, at) => `part[${at}]`) : ["part"];
  const wanted = sortedSource(shape, "part") ?? "part";
  const place = isBox
    ? placeInBox(sides as IntShape[], numbers)
    : `countEqual(PARTS, ${wanted}) > 0 ? countBelow(PARTS, ${wanted}) : -1`;
  const source = `function grundy(part) { const place = ${place}; if (place < 0 || $item(GRUNDY, place) < 0) throw "${missing}"; return $item(GRUNDY, place); }`;
  const PARTS = newGlobal("PARTS", exprOf(isBox ? [] : parts, listOf(formOf(typeOfShape(shape)))));
  return { source, shortfall, globals: { PARTS, GRUNDY: newGlobal("GRUNDY", exprOf(values, listOf(INT))) } };
}
