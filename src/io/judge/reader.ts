import { type Assembly, type FieldItem, type Format, type Length, standardFormat } from "../../rules/format.js";
import type { Integer } from "../../rules/integer.js";
import type { JudgeInput, ListNames } from "../../rules/judge-format.js";
import { nounOf } from "../../rules/misfit.js";
import { compare, misfitOf } from "../../rules/positions.js";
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
const NO_FIELD_NAMES: Judging["names"] = {};

/** A length, with the words for it. */
interface Sized {
  readonly length: number;
  readonly names: ListNames;
}

/** A name is made only for a message, as most inputs need none. */
type Name = string | (() => string);

function spell(name: Name): string {
  return typeof name === "string" ? name : name();
}

function within(name: string, outer: Name): string {
  return [name, spell(outer)].filter(Boolean).join(" of ");
}

/** Reads cases in each of the formats. */
export class JudgeReader extends Scanner implements JudgeInput {
  /** Multisets stay in the input's order. The caller then has the rest to check: the promises of the shape. */
  readonly keepsOrder: boolean;
  /** Where each list of the case starts, to find the line of an item that breaks a promise. */
  private readonly starts = new Map<unknown, { readonly offset: number; readonly next: () => unknown }>();

  constructor(input: string | Uint8Array, keepsOrder = false) {
    super(input);
    this.keepsOrder = keepsOrder;
  }

  int(name = "a number"): Integer {
    return this.bounded(ANY_INT, name);
  }

