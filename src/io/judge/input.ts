// A judge's input, to positions and back.
import { InputError, RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { ask } from "../../rules/guard.js";
import { counted, inspect, toJson } from "../../rules/print.js";
import { admit } from "../../rules/referee.js";
import { isList, type Shape, type TupleShape } from "../../rules/shapes.js";
import { type JudgeOptions, type Judging, judgingOf } from "./layout.js";
import { JudgeReader } from "./reader.js";

function hasPromise({ valid, part }: AnyGame): boolean {
  return valid !== undefined || (part !== undefined && hasPromise(part));
}

function readCase(game: AnyGame, format: Judging, reader: JudgeReader): unknown {
  reader.more();
  const start = reader.at;
  let position: unknown;
  try {
    position = format.read ? format.read(reader) : reader.layout(game.position, format);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const message = `judge.read failed in case ${reader.caseNumber}: ${cause instanceof Error ? cause.message : cause}`;
    throw new RulesError(message, { rule: "judge", cause });
  }
  if (reader.at === start) throw new RulesError("judge.read must read something from its input", { rule: "judge" });
  // The reader has done all that `admit` would, unless the rules have a say.
  if (!format.read && format.layout !== "braces" && !game.rules.goal && !hasPromise(game)) return position;
  try {
    return admit(game, position);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return reader.fail(`in case ${reader.caseNumber}, ${error.message}`, start);
  }
}

function* casesOf(game: AnyGame, input: string | Uint8Array, options: JudgeOptions): Generator<unknown> {
  const format = judgingOf(game);
  const reader = new JudgeReader(input);
  if (!reader.more()) throw new InputError("the input is empty");
  const hasCount = !options.single && format.counted && !reader.atNamedField(game.position);
  const cases = hasCount ? reader.count("the number of cases") : options.single ? 1 : Infinity;
  while (reader.caseNumber < cases && reader.more()) {
    reader.caseNumber++;
    yield readCase(game, format, reader);
  }
  if (hasCount && reader.caseNumber < cases) {
    reader.failCount(`the input ends after ${counted(reader.caseNumber, "case")}, but the number of cases is ${cases}`);
  }
  if (!reader.more()) return;
  const start = reader.at;
  const first = inspect(reader.nextWord());
  const left = reader.wordsLeft() + 1;
  const what = left === 1 ? `${first} is` : `${counted(left, "value")}, from ${first} on, are`;
  reader.failCount(`${what} left over after ${counted(cases, "case")}`, start);
}

function isOneCase(game: AnyGame, input: string | Uint8Array): boolean {
  try {
    return [...casesOf(game, input, { single: true })].length === 1;
  } catch {
    return false;
  }
}

/** The positions of a judge's input, normalised and admitted. A fault is an InputError once reading gets to it. */
export function* readCases(game: AnyGame, input: string | Uint8Array, options: JudgeOptions = {}): Generator<unknown> {
  if (typeof input !== "string" && !(input instanceof Uint8Array)) {
    throw new InputError(`a judge's input must be a string or bytes, not ${inspect(input)}`);
  }
  try {
    yield* casesOf(game, input, options);
  } catch (error) {
    if (!(error instanceof InputError) || options.single || !isOneCase(game, input)) throw error;
    throw new InputError(`${error.message}. If this is one case with no count before it, add --single.`);
  }
}

function word(text: string): string {
  return /^[^\s"]\S*$/.test(text) ? text : toJson(text);
}

function listItems(item: Shape, items: readonly unknown[]): string {
  return item.kind === "int" ? items.join(" ") : items.map((value) => standard(item, value)).join("\n");
}

function standard(shape: Shape, value: unknown): string {
  const items = value as readonly unknown[];
  switch (shape.kind) {
    case "int":
      return String(value);
    case "text":
      return word(value as string);
    case "grid":
      return [`${items.length} ${(items[0] as string).length}`, ...(items as string[]).map(word)].join("\n");
    case "tuple": {
      const oneLine = shape.fields.every(({ kind }) => kind === "int" || kind === "text");
      return shape.fields.map((field, at) => standard(field, items[at])).join(oneLine ? " " : "\n");
    }
    default:
      return `${items.length}\n${listItems(shape.item, items)}`;
  }
}

function lengthsFirst({ fields }: TupleShape, values: readonly unknown[]): string {
  const head: unknown[] = [];
  const body: string[] = [];
  for (const [at, field] of fields.entries()) {
    const items = values[at] as readonly unknown[];
    if (field.kind === "int" || isList(field)) head.push(isList(field) ? items.length : values[at]);
    if (field.kind !== "int") body.push(isList(field) ? listItems(field.item, items) : standard(field, values[at]));
  }
  return (head.length > 0 ? [head.join(" "), ...body] : body).join("\n");
}

function braces(shape: Shape, value: unknown): string {
  const items = value as readonly (readonly unknown[])[];
  if (shape.kind === "tuple") return shape.fields.map((field, at) => braces(field, items[at])).join("\n");
  if (!isList(shape)) return String(value);
  if (shape.item.kind !== "tuple") return `{${items}}`;
  return shape.item.fields.map((_, at) => `{${items.map((item) => item[at])}}`).join("\n");
}

function writeCase({ position: shape }: AnyGame, format: Judging, position: unknown): string {
  const { read, write, layout } = format;
  if (write) return String(ask("judge.write", position, () => write(structuredClone(position)))).replace(/\n$/, "");
  if (read) throw new RulesError("judge has a read but no write, so no input can be made for it", { rule: "judge" });
  if (layout === "lengths-first") return lengthsFirst(shape as TupleShape, position as unknown[]);
  return layout === "braces" ? braces(shape, position) : standard(shape, position);
}

/** The judge's input that holds `positions`, with a final line break. */
export function writeCases(game: AnyGame, positions: readonly unknown[], options: JudgeOptions = {}): string {
  const format = judgingOf(game);
  if (options.single && positions.length !== 1) {
    throw new InputError(`an input with no count holds one case, not ${positions.length}`);
  }
  const head = format.counted && !options.single ? `${positions.length}\n` : "";
  return head + positions.map((position) => `${writeCase(game, format, position)}\n`).join("");
}
