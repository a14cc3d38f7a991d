// Words for a list of numbers: what it holds, and the lists that are made from it.
import type { ListShape } from "../../../rules/shapes.js";
import type { Collector } from "./collector.js";
import { addLetter, numbersAsLetters } from "./letters.js";
import { fill, freshName, OF_FIELDS, OF_NUMBERS, OF_SEQUENCES, type Pattern, type Word, word } from "./patterns.js";

const OF_ORDER: readonly Pattern[] = [
  ["reversed(@)", 1],
  ["gaps(@)", 3],
  ["gaps([0].concat(@))", 4],
  ["reversed(gaps([0].concat(@)))", 4],
  ["reversed(gaps([-1].concat(@)))", 5],
];

/** The list as it is given, with the words that an item can be held against. */
function addItems(into: Collector, source: Word, ordered: boolean): void {
  const { index } = into;
  const inner = OF_NUMBERS.slice(0, 5).map((pattern) => fill({ ...source, cost: 2 }, pattern));
  for (const { name, shape } of into.fields) {
    const parallel = ordered && shape.kind === "list" && shape.item.kind === "int" && name !== source.text;
    if (parallel) inner.push(word(`${name}[${index}]`, 2));
  }
  if (ordered) inner.push(fill(source, [`@[@.length - 1 - ${index}]`, 5]));
  into.numberList(source, inner, true);
  into.add(source, [...OF_FIELDS, ...OF_SEQUENCES]);
}

function addCounts(into: Collector, source: Word): void {
  const { item } = into;
  for (const [modulus, cost] of Object.entries({ 2: 3, 3: 4, 4: 7 })) {
    for (let rest = 0; rest < Number(modulus); rest++) {
      const text = `count(${source.text}, (${item}) => ${item} % ${modulus} == ${rest})`;
      into.words.push(word(text, cost, `count modulo ${modulus}`));
    }
  }
  for (const value of [0, 1, 2]) into.words.push(word(`count(${source.text}, ${value})`, 4 + (value >> 1), "count"));
  // How many items hold the top bit of the XOR.
  into.add(source, [[`count(@, (${item}) => (${item} ^ xor(@)) < ${item})`, 6]]);
}

/** Which values occur, how often, and beside which others. */
function addValues(into: Collector, source: Word, rising: Word): void {
  const { item } = into;
  const often = `count(${source.text}, ${item})`;
  const inner = [word(often, 3), ...["-", "+"].map((op) => fill(source, [`@.includes(${item} ${op} 1)`, 3]))];
  into.numberList(fill(source, ["multiplicities(@)", 2]));
  into.numberList(fill(source, ["distinct(@)", 2]), inner);
  into.numberList(fill({ ...rising, cost: 0 }, ["gaps([0].concat(distinct(@)))", 4]));
  into.numberList(fill(source, [`@.filter((${item}) => ${item} > 0)`, 4]));
  for (const test of [`${often} % 2 == 1`, `${often} == 1`, `${often} > 1`]) {
    into.numberList(fill(rising, [`distinct(@).filter((${item}) => ${test})`, 3]), inner.slice(1));
  }
}

/** How many values are left over when equal ones pair off. */
function addPairing(into: Collector, source: Word): void {
  into.add(source, [[`count(multiplicities(@), (${into.item}) => ${into.item} % 2 == 1)`, 5]]);
}

/** The decimal digits of the items, where search reaches numbers that have several. */
function addDigitsOfItems(into: Collector, source: Word): void {
  const { item } = into;
  for (const each of [`digits(${item}).length`, `leading(reversed(digits(${item})), 0)`, `digitSum(${item})`]) {
    const list = fill(source, [`@.map((${item}) => ${each})`, 4]);
    into.add(list, OF_NUMBERS.slice(1, 5));
    into.add(list, [[`sum(reversed(sorted(@)).filter((${item}, ${into.index}) => ${into.index} % 2 == 0))`, 5]]);
  }
}

