import { InputError } from "../../rules/errors.js";
import type { Integer } from "../../rules/integer.js";
import type { JudgeInput, ListNames } from "../../rules/judge-format.js";
import { compare, conform } from "../../rules/positions.js";
import { counted, inspect, shorten } from "../../rules/print.js";
import { type Exact, type IntShape, isList, type ListShape, type Shape, type TupleShape } from "../../rules/shapes.js";
import { sortIntegers } from "../../rules/sort.js";
import { foldCase } from "../spelling/letter-case.js";
import { unquote } from "../spelling/tokens.js";
import type { Judging } from "./layout.js";
import { Scanner } from "./scanner.js";

const ANY_INT: IntShape = { kind: "int", min: -Infinity, max: undefined };
const COUNT: IntShape = { kind: "int", min: 0, max: undefined };
const FIELD = /([\p{L}_$][\p{L}\d_$]*)\s*=/uy;
const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"(?!\S)/y;
const NO_NAMES: ListNames = {};

/** A name is made only for a message, as most inputs need none. */
type Name = string | (() => string);

function spell(name: Name): string {
  return typeof name === "string" ? name : name();
}

function within(name: string, outer: Name): string {
  return spell(outer) ? `${name} of ${spell(outer)}` : name;
}

/** Reads cases in each of the layouts. */
export class JudgeReader extends Scanner implements JudgeInput {
  int(name = "a number"): Integer {
    return this.bounded(ANY_INT, name);
  }

  count(name: Name = "a count"): number {
    const count = this.bounded(COUNT, name);
    if (count <= this.text.length - this.at) return count as number;
    const { last } = this;
    const left = counted(this.wordsLeft(), "more value");
    return this.failCount(`${this.inCase(spell(name))} is ${shorten(String(count))}, but the input has ${left}`, last);
  }

  word(name: Name = "a word"): string {
    const quoted = this.peek(QUOTED)?.[0];
    const word = quoted && unquote(quoted);
    if (quoted && word !== undefined && this.skip(quoted)) return word;
    return this.nextWord() ?? this.endsBefore(name);
  }

  read<T>(shape: Shape<T>, name: Name = ""): Exact<T> {
    return this.standard(shape, name, NO_NAMES) as Exact<T>;
  }

  list<T>(item: Shape<T>, length: number, names: ListNames = NO_NAMES, name: Name = ""): Exact<T>[] {
    if (!Number.isSafeInteger(length) || length < 0) throw new RangeError(`a list cannot have ${length} items`);
    if (length === 0) return [];
    this.more();
    const start = this.at;
    const items: unknown[] = new Array(Math.min(length, this.text.length - start));
    for (let index = 0; index < length; index++) {
      if (item.kind === "int") index = this.plainNumbers(item, items, index, length);
      if (index < length) items[index] = this.item(item, index, length, names, name);
    }
    const endsMidLine = item.kind === "int" && !this.breaksAt(this.at, 1) && !this.breaksAt(this.at - 1, -1);
    if (endsMidLine && !this.suspect && this.breaksAt(start - 1, -1)) {
      this.suspect = this.located(this.miscount(this.wordsOnLine(start), length, names, name), start);
    }
    return items as Exact<T>[];
  }

  refuse(cause: string): never {
    return this.fail(`in case ${this.caseNumber}, ${cause}`);
  }

  /** Whether the next thing is a field of `shape` with its name, as in `x = 2`. */
  atNamedField(shape: Shape): boolean {
    // Looking at one character first keeps the pattern away from the usual input, which is all digits.
    if (shape.kind !== "tuple" || !this.more() || this.text.charCodeAt(this.at) <= 57) return false;
    return shape.names.includes(this.peek(FIELD)?.[1] ?? "");
  }

  /** One case in a built-in layout. Except in braces, it is within the bounds of `shape`, and normalised. */
  layout(shape: Shape, { layout, names }: Judging): unknown {
    if (layout === "braces") return this.braces(shape, "");
    if (shape.kind !== "tuple" || this.atNamedField(shape)) return this.standard(shape, "", NO_NAMES);
    const { fields } = shape;
    const position: unknown[] = new Array(fields.length);
    for (let at = 0; at < fields.length; at++) {
      const [field, name] = [fields[at], shape.names[at]];
      const own = names?.[name] ?? NO_NAMES;
      if (layout === "standard" || field.kind === "int") position[at] = this.standard(field, name, own);
      else if (isList(field)) position[at] = this.length(name, own);
    }
    for (let at = 0; layout === "lengths-first" && at < fields.length; at++) {
      const [field, name] = [fields[at], shape.names[at]];
      if (isList(field)) position[at] = this.wholeList(field, position[at] as number, names?.[name] ?? NO_NAMES, name);
      else if (field.kind !== "int") position[at] = this.standard(field, name, NO_NAMES);
    }
    return position;
  }

  wordsLeft(): number {
    let words = 0;
    while (this.nextWord() !== undefined) words++;
    return words;
  }

  /** Fills `items` from `from` on, and returns the index at which something came that needs more care. */
  private plainNumbers({ min, max }: IntShape, items: unknown[], from: number, to: number): number {
    const least = min > 0 ? Number(min) : 0;
    const most = max !== undefined && max < 2 ** 31 ? Number(max) : 2 ** 31 - 1;
    for (let index = from; index < to; index++) {
      const value = this.plainNumber();
      if (value < least || value > most) {
        if (value >= 0) this.at = this.last;
        return index;
      }
      items[index] = value;
    }
    return to;
  }

