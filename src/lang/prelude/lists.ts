// The functions of laws on lists, written once for every language. `$equal` and `$less` compare lists by their items.

export const LISTS: string = `
function sum(numbers) {
  return numbers.reduce((total, n) => total + n, 0);
}

function product(numbers) {
  return numbers.reduce((total, n) => total * n, 1);
}

function xor(numbers) {
  return numbers.reduce((total, n) => total ^ n, 0);
}

function least(numbers) {
  return numbers.reduce((best, n) => Math.min(best, n), numbers[0]);
}

function most(numbers) {
  return numbers.reduce((best, n) => Math.max(best, n), numbers[0]);
}

function gcd(numbers) {
  return numbers.reduce((total, n) => gcdOfTwo(total, n), 0);
}

function lcm(numbers) {
  return numbers.includes(0) ? 0 : numbers.reduce((total, n) => $floorDiv(total, gcdOfTwo(total, n)) * Math.abs(n), 1);
}

function mex(numbers) {
  let missing = 0;
  for (const n of sorted(numbers)) if (n === missing) missing++;
  return missing;
}

function alternatingSum(numbers) {
  return numbers.reduce((total, n, i) => (i % 2 === 0 ? total + n : total - n), 0);
}

function gaps(numbers) {
  return numbers.slice(1).map((n, i) => n - numbers[i]);
}

function prefixSums(numbers) {
  let total = 0;
  return numbers.map((n) => (total += n));
}

function rangeFrom(from, to) {
  return Array.from({ length: to - from }, (_, i) => from + i);
}

function at(items, index) {
  return $index(items, index < 0 ? index + items.length : index);
}

function columns(rows) {
  if (rows.some((row) => row.length !== rows[0].length)) throw "rows of different lengths";
  return Array.from({ length: rows.length > 0 ? rows[0].length : 0 }, (_, i) => rows.map((row) => row[i]).join(""));
}

function columnsFrom(rows) {
  if (rows.some((row) => row.length !== rows[0].length)) throw "rows of different lengths";
  return Array.from({ length: rows.length > 0 ? rows[0].length : 0 }, (_, i) => rows.map((row) => row[i]));
}

function sorted(items) {
  const copy = items.slice();
  $sort(copy);
  return copy;
}

// The lengths of the runs of equal items.
function runs(items) {
  const lengths = [];
  for (const [i, item] of items.entries()) {
    if (i > 0 && $equal(item, items[i - 1])) lengths[lengths.length - 1]++;
    else lengths.push(1);
  }
  return lengths;
}

function runsOf(items, value) {
  const marks = items.map((item) => $equal(item, value));
  return runs(marks).filter((_, run) => $equal(run % 2 === 0, marks[0]));
}

function multiplicities(items) {
  return runs(sorted(items));
}

// What is left when equal neighbours are struck out in pairs.
function cancelled(items) {
  const left = items.slice(0, 0);
  for (const item of items) {
    if (left.length > 0 && $equal(left[left.length - 1], item)) left.pop();
    else left.push(item);
  }
  return left;
}

function indexOf(items, value) {
  return items.findIndex((item) => $equal(item, value));
}

function lastPlace(items, value) {
  return items.findLastIndex((item) => $equal(item, value));
}

function count(items, value) {
  return items.filter((item) => $equal(item, value)).length;
}

function leadingIf(items, test) {
  for (const [i, item] of items.entries()) if (!test(item, i)) return i;
  return items.length;
}

function leading(items, value) {
  return leadingIf(items, (item) => $equal(item, value));
}

// The indices of a list, in the order of their items.
function order(items) {
  return sorted(items.map((item, i) => [item, i])).map(([, i]) => i);
}

function sortedBy(items, key) {
  return order(items.map((item, i) => key(item, i))).map((place) => items[place]);
}

function distinct(items) {
  const places = order(items);
  return sorted(places.filter((place, i) => i === 0 || !$equal(items[place], items[places[i - 1]]))).map((place) => items[place]);
}

// With a Fenwick tree over the places of the smaller items.
function inversions(items) {
  const tree = new Array(items.length + 1).fill(0);
  let found = 0;
  for (const [smaller, place] of order(items).entries()) {
    found += smaller;
    for (let node = place; node > 0; node -= node & -node) found -= tree[node];
    for (let node = place + 1; node < tree.length; node += node & -node) tree[node]++;
  }
  return found;
}

// How many items of a sorted list come before the first that passes the test.
function bisect(items, test) {
  let [from, to] = [0, items.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (test(items[middle])) to = middle;
    else from = middle + 1;
  }
  return from;
}

function countBelow(items, value) {
  return bisect(items, (item) => !$less(item, value));
}

function countAtMost(items, value) {
  return bisect(items, (item) => $less(value, item));
}

function countEqual(items, value) {
  return countAtMost(items, value) - countBelow(items, value);
}
`;