  count(name: Name = "a count"): number {
    const count = this.bounded(COUNT, name);
    return count <= this.text.length - this.at ? (count as number) : this.tooMany(count, name);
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

  list<T>(item: Shape<T>, length: number, names: ListNames = NO_NAMES, name: Name = "", width?: Sized): Exact<T>[] {
    if (!Number.isSafeInteger(length) || length < 0) throw new RangeError(`a list cannot have ${length} items`);
    if (length === 0) return [];
    this.more();
    const start = this.at;
    const items: unknown[] = new Array(Math.min(length, this.text.length - start));
    const isNumbers = item.kind === "tuple" && item.fields.every(({ kind }) => kind === "int");
    for (let index = 0; index < length; index++) {
      if (item.kind === "int") index = this.plainNumbers(item, items, index, length);
      if (index < length)
        items[index] = (isNumbers && this.plainTuple(item)) || this.item(item, index, length, names, name, width);
    }
    const endsMidLine = item.kind === "int" && !this.breaksAt(this.at, 1) && !this.breaksAt(this.at - 1, -1);
    if (endsMidLine && !this.suspect && this.breaksAt(start - 1, -1)) {
      this.suspect = this.located(this.miscount(this.wordsOnLine(start), length, names, name), start);
    }
    if (this.keepsOrder)
      this.starts.set(items, { offset: start, next: () => this.item(item, 0, length, names, name, width) });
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

  /** One case. Except in braces, each of its numbers and lengths is within its bounds. */
  position(shape: Shape, { format, names = NO_FIELD_NAMES }: Judging): unknown {
    if (this.keepsOrder) this.starts.clear();
    if (!format) return this.braces(shape, "");
    return this.atNamedField(shape) ? this.namedFields(shape as TupleShape, "") : this.formatted(format, "", names);
  }

  /** The offset of the innermost item of a list on the way that `path` takes through the case just read. */
  offsetOf(value: unknown, [step, ...rest]: readonly number[]): number | undefined {
    if (step === undefined) return undefined;
    const [inner, start] = [this.offsetOf((value as unknown[])[step], rest), this.starts.get(value)];
    if (inner !== undefined || !start) return inner;
    this.at = start.offset;
    for (let index = 0; index < step; index++) start.next();
    this.more();
    return this.at;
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

  /** A tuple of numbers, if none of them needs more care. */
  private plainTuple({ fields }: TupleShape): unknown[] | undefined {
    const { at } = this;
    const tuple: unknown[] = new Array(fields.length);
    let place = 0;
    while (place < fields.length && this.plainNumbers(fields[place] as IntShape, tuple, place, place + 1) > place)
      place++;
    if (place < fields.length) this.at = at;
    return place < fields.length ? undefined : tuple;
  }

  private item(shape: Shape, index: number, length: number, names: ListNames, name: Name, width?: Sized): unknown {
    if (!this.more() && width?.length !== 0) this.failCount(this.miscount(index, length, names, name));
    const own = (): string => within(`${names.item ?? "item"} ${index + 1}`, names.list ?? name);
    return width ? this.sized(shape, own, width) : this.standard(shape, own, NO_NAMES);
  }

  private miscount(found: number, length: number, names: ListNames, name: Name): string {
    const list =
      names.item === "edge" && !spell(name) ? this.inCase("") : this.inCase(spell(names.list ?? name) || "the list");
    return `${list} has ${counted(found, names.item ?? "item")}, but ${names.length ?? "its length"} is ${length}`;
  }

  private tooMany(count: Integer, name: Name): never {
    const { last } = this;
    const left = counted(this.wordsLeft(), "more value");
    return this.failCount(`${this.inCase(spell(name))} is ${shorten(String(count))}, but the input has ${left}`, last);
  }

  /** A list within its shape's bounds, and sorted if it is a multiset. */
  private inOrder(shape: ListShape, items: unknown[], name: Name): unknown {
    if (items.length < shape.minLength || items.length > (shape.maxLength ?? Infinity)) this.fitted(shape, items, name);
    if (shape.kind === "list" || items.length < 2 || this.keepsOrder) return items;
    return shape.item.kind === "int" ? sortIntegers(items as Integer[]) : items.sort(compare);
  }

  /** A list, text or grid whose length is known, and perhaps that of its rows. */
  private sized(shape: Shape, name: Name, { length, names }: Sized, width?: Sized): unknown {
    if (isList(shape)) {
      const own = shape.noun ? { item: shape.noun, ...names } : names;
      return this.inOrder(shape, this.list(shape.item, length, own, name, width), names.list ?? name);
    }
    const word = (place: Name, size: Sized | undefined, noun: string): string => {
      const text = size?.length === 0 && shape.kind === "text" ? "" : this.word(place);
      if (!size || text.length === size.length) return text;
      const wanted = size.names.length ?? "its length";
      return this.fail(
        `${this.inCase(spell(place))} has ${counted(text.length, noun)}, but ${wanted} is ${size.length}`,
      );
    };
    const value =
      shape.kind === "text"
        ? word(name, { length, names }, nounOf(shape))
        : Array.from({ length }, (_, at) => word(() => within(`row ${at + 1}`, name), width, "cell"));
    return this.fitted(shape, foldCase(shape, value), name);
  }

  /** The length that the number `x` gives. One that the rest of the input cannot hold is refused. */
  private lengthFrom({ times, plus }: Length, x: Integer, name: Name): number {
    const length = times * Number(x) + plus;
    if (length < 0) this.fail(`${this.inCase(spell(name))} is ${x}, but must be at least ${Math.ceil(-plus / times)}`);
    return length <= this.text.length - this.at ? length : this.tooMany(x, name);
  }

  private field({ shape, lengths }: FieldItem, values: readonly unknown[], name: Name, names: ListNames): unknown {
    if (lengths.length === 0) return this.standard(shape, name, names);
    const sized = ({ source, times, plus, text }: Length, own: ListNames): Sized => ({
      length: times * ((values[source ?? -1] as number) ?? 0) + plus,
      names: own.length || !text ? own : { ...own, length: text },
    });
    return this.sized(shape, name, sized(lengths[0], names), lengths[1] && sized(lengths[1], NO_NAMES));
  }

  private formatted(format: Format, outer: Name, names: Judging["names"] = NO_FIELD_NAMES): unknown {
    const { items } = format;
    const values: unknown[] = new Array(items.length);
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      const own = names?.[item.is === "count" ? (item.of ?? "") : item.name] ?? NO_NAMES;
      const name = (): string =>
        item.is === "count" && item.of !== undefined
          ? (own.length ?? within(item.name, own.list ?? within(item.of, outer)))
          : within(item.name, outer);
      values[at] = item.is === "count" ? this.bounded(COUNT, name) : this.field(item, values, name, own);
      const use = format.uses[at];
      if (use) this.lengthFrom(use.field.lengths[use.side], values[at] as Integer, name);
    }
    return this.assembled(format.assembly, values, outer);
  }

  private assembled(assembly: Assembly, values: readonly unknown[], name: Name): unknown {
    if (typeof assembly === "number") return values[assembly];
    if ("fields" in assembly) return assembly.fields.map((field) => this.assembled(field, values, name));
    const columns = assembly.columns.map((at) => values[at] as unknown[]);
    return this.inOrder(
      assembly.shape,
      columns[0].map((_, index) => columns.map((column) => column[index])),
      name,
    );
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
    const misfit = misfitOf(shape, value);
    if (!misfit) return value;
    const place = this.inCase(spell(name));
    return this.fail(
      misfit.message(shape).replace(/^the position|^row \d+/, (it) => (it[0] === "r" ? `${it} of ${place}` : place)),
    );
  }

  private standard(shape: Shape, name: Name, names: ListNames): unknown {
    if (shape.kind === "int") return this.bounded(shape, name);
    if (shape.kind === "text") return this.fitted(shape, foldCase(shape, this.word(name)), name);
    if (this.atNamedField(shape)) return this.namedFields(shape as TupleShape, name);
    return this.formatted(standardFormat(shape), name, names === NO_NAMES ? NO_FIELD_NAMES : { "": names });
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
