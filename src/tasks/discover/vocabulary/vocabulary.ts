// The words that a shape offers for laws, as text in the law language, each with its cost.
import type { Shape } from "../../../rules/shapes.js";
import type { Traits } from "../traits.js";
import { Collector, type Field, type Series } from "./collector.js";
import { addGrid, addText } from "./letters.js";
import { addNumberList } from "./lists.js";
import { addNested } from "./nested.js";
import { addNumbers } from "./numbers.js";
import { fill, type Pattern, type Word, word } from "./patterns.js";
import { addTree } from "./trees.js";

export interface Vocabulary {
  readonly words: readonly Word[];
  readonly series: readonly Series[];
}

function addField(into: Collector, { name, shape }: Field, { isTree, letterClasses = [] }: Traits): void {
  const source = word(name, 0, "field");
  if (shape.kind === "text") addText(into, source, shape.alphabet, letterClasses);
  else if (shape.kind === "grid") addGrid(into, source, shape.alphabet);
  else if (shape.kind === "list" || shape.kind === "multiset") {
    if (shape.item.kind === "int") addNumberList(into, source, shape);
    else addNested(into, source, shape.item);
    addTree(into, source, shape, isTree ?? (() => false));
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

export function vocabularyOf(traits: Traits): Vocabulary {
  const into = new Collector(traits.shape);
  addNumbers(into, traits.parameters);
  for (const field of into.fields) addField(into, field, traits);
  for (const [at, first] of into.fields.entries()) {
    for (const second of into.fields.slice(at + 1)) addPair(into, first, second);
  }
  return into;
}
