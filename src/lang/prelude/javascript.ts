// The built-in methods of JavaScript that are no operation of the typed form. They are written once, in the language of
// the rules, and compiled with them. So is `boardRegions`, since the library's own works in a typed array.

export const METHODS: string = String.raw`
function placeOf(items, wanted) {
  return items.findIndex((item) => item === wanted);
}

function lastPlaceOf(items, wanted) {
  return items.findLastIndex((item) => item === wanted);
}

// A merge sort, so that equal items keep their order.
function sortBy(items, order) {
  for (let width = 1; width < items.length; width *= 2) {
    const before = items.slice();
    for (let start = 0; start < items.length; start += 2 * width) {
      const middle = Math.min(start + width, items.length);
      const end = Math.min(middle + width, items.length);
      let left = start;
      let right = middle;
      for (let at = start; at < end; at++) {
        if (right === end || (left < middle && order(before[left], before[right]) <= 0)) items[at] = before[left++];
        else items[at] = before[right++];
      }
    }
  }
}

// Without a comparison, JavaScript sorts even numbers as text.
function orderAsText(a, b) {
  const first = String(a);
  const second = String(b);
  return first < second ? -1 : first > second ? 1 : 0;
}

// A JavaScript object lists the keys that are numerals first, from the least up.
function inFieldOrder(keys) {
  const isNumeral = (key) => (typeof key === "number" ? key >= 0 : /^(?:0|[1-9]\d{0,9})$/.test(key)) && Number(key) < 4294967295;
  return keys.filter(isNumeral).sort((a, b) => Number(a) - Number(b)).concat(keys.filter((key) => !isNumeral(key)));
}

function substring(text, from, to) {
  return text.slice(Math.max(Math.min(from, to), 0), Math.max(from, to, 0));
}

function startsWith(text, word, from) {
  const start = Math.max(from, 0);
  return text.slice(start, start + word.length) === word;
}

function endsWith(text, word, to) {
  const end = Math.min(Math.max(to, 0), text.length);
  return end >= word.length && text.slice(end - word.length, end) === word;
}

function lastIndexOf(text, word, from) {
  let at = Math.min(Math.max(from, 0), text.length - word.length);
  while (at >= 0 && !startsWith(text, word, at)) at--;
  return Math.max(at, -1);
}

function repeat(text, times) {
  return new Array(times).fill(text).join("");
}

function padding(filler, length) {
  return length > 0 ? repeat(filler, length).slice(0, length) : "";
}

function shifted(text, first, last, by) {
  const shift = (letter) => {
    if (letter > "~") throw "only the letters of ASCII have a case here";
    return letter >= first && letter <= last ? String.fromCharCode(letter.charCodeAt(0) + by) : letter;
  };
  return [...text].map(shift).join("");
}

function upperCase(text) {
  return shifted(text, "a", "z", -32);
}

function lowerCase(text) {
  return shifted(text, "A", "Z", 32);
}

function replaceFirst(text, find, replace) {
  const [start, end] = find(text, 0);
  return start < 0 ? text : text.slice(0, start) + replace(text.slice(start, end)) + text.slice(end);
}

function* allMatches(text, find) {
  for (let from = 0; from <= text.length; ) {
    const [start, end] = find(text, from);
    if (start < 0) break;
    yield [start, end];
    from = Math.max(end, start + 1);
  }
}

function replaceAll(text, find, replace) {
  const pieces = [];
  let copied = 0;
  for (const [start, end] of allMatches(text, find)) {
    pieces.push(text.slice(copied, start) + replace(text.slice(start, end)));
    copied = end;
  }
  return pieces.join("") + text.slice(copied);
}

function matches(text, find) {
  return [...allMatches(text, find)].map(([start, end]) => text.slice(start, end));
}

function inBase(number, base) {
  if (base < 2 || base > 36) throw "a base is from 2 to 36";
  if (number < 0) return "-" + inBase(-number, base);
  const digit = "0123456789abcdefghijklmnopqrstuvwxyz"[number % base];
  return (number < base ? "" : inBase(Math.floor(number / base), base)) + digit;
}

function fromBase(text, base) {
  const digits = "0123456789abcdefghijklmnopqrstuvwxyz".slice(0, base);
  const signs = text[0] === "-" ? 1 : 0;
  if (base < 2 || text.length === signs) throw "this text is no number";
  let number = 0;
  for (const letter of lowerCase(text.slice(signs))) {
    if (!digits.includes(letter)) throw "this text is no number";
    number = number * base + digits.indexOf(letter);
  }
  return signs === 1 ? -number : number;
}

// The groups of cells that no wall parts, each cut to its size, with walls on all other cells.
function boardRegions(board, wall, options) {
  const width = board.length > 0 ? board[0].length : 0;
  const marks = board.map((line) => [...line].map((letter) => (letter === wall[0] ? -1 : 0)));
  const regions = [];
  for (let seed = 0; seed < board.length * width; seed++) {
    const cells = [[Math.floor(seed / width), seed % width]];
    if (marks[cells[0][0]][cells[0][1]] !== 0) continue;
    const mark = regions.length + 1;
    marks[cells[0][0]][cells[0][1]] = mark;
    let [top, bottom, left, right] = [cells[0][0], 0, width, 0];
    for (const [row, column] of cells) {
      [bottom, left, right] = [Math.max(bottom, row), Math.min(left, column), Math.max(right, column)];
      for (let r = Math.max(row - 1, 0); r <= Math.min(row + 1, board.length - 1); r++) {
        for (let c = Math.max(column - 1, 0); c <= Math.min(column + 1, width - 1); c++) {
          if (marks[r][c] !== 0 || (r !== row && c !== column && options?.diagonal !== true)) continue;
          marks[r][c] = mark;
          cells.push([r, c]);
        }
      }
    }
    const lineAt = (row) => [...board[row].slice(left, right + 1)].map((letter, i) => (marks[row][left + i] === mark ? letter : wall)).join("");
    regions.push(Array.from({ length: bottom - top + 1 }, (_, i) => lineAt(top + i)));
  }
  return regions;
}

function clz32(number) {
  let zeros = 32;
  for (let rest = number >>> 0; rest > 0; rest >>>= 1) zeros--;
  return zeros;
}
`;
