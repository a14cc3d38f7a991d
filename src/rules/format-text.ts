// Reads the `format` of a judge, such as "n k\na[n]", and finds the lengths that it ties together.
import { RulesError } from "./errors.js";
import {
  type Assembly,
  type FieldItem,
  type Format,
  type FormatItem,
  formatOf,
  isMatrix,
  isWord,
  type Length,
  usesOf,
} from "./format.js";
import { inspect } from "./print.js";
import {
  EACH,
  isList,
  type ListShape,
  namesOf,
  type Shape,
  structureOf,
  type Tie,
  type TiedSize,
  type TupleShape,
  tiesOf,
} from "./shapes.js";
import { narrowed, tieRange } from "./ties.js";

const MAX_FORMAT = 2000;
const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*(?:\.[\p{L}_$][\p{L}\d_$]*)*`;
const ITEM = new RegExp(String.raw`^(${NAME})((?:\[[^[\]]*\])*)$`, "u");
const LENGTH = new RegExp(
  String.raw`^(?:(?<before>[1-9]\d{0,5})\*?)?(?<name>${NAME})(?:\*(?<after>[1-9]\d{0,5}))?(?<plus>[-+]\d{1,6})?$`,
  "u",
);

/** A word of the format, with its place. */
interface Word {
  readonly text: string;
  readonly line: number;
  readonly column: number;
}

/** How a field is written, to show in a message. */
function example(name: string, shape: Shape): string {
  if (shape.kind === "tuple")
    return shape.fields.map((field, at) => example(`${name}.${shape.names[at]}`, field)).join(" ");
  if (isWord(shape)) return name;
  return (
    name + (isMatrix(shape) ? "[h][w]" : structureOf(shape)?.is === "tree" ? "[n-1]" : "noun" in shape ? "[m]" : "[n]")
  );
}

class FormatReader {
  private readonly shape: Shape;
  private readonly lines: readonly string[];
  private readonly words: Word[];
  private readonly items: FormatItem[] = [];

  constructor(text: string, shape: Shape) {
    this.shape = shape;
    this.lines = text.split(/\r\n|[\r\n]/);
    this.words = this.lines.flatMap((own, line) =>
      Array.from(own.matchAll(/(?:\[[^\]]*\]|\S)+/g), (found) => ({ text: found[0], line, column: found.index })),
    );
  }

  read(): Format {
    const { words, items } = this;
    for (const word of words) items.push(this.item(word));
    const unused = items.findIndex((item, at) => item.is === "count" && usesOf(items, at).length === 0);
    if (unused >= 0)
      this.refuse(`${items[unused].name} is no field, and no length further on. ${this.known()}`, words[unused]);
    const breaks = [...words.keys()].filter((at) => words[at].line !== words[at - 1]?.line);
    return formatOf(
      items,
      breaks,
      this.assembly(this.shape, [], this.shape.kind === "tuple" ? "" : namesOf(this.shape)[0].name),
    );
  }

  private refuse(cause: string, word?: Word): never {
    const line = word && this.lines.length > 1 ? ` of its line ${word.line + 1}` : "";
    const place = word ? ` at ${inspect(word.text)}, character ${word.column + 1}${line}` : "";
    throw new RulesError(`judge.format${place}: ${cause}`, { rule: "format" });
  }

  private known(): string {
    const names = namesOf(this.shape).map(({ name }) => name);
    return this.shape.kind === "tuple" ? `The fields are ${names.join(", ")}` : `The position is called ${names[0]}`;
  }

  /** What a name such as `g.edges` or `cards.up` stands for. Undefined if its first word is no field. */
  private fieldNamed(name: string, word: Word): Omit<FieldItem, "lengths"> | undefined {
    const [first, ...rest] = name.split(".");
    const at = namesOf(this.shape).findIndex((field) => field.name === first);
    if (at < 0) return undefined;
    const path = this.shape.kind === "tuple" ? [at] : [];
    let { shape } = namesOf(this.shape)[at];
    for (const [depth, part] of rest.entries()) {
      const owner = [first, ...rest.slice(0, depth)].join(".");
      const tuple = isList(shape) ? shape.item : shape;
      if (tuple.kind !== "tuple")
        this.refuse(`${owner} is no tuple and no list of tuples, so it has no part ${part}`, word);
      const place = tuple.names.indexOf(part);
      if (place < 0) this.refuse(`${owner} has no part ${part}; its parts are ${tuple.names.join(", ")}`, word);
      if (isList(shape)) {
        if (depth < rest.length - 1)
          this.refuse(`a column holds a whole part of each tuple: write ${owner}.${part}[n]`, word);
        const { minLength, maxLength } = shape;
        return {
          is: "field",
          name,
          path,
          column: place,
          shape: { kind: "list", item: tuple.fields[place], minLength, maxLength },
        };
      }
      path.push(place);
      shape = tuple.fields[place];
    }
    return { is: "field", name, path, shape };
  }

  private length(typed: string, word: Word): Length {
    const text = typed.replace(/\s/g, "").replace("−", "-");
    if (/^\d{1,9}$/.test(text)) return { source: undefined, times: 0, plus: Number(text), text: "its length" };
    const {
      before = 1,
      name,
      after = 1,
      plus = 0,
    } = LENGTH.exec(text)?.groups ??
    this.refuse(`a length is a name or a number, or such as n-1 or 2*n, not ${inspect(typed)}`, word);
    const source = this.items.findIndex((item) => item.name === name);
    const item = this.items[source] ?? this.refuse(`${name} is not read before it is used as a length`, word);
    if (item.is === "field" && item.shape.kind !== "int")
      this.refuse(`${name} is no number, so it cannot be a length`, word);
    if (item.is === "field" && item.shape.kind === "int" && item.shape.role === "vertex")
      this.refuse(`${name} is a vertex, so it cannot be a length`, word);
    return { source, times: Number(before) * Number(after), plus: Number(plus), text };
  }

  private item(word: Word): FormatItem {
    const [, name, brackets] =
      ITEM.exec(word.text) ??
      this.refuse("an item is a name, with any lengths in brackets, as in k or a[n]. Spaces part the items", word);
    if (this.items.some((item) => item.name === name)) this.refuse(`${name} is given twice`, word);
    const field = this.fieldNamed(name, word);
    if (!field && (brackets || name.includes(".")))
      this.refuse(`there is no field ${name.split(".")[0]}. ${this.known()}`, word);
    if (!field) return { is: "count", name };
    const lengths = brackets
      ? brackets
          .slice(1, -1)
          .split("][")
          .map((text) => this.length(text, word))
      : [];
    const { shape } = field;
    const hasRows =
      shape.kind === "grid" ||
      (isList(shape) && shape.item.kind !== "tuple" && shape.item.kind !== "int" && shape.item.kind !== "grid");
    const least = isWord(shape) ? 0 : isMatrix(shape) && shape.kind !== "grid" ? 2 : 1;
    const most = shape.kind === "int" || shape.kind === "tuple" ? 0 : hasRows ? 2 : 1;
    if (lengths.length < least || lengths.length > most) {
      const fault =
        shape.kind === "tuple"
          ? "is given part by part"
          : lengths.length > most
            ? `takes ${["no length", "one length", "two lengths"][most]}`
            : `needs ${least === 2 ? "two lengths" : "a length"}`;
      this.refuse(`${name} ${fault}, as in ${example(name, shape)}`, word);
    }
    return { ...field, lengths };
  }

  private assembly(shape: Shape, path: readonly number[], name: string): Assembly {
    const { items, words } = this;
    const own = [...items.entries()].filter(
      (entry): entry is [number, FieldItem] => entry[1].is === "field" && String(entry[1].path) === String(path),
    );
    const within = (part: string): string => (name ? `${name}.${part}` : part);
    if (shape.kind === "tuple")
      return { fields: shape.fields.map((field, at) => this.assembly(field, [...path, at], within(shape.names[at]))) };
    if (own.length === 0) this.refuse(`it leaves out ${name}. Add ${example(name, shape)}`);
    if (own.length === 1 && own[0][1].column === undefined) return own[0][0];
    const whole = own.find(([, { column }]) => column === undefined);
    if (whole) this.refuse(`${name} is given both whole and by its columns`, words[whole[0]]);
    const lengthOf = ({ lengths: [{ source, times, plus }] }: FieldItem): string => String([source, times, plus]);
    const odd = own.find(([, item]) => lengthOf(item) !== lengthOf(own[0][1]));
    if (odd) this.refuse(`the columns of ${name} must all have one length`, words[odd[0]]);
    const columns = ((shape as ListShape).item as TupleShape).names.map(
      (part, at) =>
        own.find(([, { column }]) => column === at)?.[0] ??
        this.refuse(`it leaves out ${within(part)}. Add ${within(part)}[${own[0][1].lengths[0].text}]`),
    );
    return { columns, shape: shape as ListShape };
  }
}

/** A RulesError says what is wrong with `text`, and where. */
export function parseFormat(text: unknown, shape: Shape): Format {
  if (typeof text !== "string" || text.length > MAX_FORMAT) {
    const message = `judge.format must be a string of at most ${MAX_FORMAT} characters, such as "n k\\na[n]"`;
    throw new RulesError(message, { rule: "format" });
  }
  return new FormatReader(text, shape).read();
}

/** The sizes that go by each count or field of a format, and each that is a plain number. */
function tiesIn({ items }: Format): TiedSize[][] {
  const ties = new Map<unknown, TiedSize[]>();
  for (const item of items) {
    if (item.is === "count") continue;
    for (const [side, length] of item.lengths.entries()) {
      const { source, times, plus } = length;
      const from = items[source ?? -1];
      const tie =
        ties.get(from ?? length) ??
        (from?.is === "field" ? [{ path: from.path, measure: "number", times: 1, plus: 0 }] : []);
      const isWidth = side === 1 && item.shape.kind === "grid";
      const path =
        side === 0 || isWidth ? item.path : [...item.path, EACH, ...(item.column === undefined ? [] : [item.column])];
      const size: TiedSize = { path, measure: isWidth ? "width" : "length", times, plus };
      ties.set(from ?? length, tie.some((own) => isSameSize(own, size)) ? tie : [...tie, size]);
    }
  }
  return [...ties.values()];
}

function isSameSize(a: TiedSize, b: TiedSize): boolean {
  return a.measure === b.measure && String(a.path) === String(b.path);
}

/** `shape` with the lengths tied that `format` ties, and the bounds of each narrowed to what the others allow. */
export function withTiesOf(format: Format, shape: Shape): Shape {
  const wanted = tiesIn(format);
  // A tie of the shape's own joins the format's that speaks of the same size, so that the two are always changed together.
  const apart = tiesOf(shape).filter(([own, ...others]) => {
    const tie = wanted.find((sizes) => sizes.some((size) => isSameSize(size, own)));
    const same = tie?.find((size) => isSameSize(size, own));
    if (same)
      tie?.push(...others.map((size) => ({ ...size, times: same.times, plus: same.plus - own.plus + size.plus })));
    return !same;
  });
  const says = (tie: Tie): boolean =>
    tie.length > 1 || tie[0].times !== 1 || tie[0].plus > 0 || tie[0].path.includes(EACH);
  const ties = wanted.filter(says);
  const bounded = ties.reduce((whole, tie) => {
    const [low, high] = tieRange(whole, tie);
    if (low <= high) return narrowed(whole, tie, low, high);
    const isTied = ({ path }: FieldItem): boolean =>
      tie.some((size) => String(size.path.slice(0, path.length)) === String(path));
    const names = format.items.filter((item) => item.is === "field" && isTied(item)).map(({ name }) => name);
    throw new RulesError(`judge.format: the bounds of ${names.join(" and ")} allow no length that it can give`, {
      rule: "format",
    });
  }, shape);
  return ties.length === 0 ? shape : { ...(bounded as TupleShape), ties: [...ties, ...apart] };
}
