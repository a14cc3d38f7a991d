// Gathers the words of one shape, under names that none of its fields has.

import type { Shape } from "../../../rules/shapes.js";
import { namesOf } from "../../../rules/shapes.js";
import { fill, freshName, OF_NUMBERS, type Pattern, type Word, word } from "./patterns.js";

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

export interface Field {
  readonly name: string;
  readonly shape: Shape;
}

/** The fields that a law can name. A field that is itself a tuple is taken apart. */
function fieldsOf(shape: Shape, name?: string): readonly Field[] {
  if (shape.kind !== "tuple") return name ? [{ name, shape }] : namesOf(shape);
  return shape.fields.flatMap((field, at) => fieldsOf(field, name ? `${name}[${at}]` : shape.names[at]));
}

export class Collector {
  readonly words: Word[] = [];
  readonly series: Series[] = [];
  readonly fields: readonly Field[];
  readonly taken: readonly string[];
  /** What an arrow calls an item, and its index. */
  readonly item: string;
  readonly index: string;
  /** The fields that are numbers. */
  readonly numbers: readonly Word[];

  constructor(shape: Shape) {
    this.fields = fieldsOf(shape);
    this.taken = shape.kind === "tuple" ? shape.names : [this.fields[0].name];
    this.item = freshName(this.taken, "v", "w", "u");
    this.index = freshName(this.taken, "i", "j");
    this.numbers = this.fields.filter((field) => field.shape.kind === "int").map(({ name }) => word(name, 2, "int"));
  }

  add(source: Word, patterns: readonly Pattern[]): void {
    this.words.push(...patterns.map((pattern) => fill(source, pattern)));
  }

  over(source: Word, words: readonly Word[], main: boolean, item = this.item): void {
    const { index } = this;
    const places = [word(index, 3), word(`${index} + 1`, 4)];
    this.series.push({
      ...source,
      params: `(${item}, ${index})`,
      words: [...words, ...places, ...this.numbers],
      ofNumbers: words[0]?.form === "number",
      main,
    });
  }

  /** `inner` are the words about an item, besides the item itself. */
  numberList(source: Word, inner: readonly Word[] = [], main = false): void {
    this.add(source, OF_NUMBERS);
    this.over(source, [word(this.item, 2, "number"), ...inner], main);
  }
}
