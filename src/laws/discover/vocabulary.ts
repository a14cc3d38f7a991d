// The words that a shape offers for laws, as text in the law language, each with its cost.
import type { Shape } from "../../rules/shapes.js";
import { namesOf } from "../language/types.js";
import {
  fill,
  fillLetter,
  freshName,
  OF_FIELDS,
  OF_NUMBERS,
  OF_SEQUENCES,
  type Pattern,
  quoted,
  type Word,
  word,
} from "./patterns.js";

/** A list to take sums, counts and so on over, of any expression in its items. */
export interface Series extends Word {
  /** The parameters of an arrow over it. */
  readonly params: string;
  /** The words inside that arrow. */
  readonly words: readonly Word[];
  /** Its items are numbers, and the first of `words` is the item. */
  readonly ofNumbers: boolean;
  /** It is a field as given, so it gets the larger share of the search. */
  readonly main: boolean;
}

export interface Vocabulary {
  readonly words: readonly Word[];
  readonly series: readonly Series[];
}

const MANY_LETTERS = 6;
const LARGEST_BASE = 20;

/** The fields that a law can name. A field that is itself a tuple is taken apart. */
function fieldsOf(shape: Shape, name?: string): { name: string; shape: Shape }[] {
  if (shape.kind !== "tuple") return name ? [{ name, shape }] : namesOf(shape);
  return shape.fields.flatMap((field, at) => fieldsOf(field, name ? `${name}[${at}]` : shape.names[at]));
}

class Collector {
  readonly words: Word[] = [];
  readonly series: Series[] = [];
  private readonly fields: readonly { name: string; shape: Shape }[];
  private readonly taken: readonly string[];
  private readonly item: string;
  private readonly index: string;
  private readonly numbers: readonly Word[];

  constructor(shape: Shape) {
    this.fields = fieldsOf(shape);
    this.taken = shape.kind === "tuple" ? shape.names : [this.fields[0].name];
    this.item = freshName(this.taken, "v", "w", "u");
    this.index = freshName(this.taken, "i", "j");
    this.numbers = this.fields.filter((field) => field.shape.kind === "int").map(({ name }) => word(name, 2, "int"));
    this.words.push(...this.numbers);
    for (const number of this.numbers.length <= 2 ? this.numbers : []) this.digits(number);
    // Three or more numbers may be piles, whose order does not matter.
    if (this.numbers.length > 2) {
      const piles = word(`[${this.numbers.map(({ text }) => text).join(", ")}]`, 3);
      this.numberList(piles);
      this.numberList(fill(piles, ["sorted(@)", 1]));
    }
    for (const { name, shape: field } of this.fields) this.field(word(name, 0, "field"), field);
    for (const [at, first] of this.fields.entries()) {
      for (const second of this.fields.slice(at + 1)) this.pair(first, second);
    }
  }

  private add(source: Word, patterns: readonly Pattern[]): void {
    this.words.push(...patterns.map((pattern) => fill(source, pattern)));
  }

  private over(source: Word, words: readonly Word[], main: boolean, item = this.item): void {
    const { index } = this;
    const places = [word(index, 3), word(`${index} + 1`, 4)];
    const all = [...words, ...places, ...this.numbers];
    this.series.push({
      ...source,
      params: `(${item}, ${index})`,
      words: all,
      ofNumbers: words[0]?.form === "number",
      main,
    });
  }

  private numberList(source: Word, inner: readonly Word[] = [], main = false): void {
    this.add(source, OF_NUMBERS);
    this.over(source, [word(this.item, 2, "number"), ...inner], main);
  }

  /** Where play multiplies or divides by a constant, the digits in some base decide. */
  private digits(number: Word): void {
    for (let base = 3; base <= LARGEST_BASE; base++) {
      const cost = base <= 4 || base === 10 ? 5 : 7;
      for (const [at, text] of [number.text, `max(${number.text} - 1, 0)`, `${number.text} + 1`].entries()) {
        const digits = word(`digits(${text}, ${base})`, cost + 2 * Math.sign(at));
        this.add(digits, [["@[0]", 3, 1]]);
        if (base <= 10) this.add(digits, OF_NUMBERS.slice(0, 2));
        if (base <= 10) this.add(digits, [["leading(reversed(@), 0)", 3]]);
      }
    }
  }

  private field(source: Word, shape: Shape): void {
    if (shape.kind === "text") this.text(source, shape.alphabet);
    else if (shape.kind === "grid") this.grid(source, shape.alphabet);
    else if (shape.kind === "list" || shape.kind === "multiset") {
      if (shape.item.kind === "int") this.numberField(source, shape.kind === "list");
      else this.nested(source, shape.item);
    }
  }

