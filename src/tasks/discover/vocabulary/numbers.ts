// Words for the fields that are numbers: the lists that a number can be taken apart into.
import type { Collector } from "./collector.js";
import { fill, OF_NUMBERS, type Pattern, type Word, word } from "./patterns.js";

const LARGEST_BASE = 20;
const MOST_NUMBERS = 5;

const PARTS: readonly Pattern[] = [
  ["primeFactors(@)", 4],
  ["multiplicities(primeFactors(@))", 4],
  ["reversed(digits(@, 2))", 5],
  ["runs(digits(@, 2))", 6],
  ["digits(@)", 5],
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

/** Remainders and quotients by expressions in the fields that set the rules. `known` are those that no move changes. */
function addParameters(into: Collector, known: readonly string[] | undefined): void {
  const names = into.numbers.map(({ text }) => text);
  const parameters = names.length > MOST_NUMBERS ? [] : names.filter((name) => known?.includes(name) ?? true);
  for (const [at, k] of parameters.entries()) {
    const sums = known ? parameters.slice(at + 1).map((other) => word(`(${k} + ${other})`, 3)) : [];
    const divisors = [word(k, 2), word(`(${k} + 1)`, 3), word(`(2 * ${k})`, 4), word(`(${k} + 2)`, 5), ...sums];
    const others = names.filter((name) => name !== k && !known?.includes(name));
    const [x, y] = others;
    const joint =
      others.length === 2 ? [`min(${x}, ${y})`, `max(${x}, ${y})`, `(${x} + ${y})`, `abs(${x} - ${y})`] : [];
    const subjects = [
      ...others.flatMap((name) => [word(name, 2), word(`(${name} - 1)`, 5)]),
      ...joint.map((text) => word(text, 4)),
    ];
    for (const subject of subjects) {
      for (const divisor of divisors) {
        const cost = subject.cost + divisor.cost + (known ? 2 : 4);
        into.words.push(
          word(`${subject.text} % ${divisor.text}`, cost),
          word(`floor(${subject.text} / ${divisor.text})`, cost),
        );
      }
      if (subject.cost > 2) continue;
      into.words.push(word(`ceil(${subject.text} / ${k})`, known ? 7 : 9));
      // A distance in the plane, in steps of k, is whole only as a square.
      into.words.push(word(`floor(${subject.text} ** 2 / ${k} ** 2)`, 9));
    }
  }
}

export function addNumbers(into: Collector, parameters: readonly string[] | undefined): void {
  const { numbers } = into;
  const all = numbers.map(({ text }) => text).join(", ");
  into.words.push(...numbers);
  addParameters(into, parameters);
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
