// Positions as a judge's input.
import { InputError, RulesError } from "../../rules/errors.js";
import { type FieldItem, type Format, standardFormat, usesOf } from "../../rules/format.js";
import type { AnyGame } from "../../rules/game.js";
import { ask } from "../../rules/guard.js";
import { shorten, toJson } from "../../rules/print.js";
import { isList, type Shape } from "../../rules/shapes.js";
import { isSingle, type JudgeOptions, judgingOf } from "./layout.js";

type Items = readonly unknown[];

const LONG_LIST = 200;
const [SPACE, ZERO] = [32, 48];

function word(text: string): string {
  return /^[^\s"]\S*$/.test(text) ? text : toJson(text);
}

/** `join` makes a string of each number first, which takes several times as long on a long list. */
function spaced(numbers: Items): string {
  if (numbers.length < LONG_LIST) return numbers.join(" ");
  const bytes = new Uint8Array(11 * numbers.length);
  let at = bytes.length;
  for (let index = numbers.length - 1; index >= 0; index--) {
    const number = numbers[index];
    if (typeof number !== "number" || (number | 0) !== number || number < 0) return numbers.join(" ");
    let rest = number | 0;
    do {
      const tens = (rest / 10) | 0;
      bytes[--at] = ZERO + rest - 10 * tens;
      rest = tens;
    } while (rest > 0);
    bytes[--at] = SPACE;
  }
  return new TextDecoder().decode(bytes.subarray(at + 1));
}

function valueAt({ path, column }: FieldItem, position: unknown): unknown {
  const value = path.reduce((inner, at) => (inner as Items)[at], position);
  return column === undefined ? value : (value as Items[]).map((tuple) => tuple[column]);
}

/** A value whose first `sized` lengths are known already. It is text that shares its line, or lines of its own. */
function spelled(shape: Shape, value: unknown, sized: number): string | string[] {
  if (shape.kind === "int") return String(value);
  if (shape.kind === "text") return sized > 0 && value === "" ? "" : word(value as string);
  if (sized === 0) return linesOf(standardFormat(shape), value);
  if (!isList(shape)) return (value as string[]).map(word);
  const items = value as Items;
  return shape.item.kind === "int" ? spaced(items) : items.flatMap((item) => spelled(shape.item, item, sized - 1));
}

function countOf({ items }: Format, source: number, position: unknown): string {
  for (const { field, side } of usesOf(items, source)) {
    const [value, { times, plus }] = [valueAt(field, position) as Items[], field.lengths[side]];
    // A list with no rows shows no width.
    if (side === 0 || value.length > 0) return String(((side === 0 ? value : value[0]).length - plus) / times);
  }
  return "1";
}

function linesOf(format: Format, position: unknown): string[] {
  const lines: (string | string[])[] = [];
  let isOpen = false;
  for (const [at, item] of format.items.entries()) {
    const text =
      item.is === "count"
        ? countOf(format, at, position)
        : spelled(item.shape, valueAt(item, position), item.lengths.length);
    if (isOpen && !format.breaks.has(at) && typeof text === "string")
      lines.push([lines.pop(), text].filter(Boolean).join(" "));
    else lines.push(text);
    isOpen = typeof text === "string";
  }
  return lines.flat();
}

function braces(shape: Shape, value: unknown): string {
  const items = value as readonly Items[];
  if (shape.kind === "tuple") return shape.fields.map((field, at) => braces(field, items[at])).join("\n");
  if (!isList(shape)) return String(value);
  if (shape.item.kind !== "tuple") return `{${items}}`;
  return shape.item.fields.map((_, at) => `{${items.map((item) => item[at])}}`).join("\n");
}

export function writeCase(game: AnyGame, position: unknown): string {
  const { read, write, format } = judgingOf(game);
  if (write) return String(ask("judge.write", position, () => write(structuredClone(position)))).replace(/\n$/, "");
  if (read) throw new RulesError("judge has a read but no write, so no input can be made for it", { rule: "judge" });
  return format ? linesOf(format, position).join("\n") : braces(game.position, position);
}

/** Whether a case would be taken for the words after the last one. */
export function readsAsEnd(game: AnyGame, position: unknown): boolean {
  const { until } = judgingOf(game);
  const words = until.length > 0 ? writeCase(game, position).trim().split(/\s+/, until.length) : [];
  return until.length > 0 && words.every((own, at) => own === until[at]);
}

/** The judge's input that holds `positions`, with a final line break. */
export function writeCases(game: AnyGame, positions: readonly unknown[], options: JudgeOptions = {}): string {
  return inputPieces(game, positions, options).join("");
}

/** The same in pieces, each of which ends a line. */
export function inputPieces(game: AnyGame, positions: readonly unknown[], options: JudgeOptions): string[] {
  const [{ counted, until }, single] = [judgingOf(game), isSingle(game, options)];
  if (single && positions.length !== 1) {
    throw new InputError(`an input with no count holds one case, not ${positions.length}`);
  }
  const cases = positions.map((position) => writeCase(game, position));
  if (single) return [`${cases[0]}\n`];
  const end = positions.findIndex((position) => readsAsEnd(game, position));
  if (end >= 0) throw new InputError(`the case ${shorten(toJson(cases[end]))} would be read as the end of the input`);
  const lines = [...(counted ? [cases.length] : []), ...cases, ...(until.length > 0 ? [until.join(" ")] : [])];
  return lines.map((line) => `${line}\n`);
}