  private numberField(source: Word, ordered: boolean): void {
    const { index } = this;
    const inner = OF_NUMBERS.slice(0, 5).map((pattern) => fill({ ...source, cost: 2 }, pattern));
    for (const { name, shape } of this.fields) {
      const parallel = ordered && shape.kind === "list" && shape.item.kind === "int" && name !== source.text;
      if (parallel) inner.push(word(`${name}[${index}]`, 2));
    }
    if (ordered) inner.push(fill(source, [`@[@.length - 1 - ${index}]`, 5]));
    this.numberList(source, inner, true);
    this.add(source, [...OF_FIELDS, ...OF_SEQUENCES]);
    for (const [modulus, cost] of Object.entries({ 2: 3, 3: 4, 4: 7 })) {
      for (let rest = 0; rest < Number(modulus); rest++) {
        const text = `count(${source.text}, (${this.item}) => ${this.item} % ${modulus} == ${rest})`;
        this.words.push(word(text, cost, `count modulo ${modulus}`));
      }
    }
    for (const value of [0, 1, 2]) this.words.push(word(`count(${source.text}, ${value})`, 4 + (value >> 1), "count"));
    // How many items hold the top bit of the XOR.
    this.add(source, [[`count(@, (${this.item}) => (${this.item} ^ xor(@)) < ${this.item})`, 6]]);
    const rising = ordered ? fill(source, ["sorted(@)", 1]) : source;
    const derived: Pattern[] = [
      ["multiplicities(@)", 2],
      ["distinct(@)", 2],
      [`gaps([0].concat(distinct(${ordered ? "sorted(@)" : "@"})))`, 4],
      [`@.filter((${this.item}) => ${this.item} > 0)`, 4],
    ];
    const often = `count(${source.text}, ${this.item})`;
    for (const test of [`${often} % 2 == 1`, `${often} == 1`, `${often} > 1`]) {
      this.add(fill(rising, [`distinct(@).filter((${this.item}) => ${test})`, 3]), OF_NUMBERS);
    }
    const moduli = this.numbers.slice(0, 2).map(({ text }) => text);
    const sums = moduli.length === 2 ? [moduli.join(" + ")] : [];
    for (const modulus of [...moduli, ...moduli.map((name) => `${name} + 1`), ...sums]) {
      this.numberList(fill(source, [`@.map((${this.item}) => ${this.item} % (${modulus}))`, 3]), [], true);
    }
    const bit = freshName(this.taken, "bit");
    const columns = `range(bitLength(max(@))).map((${bit}) => count(@, (${this.item}) => (${this.item} >> ${bit}) % 2 == 1))`;
    this.numberList(fill(source, [columns, 4]), [], true);
    const ofOrder: Pattern[] = [
      ["reversed(@)", 1],
      ["gaps(@)", 3],
      ["gaps([0].concat(@))", 4],
      ["reversed(gaps([0].concat(@)))", 4],
      ["reversed(gaps([-1].concat(@)))", 5],
    ];
    if (ordered) {
      derived.push(["runs(@)", 3], ["prefixSums(@)", 4], ["@.slice(1)", 3], ["@.slice(0, -1)", 4], ...ofOrder);
      for (const place of [0, 1]) derived.push([`@.filter((${this.item}, ${index}) => ${index} % 2 == ${place})`, 2]);
      this.numberList(rising);
      this.add(rising, OF_FIELDS.slice(0, 2));
      this.add(source, [["inversions(@)", 6]]);
    }
    for (const pattern of derived) this.numberList(fill(source, pattern));
    for (const pattern of ofOrder) this.numberList(fill(rising, pattern));
  }

  private text(source: Word, alphabet: string): void {
    const { item, index } = this;
    const letters = alphabet.length > MANY_LETTERS ? [] : [...alphabet];
    this.add(source, OF_SEQUENCES);
    for (const list of ["runs(@)", "multiplicities(@)"]) this.numberList(fill(source, [list, 2]));
    if (alphabet.length > 2) {
      const ranks = fill(source, [`@.map((${item}) => ${quoted(alphabet)}.indexOf(${item}))`, 1]);
      this.numberList(ranks, [], letters.length === 0);
      this.add(ranks, OF_FIELDS);
    }
    const inner = [
      fill(source, [`${index} > 0 && ${item} == @[${index} - 1]`, 4]),
      fill(source, [`${item} == @[@.length - 1 - ${index}]`, 4]),
      fill(source, [`@.length - ${index}`, 5]),
    ];
    for (const letter of letters) {
      const spell = (pattern: Pattern): Word => fillLetter(source, pattern, letter);
      const own: Pattern[] = [
        ["count(@, #)", 2],
        ["@[0] == #", 3, 1],
        ["@.at(-1) == #", 3, 1],
        ["@[floor(@.length / 2)] == #", 6, 1],
        ["leading(@, #)", 4],
        ["leading(reversed(@), #)", 5],
        ["@.indexOf(#)", 5],
        ["@.lastIndexOf(#)", 6],
      ];
      this.words.push(...own.map(spell));
      inner.push(spell([`${item} == #`, 2]));
      const runs = spell(["runs(@, #)", 1]);
      this.numberList(runs, [], true);
      this.numberList(fill(runs, ["reversed(sorted(@))", 2]));
      const places = spell([`range(@.length).filter((${item}) => @[${item}] == #)`, 3]);
      this.numberList(places);
      this.numberList(fill(places, ["reversed(gaps([-1].concat(@)))", 3]));
      for (const next of letters) {
        this.words.push(fillLetter(source, ["@.split(#).length - 1", 5], letter + next));
        this.words.push(fillLetter(source, ["@.includes(#)", 4], letter + next));
      }
    }
    this.over(source, inner, true);
  }

