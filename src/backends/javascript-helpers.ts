import { JAVASCRIPT_NUMBERS } from "./javascript-numbers.js";
import { Library } from "./library.js";

export const JAVASCRIPT = new Library(
  `${JAVASCRIPT_NUMBERS}
function exact(value) {
  if (Array.isArray(value)) return value.map(exact);
  return typeof value === "number" ? BigInt(value) : value;
}

function narrow(n) {
  return Number.isSafeInteger(Number(n)) ? Number(n) : n;
}

function once(compute) {
  let value;
  return () => (value ??= compute());
}

// Array methods end their arguments with the index and the array.
function withIndex(arrow) {
  return (...args) => arrow(...args.slice(0, -2), BigInt(args.at(-2)));
}

function compare(a, b) {
  if (!Array.isArray(a)) return a < b ? -1 : a > b ? 1 : 0;
  for (let i = 0; i < a.length && i < b.length; i++) {
    const difference = compare(a[i], b[i]);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

function same(a, b) {
  return compare(a, b) === 0;
}

function sorted(list) {
  return [...list].sort(compare);
}

function runs(list) {
  const lengths = [];
  list.forEach((item, i) => lengths.push(i > 0 && same(item, list[i - 1]) ? lengths.pop() + 1n : 1n));
  return lengths;
}

function cancelled(list) {
  const left = [];
  for (const item of list) {
    if (left.length > 0 && same(left.at(-1), item)) left.pop();
    else left.push(item);
  }
  return left;
}

function runsOf(list, value) {
  const marks = list.map((item) => same(item, value));
  return runs(marks).filter((_, run) => (run % 2 === 0) === marks[0]);
}

function multiplicities(list) {
  return runs(sorted(list));
}

function itemAt(list, i) {
  if (i < 0n || i >= list.length) throw new RangeError("an index out of range");
  return list[Number(i)];
}

function at(list, i) {
  return itemAt(list, i < 0n ? i + BigInt(list.length) : i);
}

function columns(rows) {
  if (rows.some((row) => row.length !== rows[0].length)) throw new RangeError("rows of different lengths");
  return (rows[0] ?? "").split("").map((_, i) => rows.map((row) => row[i]).join(""));
}

function indexOf(list, value) {
  return BigInt(list.findIndex((item) => same(item, value)));
}

function lastIndexOf(list, value) {
  return BigInt(list.findLastIndex((item) => same(item, value)));
}

function includes(list, value) {
  return list.some((item) => same(item, value));
}

function count(list, value) {
  return BigInt(list.filter((item) => same(item, value)).length);
}

function leadingIf(list, test) {
  const first = list.findIndex((item, i) => !test(item, i, list));
  return BigInt(first < 0 ? list.length : first);
}

function leading(list, value) {
  return leadingIf(list, (item) => same(item, value));
}

// The indices of a list, in the order of their items.
function order(list) {
  return [...list.keys()].sort((i, j) => compare(list[i], list[j])).map(BigInt);
}

function distinct(list) {
  const places = order(list).map(Number);
  const firsts = new Set(places.filter((place, i) => i === 0 || !same(list[place], list[places[i - 1]])));
  return list.filter((_, place) => firsts.has(place));
}

function inversions(list) {
  const tree = new Int32Array(list.length + 1);
  let found = 0;
  for (const [smaller, place] of order(list).map(Number).entries()) {
    found += smaller;
    for (let node = place; node > 0; node -= node & -node) found -= tree[node];
    for (let node = place + 1; node < tree.length; node += node & -node) tree[node]++;
  }
  return BigInt(found);
}

// How many items of a sorted list come before the first that passes the test.
function bisect(list, test) {
  let [from, to] = [0, list.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (test(list[middle])) to = middle;
    else from = middle + 1;
  }
  return BigInt(from);
}

function countBelow(list, value) {
  return bisect(list, (item) => compare(item, value) >= 0);
}

function countAtMost(list, value) {
  return bisect(list, (item) => compare(item, value) > 0);
}

function countEqual(list, value) {
  return countAtMost(list, value) - countBelow(list, value);
}
`,
  /^(?:function|let) (\w+)/m,
);
