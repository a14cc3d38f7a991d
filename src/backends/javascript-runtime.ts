// The operations of the typed form that JavaScript has no short way to write.
import { Library } from "../lang/library.js";

export const JAVASCRIPT: Library = new Library(
  String.raw`
function fail(why) {
  throw new RangeError(why);
}

function given(test, value) {
  return test ? value : fail("a value is missing");
}

function nonZero(n) {
  return n ? n : fail("a division by 0");
}

function natural(n) {
  return n >= 0 ? n : fail("a negative count or root");
}

function whole(n) {
  return Number.isInteger(n) ? n : fail("a number is not whole");
}

function within(n, limit) {
  return n < limit && n > -limit ? n : fail("a number is too large to be exact");
}

function parse(text) {
  return /^([-+]?\d+)?$/.test(text) ? within(Number(text), 2 ** 53) : fail("this text is no whole number");
}

function floorDiv(a, b) {
  return a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
}

function abs(n) {
  return n < 0n ? -n : n;
}

function min(a, b) {
  return a < b ? a : b;
}

function max(a, b) {
  return a > b ? a : b;
}

function inRange(items, index) {
  return index >= 0 && index < items.length;
}

function at(items, index) {
  return index >= 0 && index < items.length ? items[index] : fail("an index is out of range");
}

function store(items, index, item) {
  if (!(index >= 0 && index < items.length)) fail("an index is out of range");
  items[index] = item;
}

function pop(items) {
  return items.length > 0 ? items.pop() : fail("an index is out of range");
}

function sized(items, length) {
  return items.length === length ? items : fail("a list or a text has the wrong length");
}

function filled(length, item) {
  const items = [];
  while (items.length < length) items.push(item);
  return items;
}

function changed(items, index, item) {
  const copy = items.slice();
  store(copy, index, item);
  return copy;
}

function without(items, index) {
  const copy = items.slice();
  erase(copy, index);
  return copy;
}

function erase(items, index) {
  at(items, index);
  for (let i = index + 1; i < items.length; i++) items[i - 1] = items[i];
  items.pop();
}

function splice(items, start, count, added) {
  const rest = items.slice(start + count);
  items.length = start;
  for (const item of added) items.push(item);
  for (const item of rest) items.push(item);
}

function refill(items, others) {
  const { length } = others;
  while (items.length > length) items.pop();
  while (items.length < length) items.push(others[items.length]);
  let i = 0;
  for (; i + 3 < length; i += 4) {
    items[i] = others[i];
    items[i + 1] = others[i + 1];
    items[i + 2] = others[i + 2];
    items[i + 3] = others[i + 3];
  }
  for (; i < length; i++) items[i] = others[i];
}

function compare(a, b) {
  if (typeof a !== "object") return a < b ? -1 : a > b ? 1 : 0;
  for (let i = 0; a !== b && i < a.length && i < b.length; i++) {
    const order = compare(a[i], b[i]);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

// Most lists of a game are short and nearly in order, where the built-in sort is slow.
function sortNumbers(items) {
  if (items.length > 32) return items.sort(compare);
  for (let i = 1; i < items.length; i++) {
    const item = items[i];
    let place = i;
    for (; place > 0 && items[place - 1] > item; place--) items[place] = items[place - 1];
    items[place] = item;
  }
}

function get(map, key) {
  return map.get(key) ?? fail("a key is missing");
}

function match(text, pattern, from) {
  pattern.lastIndex = from;
  const found = pattern.exec(text);
  return found ? [found.index, pattern.lastIndex] : [-1, -1];
}

function allocate(Kind, length) {
  return new Kind(length);
}

function grown(cells, length, fill) {
  const more = allocate(cells.constructor, length).fill(fill, cells.length);
  more.set(cells);
  return more;
}

function idOf(ids, key) {
  if (!ids.has(key)) ids.set(key, ids.size);
  return ids.get(key);
}

// Numbers the keys that it is shown. A key is written as bytes; one of up to 12 lies in the hash table itself.
class Ids {
  constructor() {
    this.words = new Int32Array(8);
    this.slots = new Int32Array(64);
    this.longKeys = new Int32Array(0);
    this.last = this.length = this.count = this.used = 0;
  }
  byte(n) {
    this.last = (this.last << 8) | n;
    if ((++this.length & 3) !== 0) return;
    if (this.length >> 2 === this.words.length) this.words = grown(this.words, this.length, 0);
    this.words[(this.length >> 2) - 1] = this.last;
  }
  number(n) {
    if (n >= 0 && n < 252 && n === (n | 0)) this.byte(n);
    else if (n === (n | 0)) for (let shift = -8; shift < 32; shift += 8) this.byte(shift < 0 ? 252 : (n >> shift) & 255);
    else {
      this.byte(253);
      this.any(String(Number.isFinite(n) ? within(n, 2 ** 53) : n));
    }
    return this;
  }
  numbers(items) {
    this.number(items.length);
    let { last, length } = this;
    const { words } = this;
    const room = Math.min(items.length, 4 * words.length - length - 4);
    let i = 0;
    for (; i < room; i++) {
      const n = items[i];
      if (n < 0 || n >= 252) break;
      last = (last << 8) | n;
      if ((++length & 3) === 0) words[(length >> 2) - 1] = last;
    }
    this.last = last;
    this.length = length;
    while (i < items.length) this.number(items[i++]);
    return this;
  }
  any(value) {
    if (typeof value !== "object" && typeof value !== "string") return this.number(Number(value));
    this.number(value.length);
    if (typeof value === "string") for (let i = 0; i < value.length; i++) this.number(value.charCodeAt(i));
    else for (const item of value) this.any(item);
    return this;
  }
  home(a, b, c) {
    const mixed = Math.imul(a, 0x2c1b3c6d) ^ Math.imul(b ^ (a >>> 15), 0x297a2d39) ^ Math.imul(c ^ (b >>> 13), 0x5bd1e995);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> Math.clz32(this.slots.length - 1)) & ~3;
  }
  id() {
    const { words } = this;
    const size = this.finish();
    if (size <= 3) return this.find(words[0], words[1], words[2], size);
    let hash = 0;
    for (let i = 0; i < size; i++) hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) ^ words[i];
    return this.find(hash, size, 0, size);
  }
  finish() {
    const { words, length } = this;
    words[length >> 2] = length & 3 ? this.last << (32 - 8 * (length & 3)) : 0;
    for (let i = (length >> 2) + 1; i < 3; i++) words[i] = 0;
    this.length = 0;
    return (length + 3) >> 2;
  }
  find(a, b, c, size) {
    const { slots } = this;
    let at = this.home(a, b, c);
    for (; slots[at + 3] !== 0; at = (at + 4) & (slots.length - 1)) {
      if (slots[at] !== a || slots[at + 1] !== b || slots[at + 3] < 0 !== size > 3) continue;
      if (size > 3 ? this.holds(slots[at + 2], size) : slots[at + 2] === c) return Math.abs(slots[at + 3]) - 1;
    }
    return this.add(at, a, b, c, size);
  }
  holds(start, size) {
    for (let i = 0; i < size; i++) if (this.longKeys[start + i] !== this.words[i]) return false;
    return true;
  }
  add(at, a, b, c, size) {
    const old = this.slots;
    this.count++;
    old.set(size > 3 ? [a, b, this.used, -this.count] : [a, b, c, this.count], at);
    if (size > 3 && this.used + size > this.longKeys.length) this.longKeys = grown(this.longKeys, 2 * (this.used + size), 0);
    for (let i = 0; size > 3 && i < size; i++) this.longKeys[this.used++] = this.words[i];
    if (6 * this.count < old.length) return this.count - 1;
    const slots = (this.slots = allocate(Int32Array, 2 * old.length));
    for (let from = 0; from < old.length; from += 4) {
      if (old[from + 3] === 0) continue;
      let to = this.home(old[from], old[from + 1], old[from + 3] < 0 ? 0 : old[from + 2]);
      while (slots[to + 3] !== 0) to = (to + 4) & (slots.length - 1);
      for (let i = 0; i < 4; i++) slots[to + i] = old[from + i];
    }
    return this.count - 1;
  }
}

// Notes a key in four cells: its words and -1; or, if it is long, its id.
function stage(ids, cells, index) {
  const { words } = ids;
  cells[4 * index + 3] = ids.length > 12 ? ids.id() : -1;
  if (ids.length > 0) ids.finish();
  cells[4 * index] = words[0];
  cells[4 * index + 1] = words[1];
  cells[4 * index + 2] = words[2];
}

// The same for a key that is one list. A short one of small numbers is packed with no loop, which is faster.
function stageNumbers(ids, cells, index, v) {
  const n = v.length;
  const a = n > 0 ? v[0] : 0, b = n > 1 ? v[1] : 0, c = n > 2 ? v[2] : 0, d = n > 3 ? v[3] : 0;
  const e = n > 4 ? v[4] : 0, f = n > 5 ? v[5] : 0, g = n > 6 ? v[6] : 0, h = n > 7 ? v[7] : 0;
  const i = n > 8 ? v[8] : 0, j = n > 9 ? v[9] : 0, k = n > 10 ? v[10] : 0;
  const isSmall = a === (a & 127) && b === (b & 127) && c === (c & 127) && d === (d & 127) && e === (e & 127) && f === (f & 127) &&
    g === (g & 127) && h === (h & 127) && i === (i & 127) && j === (j & 127) && k === (k & 127);
  if (n > 11 || !isSmall) return stage(ids.numbers(v), cells, index);
  cells[4 * index] = (n << 24) | (a << 16) | (b << 8) | c;
  cells[4 * index + 1] = (d << 24) | (e << 16) | (f << 8) | g;
  cells[4 * index + 2] = (h << 24) | (i << 16) | (j << 8) | k;
  cells[4 * index + 3] = -1;
}

// The second loop only asks for each key's slot, so that the waits for memory overlap. A new key gets an id past all others.
function lookUpStaged(ids, cells, count) {
  const { slots } = ids;
  const [end, mask] = [4 * count, slots.length - 1];
  for (let i = 0; i < end; i += 4) if (cells[i + 3] < 0) cells[i + 3] = ~ids.home(cells[i], cells[i + 1], cells[i + 2]);
  let asked = 0;
  for (let i = 0; i < end; i += 4) asked ^= slots[~cells[i + 3] & mask];
  ids.last = asked;
  for (let i = 0; i < end; i += 4) {
    let at = ~cells[i + 3];
    if (at < 0) continue;
    while (slots[at + 3] !== 0 && (slots[at] !== cells[i] || slots[at + 1] !== cells[i + 1] || slots[at + 2] !== cells[i + 2] || slots[at + 3] < 0)) at = (at + 4) & mask;
    cells[i + 3] = slots[at + 3] === 0 ? 2 ** 30 : slots[at + 3] - 1;
  }
}

function exact(value) {
  if (Array.isArray(value)) return value.map(exact);
  return typeof value === "number" ? BigInt(value) : value;
}

function narrow(value) {
  if (Array.isArray(value)) return value.map(narrow);
  return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

// The words of the input, the last one first.
let unread = [];

const output = [];

function nextWord() {
  return unread.pop() ?? fail("the input ends too soon");
}

function readWord() {
  const word = nextWord();
  return /^".*"$/.test(word) ? JSON.parse(word) : word;
}

function skip(mark) {
  return unread[unread.length - 1] === mark && unread.pop() === mark;
}
`,
  /^(?:function|let|const|class) (\w+)/m,
);
