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
  while (items.length > others.length) items.pop();
  for (let i = 0; i < others.length; i++) items[i] = others[i];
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

// Numbers the keys that it is shown. A key is written as bytes; one of up to 12 lies in the hash table itself.
class Ids {
  constructor() {
    this.bytes = new Uint8Array(64);
    this.words = new Int32Array(this.bytes.buffer);
    this.slots = new Int32Array(64);
    this.longKeys = new Int32Array(0);
    this.length = this.count = this.used = 0;
  }
  makeRoom(bytes) {
    if (this.length + bytes + 16 < this.bytes.length) return;
    this.bytes = grown(this.bytes, 4 * (this.length + bytes), 0);
    this.words = new Int32Array(this.bytes.buffer);
  }
  number(n) {
    this.makeRoom(24);
    if (n >= 0 && n < 252 && n === (n | 0)) this.bytes[this.length++] = n;
    else if (n === (n | 0)) for (let shift = -8; shift < 32; shift += 8) this.bytes[this.length++] = shift < 0 ? 252 : n >> shift;
    else {
      this.bytes[this.length++] = 253;
      this.any(String(Number.isFinite(n) ? within(n, 2 ** 53) : n));
    }
    return this;
  }
  numbers(items) {
    this.number(items.length).makeRoom(items.length);
    const { bytes, length } = this;
    let i = 0;
    for (; i < items.length && items[i] >= 0 && items[i] < 252; i++) bytes[length + i] = items[i];
    this.length += i;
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
    const { bytes, words, slots, length } = this;
    const size = length > 12 ? (length + 3) >> 2 : 3;
    for (let i = length; i < 4 * size; i++) bytes[i] = 0;
    this.length = 0;
    let [a, b, c] = [words[0], words[1], words[2]];
    if (size > 3) {
      for (let i = 1; i < size; i++) a = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) ^ words[i];
      [b, c] = [size, 0];
    }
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
    [old[at], old[at + 1], old[at + 2], old[at + 3]] = size > 3 ? [a, b, this.used, -++this.count] : [a, b, c, ++this.count];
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

function exact(value) {
  if (Array.isArray(value)) return value.map(exact);
  return typeof value === "number" ? BigInt(value) : value;
}

function narrow(n) {
  return Number.isSafeInteger(Number(n)) ? Number(n) : n;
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
