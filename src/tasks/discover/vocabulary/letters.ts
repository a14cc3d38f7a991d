// Words for text, for grids, and for lists whose few numbers serve as letters.
import type { Shape } from "../../../rules/shapes.js";
import type { Collector } from "./collector.js";
import { addRows } from "./nested.js";
import {
  fill,
  fillLetter,
  type Letter,
  MANY_LETTERS,
  OF_FIELDS,
  OF_NUMBERS,
  OF_SEQUENCES,
  type Pattern,
  quoted,
  type Word,
  word,
} from "./patterns.js";

const MOST_NUMBERS_AS_LETTERS = 3;

/** The items of a list, if they are so few numbers that the list is a word. */
export function numbersAsLetters(shape: Shape): number[] {
  if (shape.kind !== "list" || shape.item.kind !== "int") return [];
  const [low, high] = [Number(shape.item.min), Number(shape.item.max ?? Infinity)];
  return high - low < MOST_NUMBERS_AS_LETTERS ? Array.from({ length: high - low + 1 }, (_, at) => low + at) : [];
}

/** The counts, places and runs of one letter. */
export function addLetter(into: Collector, source: Word, letter: Letter): void {
  const { item } = into;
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
    ["count(@.slice(1, -1), #)", 6],
    ["count(@.slice(0, floor(@.length / 2)), #)", 6],
    ["count(@.slice(floor(@.length / 2)), #)", 6],
  ];
  into.words.push(...own.map(spell));
  const runs = spell(["runs(@, #)", 1]);
  into.numberList(runs, [], true);
  into.numberList(fill(runs, ["reversed(sorted(@))", 2]));
  const places = spell([`range(@.length).filter((${item}) => @[${item}] == #)`, 3]);
  into.numberList(places);
  into.numberList(fill(places, ["reversed(gaps([-1].concat(@)))", 3]));
}

/** `classes` hold the letters that play treats alike, where there are too many to give each its words. */
export function addText(into: Collector, source: Word, alphabet: string, classes: readonly string[]): void {
  const { item, index } = into;
  for (const own of classes.filter(({ length }) => 2 * length <= alphabet.length)) {
    if (own.length === 1) addLetter(into, source, own);
    else addLetter(into, fill(source, [`@.map((${item}) => (${quoted(own)}.includes(${item}) ? 1 : 0))`, 0]), 1);
  }
  const letters = alphabet.length > MANY_LETTERS ? [] : [...alphabet];
  into.add(source, [...OF_SEQUENCES, ["inversions(@)", 5]]);
  for (const list of ["runs(@)", "multiplicities(@)"]) into.numberList(fill(source, [list, 2]));
  if (alphabet.length > 2) {
    const cost = letters.length === 0 ? 1 : 3;
    const ranks = fill(source, [`@.map((${item}) => ${quoted(alphabet)}.indexOf(${item}))`, cost]);
    into.numberList(ranks, [], letters.length === 0);
    into.add(ranks, OF_FIELDS);
  }
  if (/^\d{3,}$/.test(alphabet)) {
    const values = fill(source, [`@.map((${item}) => digit(${item}))`, 1]);
    into.numberList(values, [], true);
    for (const place of [0, 1])
      into.numberList(fill(values, [`@.filter((${item}, ${index}) => ${index} % 2 == ${place})`, 2]));
    into.numberList(fill(values, ["sorted(@)", 2]));
  }
  if (alphabet.length === 2) {
    // By how many one letter is ahead of the other, at each place.
    const balance = fillLetter(source, [`prefixSums(@.map((${item}) => (${item} == # ? 1 : -1)))`, 4], alphabet[0]);
    into.add(balance, [...OF_NUMBERS.slice(3, 5), ["count(@, 0)", 4]]);
  }
  const inner = [
    fill(source, [`${index} > 0 && ${item} == @[${index} - 1]`, 4]),
    fill(source, [`${item} == @[@.length - 1 - ${index}]`, 4]),
    fill(source, [`@.length - ${index}`, 5]),
  ];
  for (const letter of letters) {
    addLetter(into, source, letter);
    inner.push(fillLetter(source, [`${item} == #`, 2], letter));
    for (const next of letters) {
      into.words.push(fillLetter(source, ["@.split(#).length - 1", 5], letter + next));
      into.words.push(fillLetter(source, ["@.includes(#)", 4], letter + next));
    }
  }
  into.over(source, inner, true);
}

export function addGrid(into: Collector, source: Word, alphabet: string): void {
  const { item, index } = into;
  into.words.push(word(`${source.text}.length`, 2, "side"), word(`${source.text}[0].length`, 2, "side"));
  const inner: Word[] = [];
  if (/^\d{3,}$/.test(alphabet)) addRows(into, fill(source, [`@.map((${item}) => ${item}.map(digit))`, 1]));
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
    into.words.push(...own.map(spell));
    const byRow = spell([`@.map((${item}) => count(${item}, #))`, 1]);
    const byColumn = spell([`columns(@).map((${item}) => count(${item}, #))`, 1]);
    for (const counts of [byRow, { ...byColumn, form: byRow.form }]) {
      into.numberList(counts);
      into.add(counts, [["count(@, 0)", 2]]);
    }
    for (const method of ["indexOf", "lastIndexOf"]) inner.push(spell([`${item}.${method}(#)`, 3]));
    inner.push(spell([`count(${item}, #)`, 2]));
  }
  into.over(source, [...inner, word(`${item}.length`, 3)], true);
}
