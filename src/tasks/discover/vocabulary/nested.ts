// Words for a list of tuples, lists or words.
import type { Shape } from "../../../rules/shapes.js";
import type { Collector } from "./collector.js";
import {
  fill,
  fillLetter,
  freshName,
  MANY_LETTERS,
  OF_FIELDS,
  OF_NUMBERS,
  OF_SEQUENCES,
  type Pattern,
  type Word,
  word,
} from "./patterns.js";

/** What the players get of a list that they take from its two ends. */
const HALVES: readonly Pattern[] = [
  ["sum(@.slice(0, floor(@.length / 2)))", 4],
  ["sum(@.slice(ceil(@.length / 2)))", 4],
  ["(@.length % 2 == 1 ? @[floor(@.length / 2)] : 0)", 4],
];

function wordsOfField(own: Word, field: Shape): Word[] {
  if (field.kind === "int") return [{ ...own, cost: 2 }];
  const letters = field.kind === "text" ? [...field.alphabet.slice(0, MANY_LETTERS)] : [];
  const numbers = "item" in field && field.item.kind === "int";
  const patterns = numbers ? [...OF_NUMBERS, ...(field.kind === "list" ? HALVES : [])] : OF_SEQUENCES.slice(0, 1);
  return [
    ...patterns.map((pattern) => fill(own, pattern)),
    ...letters.flatMap((letter) => [
      fillLetter(own, ["count(@, #)", 2], letter),
      fillLetter(own, ["leading(@, #)", 4], letter),
    ]),
  ];
}

/** The larger side of a pair, the smaller, the gap, the sum and the difference; and the pairs sorted by each. */
function addPairs(into: Collector, source: Word, params: string, [x, y]: readonly Word[]): Word[] {
  const texts = [`max(#, @)`, `min(#, @)`, `abs(# - @)`, `# + @`, `# - @`];
  const joint = texts.map((text) =>
    word(
      text.replace(/[#@]/g, (mark) => (mark === "#" ? x : y).text),
      4,
    ),
  );
  const mapped = (text: string): string => `${source.text}.map((${params}) => ${text})`;
  for (const { text } of joint)
    into.add(word(mapped(text), 2), [...OF_NUMBERS.slice(1, 5), ["alternatingSum(reversed(sorted(@)))", 5]]);
  for (const op of [">", "<", "=="])
    into.words.push(word(`count(${source.text}, (${params}) => ${x.text} ${op} ${y.text})`, 4));
  for (const { text } of [x, y, ...joint.slice(3)]) {
    const rising = word(`sortedBy(${source.text}, (${params}) => ${text})`, 4, "sorted");
    for (const list of [rising, fill(rising, ["reversed(@)", 0])]) into.over(list, [x, y], false, params);
  }
  return joint;
}

/** The best row or column for a player who chooses it before the other chooses in it, and all cells as one list. */
export function addRows(into: Collector, source: Word): void {
  const { item } = into;
  for (const lines of [source, fill(source, ["columns(@)", 1])]) {
    for (const name of ["min", "max", "sum", "xor"])
      into.add(fill(lines, [`@.map((${item}) => ${name}(${item}))`, 2]), OF_NUMBERS.slice(2, 5));
  }
  const cells = fill(source, ["@.flat()", 2]);
  into.numberList(cells);
  into.add(cells, [["alternatingSum(reversed(sorted(@)))", 5]]);
}

export function addNested(into: Collector, source: Word, item: Shape): void {
  into.add(source, OF_SEQUENCES.slice(0, 1));
  into.numberList(fill(source, ["multiplicities(@)", 4]));
  const taken = [...into.taken, into.item, into.index];
  const names = item.kind === "tuple" ? item.names.map((name) => freshName(taken, name)) : [into.item];
  const params = item.kind === "tuple" ? `[${names.join(", ")}]` : into.item;
  const fields = item.kind === "tuple" ? item.fields : [item];
  const inner = fields.flatMap((field, at) => wordsOfField(word(names[at], 0, "item"), field));
  const isPair = fields.length === 2 && fields.every(({ kind }) => kind === "int");
  into.over(source, [...inner, ...(isPair ? addPairs(into, source, params, inner) : [])], true, params);
  for (const { text, cost } of inner.slice(0, 4)) {
    into.add(word(`${source.text}.map((${params}) => ${text})`, cost - 1, "column"), [...OF_NUMBERS, ...OF_FIELDS]);
  }
  if ("item" in item && item.item.kind === "int") addRows(into, source);
}