  private grid(source: Word, alphabet: string): void {
    const { item, index } = this;
    this.words.push(word(`${source.text}.length`, 2, "side"), word(`${source.text}[0].length`, 2, "side"));
    const inner: Word[] = [];
    for (const letter of alphabet.slice(0, MANY_LETTERS)) {
      const spell = (pattern: Pattern): Word => fillLetter(source, pattern, letter);
      const own: Pattern[] = [
        ["@[0][0] == #", 4],
        ["@.at(-1).at(-1) == #", 4],
        ["@[0].at(-1) == #", 6],
        ["@.at(-1)[0] == #", 6],
        [`sum(@.map((${item}, ${index}) => count(${item}, (cell, at) => cell == # && (${index} + at) % 2 == 0)))`, 6],
        [`sum(@.map((${item}, ${index}) => count(${item}, (cell, at) => cell == # && (${index} + at) % 2 == 1)))`, 6],
      ];
      this.words.push(...own.map(spell));
      const byRow = spell([`@.map((${item}) => count(${item}, #))`, 1]);
      const byColumn = spell([`columns(@).map((${item}) => count(${item}, #))`, 1]);
      for (const counts of [byRow, { ...byColumn, form: byRow.form }]) {
        this.numberList(counts);
        this.add(counts, [["count(@, 0)", 2]]);
      }
      for (const method of ["indexOf", "lastIndexOf"]) inner.push(spell([`${item}.${method}(#)`, 3]));
      inner.push(spell([`count(${item}, #)`, 2]));
    }
    this.over(source, [...inner, word(`${item}.length`, 3)], true);
  }

  /** A list of tuples, lists or words. */
  private nested(source: Word, item: Shape): void {
    this.add(source, OF_SEQUENCES.slice(0, 1));
    this.numberList(fill(source, ["multiplicities(@)", 4]));
    const taken = [...this.taken, this.item, this.index];
    const names = item.kind === "tuple" ? item.names.map((name) => freshName(taken, name)) : [this.item];
    const params = item.kind === "tuple" ? `[${names.join(", ")}]` : this.item;
    const fields = item.kind === "tuple" ? item.fields : [item];
    const inner = fields.flatMap((field, at): Word[] => {
      const own = word(names[at], 0, "item");
      if (field.kind === "int") return [{ ...own, cost: 2 }];
      const letters = field.kind === "text" ? [...field.alphabet.slice(0, MANY_LETTERS)] : [];
      const numbers = "item" in field && field.item.kind === "int";
      return [
        ...(numbers ? OF_NUMBERS : OF_SEQUENCES.slice(0, 1)).map((pattern) => fill(own, pattern)),
        ...letters.flatMap((letter) => [
          fillLetter(own, ["count(@, #)", 2], letter),
          fillLetter(own, ["leading(@, #)", 4], letter),
        ]),
      ];
    });
    this.over(source, inner, true, params);
    for (const { text, cost } of inner.slice(0, 4)) {
      this.add(word(`${source.text}.map((${params}) => ${text})`, cost - 1, "column"), [...OF_NUMBERS, ...OF_FIELDS]);
    }
  }

  /** What two fields of one kind have to do with each other. */
  private pair(first: { name: string; shape: Shape }, second: { name: string; shape: Shape }): void {
    const holds = (shape: Shape): string => ("item" in shape ? `list of ${shape.item.kind}` : shape.kind);
    const kind = holds(first.shape);
    if (kind !== holds(second.shape) || (kind !== "list of int" && kind !== "text")) return;
    const [a, b] = [word(first.name, 0), word(second.name, 0)];
    const views: Pattern[] = [
      ["@", 3],
      ["sorted(@)", 4],
      ["distinct(@)", 5],
    ];
    if (kind !== "text") {
      const filters = [`${this.item} > 0`, `${this.item} > 1`, `${this.item} % 2 == 1`];
      for (const [at, filter] of filters.entries()) {
        const kept = `@.filter((${this.item}) => ${filter})`;
        views.push([kept, 5 + at], [`sorted(${kept})`, 6 + at]);
      }
      const merged = word(`${a.text}.concat(${b.text})`, 2);
      for (const view of ["@", "sorted(@)", "reversed(sorted(@))"]) this.numberList(fill(merged, [view, 1]));
      this.numberList(fill(merged, ["multiplicities(@)", 3]));
    }
    for (const view of views) this.words.push(word(`same(${fill(a, view).text}, ${fill(b, view).text})`, view[1]));
    this.words.push(word(`same(${a.text}, reversed(${b.text}))`, 5));
  }
}

export function vocabularyOf(shape: Shape): Vocabulary {
  return new Collector(shape);
}