  private item(shape: Shape, index: number, length: number, names: ListNames, name: Name): unknown {
    if (!this.more()) this.failCount(this.miscount(index, length, names, name));
    return this.standard(shape, () => within(`${names.item ?? "item"} ${index + 1}`, names.list ?? name), NO_NAMES);
  }

  private miscount(found: number, length: number, names: ListNames, name: Name): string {
    const list = this.inCase(spell(names.list ?? name) || "the list");
    return `${list} has ${counted(found, names.item ?? "item")}, but ${names.length ?? "its length"} is ${length}`;
  }

  /** A list of `length` items, within its shape's bounds, and sorted if it is a multiset. */
  private wholeList(shape: ListShape, length: number, names: ListNames, name: Name): unknown {
    const items = this.list(shape.item, length, names, name);
    if (length < shape.minLength || length > (shape.maxLength ?? length)) this.fitted(shape, items, names.list ?? name);
    if (shape.kind === "list" || length < 2) return items;
    return shape.item.kind === "int" ? sortIntegers(items as Integer[]) : items.sort(compare);
  }

  private wordsOnLine(start: number): number {
    const line = /[^\r\n]*/y;
    line.lastIndex = start;
    return new JudgeReader(line.exec(this.text)?.[0].replaceAll(",", " ") ?? "").wordsLeft();
  }

  private endsBefore(name: Name): never {
    return this.failCount(`the input ends before ${this.inCase(spell(name))}`);
  }

  private bounded(shape: IntShape, name: Name): Integer {
    const { min, max = Infinity } = shape;
    const plain = this.plainNumber();
    const value = plain >= 0 ? plain : (this.nextInteger() ?? this.endsBefore(name));
    if (typeof value === "string") this.fail(`${this.inCase(spell(name))} ${value}`);
    return value >= min && value <= max ? value : this.fitted(shape, value, name);
  }

  private fitted<T>(shape: Shape, value: T, name: Name): T {
    try {
      return conform(shape, value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const place = this.inCase(spell(name));
      return this.fail(
        error.message.replace(/^the position|^row \d+/, (it) => (it[0] === "r" ? `${it} of ${place}` : place)),
      );
    }
  }

  private length(name: Name, names: ListNames): number {
    return this.count(names.length ?? (() => within("the length", names.list ?? name)));
  }

  private standard(shape: Shape, name: Name, names: ListNames): unknown {
    switch (shape.kind) {
      case "int":
        return this.bounded(shape, name);
      case "text":
        return this.fitted(shape, foldCase(shape, this.word(name)), name);
      case "grid":
        return this.grid(shape, name);
      case "tuple":
        if (this.atNamedField(shape)) return this.namedFields(shape, name);
        return shape.fields.map((field, at) => this.standard(field, () => within(shape.names[at], name), NO_NAMES));
      default:
        return this.wholeList(shape, this.length(name, names), names, name);
    }
  }

  private grid(shape: Shape, name: Name): unknown {
    const height = this.count(() => within("the height", name));
    const width = this.count(() => within("the width", name));
    const rows = Array.from({ length: height }, (_, at) => {
      const place = (): string => within(`row ${at + 1}`, name);
      const row = this.word(place);
      if (row.length === width) return row;
      return this.fail(`${this.inCase(place())} has ${counted(row.length, "cell")}, but the width is ${width}`);
    });
    return this.fitted(shape, foldCase(shape, rows), name);
  }

  private namedFields(shape: TupleShape, name: Name): unknown {
    const values: unknown[] = [];
    for (const _ of shape.names) {
      const found = this.peek(FIELD);
      const at = shape.names.indexOf(found?.[1] ?? "");
      if (!found || at < 0 || values[at] !== undefined) {
        const missing = shape.names[shape.names.findIndex((_, index) => values[index] === undefined)];
        this.fail(`${this.inCase(within(missing, name))} is missing`);
      }
      this.skip(found[0]);
      values[at] = this.standard(shape.fields[at], () => within(shape.names[at], name), NO_NAMES);
      this.skip(",");
    }
    return values;
  }

  private braces(shape: Shape, name: string): unknown {
    if (shape.kind === "tuple") return shape.fields.map((field, at) => this.braces(field, shape.names[at]));
    if (!isList(shape)) return this.standard(shape, name, NO_NAMES);
    const { item } = shape;
    if (item.kind !== "tuple") return this.array(item as IntShape, name || "the array");
    const columns = item.fields.map((field, at) => this.array(field as IntShape, item.names[at]));
    const odd = columns.findIndex((column) => column.length !== columns[0].length);
    if (odd > 0) {
      const [first, other] = [counted(columns[0].length, "number"), columns[odd].length];
      this.fail(`${this.inCase(item.names[0])} has ${first}, but ${item.names[odd]} has ${other}`);
    }
    return columns[0].map((_, index) => columns.map((column) => column[index]));
  }

  private array(item: IntShape, name: string): Integer[] {
    if (!this.more()) this.endsBefore(name);
    const label = this.peek(FIELD);
    if (label?.[1] === name) this.skip(label[0]);
    if (!this.skip("{")) {
      const found = inspect(this.nextWord() ?? "");
      this.fail(`${this.inCase(name)} must be an array in braces, such as {3,4}, but starts with ${found}`);
    }
    const items: Integer[] = [];
    const place = (): string => `item ${items.length + 1} of ${name}`;
    while (!this.skip("}")) {
      if (!this.more() || this.text[this.at] === "{") this.fail(`${this.inCase(name)} has no closing brace`);
      items.push(this.bounded(item, place));
    }
    this.skip(",");
    return items;
  }
}