/** Remainders by the other fields, and the columns of bits. */
function addResidues(into: Collector, source: Word): void {
  const { item } = into;
  const moduli = into.numbers.slice(0, 2).map(({ text }) => text);
  const sums = moduli.length === 2 ? [moduli.join(" + ")] : [];
  for (const modulus of [...moduli, ...moduli.map((name) => `${name} + 1`), ...sums]) {
    into.numberList(fill(source, [`@.map((${item}) => ${item} % (${modulus}))`, 3]), [], true);
  }
  for (const k of moduli) {
    into.words.push(word(`count(${source.text}, (${item}) => ${item} % ${k} == 0)`, 4, "multiples"));
    into.words.push(word(`count(${source.text}, (${item}) => 2 * ${item} >= ${k})`, 6, "upper half"));
    // Items that are equal modulo k, or modulo its half, may pair off.
    for (const subject of [item, `2 * ${item}`])
      addPairing(into, fill(source, [`@.map((${item}) => ${subject} % ${k})`, 2]));
  }
  if (moduli.length === 2)
    into.words.push(word(`count(${source.text}, (${item}) => ${item} % lcm(${moduli.join(", ")}) == 0)`, 5));
  for (const k of moduli)
    for (const round of ["floor", "ceil"])
      into.add(fill(source, [`@.map((${item}) => ${round}(${item} / ${k}))`, 4]), OF_NUMBERS.slice(1, 5));
  for (const [low, high] of moduli.length === 2 ? [moduli, moduli.toReversed()] : []) {
    for (const subject of [item, `${item} % (${sums[0]})`])
      into.words.push(word(`count(${source.text}, (${item}) => ${low} <= ${subject} && ${subject} < ${high})`, 7));
  }
  const bit = freshName(into.taken, "bit");
  const columns = `range(bitLength(max(@))).map((${bit}) => count(@, (${item}) => (${item} >> ${bit}) % 2 == 1))`;
  into.numberList(fill(source, [columns, 4]), [], true);
}

/** Stretches of a list, cut at its middle or by another field, and each item beside the one before or opposite. */
function addStretches(into: Collector, source: Word): void {
  const { item, index } = into;
  const before = fill({ ...source, cost: 0 }, [`@[${index}]`, 2]);
  into.numberList(fill(source, ["@.slice(1)", 3]), [before]);
  into.add(source, [
    ["@[floor(@.length / 2) - 1]", 7, 2],
    ["@[floor(@.length / 2) + 1]", 7, 3],
  ]);
  // The best of the worse of two neighbours, and the reverse.
  for (const name of ["min", "max"])
    into.add(
      fill(source, [`@.slice(1).map((${item}, ${index}) => ${name}(${item}, ${before.text}))`, 5, 2]),
      OF_NUMBERS.slice(3, 5),
    );
  into.add(source, [
    ["abs(@.at(-1) - @.at(-2))", 7, 2],
    ["abs(@[0] - @[1])", 7, 2],
  ]);
  const upper = fill(source, ["@.slice(ceil(@.length / 2))", 6]);
  const stretches = [fill(source, ["@.slice(0, floor(@.length / 2))", 6]), upper];
  stretches.push(fill(upper, [`@.map((${item}, ${index}) => ${item} - ${before.text})`, 1]));
  for (const { text } of into.numbers.slice(0, 2)) {
    for (const ends of [`0, ${text}`, `-${text}`]) stretches.push(fill(source, [`@.slice(${ends})`, 4]));
  }
  for (const stretch of stretches) into.add(stretch, OF_NUMBERS.slice(1, 5));
}

function addOrder(into: Collector, source: Word): void {
  const { item, index } = into;
  const derived: Pattern[] = [["runs(@)", 3], ["prefixSums(@)", 4], ["@.slice(0, -1)", 4], ...OF_ORDER];
  for (const place of [0, 1]) derived.push([`@.filter((${item}, ${index}) => ${index} % 2 == ${place})`, 2]);
  for (const pattern of derived) into.numberList(fill(source, pattern));
  into.add(source, [["inversions(@)", 6]]);
}

/** What lies before and after each place, in this list and in those beside it, for a player who chooses where to cut. */
function addCuts(into: Collector, source: Word): void {
  const { index } = into;
  const lists = into.fields.filter(({ shape }) => shape.kind === "list" && shape.item.kind === "int");
  if (source.text !== lists[0].name) return;
  const sides = lists
    .slice(0, 2)
    .flatMap(({ name }) => [
      word(`prefixSums(${name})[${index}] - ${name}[${index}]`, 2),
      word(`sum(${name}) - prefixSums(${name})[${index}]`, 2),
    ]);
  into.over({ ...source, cost: 2 }, sides, true);
}

export function addNumberList(into: Collector, source: Word, shape: ListShape): void {
  const ordered = shape.kind === "list";
  const rising = ordered ? fill(source, ["sorted(@)", 1]) : source;
  addItems(into, source, ordered);
  addCounts(into, source);
  for (const letter of numbersAsLetters(shape)) addLetter(into, source, letter);
  addValues(into, source, rising);
  addResidues(into, source);
  if (shape.item.kind === "int" && (shape.item.max ?? Infinity) >= 100) addDigitsOfItems(into, source);
  addStretches(into, source);
  if (ordered) {
    addOrder(into, source);
    addCuts(into, source);
    into.numberList(rising);
    into.add(rising, OF_FIELDS.slice(0, 2));
  }
  for (const pattern of OF_ORDER) into.numberList(fill(rising, pattern));
}
