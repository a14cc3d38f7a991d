// The words that a shape offers for laws, as text in the law language, each with its cost.
import type { Shape } from "../../../rules/shapes.js";
import { Collector, type Field, type Series } from "./collector.js";
import { addGrid, addText, MANY_LETTERS } from "./letters.js";
import { addNumberList } from "./lists.js";
import { addNumbers } from "./numbers.js";
import {
  fill,
  fillLetter,
  freshName,
  OF_FIELDS,
  OF_NUMBERS,
  OF_SEQUENCES,
  type Pattern,
  type Word,
  word,
} from "./patterns.js";

export interface Vocabulary {
  readonly words: readonly Word[];
  readonly series: readonly Series[];
}

/** A list of tuples, lists or words. */
function addNested(into: Collector, source: Word, item: Shape): void {
  into.add(source, OF_SEQUENCES.slice(0, 1));
  into.numberList(fill(source, ["multiplicities(@)", 4]));
  const taken = [...into.taken, into.item, into.index];
  const names = item.kind === "tuple" ? item.names.map((name) => freshName(taken, name)) : [into.item];
  const params = item.kind === "tuple" ? `[${names.join(", ")}]` : into.item;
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
  into.over(source, inner, true, params);
  for (const { text, cost } of inner.slice(0, 4)) {
    into.add(word(`${source.text}.map((${params}) => ${text})`, cost - 1, "column"), [...OF_NUMBERS, ...OF_FIELDS]);
  }
}

function addField(into: Collector, { name, shape }: Field): void {
  const source = word(name, 0, "field");
  if (shape.kind === "text") addText(into, source, shape.alphabet);
  else if (shape.kind === "grid") addGrid(into, source, shape.alphabet);
  else if (shape.kind === "list" || shape.kind === "multiset") {
    if (shape.item.kind === "int") addNumberList(into, source, shape);
    else addNested(into, source, shape.item);
  }
}

/** What two fields of one kind have to do with each other. */
function addPair(into: Collector, first: Field, second: Field): void {
  const holds = (shape: Shape): string => ("item" in shape ? `list of ${shape.item.kind}` : shape.kind);
  const kind = holds(first.shape);
  if (kind !== holds(second.shape) || (kind !== "list of int" && kind !== "text")) return;
  const { item } = into;
  const [a, b] = [word(first.name, 0), word(second.name, 0)];
  const views: Pattern[] = [
    ["@", 3],
    ["sorted(@)", 4],
    ["distinct(@)", 5],
  ];
  if (kind !== "text") {
    for (const [at, filter] of [`${item} > 0`, `${item} > 1`, `${item} % 2 == 1`].entries()) {
      const kept = `@.filter((${item}) => ${filter})`;
      views.push([kept, 5 + at], [`sorted(${kept})`, 6 + at]);
    }
    const merged = word(`${a.text}.concat(${b.text})`, 2);
    for (const view of ["@", "sorted(@)", "reversed(sorted(@))"]) into.numberList(fill(merged, [view, 1]));
    into.numberList(fill(merged, ["multiplicities(@)", 3]));
  }
  for (const view of views) into.words.push(word(`same(${fill(a, view).text}, ${fill(b, view).text})`, view[1]));
  into.words.push(word(`same(${a.text}, reversed(${b.text}))`, 5));
}

export function vocabularyOf(shape: Shape): Vocabulary {
  const into = new Collector(shape);
  addNumbers(into);
  for (const field of into.fields) addField(into, field);
  for (const [at, first] of into.fields.entries()) {
    for (const second of into.fields.slice(at + 1)) addPair(into, first, second);
  }
  return into;
}
