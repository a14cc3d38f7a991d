// Words for the fields that are numbers: the lists that a number can be taken apart into.
import type { Collector } from "./collector.js";
import { fill, OF_NUMBERS, type Pattern, type Word, word } from "./patterns.js";

const LARGEST_BASE = 20;

const PARTS: readonly Pattern[] = [
  ["primeFactors(@)", 4],
  ["multiplicities(primeFactors(@))", 4],
  ["reversed(digits(@, 2))", 5],
  ["runs(digits(@, 2))", 6],
  ["digits(@, 10)", 6],
];

/** Where play multiplies or divides by a constant, the digits in some base decide. */
function addDigits(into: Collector, number: Word, extra = 0): void {
  for (let base = 3; base <= LARGEST_BASE; base++) {
    const cost = extra + (base <= 4 || base === 10 ? 5 : 7);
    for (const [at, text] of [number.text, `max(${number.text} - 1, 0)`, `${number.text} + 1`].entries()) {
      const digits = word(`digits(${text}, ${base})`, cost + 2 * Math.sign(at));
      into.add(digits, [["@[0]", 3, 1]]);
      if (base <= 10) into.add(digits, [...OF_NUMBERS.slice(0, 2), ["leading(reversed(@), 0)", 4]]);
    }
  }
}

/** Sums and counts over these lists are many, and would crowd out plain arithmetic if they were as cheap as the lists. */
function addParts(into: Collector, list: Word): void {
  into.add(list, OF_NUMBERS);
  into.over({ ...list, cost: list.cost + 4 }, [word(into.item, 2, "number")], false);
}

export function addNumbers(into: Collector): void {
  const { numbers } = into;
  const all = numbers.map(({ text }) => text).join(", ");
  into.words.push(...numbers);
  for (const number of numbers.length <= 2 ? numbers : []) {
    addDigits(into, number);
    if (numbers.length < into.fields.length) continue;
    for (const pattern of PARTS) addParts(into, fill({ ...number, cost: 2 * numbers.length }, pattern));
  }
  if (numbers.length === 2) {
    // Where one number is taken from the other, play follows Euclid's algorithm. Where it is multiplied, their ratio.
    addParts(into, word(`quotients(max(${all}), min(${all}))`, 9));
    addDigits(into, word(`floor(max(${all}) / min(${all}))`, 0), 5);
  }
  // Three or more numbers may be piles, whose order does not matter.
  if (numbers.length > 2) {
    const piles = word(`[${all}]`, 3);
    into.numberList(piles);
    into.numberList(fill(piles, ["sorted(@)", 1]));
  }
}
